"""`Feed`, the simulation's side of a live feed."""

import atexit
import os
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from types import TracebackType
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from pydantic_core import from_json, to_json

from mousecat.core.clock import unix_ms
from mousecat.core.errors import Refusal
from mousecat.core.home import Home
from mousecat.core.inputs import parse
from mousecat.core.models import Json
from mousecat.feeds.declarations import WHOLE_PICTURE
from mousecat.feeds.protocol import FrameReceipt
from mousecat.sdk.commands import Command, outcome_of
from mousecat.sdk.composite import compose
from mousecat.sdk.frame_source import Capture, Connection, FrameSource
from mousecat.sdk.publisher import Publisher, hello_of

_CLOSE_SECONDS = 3
_MESSAGE_CHARS = 512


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
        self._source = FrameSource(max_fps)
        self._taken: tuple[Connection, int, Command] | None = None
        workspace = Home.find() if home is None else Home(Path(home).expanduser())
        self._publisher = Publisher(self._source, hello, workspace, token)
        self._thread = threading.Thread(target=self._publisher.run, name=f"feed {id}", daemon=True)
        self._thread.start()
        atexit.register(self._end_with_program)

    @property
    def problem(self) -> str | None:
        """Why the last attempt to reach the daemon failed, if it did."""
        refusal = self._publisher.problem
        return refusal.message if refusal else None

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
    ) -> None:
        """Publish one moment: a uint8 picture (RGB, RGBA or grey) for each named camera.

        `clock` is the simulation's own time. Everything is copied before this returns.
        """
        if self._source.is_over:
            raise Refusal("feed-closed", "The feed has ended.")
        receipt = _plain({"capturedAtUnixMs": unix_ms(), "clock": clock, "telemetry": telemetry})
        parse(FrameReceipt, receipt)
        layout, rgb = compose(cameras if isinstance(cameras, Mapping) else {WHOLE_PICTURE: cameras})
        self._source.show(Capture(layout, rgb, receipt))

    def commands(self) -> Iterator[Command]:
        """The commands that have come. Each counts as applied unless you `reject` it."""
        self._answer_taken()
        connection = self._source.connection
        while taken := connection.inbox.take():
            self._taken = connection, *taken
            yield taken[1]
            self._answer_taken()

    def pause(self) -> None:
        """Say that pictures have stopped on purpose. An applied `pause` command does this too."""
        self._source.report("paused")

    def resume(self) -> None:
        self._source.report("running")

    def fail(self, message: str) -> None:
        """End the feed, and show the operator why."""
        self._taken = None
        self._source.report("failed", message[:_MESSAGE_CHARS])
        self.close()

    def close(self) -> None:
        """End the feed, waiting a few seconds at most for its last picture to be sent."""
        atexit.unregister(self._end_with_program)
        self._answer_taken()
        self._source.report("ended")
        self._publisher.give_up()
        self._thread.join(_CLOSE_SECONDS)

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        self._end_after(error)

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


def _plain(values: Json) -> Json:
    """A copy in JSON's types. Simulations are full of numpy values, and of NaN."""
    plain: Json = from_json(to_json(values, inf_nan_mode="null", fallback=_as_json))
    return plain


def _as_json(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    return dict(value) if isinstance(value, Mapping) else str(value)
