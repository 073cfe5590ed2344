"""How long the daemon and the shortest command take to start."""

import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial

from bench.figures import Figure, interleaved, milliseconds
from bench.servers import MOUSECATD, environment, mousecat, throwaway_home

STARTS = 20
STATUS_ROUNDS = 100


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

        with mousecat(home):
            trials = {
                "bare": partial(run, sys.executable, "-c", "pass"),
                "status": partial(run, MOUSECATD, "status"),
            }
            taken = interleaved(trials, STATUS_ROUNDS)
        yield Figure("A bare interpreter's start", taken["bare"])
        yield Figure.ratio("`mousecatd status`, to that", taken["status"], taken["bare"], 8)
