"""Either having the home to oneself, or knowing the daemon that has it."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from mousecat.core.daemon_client import TIMEOUT_SECONDS, request
from mousecat.core.errors import Refusal
from mousecat.core.home import Home

# Whoever owns the home without serving it is starting, stopping, or running one short command.
_PATIENCE_SECONDS = 15
_POLL_SECONDS = 0.05


@contextmanager
def owned_or_served(home: Home) -> Iterator[int | None]:
    """Yield the running daemon's port, or else None while this process owns the home."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    with ExitStack() as held:
        while (port := home.serving_port()) is None:
            try:
                held.enter_context(home.own())
                break
            except Refusal:
                if time.monotonic() > deadline:
                    raise
                time.sleep(_POLL_SECONDS)
        yield port


def administer(route: str, *, is_slow: bool = False, **command: Any) -> dict[str, Any]:
    """Send an operator's command to the daemon or, when there is none, run it on the store."""
    home = Home.find()
    with owned_or_served(home) as serving_port:
        if serving_port:
            return request(home, route, command, timeout=None if is_slow else TIMEOUT_SECONDS)
        from mousecat.daemon.offline import administer_offline

        return administer_offline(home, route, command)
