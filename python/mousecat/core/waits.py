"""Calls that stay open for something, until it happens, they are cancelled or the daemon stops."""

from collections.abc import Iterator
from contextlib import contextmanager

import trio

from mousecat.core.actions import Call

# How often a waiting call reports progress, which keeps its host listening.
PROGRESS_SECONDS = 5


class Waits:
    def __init__(self) -> None:
        self._scopes: set[trio.CancelScope] = set()
        self.is_closed = False

    def __len__(self) -> int:
        return len(self._scopes)

    @contextmanager
    def up_to(self, seconds: float, call: Call) -> Iterator[trio.CancelScope]:
        """The block ends quietly after `seconds`, or when the call is cancelled."""
        with trio.move_on_after(seconds) as scope:
            call.when_cancelled(scope.cancel)
            self._scopes.add(scope)
            try:
                yield scope
            finally:
                self._scopes.remove(scope)

    def close(self) -> None:
        """End every wait. Its owner must begin none from now on."""
        self.is_closed = True
        for scope in self._scopes:
            scope.cancel()


async def is_set_within(event: trio.Event, seconds: float) -> bool:
    with trio.move_on_after(seconds):
        await event.wait()
    return event.is_set()
