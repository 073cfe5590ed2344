"""Checking a producer's binary messages against their receipts. No state of a feed changes here."""

from dataclasses import dataclass

from mousecat import _media
from mousecat.core import limits
from mousecat.core.errors import Refusal
from mousecat.core.inputs import Input
from mousecat.feeds.declarations import Camera, check_cameras_fit
from mousecat.feeds.model import Video
from mousecat.feeds.observation.fields import is_in_the_future
from mousecat.feeds.packets import unpack
from mousecat.feeds.protocol import FragmentReceipt, FrameReceipt, InitReceipt, read_message

_RECEIPTS: dict[str, type[Input]] = {"init": InitReceipt, "fragment": FragmentReceipt}


@dataclass(frozen=True)
class VerifiedInit:
    track: _media.Track
    video: Video


@dataclass(frozen=True)
class VerifiedFragment:
    """`receipts` has one entry for each sample."""

    fragment: _media.Fragment
    content: bytes
    receipts: list[FrameReceipt]


class Verifier:
    """For one connection."""

    def __init__(self) -> None:
        self._stream: _media.StreamVerifier | None = None

    def verify(self, packet: bytes) -> VerifiedInit | VerifiedFragment:
        header, media = unpack(packet)
        receipt = read_message(header, _RECEIPTS)
        try:
            if isinstance(receipt, InitReceipt):
                return self._init(receipt, media)
            assert isinstance(receipt, FragmentReceipt)
            return self._fragment(receipt, media)
        except _media.MediaError as error:
            part = "init" if isinstance(receipt, InitReceipt) else "fragment"
            raise Refusal("invalid-media", f"The {part} does not verify: {error}.") from None

    def _init(self, receipt: InitReceipt, media: bytes) -> VerifiedInit:
        # What follows a refused init must not pass for part of the stream before it.
        self._stream = None
        stream = _media.StreamVerifier(media, receipt.sha256)
        track = stream.track
        if max(track.width, track.height) > limits.VIDEO_SIDE_PIXELS:
            raise Refusal(
                "limit-exceeded",
                f"The picture is {track.width}x{track.height}; "
                f"the limit is {limits.VIDEO_SIDE_PIXELS} pixels a side.",
            )
        cameras = receipt.cameras or [Camera.whole(track.width, track.height)]
        check_cameras_fit(cameras, track.width, track.height)
        self._stream = stream
        video = Video(codec=track.codec, width=track.width, height=track.height, cameras=cameras)
        return VerifiedInit(track, video)

    def _fragment(self, receipt: FragmentReceipt, media: bytes) -> VerifiedFragment:
        if self._stream is None:
            raise Refusal("init-required", "A fragment came with no verified init before it.")
        fragment = self._stream.verify(media, receipt.sha256)
        count = len(fragment.samples)
        if count > limits.FRAMES_PER_FRAGMENT:
            message = f"The fragment has {count} frames; the limit is {limits.FRAMES_PER_FRAGMENT}."
            raise Refusal("limit-exceeded", message)
        if receipt.frames and len(receipt.frames) != count:
            message = f"frames: lists {len(receipt.frames)}, but the fragment has {count}."
            raise Refusal("invalid-message", message)
        if any(is_in_the_future(frame.captured_at_unix_ms or 0) for frame in receipt.frames):
            raise Refusal("invalid-message", "frames: a capturedAtUnixMs lies in the future.")
        return VerifiedFragment(fragment, media, receipt.frames or [FrameReceipt()] * count)
