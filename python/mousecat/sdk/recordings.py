"""Any video that FFmpeg reads, as one-frame fragments. H264 that browsers play is only repacked."""

import itertools
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

import av
import numpy as np
from av.container import InputContainer

from mousecat import _media
from mousecat.core import limits
from mousecat.core.errors import Refusal
from mousecat.feeds.declarations import WHOLE_PICTURE, Camera
from mousecat.sdk.composite import compose
from mousecat.sdk.encoder import Encoder

STANDARD_INPUT = "-"

_TIMESCALE = 90_000
_PLAYABLE_FORMATS = ("yuv420p", "yuvj420p")
# By default FFmpeg studies a live source for five seconds, all of which becomes delay.
_PROBING = {"analyzeduration": "500000"}


@dataclass(frozen=True)
class Piece:
    """One frame. Its times run on across loops, except `position_seconds`."""

    init: bytes
    whole_picture: Camera
    fragment: bytes
    decode_seconds: float
    seconds: float
    position_seconds: float


class Recording:
    def __init__(self, source: str) -> None:
        self._source = source
        self._name = "Standard input" if source == STANDARD_INPUT else source.rpartition("@")[2]
        self._container = self._open()
        self._elapsed = 0.0
        self._writer = _repacker(self._stream)
        self._encoder: tuple[Camera, Encoder] | None = None
        self.width, self.height = _fitted(self._stream.width, self._stream.height)

    @property
    def is_transcoded(self) -> bool:
        return self._writer is None

    def close(self) -> None:
        self._container.close()

    def pieces(self, *, loop: bool) -> Iterator[Piece]:
        while True:
            started_at = self._elapsed
            try:
                yield from self._repacked(self._writer) if self._writer else self._transcoded()
            except (av.FFmpegError, _media.MediaError) as error:
                raise self._unplayable(error) from None
            if self._elapsed == started_at:
                raise self._unplayable("it has no frame that can be shown")
            if not loop:
                return
            self.close()
            self._container = self._open()

    @property
    def _stream(self) -> av.VideoStream:
        stream = self._container.streams.best("video")
        assert isinstance(stream, av.VideoStream)
        return stream

    @property
    def _frame_seconds(self) -> float:
        return float(1 / (self._stream.guessed_rate or Fraction(25)))

    def _open(self) -> InputContainer:
        try:
            location = "pipe:0" if self._source == STANDARD_INPUT else self._source
            container = av.open(location, "r", options=_PROBING, metadata_errors="replace")
        except av.FFmpegError as error:
            raise self._unplayable(error) from None
        if container.streams.best("video") is None:
            container.close()
            raise self._unplayable("it has no video")
        return container

    def _repacked(self, writer: _media.FragmentWriter) -> Iterator[Piece]:
        stream, init, frame_seconds = self._stream, writer.init, self._frame_seconds
        whole = Camera.whole(stream.width, stream.height)
        tick = float(stream.time_base or 0)
        packets = (packet for packet in self._container.demux(stream) if packet.size)
        timeline = _Timeline(self._elapsed, frame_seconds)
        # Matroska gives the first packets no decode time when it reorders frames.
        reordering = stream.codec_context.reorder_depth * frame_seconds
        for packet in itertools.dropwhile(lambda packet: not packet.is_keyframe, packets):
            shown = None if packet.pts is None else packet.pts * tick
            decoded = None if packet.dts is None else packet.dts * tick
            if decoded is None and shown is not None and timeline.is_new:
                decoded = shown - reordering
            decode_seconds = timeline.place(decoded)
            seconds = decode_seconds if shown is None else timeline.shifted(shown)
            self._elapsed = decode_seconds + frame_seconds
            times = (decode_seconds, max(seconds, 0), frame_seconds)
            decode_at, show_at, duration = (round(time * _TIMESCALE) for time in times)
            fragment = writer.fragment(
                bytes(packet), decode_at, show_at, duration, packet.is_keyframe
            )
            position = timeline.position if shown is None else shown
            yield Piece(init, whole, fragment, decode_seconds, seconds, position)

    def _transcoded(self) -> Iterator[Piece]:
        frame_seconds = self._frame_seconds
        timeline = _Timeline(self._elapsed, frame_seconds)
        for frame in self._decoded():
            rgb = frame.to_ndarray(format="rgb24", width=self.width, height=self.height)
            layout, composite = compose({WHOLE_PICTURE: np.asarray(rgb, np.uint8)})
            if self._encoder is None:
                self._encoder = layout.cameras[0], Encoder(layout.width, layout.height)
            whole, encoder = self._encoder
            seconds = timeline.place(None if frame.pts is None else frame.time)
            self._elapsed = seconds + frame_seconds
            fragment = encoder.encode(composite, seconds)
            yield Piece(encoder.init, whole, fragment, seconds, seconds, timeline.position)

    def _decoded(self) -> Iterator[av.VideoFrame]:
        for packet in self._container.demux(self._stream):
            # A damaged packet costs a frame, as in any player.
            with suppress(av.InvalidDataError):
                yield from packet.decode()

    def _unplayable(self, cause: object) -> Refusal:
        reason = cause.strerror if isinstance(cause, av.FFmpegError) else cause
        return Refusal("source-unplayable", f"{self._name} cannot be played: {reason}.")


class _Timeline:
    """Moves one pass through a source to start at `start`, and keeps its times rising."""

    def __init__(self, start: float, frame_seconds: float) -> None:
        self._next = start
        self._frame_seconds = frame_seconds
        self._shift = start
        self._last: float | None = None
        self.position = 0.0

    @property
    def is_new(self) -> bool:
        return self._last is None

    def place(self, source_seconds: float | None) -> float:
        self.position = self._next - self._shift if source_seconds is None else source_seconds
        if self._last is None or self.shifted(self.position) < self._last + 2 / _TIMESCALE:
            self._shift = self._next - self.position
        self._last = self.shifted(self.position)
        self._next = self._last + self._frame_seconds
        return self._last

    def shifted(self, source_seconds: float) -> float:
        return source_seconds + self._shift


def _repacker(stream: av.VideoStream) -> _media.FragmentWriter | None:
    codec = stream.codec_context
    is_playable = codec.name == "h264" and codec.pix_fmt in _PLAYABLE_FORMATS
    fits = _fitted(stream.width, stream.height) == (stream.width, stream.height)
    # A bare H264 stream has no times, so nothing says where its reordered frames belong.
    is_timed = stream.container.format.name != "h264" or not codec.has_b_frames
    if is_playable and fits and is_timed and codec.extradata:
        with suppress(_media.MediaError):
            return _media.FragmentWriter(codec.extradata, _TIMESCALE)
    return None


def _fitted(width: int, height: int) -> tuple[int, int]:
    scale = min(limits.VIDEO_SIDE_PIXELS / max(width, height, 1), 1)
    return round(width * scale), round(height * scale)
