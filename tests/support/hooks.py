"""`mousecatd hook`, run as a host runs it. The events are shaped as the real hosts send them."""

import json
import subprocess
from contextlib import ExitStack

from support.daemons import MOUSECATD, eventually

STORE_QUESTION = {
    "question": "Which store?",
    "header": "Store",
    "options": [
        {"label": "SQLite", "description": "One file"},
        {"label": "Postgres", "description": "A server"},
    ],
    "multiSelect": False,
}


class Hook:
    def __init__(self, process):
        self.process = process

    def outcome(self):
        """The exit status, the parsed output if any, and the error text."""
        status = self.process.wait(20)
        printed = self.process.stdout.read()
        return status, json.loads(printed) if printed else None, self.process.stderr.read()

    def decision(self):
        status, output, errors = self.outcome()
        assert (status, errors) == (0, "")
        assert list(output) == ["hookSpecificOutput"]
        assert list(output["hookSpecificOutput"]) == ["hookEventName", "decision"]
        assert output["hookSpecificOutput"]["hookEventName"] == "PermissionRequest"
        return output["hookSpecificOutput"]["decision"]

    def says_nothing(self):
        return self.outcome() == (0, None, "")


class Terminal(ExitStack):
    """One session of a host that has been set up."""

    def __init__(self, daemon, host="claude-code", session="session-1", cwd="/srv/kiln"):
        super().__init__()
        self.daemon, self.host = daemon, host
        self.common = {"session_id": session, "cwd": cwd, "permission_mode": "default"}
        token_file = daemon.home.host_token(host)
        if not token_file.exists():
            token_file.parent.mkdir(exist_ok=True)
            token_file.write_text(daemon.add_host(host))
        self.token = token_file.read_text()

    def send(self, text):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = subprocess.Popen([*MOUSECATD, "hook", self.host], text=True, **pipes)
        self.enter_context(process)
        self.callback(process.kill)
        with process.stdin:
            process.stdin.write(text)
        return Hook(process)

    def fire(self, event, tool=None, tool_input=None, **fields):
        used = {"tool_name": tool, "tool_input": tool_input} if tool else {}
        return self.send(json.dumps({**self.common, "hook_event_name": event, **used, **fields}))

    def permission(self, tool, tool_input, **fields):
        """The waiting hook, and its approval record."""
        earlier = {record["id"] for record in self.approvals()}
        hook = self.fire("PermissionRequest", tool, tool_input, **fields)
        (card,) = eventually(lambda: [r for r in self.approvals() if r["id"] not in earlier])
        return hook, card

    def dialog(self, tool, tool_input, event="PermissionRequest"):
        """The waiting hook, and its interaction as the operator's snapshot has it."""
        waiting = self.daemon.counts()["waitingCalls"]
        hook = self.fire(event, tool, tool_input)
        self.daemon.until_waiting(waiting + 1)
        return hook, self.daemon.on_its_loop(
            lambda: next(self.daemon.workspace.questions.pending())
        )

    def approvals(self):
        return self.daemon.get("/api/approvals")["records"]

    def decide(self, card, decision, **fields):
        return self.daemon.post(
            "/api/approvals", id=card["id"], revision=card["revision"], decision=decision, **fields
        )
