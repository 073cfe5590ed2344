"""One feed: who publishes it, what has been verified, and how it stands."""

import math
from collections import deque
from typing import ClassVar, Literal

import trio

from mousecat.core import limits
from mousecat.core.clock import unix_ms
from mousecat.core.errors import Refusal
from mousecat.core.models import Json
from mousecat.core.pulse import Pulse
from mousecat.feeds.attention import Attention
from mousecat.feeds.command_log import CommandLog
from mousecat.feeds.declarations import Camera, Hello
from mousecat.feeds.frames import Frame
from mousecat.feeds.images import VerifiedImage
from mousecat.feeds.intake import Intake, age_of
from mousecat.feeds.model import (
    DELAYED_SECONDS,
    Connection,
    Fault,
    FeedCounts,
    FeedStatus,
    connection_of,
)
from mousecat.feeds.observation.model import Diagnostic, Observation
from mousecat.feeds.offers import offered, takes_commands
from mousecat.feeds.producer import Producer
from mousecat.feeds.protocol import StateReport
from mousecat.feeds.reel import Reel
from mousecat.feeds.verifying import VerifiedFragment, VerifiedInit

_FAULTS_REMEMBERED = 5
_RUNNING = StateReport(state="running")


class Feed:
    source: ClassVar[Literal["socket", "folder"]] = "socket"

    def __init__(self, hello: Hello, host: str) -> None:
        self.id = hello.feed_id
        self.hello = hello
        self.host = host
        self.producer = Producer()
        self.reel = Reel()
        self.buffer = self.reel.video
        self.news = Pulse()
        self.observation: Observation | None = None
        self.observed = Pulse()
        self.attention = Attention()
        self.command_log = CommandLog()
        self.decoded_frames = 0
        self._dropped_fragments = 0
        self._skipped_frames = 0
        self._faults = deque[Fault](maxlen=_FAULTS_REMEMBERED)
        self._report = _RUNNING
        self._intake = Intake(self.id, self.reel)
        self._camera_order: list[str] = []
        self._needs_key = True
        self._fresh_at: float | None = None
        self._resuming_until = -math.inf
        self._waiting_calls = 0

    @property
    def connection(self) -> Connection:
        age = None if self._fresh_at is None else trio.current_time() - self._fresh_at
        is_connected = self.producer.is_connected
        state = self._report.state
        connection = connection_of(state, is_connected=is_connected, seconds_since_frame=age)
        is_stale = is_connected and connection in ("delayed", "disconnected")
        return "paused" if is_stale and trio.current_time() < self._resuming_until else connection

    @property
    def is_over(self) -> bool:
        """Whether no more frames are to be expected from this producer."""
        return not self.producer.is_connected or self._report.state in ("ended", "failed")

    @property
    def frames(self) -> int:
        """Those of its video, and one for each change of its images."""
        return self._intake.frames

    @property
    def cameras(self) -> list[Camera]:
        """Each keeps its place for as long as it is there, however the producer orders them."""
        if moment := self.reel.newest():
            cameras = moment.cameras
        else:
            cameras = self._intake.video.cameras if self._intake.video else []
        by_id = {camera.id: camera for camera in cameras}
        return [by_id[id] for id in dict.fromkeys([*self._camera_order, *by_id]) if id in by_id]

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return list(self.observation.diagnostics) if self.observation else []

    async def catch_up(self) -> None:
        """Take in what the source has ready. What is pushed is here already."""

    def in_producers_terms(self, command: Json) -> Json:
        return command

    def observe(self, observation: Observation | None) -> None:
        self.observation = observation
        self.observed.fire()

    def reconnect(self, hello: Hello, host: str) -> None:
        """The past stays if the same run of the producer has come back."""
        is_same_run = (hello.session_id, host) == (self.hello.session_id, self.host)
        if not (is_same_run or self.is_over or self.connection == "disconnected"):
            message = f"feedId: {self.host} is already publishing {self.id}. Choose another id."
            raise Refusal("feed-in-use", message)
        self.producer.disconnect()
        if not is_same_run:
            self.reel.clear()
            self._camera_order = []
            self._faults.clear()
            self._dropped_fragments = self._skipped_frames = 0
            self._fresh_at = None
            self.command_log = CommandLog()
            self.observe(None)
        self.hello, self.host, self.producer = hello, host, Producer()
        self._intake.stream = self._intake.video = None
        self.report(_RUNNING)

    def report(self, report: StateReport) -> None:
        if self._report.state == "paused":
            # It counts as paused for a moment more, until its next frame can be here.
            self._resuming_until = trio.current_time() + DELAYED_SECONDS
        self._report = report
        self.news.fire()

    def start_stream(self, init: VerifiedInit) -> None:
        self._intake.start_stream(init, self.hello.label or self.id, self.host)
        self._needs_key = True

    def set_layout(self, cameras: list[Camera]) -> None:
        """Where the cameras lie in the stream's next fragments. Earlier frames keep their own."""
        self._intake.set_layout(cameras)

    def end_video(self) -> None:
        """A newer image need no longer wait for the video to count as stalled."""
        self.reel.has_video_ended = True
        self.news.fire()

    def accept_images(self, images: list[VerifiedImage]) -> None:
        """One for each camera that has an image, changed or not."""
        if added := self._intake.add_images(images, self.hello.label or self.id, self.host):
            self._note_life(trio.current_time() - age_of(added))
            self._announce_pictures()

    def accept(self, verified: VerifiedFragment) -> None:
        samples = verified.fragment.samples
        if samples and not (verified.fragment.follows or self._needs_key or samples[0].key):
            self.note_fault(f"Fragments are missing before number {verified.fragment.sequence}.")
            self._await_key()
        for frame in self._intake.frames_of(verified):
            if (self._needs_key and not frame.key) or not self._add(frame):
                self._skipped_frames += 1
        self._announce_pictures()

    def drop_fragment(self, refusal: Refusal) -> None:
        self._dropped_fragments += 1
        self.note_fault(refusal.message)
        self._await_key()

    def note_fault(self, message: str) -> None:
        self._faults.append(Fault(at_unix_ms=unix_ms(), message=message))
        self.producer.tell({"type": "fault", "message": message})

    async def until_frame(self, number: int) -> None:
        """Return once that frame has come, or never will."""
        if self._waiting_calls >= limits.CALLS_WAITING_PER_FEED:
            message = f"{limits.CALLS_WAITING_PER_FEED} calls are already waiting on this feed."
            raise Refusal("limit-exceeded", message, http_status=429)
        self._waiting_calls += 1
        try:
            while self.frames < number and not self.is_over:
                await self.news.next.wait()
        finally:
            self._waiting_calls -= 1

    def status(self) -> FeedStatus:
        last = self.buffer.last
        return FeedStatus(
            id=self.id,
            session_id=self.hello.session_id,
            label=self.hello.label or self.id,
            project_ref=self.hello.project_ref,
            host=self.host,
            source=self.source,
            connection=self.connection,
            message=self._report.message,
            takes_commands=takes_commands(self),
            commands=self.hello.commands,
            offered=offered(self),
            sent=self.command_log.entries,
            controls=self.hello.controls,
            video=last.video if last else self._intake.video,
            cameras=self.cameras,
            buffered=self.reel.extent(),
            counts=FeedCounts(
                frames=self.frames,
                dropped_fragments=self._dropped_fragments,
                skipped_frames=self._skipped_frames,
                decoded_frames=self.decoded_frames,
            ),
            faults=list(self._faults),
            diagnostics=self.diagnostics,
        )

    def _add(self, frame: Frame) -> bool:
        if not self.buffer.has_room_for(frame):
            self.note_fault("The frames since the last key frame outgrew the buffer.")
            self._await_key()
            return False
        self._needs_key = False
        self._note_life(self._intake.add_frame(frame))
        return True

    def _note_life(self, fresh_at: float) -> None:
        """One medium that lags takes nothing from the other."""
        is_mixed = self.buffer.last and self.reel.images.last
        earlier = self._fresh_at if is_mixed else None
        self._fresh_at = fresh_at if earlier is None else max(fresh_at, earlier)

    def _announce_pictures(self) -> None:
        self._camera_order = [camera.id for camera in self.cameras] or self._camera_order
        self.news.fire()

    def _await_key(self) -> None:
        self._needs_key = True
        self.producer.tell({"type": "keyframe"})
