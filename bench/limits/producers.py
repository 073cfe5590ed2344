"""A producer that can send a frame of any size, and learn what the daemon made of it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from bench.footage import RATE, Footage
from bench.limits.area import accepted, refusal
from bench.limits.rig import Rig
from mousecat import _media
from mousecat.core.models import Json
from support.daemons import eventually
from support.feeds import HEIGHT, WIDTH, RawProducer


@cache
def _footage() -> Footage:
    return Footage.encode(WIDTH, HEIGHT, megabits=1, seconds=1)


class Producer:
    def __init__(self, rig: Rig, id: str, raw: Any) -> None:
        self.id = id
        self.raw = raw
        self._rig = rig
        self._writer = _media.FragmentWriter(_footage().extradata, RATE)
        self._frames = 0

    def start(self, **receipt: Any) -> None:
        self.raw.send_media("init", self._writer.init, **receipt)

    def fragment(self, filler_bytes: int = 0) -> bytes:
        """One key frame, followed by the filler data that H264 provides for."""
        packet = _footage().packets[0] + b"\0\0\0\1\x0c" + b"\xff" * filler_bytes + b"\x80"
        self._frames += 1
        return self._writer.fragment(packet, self._frames, self._frames, 1, True)

    def publish(self, filler_bytes: int = 0, **frame: Any) -> None:
        self.raw.send_media("fragment", self.fragment(filler_bytes), frames=[frame])

    def status(self) -> Json:
        return accepted(self._rig.host.call("mousecat_feed", action="status", feedId=self.id))

    def verdict(self) -> Json:
        """The status once all that was sent has been read, or else the fault in it."""
        mark = str(time.monotonic())
        self.raw.send(type="state", state="paused", message=mark)
        eventually(lambda: self.status().get("message") == mark, 60)
        status = self.status()
        return refusal(status["faults"][-1]["message"]) if status["faults"] else status


@contextmanager
def producing(rig: Rig, id: str = "sim", **hello: Any) -> Iterator[Producer]:
    """The feed is forgotten afterwards."""
    with RawProducer(rig.daemon, id, **hello) as raw:
        yield Producer(rig, id, raw)
    if "code" not in raw.greeting:
        eventually(lambda: rig.daemon.http.delete(f"/api/feeds/{id}").is_success)
