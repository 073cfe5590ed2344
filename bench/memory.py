"""A cap on a daemon's memory, and the most heap that it takes under it."""

import resource
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil

from bench.servers import Running

CAP_MEGABYTES = 2_000
HEAP_MEGABYTES = 1_500


def cap(pid: int) -> None:
    """Each process that it starts from now on inherits a cap of its own."""
    most = CAP_MEGABYTES * 10**6
    psutil.Process(pid).rlimit(resource.RLIMIT_DATA, (most, most))


@contextmanager
def capped(daemon: Running) -> Iterator[Callable[[], float]]:
    """Gives a function for the peak in MB, to be called after the block."""
    cap(daemon.pid)
    stop = threading.Event()

    def watch() -> float:
        peak = 0.0
        while not stop.wait(0.02):
            peak = max(peak, daemon.heap_megabytes())
        return peak

    with ThreadPoolExecutor(1) as thread:
        try:
            yield thread.submit(watch).result
        finally:
            stop.set()
