"""Hypercorn, as Mousecat needs it. It has no setting for two of these changes."""

import logging
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any

import trio
from hypercorn.app_wrappers import ASGIWrapper
from hypercorn.config import Config, Sockets
from hypercorn.protocol import ws_stream
from hypercorn.trio import run
from hypercorn.trio.tcp_server import TCPServer

from mousecat.core.limits import FRAGMENT_BYTES

_GRACE_SECONDS = 1
# Longer than clients keep an idle connection, so that it is never closed under a new request.
_KEEP_ALIVE_SECONDS = 600


class _Connection(TCPServer):
    """Hypercorn would keep its end open for the whole keep-alive time after a client has left.

    Each hook opens a connection, so a busy agent would use up the daemon's file descriptors.
    """

    _has_left = False

    async def _read_data(self) -> None:
        await super()._read_data()
        self._has_left = True
        await self.idle_task.stop()

    async def _idle_timeout(self) -> None:
        if not self._has_left:
            await super()._idle_timeout()


async def serve_http(
    app: Any,
    listener: socket.socket,
    until: Callable[[], Awaitable[None]],
    task_status: trio.TaskStatus[list[str]],
) -> None:
    vars(run)["TCPServer"] = _Connection
    # Browsers offer compression. It gains nothing on loopback, and makes relaying video ten times
    # dearer.
    vars(ws_stream)["server_extensions_handshake"] = lambda offered, supported: None
    await run.worker_serve(
        ASGIWrapper(app),
        _config(),
        sockets=Sockets([], [listener], []),
        shutdown_trigger=until,
        task_status=task_status,
    )


def _config() -> Config:
    config = Config()
    config.errorlog = logging.getLogger("hypercorn.error")
    config.graceful_timeout = _GRACE_SECONDS
    config.keep_alive_timeout = _KEEP_ALIVE_SECONDS
    config.keep_alive_max_requests = sys.maxsize
    config.websocket_max_message_size = FRAGMENT_BYTES
    config.include_server_header = False
    return config
