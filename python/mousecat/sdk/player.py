"""Publishing a video file or stream at its own pace."""

import time
from collections.abc import Iterator, Sequence

from mousecat.core.clock import unix_ms
from mousecat.core.errors import Refusal
from mousecat.core.models import Json
from mousecat.feeds.declarations import Camera
from mousecat.sdk.converting import Piece
from mousecat.sdk.link import Link
from mousecat.sdk.values import sentence

# After a longer stall the clock is set afresh; before it, frames hurry to catch up.
_LATE_SECONDS = 0.25
# A longer jump in a stream's times is a splice, not a wait.
_LONGEST_GAP_SECONDS = 30


class Player:
    def __init__(self, pieces: Iterator[Piece], cameras: Sequence[Camera]) -> None:
        self._pieces = pieces
        self._cameras = cameras
        self._origin: float | None = None
        self._sent_init: bytes | None = None
        self.frames = 0
        self.failure: Refusal | None = None

    def greet(self) -> None:
        self._sent_init = None

    def hear(self, message: Json) -> None:
        """It declares no commands, and its key frames come when they come."""

    def lose(self) -> None:
        """The next frame finds that out."""

    def stream_to(self, link: Link) -> None:
        try:
            while piece := self._next_piece():
                self._wait_until(piece.decode_seconds)
                if piece.init != self._sent_init:
                    link.send_init(piece.init, self._cameras or [piece.whole_picture])
                    self._sent_init = piece.init
                ahead_ms = round((piece.seconds - piece.decode_seconds) * 1000)
                receipt = {
                    "capturedAtUnixMs": unix_ms() + min(ahead_ms, 1000),
                    "clock": round(piece.position_seconds, 3),
                }
                link.send_fragment(piece.fragment, receipt)
                self.frames += 1
        except KeyboardInterrupt:
            pass
        state = "failed" if self.failure else "ended"
        message = sentence(self.failure.message) if self.failure else None
        link.send({"type": "state", "state": state, "message": message})

    def _next_piece(self) -> Piece | None:
        try:
            return next(self._pieces, None)
        except Refusal as refusal:
            self.failure = refusal
            return None

    def _wait_until(self, seconds: float) -> None:
        now = time.monotonic()
        delay = None if self._origin is None else self._origin + seconds - now
        if delay is None or not -_LATE_SECONDS < delay < _LONGEST_GAP_SECONDS:
            self._origin = now - seconds
        elif delay > 0:
            time.sleep(delay)
