"""A bit of everything that a daemon is asked to do, including what clients do badly."""

import json
import sys
import tempfile
import threading
import time
import uuid
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from websockets.sync.client import connect

from bench.clients import HANDSHAKE, STATELESS, Host, Operator
from bench.connectors import UPSTREAM
from bench.corpus import Corpus
from bench.servers import Running, mousecat, throwaway_home
from mousecat.core.daemon_client import request
from mousecat.core.home import Home
from mousecat.core.models import Json
from mousecat.feeds.watching import WATCH_PATH
from mousecat.sdk import Feed
from tests.support.images import encoded, png

Chore = Callable[[Host], None]

_GRANTS = ["tool-invocation", "tool-invocation:checks:kiln"]


@dataclass
class Studio:
    """A daemon with a project and an upstream. Each chore leaves nothing open."""

    home: Home
    daemon: Running
    project: Path
    token: str
    corpus: Corpus = field(default_factory=Corpus)
    done: Counter[str] = field(default_factory=Counter)

    def host(self, revision: str = STATELESS) -> closing[Host]:
        return closing(Host(self.daemon.port, revision, self.token))

    def answer(self, id: str, **response: object) -> None:
        values = {"interactionId": id, "responses": [{"itemId": "item-1", **response}]}
        request(self.home, "/api/command", {"commandId": "respond", "values": values})

    def converse(self, host: Host) -> None:
        """Each time as a new agent."""
        words = self.corpus.ask(1)["items"][0]["prompt"]
        image = encoded(png(40, 30, seed=self.done["converse"]))
        id = host.ask(prompt=words, images=[image], sessionId=_unique())
        host.start_waiting(id)
        self.answer(id, selectedOption="SQLite", notes=words)
        host.receive_answer()

    def walk_away(self, host: Host) -> None:
        id = host.ask()
        with self.host(HANDSHAKE) as leaving:
            leaving.start_waiting(id)
        host.call("mousecat_widget", {"action": "close", "interactionId": id})

    def blunder(self, host: Host) -> None:
        with suppress(RuntimeError):
            host.ask(waitMs="soon")

    def note_and_search(self, host: Host) -> None:
        record = self.corpus.record(self.done["note_and_search"] % 500)
        host.call("mousecat_history", {"action": "register", "record": record})
        host.call("mousecat_history", {"query": record["title"]})

    def capture_and_prune(self, host: Host) -> None:
        idea = {"ideaId": _unique(), "projectRef": "project:kiln"}
        record = {**idea, "title": "Cooling alert", "proposition": "Warn below 200 C."}
        request(self.home, "/api/bulletin", {"action": "capture", "record": record})
        request(self.home, "/api/bulletin", {"action": "prune", **idea, "expectedRevision": 1})

    def forward(self, host: Host) -> None:
        host.call("mousecat_invoke", {"upstream": "lab", "capability": "echo", "payload": {}})

    def open_a_page(self, host: Host) -> None:
        with connect(self._socket("/api/live"), proxy=None, max_size=None) as page:
            page.send(self._operators_hello())
            while not json.loads(page.recv())["synced"]:
                page.send("ack")
        request(self.home, "/api/activity")

    def edit_and_verify(self, host: Host) -> None:
        (self.project / "README.md").write_text(f"# Kiln\n\n{self.corpus.record(0)['body']}\n")
        check: Json = {"workspace": str(self.project), "test_command": [sys.executable, "-c", ""]}
        host.call("mousecat_verify", check)

    def simulate(self, host: Host) -> None:
        """Its viewer never acknowledges a frame."""
        # Or the frames that were looked at would gather, up to the feed's limit.
        with suppress(RuntimeError):
            Operator(self.daemon.port, self.home).forget_feed("noise")
        with (
            Feed("noise", home=self.home.root) as feed,
            connect(self._socket(WATCH_PATH), proxy=None, max_queue=None) as viewer,
        ):
            viewer.send(self._operators_hello())
            viewer.send(json.dumps({"watch": "noise"}))
            for step in range(60):
                feed.publish(np.random.randint(0, 256, (180, 320, 3), np.uint8), clock=step)
                time.sleep(1 / 30)
            host.call("mousecat_feed", {"action": "frame", "feedId": "noise"})

    def _socket(self, path: str) -> str:
        return f"ws://127.0.0.1:{self.daemon.port}{path}"

    def _operators_hello(self) -> str:
        return json.dumps({"token": self.home.operator_key.read_text()})

    @contextmanager
    def busy(self, agents: int, pause_seconds: float) -> Iterator[None]:
        """The agents go round the everyday chores, and one more round the heavy ones."""
        everyday: list[Chore] = [
            self.converse,
            self.walk_away,
            self.blunder,
            self.note_and_search,
            self.capture_and_prune,
            self.forward,
        ]
        heavy: list[Chore] = [self.open_a_page, self.edit_and_verify, self.simulate]
        stop = threading.Event()

        def work(chores: list[Chore]) -> None:
            with self.host() as host:
                while not stop.is_set():
                    for chore in chores:
                        chore(host)
                        self.done[chore.__name__] += 1
                        stop.wait(pause_seconds)

        with ThreadPoolExecutor(agents + 1) as threads:
            workers = [threads.submit(work, chores) for chores in (heavy, *[everyday] * agents)]
            try:
                yield
            finally:
                stop.set()
        for worker in workers:
            worker.result()


@contextmanager
def studio() -> Iterator[Studio]:
    with throwaway_home() as home, tempfile.TemporaryDirectory() as folder:
        project = Path(folder).resolve()
        (project / "README.md").write_text("# Kiln\n")
        upstream = {"command": UPSTREAM[0], "args": [*UPSTREAM[1:], "stdio"]}
        home.config.write_text(json.dumps({"connectors": {"lab": upstream}}))
        with mousecat(home) as daemon:
            request(home, "/api/projects", {"action": "add", "root": str(project), "id": "kiln"})
            added = request(home, "/api/hosts", {"action": "add", "name": "all", "grants": _GRANTS})
            yield Studio(home, daemon, project, added["token"])


def _unique() -> str:
    return uuid.uuid4().hex
