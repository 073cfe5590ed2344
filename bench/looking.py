"""An agent's `frame` call on one of four cameras of a live 1080p feed."""

import multiprocessing
import time
from collections.abc import Iterator

from bench.clients import Host
from bench.figures import Figure, interleaved, milliseconds
from bench.footage import Footage
from bench.servers import mousecat, throwaway_home
from mousecat.feeds.declarations import Camera

ROUNDS = 300

_CAMERAS = [
    Camera(id=f"camera-{at}", left=at % 2 * 960, top=at // 2 * 540, width=960, height=540)
    for at in range(4)
]
# Not a multiple of the frame time, so that calls fall on every moment of a frame's decoding.
_PAUSE_SECONDS = 0.047


def measure() -> Iterator[Figure]:
    footage = Footage.encode(1920, 1080, megabits=12)
    stop = multiprocessing.Event()
    with throwaway_home() as home, mousecat(home) as daemon:
        producer = multiprocessing.Process(
            target=footage.publish, args=(home, "sim", _CAMERAS, stop)
        )
        producer.start()
        host = Host(daemon.port, token=home.local_token.read_text())
        try:
            while not host.call("mousecat_feed", {"action": "list"})["feeds"]:
                time.sleep(0.01)
            host.call("mousecat_feed", {"action": "wait_frames", "feedId": "sim", "count": 90})

            def look(**request: object) -> float:
                time.sleep(_PAUSE_SECONDS)
                frame = {"action": "frame", "feedId": "sim", "camera": "camera-3", **request}
                return milliseconds(lambda: host.call("mousecat_feed", frame))

            followed = interleaved({"followed": look}, ROUNDS)["followed"]
            past = interleaved({"past": lambda: look(secondsAgo=1.5)}, ROUNDS // 3)["past"]
        finally:
            stop.set()
            producer.join()
    yield Figure.time("`frame` of a followed camera, 960x540 of 1080p", followed, 20)
    yield Figure("`frame` with `secondsAgo`, decoded from its key frame", past)
