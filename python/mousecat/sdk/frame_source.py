"""Between a simulation's thread and the one that encodes and sends.

Only the newest picture and the newest observation wait here, so a simulation that outruns the
encoder or the daemon skips some and is never held up.
"""

import math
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

_OBSERVATION_INTERVAL = 0.1
_GOODBYE_SECONDS = 5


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
    sent_observation: bytes | None = None
    sent_state: Json | None = None
    encoder: Encoder | None = None
    wants_key: bool = False
    is_watched: bool = False
    is_lost: bool = False


class FrameSource:
    def __init__(self, max_fps: float) -> None:
        self._interval = 1 / max_fps
        self._changed = threading.Condition()
        self._capture: Capture | None = None
        self._state: Json = {"type": "state", "state": "running"}
        self._observation: bytes | None = None
        self._next_frame_at = self._next_observation_at = 0.0
        self._has_successor = False
        self.is_closed = False
        self.connection = Connection()

    @property
    def is_over(self) -> bool:
        return self._state["state"] in ("ended", "failed")

    def show(self, capture: Capture) -> None:
        with self._changed:
            self._capture = capture
            self._changed.notify()

    def observe(self, observation: bytes) -> None:
        with self._changed:
            self._observation = observation
            self._changed.notify()

    def report(self, state: ProducerState, message: str | None = None) -> None:
        """A run that has ended can still fail, for as long as it stays connected."""
        with self._changed:
            if not (self.is_closed if state == "failed" else self.is_over):
                self._state = {"type": "state", "state": state, "message": message}
            self._changed.notify()

    def close(self, *, has_successor: bool = False) -> None:
        with self._changed:
            self.report("ended")
            self.is_closed, self._has_successor = True, has_successor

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
        elif message["type"] == "attention":
            connection.is_watched = message["watched"]

    def lose(self) -> None:
        """Controls are released, and commands that were not yet read are forgotten."""
        with self._changed:
            self.connection.is_lost, self.connection.is_watched = True, False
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
                capture, observation = self._capture, self._observation
                state, is_closed = self._state, self.is_closed
                is_urgent = self._is_urgent(connection)
                outcomes, connection.outcomes = connection.outcomes, []

            # Ahead of the state and of outcomes, so that whoever hears of those finds these there.
            now = math.inf if is_urgent else time.monotonic()
            if capture and capture is not connection.sent_capture and now >= self._next_frame_at:
                self._send_capture(link, connection, capture)
            is_new = observation is not connection.sent_observation
            if observation and is_new and now >= self._next_observation_at:
                self._next_observation_at = time.monotonic() + _OBSERVATION_INTERVAL
                link.send_encoded(observation)
                connection.sent_observation = observation
            if state is not connection.sent_state:
                link.send(state)
                connection.sent_state = state
            for outcome in outcomes:
                link.send(outcome)
            if is_closed:
                if self._has_successor:
                    self._say_goodbye(link, connection)
                return

    def _say_goodbye(self, link: Link, connection: Connection) -> None:
        """The next session's hello must not overtake this one's last outcomes."""
        link.send({"type": "goodbye"})
        with self._changed:
            self._changed.wait_for(lambda: connection.is_lost, _GOODBYE_SECONDS)

    def _is_urgent(self, connection: Connection) -> bool:
        has_news = bool(connection.outcomes) or self._state is not connection.sent_state
        return has_news or connection.is_lost or self.is_closed

    def _delay(self, connection: Connection) -> float | None:
        """Seconds until there is something to send; None if that depends on another thread."""
        if self._is_urgent(connection):
            return 0
        due = []
        if self._capture is not connection.sent_capture:
            due.append(self._next_frame_at)
        if self._observation is not connection.sent_observation:
            due.append(self._next_observation_at)
        return max(min(due) - time.monotonic(), 0) if due else None

    def _send_capture(self, link: Link, connection: Connection, capture: Capture) -> None:
        now = time.monotonic()
        # Some slack, or a simulation that runs at just this rate would wait for every frame.
        was_due = max(self._next_frame_at, now - self._interval)
        # One that goes early, with news, runs up no debt for the later ones to wait off.
        self._next_frame_at = min(was_due, now) + self._interval
        layout, earlier = capture.layout, connection.sent_capture
        if connection.encoder is None or earlier is None or earlier.layout != layout:
            connection.encoder = Encoder(layout.width, layout.height)
            link.send_init(connection.encoder.init, layout.cameras)
        as_key, connection.wants_key = connection.wants_key, False
        fragment = connection.encoder.encode(capture.rgb, now, as_key=as_key)
        link.send_fragment(fragment, capture.receipt)
        connection.sent_capture = capture
