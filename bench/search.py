"""Searching over MCP against the bare echo, and what a large history does to start-up and asks."""

import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import chain, cycle
from threading import Thread

from bench.clients import QUESTION, Host
from bench.corpus import Corpus
from bench.figures import Figure, Samples, interleaved, milliseconds
from bench.history import fill_with_prose
from bench.servers import Running, echo_server, mousecat, throwaway_home
from mousecat.core.home import Home
from mousecat.core.models import Json

FEW, MANY = 10_000, 100_000
SEARCHES_PER_SORT = 200
STARTS = 10

_SETTLE_SECONDS = 0.004
# Start-up varies by about this much from run to run.
_SAME_START = 1.05


def measure() -> Iterator[Figure]:
    corpus = Corpus()
    with throwaway_home() as empty, throwaway_home() as few, throwaway_home() as many:
        fill_with_prose(few, corpus, FEW)
        fill_with_prose(many, corpus, MANY)
        yield from searches(corpus, few, many)
        yield from starts(empty, many)
        yield from rebuild(many)


def searches(corpus: Corpus, few: Home, many: Home) -> Iterator[Figure]:
    """Each result has ten records with their snippets, and the counts of all four filters."""
    by_sort = corpus.searches(SEARCHES_PER_SORT)
    mix = list(chain.from_iterable(zip(*by_sort.values(), strict=True)))
    with ExitStack() as stack:
        echo = Host(stack.enter_context(echo_server()).port)
        trials: dict[str, Callable[[], float]] = {"floor": partial(_timed, echo, "echo", QUESTION)}
        for name, home in (("few", few), ("many", many)):
            trials[name] = _searching(_observer(stack.enter_context(mousecat(home)), home), mix)
        taken = interleaved(trials, len(mix))
    floor = taken["floor"]
    yield Figure("Search: floor", floor)
    yield Figure.ratio(f"Search of {FEW:,} records", taken["few"], floor, 2)
    yield Figure.ratio(f"Search of {MANY:,} records", taken["many"], floor, 2)
    # The warm-up is a whole number of turns through the sorts.
    for at, sort in enumerate(by_sort):
        yield Figure(f"The same, for {sort}", Samples(taken["many"].values[at :: len(by_sort)]))


def starts(empty: Home, many: Home) -> Iterator[Figure]:
    sizes = []

    def start(home: Home) -> float:
        started = time.perf_counter()
        with mousecat(home) as daemon:
            sizes.append(daemon.megabytes())
            return (time.perf_counter() - started) * 1000

    taken = interleaved({"empty": partial(start, empty), "many": partial(start, many)}, STARTS)
    name = f"Start with {MANY:,} records, to an empty one"
    yield Figure.ratio(name, taken["many"], taken["empty"], _SAME_START)
    yield Figure(f"Memory when ready with {MANY:,}", result=max(sizes), target=120, unit=" MB")


def rebuild(home: Home) -> Iterator[Figure]:
    shutil.rmtree(home.indexes / "history")
    with mousecat(home) as daemon:
        asker = Host(daemon.port)
        search = partial(_observer(daemon, home).call, "mousecat_history", {})
        waits: list[float] = []
        waiting = Thread(target=lambda: waits.append(milliseconds(search)))
        waiting.start()
        asks = []
        while waiting.is_alive():
            asks.append(_timed(asker, "mousecat_ask", QUESTION, pause=0.05))
        settled = [_timed(asker, "mousecat_ask", QUESTION, pause=0.05) for _ in range(100)]
    yield Figure(f"An ask beside {MANY:,} records", Samples(settled))
    yield Figure(f"The same, in the {waits[0] / 1000:.0f} s that a rebuild takes", Samples(asks))


def _observer(daemon: Running, home: Home) -> Host:
    return Host(daemon.port, token=home.local_token.read_text())


def _searching(host: Host, mix: list[Json]) -> Callable[[], float]:
    turns = cycle(mix)
    return lambda: _timed(host, "mousecat_history", next(turns))


def _timed(host: Host, tool: str, arguments: Json, pause: float = _SETTLE_SECONDS) -> float:
    time.sleep(pause)
    return milliseconds(partial(host.call, tool, arguments))
