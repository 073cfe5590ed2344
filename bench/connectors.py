"""A forwarded call against the direct call plus two bare echoes, and asking beside a hung one."""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

from bench.calls import Conversation
from bench.clients import HANDSHAKE, QUESTION, STATELESS, Host
from bench.figures import Figure, interleaved, milliseconds
from bench.servers import Running, echo_server, mousecat, throwaway_home
from mousecat.core import limits
from mousecat.core.daemon_client import request
from mousecat.core.home import Home
from mousecat.core.models import Json

ROUNDS = 300
HUNG_CALLS = limits.CALLS_PER_UPSTREAM

UPSTREAM = [sys.executable, str(Path(__file__).parents[1] / "tests/support/upstreams/sdk_main.py")]
_HOUR_MS = 3_600_000
_SETTLE_SECONDS = 0.004


class StdioClient:
    """As thin as `Host`, and with an upstream of its own."""

    def __init__(self, child: subprocess.Popen[bytes]) -> None:
        self._child = child
        client = {"name": "bench", "version": "1"}
        opening = {"protocolVersion": HANDSHAKE, "capabilities": {}, "clientInfo": client}
        self._request("initialize", opening)
        self._send({"method": "notifications/initialized"})

    def call(self, tool: str, arguments: Json) -> Json:
        return self._request("tools/call", {"name": tool, "arguments": arguments})

    def _request(self, method: str, params: Json) -> Json:
        assert self._child.stdout
        self._send({"id": 1, "method": method, "params": params})
        result: Json = json.loads(self._child.stdout.readline())["result"]
        return result

    def _send(self, message: Json) -> None:
        assert self._child.stdin
        self._child.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
        self._child.stdin.flush()


def measure() -> Iterator[Figure]:
    with ExitStack() as stack:
        server = stack.enter_context(_upstream("http"))
        assert server.stdout
        url = server.stdout.readline().decode().strip()
        connectors: dict[str, Json] = {
            "stdio": {"command": UPSTREAM[0], "args": [*UPSTREAM[1:], "stdio"]},
            "http": {"url": url},
        }
        home = stack.enter_context(throwaway_home())
        patient = {name: {**entry, "timeoutMs": _HOUR_MS} for name, entry in connectors.items()}
        home.config.write_text(json.dumps({"connectors": patient}))
        daemon = stack.enter_context(mousecat(home))
        grant = {"action": "add", "name": "bench", "grants": ["tool-invocation"]}
        token = request(home, "/api/hosts", grant)["token"]

        direct = {
            "stdio": StdioClient(stack.enter_context(_upstream("stdio"))).call,
            "http": Host(int(url.rpartition(":")[2]), HANDSHAKE).call,
        }
        echo = stack.enter_context(echo_server())
        for revision in (STATELESS, HANDSHAKE):
            bare, host = Host(echo.port, revision), Host(daemon.port, revision, token)
            for name, call in direct.items():
                yield from _forwarding(revision, name, call, bare, host)

        for name in connectors:
            _hang(stack, daemon, home, token, name)
        calm_home = stack.enter_context(throwaway_home())
        calm = Conversation(stack.enter_context(mousecat(calm_home)), calm_home, STATELESS, 0)
        yield from _asking(calm, Conversation(daemon, home, STATELESS, 0), len(connectors))


def _forwarding(
    revision: str, upstream: str, direct: Callable[[str, Json], Json], echo: Host, host: Host
) -> Iterator[Figure]:
    invoke = {"upstream": upstream, "capability": "echo", "payload": QUESTION}
    if host.call("mousecat_invoke", invoke)["result"]["structuredContent"] != QUESTION:
        raise RuntimeError("the forwarded call came back changed")
    calls = {
        "echo": partial(echo.call, "echo", QUESTION),
        "direct": partial(direct, "echo", QUESTION),
        "forwarded": partial(host.call, "mousecat_invoke", invoke),
    }
    taken = interleaved({name: partial(_timed, call) for name, call in calls.items()}, ROUNDS)
    allowed = taken["direct"].median + 2 * taken["echo"].median
    yield Figure(f"{revision}: echo", taken["echo"])
    yield Figure(f"{revision}: direct, {upstream}", taken["direct"])
    yield Figure.time(f"{revision}: forwarded, {upstream}", taken["forwarded"], round(allowed, 1))


def _asking(calm: Conversation, hung: Conversation, upstreams: int) -> Iterator[Figure]:
    for name, baseline, trial in (
        ("durable ask", calm.ask, hung.ask),
        ("POST to result", calm.answer, hung.answer),
    ):
        taken = interleaved({"calm": baseline, "hung": trial}, ROUNDS)
        label = f"{name}, beside {upstreams * HUNG_CALLS} hung calls"
        yield Figure.ratio(label, taken["hung"], taken["calm"], 1.3)


def _hang(stack: ExitStack, daemon: Running, home: Home, token: str, upstream: str) -> None:
    for _ in range(HUNG_CALLS):
        host = stack.enter_context(closing(Host(daemon.port, token=token)))
        host.send("mousecat_invoke", {"upstream": upstream, "capability": "hang"})
    path = f"/api/connectors/audit?upstream={upstream}&limit={HUNG_CALLS}"
    deadline = time.monotonic() + 60
    while any(each["outcome"] != "running" for each in request(home, path)["records"]):
        if time.monotonic() > deadline:
            raise RuntimeError(f"the calls to {upstream} did not all hang")
        time.sleep(0.01)


def _timed(work: Callable[[], object]) -> float:
    time.sleep(_SETTLE_SECONDS)
    return milliseconds(work)


@contextmanager
def _upstream(transport: str) -> Iterator[subprocess.Popen[bytes]]:
    pipe = subprocess.PIPE
    with subprocess.Popen([*UPSTREAM, transport], stdin=pipe, stdout=pipe) as child:
        try:
            yield child
        finally:
            child.terminate()
