"""A feed's video and images as one past, within one budget."""

import math
import re

import trio

from mousecat.core import limits
from mousecat.feeds.buffer import FrameBuffer
from mousecat.feeds.frames import Frame
from mousecat.feeds.image_buffer import ImageBuffer
from mousecat.feeds.images import ImageSet
from mousecat.feeds.model import Buffered
from mousecat.feeds.moments import Moment

# Video that stands still for this long gives way to newer images.
STALL_SECONDS = 1.5

# What images may claim of the budget. They also get whatever video leaves.
_IMAGE_SHARE = 0.25
_FRAME_ID = re.compile(r"[^/]+/(?P<number>[0-9]{1,18})-[0-9a-f]+")


class Reel:
    def __init__(self) -> None:
        self.video = FrameBuffer()
        self.images = ImageBuffer()
        # On Trio's clock.
        self.video_stalls_at = -math.inf
        self.has_video_ended = False
        self._budget = limits.BUFFER_BYTES_PER_FEED

    @property
    def weight(self) -> int:
        return self.video.weight + self.images.weight

    @property
    def is_video_fresh(self) -> bool:
        return not self.has_video_ended and trio.current_time() < self.video_stalls_at

    def limit_to(self, budget: int) -> None:
        self._budget = budget
        claim = int(budget * _IMAGE_SHARE)
        self.images.limit_to(max(budget - self.video.weight, claim))
        self.video.limit_to(max(budget - self.images.weight, 0))

    def add_frame(self, frame: Frame) -> None:
        self.video.add(frame)
        self.has_video_ended = False

    def make_room_for_video(self, size: int) -> None:
        """Images give back what they hold beyond their claim."""
        if self.images.weight:
            claim = int(self._budget * _IMAGE_SHARE)
            self.images.limit_to(max(self._budget - self.video.room_with(size), claim))
            self.video.limit_to(max(self._budget - self.images.weight, 0))

    def add_images(self, images: ImageSet) -> None:
        self.video.expire(trio.current_time())
        self.images.add(images)
        self.limit_to(self._budget)

    def clear(self) -> None:
        self.video.clear()
        self.images.clear()

    def discard(self) -> None:
        """Even what was kept for having been looked at."""
        self.clear()
        self.limit_to(0)

    def keep(self, source: Frame | ImageSet) -> None:
        if isinstance(source, Frame):
            self.video.keep(source)
        else:
            self.images.keep(source)

    def recall(self, id: str) -> Frame | ImageSet | None:
        parts = _FRAME_ID.fullmatch(id)
        frame = self.video.recall(int(parts["number"])) if parts else None
        return frame if frame and frame.id == id else self.images.recall(id)

    def newest(self) -> Moment | None:
        return self._moment(self.video.newest(), self.images.last)

    def captured_by(self, unix_ms: float) -> Moment | None:
        """The last moment by then, or else the oldest."""
        frame, images = self.video.captured_by(unix_ms), self.images.captured_by(unix_ms)
        if frame and images and max(_time_of(frame), _time_of(images)) > unix_ms:
            return self.moment_of(frame if _time_of(frame) <= _time_of(images) else images)
        return self._moment(frame, images)

    def moment_of(self, lead: Frame | ImageSet) -> Moment:
        if isinstance(lead, Frame):
            return Moment(lead, lead, self.images.captured_by(lead.captured_at_unix_ms))
        return self._led_by(lead, self._frame_before(lead))

    def beside(self, lead: Frame | ImageSet, step: int) -> Moment:
        """The next moment in that direction that shows something else, or this one at an end."""
        if not step:
            return self.moment_of(lead)
        neighbours = [self._frame_beside(lead, step), self._images_beside(lead, step)]
        found = [each for each in neighbours if each]
        return self.moment_of(min(found, key=lambda each: _time_of(each) * step, default=lead))

    def extent(self) -> Buffered | None:
        parts = [part for part in (self.video.extent(), self.images.extent()) if part]
        if not parts:
            return None
        to = max(part.to_unix_ms for part in parts)
        # The last picture of a medium that stopped long ago is held, but is no part of the stretch.
        recent = [part for part in parts if part.to_unix_ms >= to - limits.BUFFER_SECONDS * 1000]
        return Buffered(
            from_unix_ms=min(part.from_unix_ms for part in recent),
            to_unix_ms=to,
            frames=sum(part.frames for part in recent),
            bytes=sum(part.bytes for part in parts),
        )

    def _moment(self, frame: Frame | None, images: ImageSet | None) -> Moment | None:
        if images is None:
            return Moment(frame, frame, None) if frame else None
        if frame and self._eclipses(frame, images):
            return Moment(frame, frame, images)
        return self._led_by(images, frame)

    def _led_by(self, images: ImageSet, frame: Frame | None) -> Moment:
        """Once video has ended, newer images alone say which cameras there are."""
        is_gone = self.has_video_ended and frame is self.video.newest()
        return Moment(images, None if is_gone else frame, images)

    def _eclipses(self, frame: Frame, images: ImageSet) -> bool:
        """Whether that frame is the newer, or the video went on from it without a stall."""
        if not frame.video.cameras:
            return False
        if frame.captured_at_unix_ms >= images.captured_at_unix_ms:
            return True
        following = self.video.beside(frame, 1)
        if following is frame:
            return self.is_video_fresh
        return _time_of(following) - _time_of(frame) < STALL_SECONDS * 1000

    def _frame_before(self, images: ImageSet) -> Frame | None:
        frame = self.video.captured_by(images.captured_at_unix_ms)
        return frame if frame and _time_of(frame) <= _time_of(images) else None

    def _frame_beside(self, lead: Frame | ImageSet, step: int) -> Frame | None:
        frame: Frame | None = self.video.captured_by(_time_of(lead))
        if isinstance(lead, Frame):
            frame = self.video.beside(lead, step)
        elif frame and (_time_of(frame) - _time_of(lead)) * step <= 0:
            frame = self.video.beside(frame, step)
            if (_time_of(frame) - _time_of(lead)) * step <= 0:
                return None
        while frame and not frame.video.cameras:
            frame = self.video.get(frame.number + step)
        return None if frame is lead else frame

    def _images_beside(self, lead: Frame | ImageSet, step: int) -> ImageSet | None:
        for images in self.images.held[::step]:
            if isinstance(lead, ImageSet):
                is_beyond = (images.number - lead.number) * step > 0
            else:
                is_beyond = (_time_of(images) - _time_of(lead)) * step > 0
            if is_beyond:
                frame = self._frame_before(images)
                if not (frame and self._eclipses(frame, images)):
                    return images
        return None


def _time_of(source: Frame | ImageSet) -> int:
    return source.captured_at_unix_ms
