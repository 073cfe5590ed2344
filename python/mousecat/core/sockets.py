"""A WebSocket as features see it."""

from typing import Protocol

GOING_AWAY = 1001
SIGNED_OUT = 4401


class SocketClosedError(Exception):
    """The peer has gone, and everything that it sent has been read."""


class Socket(Protocol):
    async def receive(self) -> str | bytes: ...

    async def send(self, message: str | bytes) -> None: ...

    async def close(self, code: int) -> None: ...
