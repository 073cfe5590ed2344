"""Twenty minutes of mixed work, after which the daemon should hold no more than it did early on."""

import os
import statistics
import time
from collections.abc import Iterator

import psutil

from bench.chores import Studio, studio
from bench.figures import Figure
from mousecat.core.daemon_client import request

SECONDS = float(os.environ.get("MOUSECAT_ENDURANCE_SECONDS", 1200))
AGENTS = 5

_PAUSE_SECONDS = 0.25
_HEAP = "Megabytes of heap"
_ROUNDS = 20
# Caches and buffers are meant to fill during the rounds before this one.
_FIRST_WARM_ROUND = 4
_COMPARED_ROUNDS = 3
_SETTLE_SECONDS = 8


def measure() -> Iterator[Figure]:
    """Each reading is taken at rest, so that it counts only what was left behind."""
    readings = []
    with studio() as work:
        for _ in range(_ROUNDS):
            with work.busy(AGENTS, _PAUSE_SECONDS):
                time.sleep(SECONDS / _ROUNDS)
            time.sleep(_SETTLE_SECONDS)
            readings.append(_holdings(work))
    yield Figure(f"{work.done.total():,} chores of {len(work.done)} kinds in {SECONDS:g} s")
    heaps = ", ".join(f"{each[_HEAP]:.0f}" for each in readings)
    yield Figure(f"{_HEAP} after each round: {heaps}")
    warm = readings[_FIRST_WARM_ROUND:]
    for name in readings[0]:
        early = statistics.median(each[name] for each in warm[:_COMPARED_ROUNDS])
        late = statistics.median(each[name] for each in warm[-_COMPARED_ROUNDS:])
        label = f"{name} at the end ({late:.0f}) to early on ({early:.0f})"
        yield Figure(label, result=late / early, target=1.05, unit="x")


def _holdings(work: Studio) -> dict[str, float]:
    return {
        _HEAP: work.daemon.heap_megabytes(),
        "Descriptors": psutil.Process(work.daemon.pid).num_fds(),
        "Tasks": request(work.home, "/api/status")["tasks"],
    }
