"""Indexing a folder of Markdown files, and what that does to answers meanwhile."""

import json
import random
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from pathlib import Path

from bench.calls import Conversation
from bench.clients import STATELESS, Host
from bench.figures import Figure, Samples, milliseconds
from bench.servers import mousecat, throwaway_home
from mousecat.core.home import Home

FILES = 1_000
RUNS = 3
IDLE_ANSWERS = 100
# An operator who answers a hundred times as fast as any person does.
_SECONDS_BETWEEN_ANSWERS = 0.05
_LAST_WORD = "zymurgy"


class Writer:
    """Files of about 6 KB in 8 sections, with lists, code and links. Words follow Zipf's law."""

    def __init__(self) -> None:
        self._random = random.Random(5)
        syllables = [start + end for start in "bcdfglmnprst" for end in ("a", "en", "i", "or", "u")]
        self._words = [
            "".join(self._random.choices(syllables, k=self._random.randint(1, 4)))
            for _ in range(20_000)
        ]
        self._weights = list(accumulate(1 / rank for rank in range(1, len(self._words) + 1)))

    def fill(self, folder: Path) -> None:
        for number in range(FILES):
            path = folder / _path_of(number)
            path.parent.mkdir(parents=True, exist_ok=True)
            sections = [self._section() for _ in range(self._random.randint(2, 12))]
            path.write_text("\n".join([f"# {self._phrase(4)}\n", self._prose(), *sections]))
        path.write_text(f"{path.read_text()}\n{_LAST_WORD}\n")

    def _section(self) -> str:
        blocks = [f"## {self._phrase(3)}\n", self._prose(), self._prose()]
        if self._random.random() < 0.4:
            blocks.append(
                "".join(f"- **{self._phrase(1)}**: {self._phrase(8)}\n" for _ in range(4))
            )
        if self._random.random() < 0.25:
            blocks.append(f"```sh\n# {self._phrase(4)}\n{self._phrase(6)}\n```\n")
        if self._random.random() < 0.3:
            target = _path_of(self._random.randrange(FILES))
            blocks.append(f"{self._phrase(12)}, see [{self._phrase(2)}](../../{target}).\n")
        return "\n".join(blocks)

    def _prose(self) -> str:
        return "".join(f"{self._phrase(12)} `{self._phrase(1)}`.\n" for _ in range(3))

    def _phrase(self, words: int) -> str:
        return " ".join(self._random.choices(self._words, cum_weights=self._weights, k=words))


def _path_of(number: int) -> str:
    return f"docs/{number // 50:02}/{number:04}.md"


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory(prefix="mousecat-bench-") as name:
        folder = Path(name).resolve()
        Writer().fill(folder)
        runs = [{**_run(folder), "alone": [_alone(folder)]} for _ in range(RUNS)]
    taken = {name: Samples([each for run in runs for each in run[name]]) for name in runs[0]}
    yield Figure.time(f"Indexing {FILES:,} Markdown files, until searchable", taken["alone"], 5_000)
    yield Figure.time("The same, under a stream of asks and answers", taken["all"], 5_000)
    yield Figure("POST to result, idle", taken["idle"])
    yield Figure.ratio("POST to result, while indexing", taken["busy"], taken["idle"], 2)
    yield Figure(f"Finding {FILES:,} files unchanged", taken["unchanged"])
    yield Figure("Saving a file, until searchable", taken["saved"])


def _allow(home: Home, folder: Path) -> None:
    home.config.write_text(f"[projects]\nroots = {json.dumps([str(folder)])}\n")


def _alone(folder: Path) -> float:
    with throwaway_home() as home:
        _allow(home, folder)
        with mousecat(home) as daemon:
            host = Host(daemon.port, token=home.local_token.read_text())
            return milliseconds(lambda: _index(host, folder))


def _run(folder: Path) -> dict[str, list[float]]:
    with throwaway_home() as home:
        _allow(home, folder)
        with mousecat(home) as daemon, ThreadPoolExecutor(1) as pool:
            host = Host(daemon.port, token=home.local_token.read_text())
            conversation = Conversation(daemon, home, STATELESS, others_parked=0)
            idle = [_answer(conversation) for _ in range(IDLE_ANSWERS)]
            indexing = pool.submit(milliseconds, lambda: _index(host, folder))
            busy = []
            while not indexing.done():
                busy.append(_answer(conversation))
            return {
                "idle": idle,
                "busy": busy,
                "all": [indexing.result()],
                "unchanged": [milliseconds(lambda: _until_indexed(host))],
                "saved": [_save(host, folder, number) for number in range(5)],
            }


def _answer(conversation: Conversation) -> float:
    time.sleep(_SECONDS_BETWEEN_ANSWERS)
    conversation.ask()
    return conversation.answer()


def _index(host: Host, folder: Path) -> None:
    surface = {
        "surfaceId": "library",
        "projectRef": "project:library",
        "projectKind": "repository",
        "root": str(folder),
        "identityMarkers": ["docs"],
        "governingDocuments": [{"role": "readme", "path": _path_of(0)}],
        "dataSources": [{"name": "docs", "path": "docs", "format": "text"}],
    }
    host.call("mousecat_projects", {"action": "register", "surface": surface})
    _until_indexed(host)
    if not _finds(host, _LAST_WORD):
        raise RuntimeError("the last file cannot be found")


def _until_indexed(host: Host) -> None:
    counts = host.call("mousecat_history", {"action": "index", "surfaceId": "library"})["counts"]
    if counts["indexed"] != FILES:
        raise RuntimeError(f"not every file was indexed: {counts}")


def _save(host: Host, folder: Path, number: int) -> float:
    time.sleep(0.5)
    path, word = folder / _path_of(number), f"saved{time.time_ns()}"

    def save_and_find() -> None:
        path.write_text(f"{path.read_text()}\n{word}\n")
        while not _finds(host, word):
            time.sleep(0.01)

    return milliseconds(save_and_find)


def _finds(host: Host, word: str) -> bool:
    return bool(host.call("mousecat_history", {"query": word})["total"])
