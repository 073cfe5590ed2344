"""A source's packets as one-frame fragments: repacked if browsers can play them, or transcoded."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import av
import numpy as np

from mousecat import _media
from mousecat.core import limits
from mousecat.feeds.declarations import WHOLE_PICTURE, Camera
from mousecat.sdk.composite import compose
from mousecat.sdk.encoder import Encoder
from mousecat.sdk.timeline import Timeline

_TIMESCALE = 90_000
_UNTAGGED = 2
# Scaling to an even size leaves pixels this far from square, which is no reason to transcode.
_UNSEEN_STRETCH = 0.02
_PLAYABLE_FORMATS = ("yuv420p", "yuvj420p")


@dataclass(frozen=True)
class Piece:
    """One frame. Its times run on across loops, except `position_seconds`."""

    init: bytes
    whole_picture: Camera
    fragment: bytes
    decode_seconds: float
    seconds: float
    position_seconds: float


def shown_size(stream: av.VideoStream, frame: av.VideoFrame) -> tuple[int, int]:
    """Upright, with square pixels, and within the limit."""
    aspect = float(stream.sample_aspect_ratio or 1)
    if abs(aspect - 1) < _UNSEEN_STRETCH:
        aspect = 1
    width, height = frame.width * aspect, float(frame.height)
    if _quarter_turns(frame) % 2:
        width, height = height, width
    scale = min(limits.VIDEO_SIDE_PIXELS / max(width, height), 1)
    return max(round(width * scale), 1), max(round(height * scale), 1)


def _has_display_times(stream: av.VideoStream) -> bool:
    """Some containers keep none, and then only a decoder knows where reordered frames belong."""
    keeps_none = stream.container.format.name in ("h264", "avi", "asf")
    return not (keeps_none and stream.codec_context.has_b_frames)


def _quarter_turns(frame: av.VideoFrame) -> int:
    return round(frame.rotation / 90) % 4


class Repacker:
    def __init__(self, extradata: bytes, timeline: Timeline) -> None:
        self._writer = _media.FragmentWriter(extradata, _TIMESCALE)
        self._init = self._writer.init
        self._verifier = _media.StreamVerifier(self._init)
        self._whole = Camera.whole(self._verifier.track.width, self._verifier.track.height)
        self._timeline = timeline

    @classmethod
    def if_playable(
        cls, stream: av.VideoStream, first: av.VideoFrame, timeline: Timeline
    ) -> "Repacker | None":
        codec = stream.codec_context
        is_playable = codec.name == "h264" and first.format.name in _PLAYABLE_FORMATS
        is_as_shown = shown_size(stream, first) == (first.width, first.height)
        is_timed = _has_display_times(stream)
        if is_playable and is_as_shown and not _quarter_turns(first) and is_timed:
            with suppress(_media.MediaError):
                return cls(codec.extradata or b"", timeline)
        return None

    def convert(self, packet: "av.Packet[av.VideoStream]") -> Piece:
        """Raises `MediaError` for what the daemon would drop, such as a change of size."""
        timeline, tick = self._timeline, float(packet.time_base or 0)
        shown = None if packet.pts is None else packet.pts * tick
        decoded = None if packet.dts is None else packet.dts * tick
        if decoded is None and shown is not None and timeline.is_at_start:
            # Matroska gives the first packets no decode time when it reorders frames.
            decoded = shown - packet.stream.codec_context.reorder_depth * timeline.frame_seconds
        decode_seconds = timeline.place(decoded)
        seconds = decode_seconds if shown is None else timeline.shifted(shown)
        fragment = self._writer.fragment(
            bytes(packet),
            round(decode_seconds * _TIMESCALE),
            round(seconds * _TIMESCALE),
            round(timeline.frame_seconds * _TIMESCALE),
            packet.is_keyframe,
        )
        self._verifier.verify(fragment)
        position = timeline.position if shown is None else shown
        return Piece(self._init, self._whole, fragment, decode_seconds, seconds, position)


class Transcoder:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._whole: Camera | None = None
        self._encoder: Encoder | None = None

    def convert(self, packet: "av.Packet[av.VideoStream]") -> Iterator[Piece]:
        # A damaged packet costs a frame, as in any player.
        with suppress(av.InvalidDataError):
            for frame in packet.decode():
                yield self._encoded(packet.stream, frame)

    def _encoded(self, stream: av.VideoStream, frame: av.VideoFrame) -> Piece:
        turns, size = _quarter_turns(frame), shown_size(stream, frame)
        width, height = reversed(size) if turns % 2 else size
        # FFmpeg takes untagged video for BT.601, and Chromium for BT.709.
        matrix = "ITU709" if frame.colorspace == _UNTAGGED else None
        rgb = frame.to_ndarray(format="rgb24", width=width, height=height, src_colorspace=matrix)
        layout, composite = compose({WHOLE_PICTURE: np.rot90(rgb, turns)})
        if self._encoder is None or self._whole != layout.cameras[0]:
            self._encoder = Encoder(layout.width, layout.height)
        self._whole = layout.cameras[0]
        is_timed = frame.pts is not None and _has_display_times(stream)
        seconds = self._timeline.place(frame.time if is_timed else None)
        fragment = self._encoder.encode(composite, seconds)
        position = self._timeline.position
        return Piece(self._encoder.init, self._whole, fragment, seconds, seconds, position)
