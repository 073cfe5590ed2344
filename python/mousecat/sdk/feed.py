"""`Feed`, the simulation's side of a live feed."""

import atexit
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from types import TracebackType
from typing import Any, Self

from numpy.typing import ArrayLike

from mousecat.core.clock import unix_ms
from mousecat.core.errors import Refusal
from mousecat.core.home import Home
from mousecat.core.inputs import parse
from mousecat.feeds.declarations import WHOLE_PICTURE
from mousecat.feeds.protocol import FrameReceipt
from mousecat.sdk.commands import Command, outcome_of
from mousecat.sdk.composite import compose
from mousecat.sdk.frame_source import Capture, Connection, FrameSource
from mousecat.sdk.publisher import hello_of
from mousecat.sdk.session import Session
from mousecat.sdk.values import plain, sentence

_Part = Mapping[str, Any]


class Feed:
    """Publishes pictures from a background thread, and reconnects whenever it must.

    No method waits for the daemon, except `close`. Bad arguments raise a `ValueError`.

    `commands` are names or declarations; `controls` are what an agent may hold down. With no
    `token` it publishes as the host `local`, to the daemon of `home` or of the default home.
    """

    def __init__(
        self,
        id: str,
        *,
        label: str | None = None,
        project: str | None = None,
        commands: Sequence[str | Mapping[str, Any]] = (),
        controls: Sequence[str] = (),
        max_fps: float = 60,
        home: str | os.PathLike[str] | None = None,
        token: str | None = None,
    ) -> None:
        if not max_fps > 0:
            raise Refusal("invalid-input", "max_fps: must be above 0.")
        hello = hello_of(
            feedId=id, label=label, projectRef=project, commands=commands, controls=controls
        )
        self._taken: tuple[Connection, int, Command] | None = None
        workspace = Home.find() if home is None else Home(Path(home).expanduser())
        self._session = Session(hello, max_fps, workspace, token)
        atexit.register(self._end_with_program)

    @property
    def problem(self) -> str | None:
        """Why the last attempt to reach the daemon failed, if it did."""
        refusal = self._session.publisher.problem
        return refusal.message if refusal else None

    @property
    def diagnostics(self) -> dict[str, str]:
        """Why parts of the last observation that the daemon read were set aside, by their path."""
        return dict(self._session.publisher.diagnostics)

    @property
    def is_watched(self) -> bool:
        """Whether a page shows the feed, or an agent has just used it. If not, draw less often."""
        return self._source.connection.is_watched

    @property
    def held(self) -> frozenset[str]:
        """The controls that are held down now."""
        return self._source.connection.inbox.held

    def publish(
        self,
        cameras: Mapping[str, ArrayLike] | ArrayLike,
        *,
        clock: float | str | None = None,
        telemetry: Mapping[str, Any] | None = None,
        poses: Mapping[str, _Part] | None = None,
    ) -> None:
        """Publish one moment: a uint8 picture (RGB, RGBA or grey) for each named camera.

        `clock` is the simulation's own time. `poses` say, by camera, where it stood for this
        picture: any of `x`, `y`, `z`, `zoom` and `aim`. Everything is copied before this returns.
        """
        self._require_open()
        if self._source.is_over:
            raise Refusal("feed-closed", "The session has ended. Call start_session() first.")
        facts = {"capturedAtUnixMs": unix_ms(), "clock": clock, "telemetry": telemetry}
        receipt = plain({**facts, "poses": poses} if poses else facts)
        parse(FrameReceipt, receipt)
        pictures = cameras if isinstance(cameras, Mapping) else {WHOLE_PICTURE: cameras}
        if strays := [name for name in poses or () if name not in pictures]:
            raise Refusal("invalid-input", f"poses: there is no picture for {strays[0]!r}.")
        layout, rgb = compose(pictures)
        self._source.show(Capture(layout, rgb, receipt))

    def observe(
        self,
        *,
        world_hours: float = 0,
        title: str | None = None,
        summary: str | None = None,
        people: Sequence[_Part] | None = None,
        inspection: _Part | None = None,
        sites: Mapping[str, _Part] | None = None,
        panels: Sequence[_Part] | None = None,
        study: _Part | None = None,
        graph: _Part | None = None,
        command_actions: Sequence[str] | None = None,
    ) -> None:
        """Say all that there is beside the pictures, in place of what was said before.

        The parts are those of a folder feed, with `sites` by camera; clocks and sequence numbers
        are filled in. Everything is copied before this returns, and only the newest is sent. An
        invalid part costs only itself, and shows in `diagnostics` and the log.
        """
        self._require_open()
        message = self._session.observer.message(
            world_hours,
            title=title,
            summary=summary,
            people=people,
            inspection=inspection,
            sites=sites,
            panels=panels,
            study=study,
            graph=graph,
            command_actions=command_actions,
        )
        self._source.observe(message)

    def commands(self) -> Iterator[Command]:
        """The commands that have come. Each counts as applied unless you `reject` it."""
        self._answer_taken()
        source, connection = self._source, self._source.connection
        while source is self._source and (taken := connection.inbox.take()):
            self._taken = connection, *taken
            yield taken[1]
            self._answer_taken()

    def pause(self) -> None:
        """Say that pictures have stopped on purpose. An applied `pause` command does this too."""
        self._source.report("paused")

    def resume(self) -> None:
        self._source.report("running")

    def end_session(self) -> None:
        """End the run but stay connected, to `observe` a saved study and take its `continue`."""
        self._source.report("ended")

    def start_session(self) -> None:
        """Start a new run, with no pictures or observation yet. A command in hand is applied."""
        self._require_open()
        self._answer_taken()
        self._session = self._session.successor()

    def fail(self, message: str) -> None:
        """End the feed, and show the operator why."""
        self._taken = None
        self._source.report("failed", sentence(message))
        self.close()

    def close(self) -> None:
        """End the feed, waiting a few seconds at most for its last picture to be sent."""
        atexit.unregister(self._end_with_program)
        self._answer_taken()
        self._session.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        self._end_after(error)

    @property
    def _source(self) -> FrameSource:
        return self._session.source

    def _require_open(self) -> None:
        if self._source.is_closed:
            raise Refusal("feed-closed", "The feed has ended.")

    def _end_with_program(self) -> None:
        """Python leaves an uncaught exception in `last_value`; at a prompt, it ended nothing."""
        self._end_after(None if hasattr(sys, "ps1") else getattr(sys, "last_value", None))

    def _end_after(self, error: BaseException | None) -> None:
        if isinstance(error, Exception):
            self.fail(f"{type(error).__name__}: {error}")
        else:
            self.close()

    def _answer_taken(self) -> None:
        """A loop that was left early may have failed, so its command waits for a sign of life."""
        if self._taken is None:
            return
        (connection, id, command), self._taken = self._taken, None
        command.is_answered = True
        if command.rejection is None and command.name in ("pause", "resume"):
            self._source.report("paused" if command.name == "pause" else "running")
        self._source.answer(connection, outcome_of(id, command.rejection))
