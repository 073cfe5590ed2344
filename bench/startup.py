"""How long the daemon and the short commands take to start."""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial

from bench.clients import HANDSHAKE
from bench.figures import Figure, interleaved, milliseconds
from bench.servers import MOUSECATD, environment, mousecat, throwaway_home

STARTS = 20
STATUS_ROUNDS = 100

_CLIENT = {"name": "claude-code", "version": "1"}
_HELLO = {"protocolVersion": HANDSHAKE, "capabilities": {}, "clientInfo": _CLIENT}
_INITIALIZE = {"jsonrpc": "2.0", "id": 0, "method": "initialize", "params": _HELLO}
_TOOL_RAN = {
    "hook_event_name": "PostToolUse",
    "session_id": "bench",
    "tool_name": "Bash",
    "tool_input": {"command": "make test"},
}


def measure() -> Iterator[Figure]:
    with throwaway_home() as home:
        sizes = []

        def start() -> float:
            started = time.perf_counter()
            with mousecat(home) as daemon:
                sizes.append(daemon.megabytes())
                return (time.perf_counter() - started) * 1000

        yield Figure.time("Start to ready", interleaved({"start": start}, STARTS)["start"], 2000)
        yield Figure("Memory when ready", result=max(sizes), target=120, unit=" MB")

        def run(*command: str) -> float:
            quietly = partial(subprocess.run, check=True, stdout=subprocess.DEVNULL)
            return milliseconds(lambda: quietly(command, env=environment(home)))

        def first_reply() -> float:
            started = time.perf_counter()
            with subprocess.Popen(
                [MOUSECATD, "mcp"],
                env=environment(home),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
            ) as bridge:
                assert bridge.stdin
                assert bridge.stdout
                bridge.stdin.write(json.dumps(_INITIALIZE).encode() + b"\n")
                bridge.stdin.flush()
                if "result" not in json.loads(bridge.stdout.readline()):
                    raise RuntimeError("the handshake failed")
                return (time.perf_counter() - started) * 1000

        def report_a_tool() -> float:
            event = json.dumps(_TOOL_RAN).encode()
            hook = partial(subprocess.run, [MOUSECATD, "hook", "claude-code"], check=True)
            return milliseconds(lambda: hook(input=event, env=environment(home)))

        with mousecat(home):
            trials: dict[str, Callable[[], float]] = {
                "bare": partial(run, sys.executable, "-c", "pass"),
                "status": partial(run, MOUSECATD, "status"),
                "bridge": first_reply,
                "hook": report_a_tool,
            }
            taken = interleaved(trials, STATUS_ROUNDS)
        yield Figure("A bare interpreter's start", taken["bare"])
        yield Figure.ratio("`mousecatd status`, to that", taken["status"], taken["bare"], 8)
        yield Figure.ratio("The bridge's first reply, to that", taken["bridge"], taken["bare"], 8)
        yield Figure.ratio("A hook from start to exit, to that", taken["hook"], taken["bare"], 8)
