"""The media core against what Python could do without it, and against the floors.

Every trial runs on one thread and is timed by that thread's CPU time, which leaves out the moments
when another process had the core.
"""

import hashlib
import io
import time
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

import av
import numpy as np
from av.codec.context import Flags
from numpy.typing import NDArray

from bench.figures import Figure, interleaved
from mousecat import _media
from mousecat.feeds.pixels import to_jpeg, to_rgb

RATE = 30
ROUNDS = 300
CAMERAS = [(left, top, 960, 540) for top in (0, 540) for left in (0, 960)]


def measure() -> Iterator[Figure]:
    yield from _verifying(kilobytes=15, fragments=64, target=1.25)
    yield from _verifying(kilobytes=256, fragments=8, target=1.1)
    yield from _slicing()


def _cpu_milliseconds(work: Callable[[], object]) -> float:
    started = time.thread_time()
    work()
    return (time.thread_time() - started) * 1000


def _verifying(kilobytes: int, fragments: int, target: float) -> Iterator[Figure]:
    """One frame to a fragment, so that the fixed cost of a call weighs as much as it can."""
    init, messages = _stream(kilobytes * 1000, fragments)
    receipts = [hashlib.sha256(message).hexdigest() for message in messages]
    file = init + b"".join(messages)

    def hash_alone() -> None:
        for message, receipt in zip(messages, receipts, strict=True):
            assert hashlib.sha256(message).hexdigest() == receipt

    def hashing() -> float:
        return _cpu_milliseconds(hash_alone)

    def verify() -> float:
        verifier = _media.StreamVerifier(init)

        def work() -> None:
            for message, receipt in zip(messages, receipts, strict=True):
                assert verifier.verify(message, receipt).samples

        return _cpu_milliseconds(work)

    def demux() -> float:
        # Opened outside the timing, with no probe decode.
        with av.open(io.BytesIO(file), "r", "mp4", {"codec_whitelist": "none"}) as container:
            packets = container.demux(video=0)
            return _cpu_milliseconds(lambda: [packet.size for packet in packets]) + hashing()

    trials = {"hash": hashing, "verify": verify, "demux": demux}
    taken = interleaved(trials, ROUNDS)
    yield Figure(f"SHA-256 of {fragments} fragments of {kilobytes} KB", taken["hash"])
    yield Figure.ratio("Verify and hash them, to that", taken["verify"], taken["hash"], target)
    yield Figure("PyAV demux and SHA-256 of them", taken["demux"])
    yield Figure.ratio("Verify and hash them, to PyAV", taken["verify"], taken["demux"], 1)


def _slicing() -> Iterator[Figure]:
    picture = np.random.default_rng(1).integers(0, 256, (135, 240, 3), np.uint8)
    picture = _media.resize(picture, 1920, 1080)
    writer, packet = _encode(picture)
    track = _media.StreamVerifier(writer.init).track
    with av.open(io.BytesIO(writer.init + writer.fragment(packet, 0, 0, 1, True)), "r") as file:
        frame = next(file.decode(video=0))
    quarters = [to_rgb(frame, track, camera) for camera in CAMERAS]
    filters = [_crop_filter(frame, camera) for camera in CAMERAS]
    odd_cameras = [(left + 1, top + 1, 959, 539) for left, top, _, _ in CAMERAS]

    work: dict[str, Callable[[], object]] = {
        "memcpy": lambda: [quarter.copy() for quarter in quarters],
        "avfilter": lambda: [crop() for crop in filters],
        "cut": lambda: [to_rgb(frame, track, camera) for camera in CAMERAS],
        "odd": lambda: [to_rgb(frame, track, camera) for camera in odd_cameras],
        "still": lambda: to_jpeg(to_rgb(frame, track, CAMERAS[0])),
        "planes": lambda: _media.rgb_to_yuv420(picture),
    }
    taken = interleaved(
        {name: partial(_cpu_milliseconds, each) for name, each in work.items()}, ROUNDS
    )
    yield Figure("avfilter crop and swscale of four cameras from 1080p", taken["avfilter"])
    yield Figure.ratio("Four cameras to RGB, to that", taken["cut"], taken["avfilter"], 1)
    yield Figure("memcpy of their RGB", taken["memcpy"])
    yield Figure.ratio("Four cameras to RGB, to memcpy", taken["cut"], taken["memcpy"], 1.2)
    yield Figure("Four cameras at odd offsets", taken["odd"])
    yield Figure("One 960x540 camera to JPEG", taken["still"])
    yield Figure("1080p RGB to 4:2:0", taken["planes"])


def _crop_filter(frame: av.VideoFrame, camera: tuple[int, int, int, int]) -> Callable[[], object]:
    left, top, width, height = camera
    graph = av.filter.Graph()
    graph.threads = 1
    graph.link_nodes(
        graph.add_buffer(
            width=frame.width, height=frame.height, format=frame.format, time_base=frame.time_base
        ),
        graph.add("crop", f"{width}:{height}:{left}:{top}"),
        graph.add("format", "rgb24"),
        graph.add("buffersink"),
    ).configure()

    def crop() -> object:
        graph.vpush(frame)
        return graph.vpull().to_ndarray()

    return crop


def _stream(fragment_bytes: int, count: int) -> tuple[bytes, list[bytes]]:
    """A real frame, its slice lengthened with noise. Neither side decodes it."""
    writer, packet = _encode(np.zeros((720, 1280, 3), np.uint8))
    frame = packet[packet.index(b"\0\0\1\x65") :]
    noise = np.random.default_rng(1).integers(1, 256, (count, fragment_bytes), np.uint8)
    packets = [frame + row[len(frame) :].tobytes() for row in noise]
    return writer.init, [writer.fragment(each, n, n, 1, True) for n, each in enumerate(packets)]


def _encode(rgb: NDArray[np.uint8]) -> tuple[_media.FragmentWriter, bytes]:
    codec = av.CodecContext.create("libx264", "w")
    codec.height, codec.width, _ = rgb.shape
    codec.pix_fmt, codec.time_base = "yuv420p", Fraction(1, RATE)
    codec.flags |= Flags.global_header
    codec.options = {"preset": "ultrafast", "tune": "zerolatency", "threads": "1"}
    (packet,) = codec.encode(av.VideoFrame.from_ndarray(_media.rgb_to_yuv420(rgb), "yuv420p"))
    assert codec.extradata
    return _media.FragmentWriter(codec.extradata, RATE), bytes(packet)
