"""Four 12 Mbit/s feeds to eight viewers for ten minutes, while questions are being answered."""

import json
import multiprocessing
import os
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.queues import SimpleQueue
from multiprocessing.synchronize import Event

import psutil
from websockets.sync.client import connect

from bench.calls import Conversation
from bench.clients import STATELESS
from bench.figures import Figure, Samples
from bench.footage import Footage
from bench.servers import Running, mousecat, throwaway_home
from mousecat.core import limits
from mousecat.core.home import Home
from mousecat.feeds.watching import WATCH_PATH

SECONDS = float(os.environ.get("MOUSECAT_SOAK_SECONDS", 600))
FEEDS = [f"feed-{number}" for number in range(4)]
VIEWERS_PER_FEED = 2

_IDLE_SECONDS = 20
_PAUSE_SECONDS = 0.1
_QUIET_SECONDS = 2


def measure() -> Iterator[Figure]:
    footage = Footage.encode(1280, 720, megabits=12)
    stop = multiprocessing.Event()
    missed: SimpleQueue[int] = multiprocessing.SimpleQueue()
    with throwaway_home() as home, mousecat(home) as daemon:
        conversation = Conversation(daemon, home, STATELESS, others_parked=0)
        idle, _ = _answer_for(_IDLE_SECONDS, conversation, daemon)
        load = multiprocessing.Process(target=_run_load, args=(footage, home, stop, missed))
        load.start()
        try:
            # Memory is meant to grow until the buffers are full.
            filling, _ = _answer_for(limits.BUFFER_SECONDS + 10, conversation, daemon)
            cpu = psutil.Process(daemon.pid)
            cpu.cpu_percent()
            rest = SECONDS - limits.BUFFER_SECONDS - 10
            full, megabytes = _answer_for(rest, conversation, daemon)
            cpu_percent = cpu.cpu_percent()
        finally:
            stop.set()
            load.join()
        if load.exitcode:
            raise RuntimeError("a producer or a viewer failed")
        idle += _answer_for(_IDLE_SECONDS, conversation, daemon)[0]

    tenth = len(megabytes) // 10
    early, late = statistics.median(megabytes[:tenth]), statistics.median(megabytes[-tenth:])
    name = f"{len(FEEDS)} feeds of {footage.megabits:.1f} Mbit/s for {SECONDS:g} s"
    yield Figure("Answer latency, idle", Samples(idle))
    yield Figure.ratio(f"Answer latency with {name}", Samples(filling + full), Samples(idle), 2)
    yield Figure("Frames that a viewer missed", result=missed.get(), target=0)
    memory = f"Memory at the end ({late:.0f} MB) to when the buffers were full ({early:.0f} MB)"
    yield Figure(memory, result=late / early, target=1.05, unit="x")
    yield Figure(f"The daemon used {cpu_percent:.0f}% of one core")


def _answer_for(
    seconds: float, conversation: Conversation, daemon: Running
) -> tuple[list[float], list[float]]:
    """Each answer's latency, and the daemon's memory at the time."""
    latencies, megabytes = [], []
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        conversation.ask()
        latencies.append(conversation.answer())
        megabytes.append(daemon.megabytes())
        time.sleep(_PAUSE_SECONDS)
    return latencies, megabytes


def _run_load(footage: Footage, home: Home, stop: Event, missed: "SimpleQueue[int]") -> None:
    with ThreadPoolExecutor(len(FEEDS) * (VIEWERS_PER_FEED + 1)) as threads:
        seen = [threads.submit(_watch, home, feed) for feed in FEEDS * VIEWERS_PER_FEED]
        time.sleep(_QUIET_SECONDS / 2)
        sent = [threads.submit(footage.publish, home, feed, [], stop) for feed in FEEDS]
    expected = VIEWERS_PER_FEED * sum(producer.result() for producer in sent)
    missed.put(expected - sum(viewer.result() for viewer in seen))


def _watch(home: Home, feed_id: str) -> int:
    """The number of frames received before the feed fell quiet."""
    frames = 0
    url = f"ws://127.0.0.1:{home.require_port()}{WATCH_PATH}"
    with connect(url, proxy=None, max_size=None) as socket, suppress(TimeoutError):
        socket.send(json.dumps({"token": home.operator_key.read_text()}))
        socket.send(json.dumps({"watch": feed_id}))
        while True:
            if isinstance(socket.recv(_QUIET_SECONDS), bytes):
                frames += 1
                socket.send(json.dumps({"ack": frames}))
    return frames
