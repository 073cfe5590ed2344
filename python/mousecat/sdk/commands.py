"""What the operator and agents ask of a simulation, held until it looks."""

import time
from collections import deque
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from mousecat.core.errors import Refusal
from mousecat.core.models import Json
from mousecat.feeds.observation.commands import OBSERVATORY_COMMANDS
from mousecat.feeds.speech import SPEAK
from mousecat.sdk.values import sentence

_QUEUED_COMMANDS = 256
# Long enough for a slow step, short enough that a stall does not end in a burst of old commands.
_STALE_SECONDS = 30


@dataclass
class Command:
    """Its `arguments` have been checked against its declaration."""

    name: str
    camera: str | None = None
    arguments: dict[str, Any] = field(default_factory=dict)
    rejection: str | None = field(default=None, init=False)
    is_answered: bool = field(default=False, init=False, repr=False)

    def reject(self, reason: str) -> None:
        """Tell the sender that it was not applied."""
        if self.is_answered:
            raise RuntimeError("It already counts as applied. Reject it before taking the next.")
        self.rejection = sentence(reason)


def observatory_commands(*names: str) -> list[dict[str, Any]]:
    """Declarations for `Feed(commands=...)`, for which the page has controls of its own.

    The names are stop, focus, select, panel, cognition, speak, checkpoint, continue and configure.
    """
    known = {**OBSERVATORY_COMMANDS, "speak": SPEAK}
    for name in names:
        if name not in known:
            message = f"{name!r} is not one of {', '.join(known)}."
            raise Refusal("invalid-input", message)
    return [{"name": name, **deepcopy(known[name])} for name in names]


class Inbox:
    """Filled by the connection's thread and emptied by the simulation's."""

    def __init__(self) -> None:
        self._commands = deque[tuple[float, int, Command]]()
        self._lease: tuple[frozenset[str], float] = (frozenset(), 0)

    @property
    def held(self) -> frozenset[str]:
        controls, until = self._lease
        return controls if time.monotonic() < until else frozenset()

    def hold(self, message: Json) -> None:
        self._lease = frozenset(message["controls"]), time.monotonic() + message["forMs"] / 1000

    def put(self, message: Json) -> bool:
        if len(self._commands) >= _QUEUED_COMMANDS:
            return False
        command = Command(message["name"], message["camera"], message["arguments"])
        self._commands.append((time.monotonic(), message["id"], command))
        return True

    def take(self) -> tuple[int, Command] | None:
        while self._commands:
            received_at, id, command = self._commands.popleft()
            if time.monotonic() - received_at < _STALE_SECONDS:
                return id, command
        return None


def outcome_of(id: int, rejection: str | None = None) -> Json:
    status = "applied" if rejection is None else "rejected"
    return {"type": "outcome", "id": id, "status": status, "message": rejection}
