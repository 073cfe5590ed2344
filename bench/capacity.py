"""One daemon under a memory cap, taken to its limits and past them, and to ten times usual use.

Nothing is cleared between the steps, so that each meets what the ones before have left.
"""

import json
import socket
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

from bench import largest
from bench.chores import Studio, studio
from bench.clients import Host, Operator
from bench.figures import Figure, Samples, milliseconds
from bench.footage import Footage
from bench.memory import HEAP_MEGABYTES, capped
from mousecat.core import limits
from mousecat.core.models import Json
from mousecat.daemon.listener import allow_open_files

AGENTS = 50
STALLED_READERS = 20

_BUSY_SECONDS = 30
_QUICK_MS = 1_000
_FEEDS = 5
_FILLING_SECONDS = 25


def measure() -> Iterator[Figure]:
    allow_open_files(2 * limits.Capacity.parked_calls)
    with studio() as work, work.host() as host, capped(work.daemon) as peak:
        with work.busy(AGENTS, pause_seconds=0.25):
            time.sleep(_BUSY_SECONDS)
        yield Figure(f"{AGENTS} agents did {work.done.total():,} chores in {_BUSY_SECONDS} s")
        yield from _every_field_oversized(host)
        yield from _either_side_of_each_limit(host)
        yield _beside_stalled_readers(work, host)
        with _every_call_parked(work, host):
            _fill_the_video_buffers(work)
        work.converse(host)
    name = "Most heap seen, with every call parked and the video buffers full"
    yield Figure(name, result=peak(), target=HEAP_MEGABYTES, unit=" MB")


def _every_field_oversized(host: Host) -> Iterator[Figure]:
    """A field may be refused or ignored, but not failed on, nor be slow."""
    times = []
    for tool, arguments in largest.with_a_field_oversized(host):
        times.append(_timed(host, tool, arguments)[0])
    name = f"Slowest of {len(times):,} calls, each with one field oversized"
    yield Figure(name, Samples(times), max(times), _QUICK_MS, " ms")


def _either_side_of_each_limit(host: Host) -> Iterator[Figure]:
    accepting, refusing = [], []
    for name, call in largest.CALLS.items():
        limit = getattr(limits, name)
        elapsed, result = _timed(host, *call(limit))
        accepting.append(elapsed)
        if "code" in result:
            raise RuntimeError(f"{name}: refused at the limit: {result['message']}")
        elapsed, result = _timed(host, *call(limit + 1))
        refusing.append(elapsed)
        if "code" not in result:
            raise RuntimeError(f"{name}: accepted past the limit")
    yield Figure(f"{len(accepting)} calls at a limit", Samples(accepting))
    name = "Slowest refusal just past one"
    yield Figure(name, Samples(refusing), max(refusing), _QUICK_MS, " ms")


def _timed(host: Host, tool: str, arguments: Json) -> tuple[float, Json]:
    host.send(tool, arguments)
    started = time.perf_counter()
    result = host.receive_any()
    if result.get("code") == "internal-error":
        raise RuntimeError(f"{tool} failed on {json.dumps(arguments)[:300]}")
    return (time.perf_counter() - started) * 1000, result


def _beside_stalled_readers(work: Studio, host: Host) -> Figure:
    def asks() -> Samples:
        return Samples([milliseconds(host.ask) for _ in range(200)])

    id = host.ask(items=[{"description": "x" * limits.TEXT_CHARS}] * 30)
    head = f"GET /api/interaction?id={id} HTTP/1.1\r\nHost: localhost\r\n"
    credential = f"Authorization: Bearer {work.home.operator_key.read_text()}\r\n\r\n"
    address = ("127.0.0.1", work.daemon.port)
    calm = asks()
    with ExitStack() as readers:
        for _ in range(STALLED_READERS):
            reader = readers.enter_context(socket.create_connection(address))
            reader.sendall(f"{head}{credential}".encode())
            reader.recv(1)
        name = f"An ask beside {STALLED_READERS} readers that stall in a reply of 15 MB"
        return Figure.ratio(name, asks(), calm, 1.3)


@contextmanager
def _every_call_parked(work: Studio, host: Host) -> Iterator[None]:
    id = host.ask()
    with ExitStack() as waiting:
        for _ in range(limits.Capacity.parked_calls):
            waiting.enter_context(work.host()).start_waiting(id)
        Operator(work.daemon.port, work.home).until_waiting(limits.Capacity.parked_calls)
        yield
    Operator(work.daemon.port, work.home).until_waiting(0)


def _fill_the_video_buffers(work: Studio) -> None:
    footage = Footage.encode(1280, 720, megabits=50, seconds=1)
    stop = threading.Event()
    with ThreadPoolExecutor(_FEEDS) as threads:
        feeds = [
            threads.submit(footage.publish, work.home, f"feed-{number}", [], stop)
            for number in range(_FEEDS)
        ]
        time.sleep(_FILLING_SECONDS)
        stop.set()
    sent_bytes = sum(feed.result() for feed in feeds) * footage.bytes_per_frame
    if sent_bytes < limits.BUFFER_BYTES:
        raise RuntimeError("the producers were too slow to fill the buffers")
