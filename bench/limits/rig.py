"""A daemon with a mock of everything that it calls, and the ways to take it to a limit."""

import json
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from bench.clients import Host
from bench.limits.area import accepted, expect, is_accepted
from bench.servers import mousecat, throwaway_home
from mousecat.core import limits
from mousecat.core.models import Json
from mousecat.daemon.listener import allow_open_files
from support.checks import GRANT
from support.daemons import AttachedDaemon
from support.kiln_upstream import Kiln
from support.lab_upstream import Lab
from support.ollama import ScriptedOllama
from support.upstreams import StdioUpstream

PATIENCE_MS = 120_000

_MOST_CALLS = 600
# Time for a call that should be waiting to show that it is not.
_SETTLING_SECONDS = 0.5


class Caller:
    """A host as the builders of `support` expect one. A refusal is a result like any other."""

    def __init__(self, port: int, token: str | None, threads: ThreadPoolExecutor) -> None:
        self.token = token
        self._port = port
        self._threads = threads

    def call(self, tool: str, /, **arguments: Any) -> Json:
        with closing(Host(self._port, token=self.token)) as host:
            host.send(tool, arguments)
            return host.receive_any()

    def start(self, tool: str, /, **arguments: Any) -> Future[Json]:
        return self._threads.submit(self.call, tool, **arguments)

    def follow(self, next_call: Json) -> Json:
        return self.call(next_call["tool"], **next_call["arguments"])

    def ask(self, **fields: Any) -> Json:
        return self.call("mousecat_ask", **{"prompt": "Which?", **fields})


class Rig:
    def __init__(self, stack: ExitStack) -> None:
        # Entered before the daemon, whose end frees any thread that still waits for it.
        self.threads = stack.enter_context(ThreadPoolExecutor(_MOST_CALLS))
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory())).resolve()
        self.home = stack.enter_context(throwaway_home())
        self.ollama = stack.enter_context(ScriptedOllama(self.folder / "ollama"))
        self.lab = Lab(self.folder / "lab")
        self.oven = Kiln(self.folder / "oven")
        self.wheel = StdioUpstream(self.folder)
        self.home.config.write_text(json.dumps(self._config()))
        model = {"OLLAMA_HOST": self.ollama.url, "OLLAMA_MODELS": str(self.ollama.store)}
        self.process = stack.enter_context(mousecat(self.home, **model))
        self.daemon = stack.enter_context(AttachedDaemon(self.home.root))
        self.refusals_ms: list[float] = []
        self._hosts = 0
        self.host = self.new_host("tool-invocation", GRANT, "credential-steward")

    def new_host(self, *grants: str) -> Caller:
        self._hosts += 1
        name = f"host-{self._hosts}"
        return self.caller(self.daemon.add_host(name, grants=grants, maxWaitMs=PATIENCE_MS))

    def caller(self, token: str | None) -> Caller:
        return Caller(self.process.port, token, self.threads)

    def refused(self, attempt: Callable[[], Json], says: int | str) -> Json:
        """The message must hold `says`, which shows that it was this limit that refused."""
        started = time.perf_counter()
        reply = attempt()
        self.refusals_ms.append((time.perf_counter() - started) * 1000)
        message = reply.get("message", "")
        expect(not is_accepted(reply) and str(says) in message.replace(",", ""), reply)
        return reply

    def either_side(self, limit: int, attempt: Callable[[int], Json], says: str = "") -> None:
        """For one request of a size."""
        accepted(attempt(limit))
        self.refused(lambda: attempt(limit + 1), says or limit)

    def one_too_many(self, limit: int, add: Callable[[int], Json], held: int = 0) -> None:
        """For things that add up, of which `held` are there already."""
        for number in range(held, limit):
            accepted(add(number))
        self.refused(lambda: add(limit), limit)

    def parked(self, limit: int, start: Callable[[], Future[Json]]) -> set[Future[Json]]:
        """Start one call too many, and return those that wait, which must be all but one."""
        calls = [start() for _ in range(limit + 1)]
        wait(calls, 30, FIRST_COMPLETED)
        returned, waiting = wait(calls, _SETTLING_SECONDS)
        expect(len(waiting) == limit, [len(waiting), *(each.result() for each in returned)])
        return waiting

    def check_answers(self) -> None:
        id = accepted(self.host.ask())["interactionId"]
        self.daemon.answer(id, notes="This one")
        result = self.host.call("mousecat_widget", action="await", interactionId=id)
        expect(result.get("status") == "answered", result)

    def _config(self) -> Json:
        script = str(Path(__file__).with_name("sized_upstream.py"))
        sized = {"command": sys.executable, "args": ["-I", script, str(self.folder)]}
        longest_ms = limits.UPSTREAM_CALL_SECONDS * 1000
        connectors = {
            "kiln": self.lab.entry,
            "oven": self.oven.entry,
            "wheel": self.wheel.config(timeoutMs=PATIENCE_MS),
            "sized": {**sized, "timeoutMs": PATIENCE_MS},
            f"patient-{longest_ms}": {**self.oven.entry, "timeoutMs": longest_ms},
            f"patient-{longest_ms + 1}": {**self.oven.entry, "timeoutMs": longest_ms + 1},
        }
        return {
            "connectors": connectors,
            "projects": {"roots": [str(self.folder)]},
            "execution": {"unreviewed": ["kiln"]},
        }


@contextmanager
def new_rig() -> Iterator[Rig]:
    allow_open_files(4 * _MOST_CALLS)
    with ExitStack() as stack:
        yield Rig(stack)
