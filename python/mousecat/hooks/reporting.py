"""Passing one of a host's events to the daemon, and its outcome back to the host."""

import json
import os
import select
import subprocess
import sys
import threading
import time
from typing import Any

from mousecat.core import limits
from mousecat.core.daemon_client import post_and_wait
from mousecat.core.errors import Refusal
from mousecat.core.home import Home
from mousecat.hosts.programs import installed_program

# Claude Code wakes an idle agent when its background hook ends with this.
_WAKE_STATUS = 2
_RESTART_SECONDS = 60
_POLL_SECONDS = 0.25
_QUEUE_SECONDS = 60
_GONE = ("not-running", "daemon-unreachable")
_OUR_TOOLS = "mcp__mousecat__"

Json = dict[str, Any]


def run_hook(home: Home, host: str) -> int:
    """Returns the exit status. Saying nothing leaves the host's own prompt in charge."""
    event = _read_event()
    is_off = os.environ.get("MOUSECAT_HOOKS") == "off"
    if is_off or home.serving_port() is None or _would_hold_up_a_script(host, event):
        return 0
    _exit_with_the_host()
    outcome = _report(home, host, event)
    while outcome.get("again") and _comes_back(home):
        outcome = _report(home, host, event)
    if "output" in outcome:
        print(json.dumps(outcome["output"]))
    if "wake" in outcome:
        return _wake(host, event["session_id"], outcome["wake"])
    return 0


def _read_event() -> Json:
    sent = sys.stdin.buffer.read(limits.BODY_BYTES + 1)
    if len(sent) > limits.BODY_BYTES:
        raise Refusal("limit-exceeded", f"The hook's input is over {limits.BODY_BYTES} bytes.")
    try:
        event = json.loads(sent)
    except (ValueError, RecursionError) as error:
        raise Refusal("invalid-json", f"The hook's input is not JSON: {error}.") from None
    if not isinstance(event, dict):
        raise Refusal("invalid-input", "The hook's input must be one JSON object.")
    # What other tools returned is none of the daemon's business.
    if not str(event.get("tool_name")).startswith(_OUR_TOOLS):
        event.pop("tool_response", None)
    return event


def _would_hold_up_a_script(host: str, event: Json) -> bool:
    """`claude -p` does not exit while a hook waits to wake it."""
    is_scripted = os.environ.get("CLAUDE_CODE_ENTRYPOINT", "").startswith("sdk-")
    return host == "claude-code" and is_scripted and event.get("hook_event_name") == "Stop"


def _report(home: Home, host: str, event: Json) -> Json:
    token = home.host_token(host)
    credential = token if token.exists() else home.local_token
    try:
        return post_and_wait(home, credential, f"/api/hooks/{host}", event)
    except Refusal as refusal:
        if refusal.code not in _GONE:
            raise
        # A prompt goes back to the terminal, but nothing else would wake an idle agent.
        return {"again": event.get("hook_event_name") == "Stop"}


def _comes_back(home: Home) -> bool:
    for _ in range(int(_RESTART_SECONDS / _POLL_SECONDS)):
        time.sleep(_POLL_SECONDS)
        if home.serving_port() is not None:
            return True
    return False


def _exit_with_the_host() -> None:
    """A host that is killed leaves its hooks running, and their cards on the wall."""
    if sys.platform != "win32":

        def exit_when_unread() -> None:
            output = select.poll()
            output.register(sys.stdout, select.POLLERR | select.POLLHUP)
            if any(not state & select.POLLNVAL for _, state in output.poll()):
                os._exit(0)

        threading.Thread(target=exit_when_unread, daemon=True).start()


def _wake(host: str, session_id: str, message: str) -> int:
    if host != "codex":
        print(message, file=sys.stderr)
        return _WAKE_STATUS
    # With no `codex`, or one too old to queue, the answer rides along on a later result.
    if codex := installed_program("codex"):
        queue = [codex, "queue", f"--thread={session_id}", f"--message={message}"]
        try:
            subprocess.run(queue, capture_output=True, timeout=_QUEUE_SECONDS, check=False)
        except subprocess.TimeoutExpired:
            raise Refusal("wake-failed", "`codex queue` did not finish.") from None
    return 0
