"""Video that is encoded once and then replayed, so that making it loads no measurement."""

import itertools
import time
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Protocol

import av
import numpy as np

from mousecat import _media
from mousecat.core.clock import unix_ms
from mousecat.core.home import Home
from mousecat.feeds.declarations import Camera
from mousecat.sdk.link import Link
from mousecat.sdk.publisher import hello_of

RATE = 30


class Event(Protocol):
    def is_set(self) -> bool: ...


@dataclass(frozen=True)
class Footage:
    """Whole seconds, each starting with a key frame."""

    extradata: bytes
    packets: list[bytes]

    @classmethod
    def encode(cls, width: int, height: int, megabits: int, seconds: int = 4) -> "Footage":
        """Moving noise, which takes all the bits that it is given."""
        codec = av.CodecContext.create("libx264", "w")
        codec.width, codec.height, codec.pix_fmt = width, height, "yuv420p"
        codec.framerate = Fraction(RATE)
        codec.time_base = Fraction(1, RATE)
        codec.flags |= av.codec.context.Flags.global_header
        rate = f"bitrate={megabits}000:vbv-maxrate={megabits}000:vbv-bufsize={megabits}000"
        codec.options = {
            "preset": "ultrafast",
            "tune": "zerolatency",
            "x264-params": f"keyint={RATE}:scenecut=0:nal-hrd=cbr:{rate}",
        }
        random = np.random.default_rng(1)
        texture = random.integers(0, 200, (height // 8, width // 8, 3), np.uint8)
        texture = texture.repeat(8, axis=0).repeat(8, axis=1)
        packets = []
        for number in range(seconds * RATE):
            grain = random.integers(0, 16, (height, width, 1), np.uint8)
            rgb = np.roll(texture, number * 3, axis=1) + grain
            picture = av.VideoFrame.from_ndarray(rgb, format="rgb24")
            picture.pts = number
            packets += [bytes(packet) for packet in codec.encode(picture)]
        return cls(codec.extradata or b"", packets)

    @property
    def bytes_per_frame(self) -> float:
        return sum(map(len, self.packets)) / len(self.packets)

    @property
    def megabits(self) -> float:
        return self.bytes_per_frame * RATE * 8 / 1e6

    def publish(self, home: Home, feed_id: str, cameras: Sequence[Camera], stop: Event) -> int:
        """In real time, until told to stop. Returns the number of frames sent."""
        writer = _media.FragmentWriter(self.extradata, RATE)
        with Link.open(home, None, hello_of(feedId=feed_id)) as link:
            link.send_init(writer.init, cameras)
            started = time.monotonic()
            for number, packet in enumerate(itertools.cycle(self.packets)):
                time.sleep(max(started + number / RATE - time.monotonic(), 0))
                if stop.is_set():
                    break
                fragment = writer.fragment(packet, number, number, 1, number % RATE == 0)
                link.send_fragment(fragment, {"capturedAtUnixMs": unix_ms(), "clock": number})
            link.send({"type": "state", "state": "ended"})
        return number
