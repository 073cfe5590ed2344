"""Between a simulation's thread and the one that encodes and sends.

Only the newest picture waits here, so a simulation that outruns the encoder or the daemon skips
frames and is never held up.
"""

import threading
import time
from dataclasses import dataclass, field

from mousecat.core.errors import Refusal
from mousecat.core.models import Json
from mousecat.feeds.model import ProducerState
from mousecat.sdk.commands import Inbox, outcome_of
from mousecat.sdk.composite import Layout, Pixels
from mousecat.sdk.encoder import Encoder
from mousecat.sdk.link import Link


@dataclass(frozen=True, eq=False)
class Capture:
    layout: Layout
    rgb: Pixels
    receipt: Json


@dataclass
class Connection:
    """What lasts as long as one link. Outcomes are bounded by the commands that they answer."""

    inbox: Inbox = field(default_factory=Inbox)
    outcomes: list[Json] = field(default_factory=list)
    sent_capture: Capture | None = None
    sent_state: Json | None = None
    encoder: Encoder | None = None
    wants_key: bool = False
    is_lost: bool = False


class FrameSource:
    def __init__(self, max_fps: float) -> None:
        self._interval = 1 / max_fps
        self._changed = threading.Condition()
        self._capture: Capture | None = None
        self._state: Json = {"type": "state", "state": "running"}
        self._next_frame_at = 0.0
        self.connection = Connection()

    @property
    def is_over(self) -> bool:
        return self._state["state"] in ("ended", "failed")

    def show(self, capture: Capture) -> None:
        with self._changed:
            self._capture = capture
            self._changed.notify()

    def report(self, state: ProducerState, message: str | None = None) -> None:
        with self._changed:
            if not self.is_over:
                self._state = {"type": "state", "state": state, "message": message}
            self._changed.notify()

    def answer(self, connection: Connection, outcome: Json) -> None:
        with self._changed:
            connection.outcomes.append(outcome)
            self._changed.notify()

    def hear(self, message: Json) -> None:
        connection = self.connection
        if message["type"] == "hold":
            connection.inbox.hold(message)
            self.answer(connection, outcome_of(message["id"]))
        elif message["type"] == "command" and not connection.inbox.put(message):
            self.answer(connection, outcome_of(message["id"], "It is not reading its commands."))
        elif message["type"] == "keyframe":
            connection.wants_key = True

    def lose(self) -> None:
        """Controls are released, and commands that were not yet read are forgotten."""
        with self._changed:
            self.connection.is_lost = True
            self.connection.inbox = Inbox()
            self._changed.notify()

    def greet(self) -> None:
        self.connection = Connection()

    def stream_to(self, link: Link) -> None:
        connection = self.connection
        while True:
            with self._changed:
                while (delay := self._delay(connection)) != 0:
                    self._changed.wait(delay)
                if connection.is_lost:
                    raise Refusal("daemon-unreachable", "Mousecat closed the link.")
                capture, state, is_over = self._capture, self._state, self.is_over
                outcomes, connection.outcomes = connection.outcomes, []

            # Ahead of the state, so that a last picture is there when the feed ends.
            if capture and capture is not connection.sent_capture:
                self._send_capture(link, connection, capture)
            if state is not connection.sent_state:
                link.send(state)
                connection.sent_state = state
            for outcome in outcomes:
                link.send(outcome)
            if is_over:
                return

    def _delay(self, connection: Connection) -> float | None:
        """Seconds until there is something to send; None if that depends on another thread."""
        if connection.is_lost or connection.outcomes or self._state is not connection.sent_state:
            return 0
        if self._capture is connection.sent_capture:
            return None
        return max(self._next_frame_at - time.monotonic(), 0)

    def _send_capture(self, link: Link, connection: Connection, capture: Capture) -> None:
        now = time.monotonic()
        # Some slack, or a simulation that runs at just this rate would wait for every frame.
        self._next_frame_at = max(self._next_frame_at, now - self._interval) + self._interval
        layout, earlier = capture.layout, connection.sent_capture
        if connection.encoder is None or earlier is None or earlier.layout != layout:
            connection.encoder = Encoder(layout.width, layout.height)
            link.send_init(connection.encoder.init, layout.cameras)
        as_key, connection.wants_key = connection.wants_key, False
        fragment = connection.encoder.encode(capture.rgb, now, as_key=as_key)
        link.send_fragment(fragment, capture.receipt)
        connection.sent_capture = capture
