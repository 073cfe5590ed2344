"""The sockets of producers and viewers.

They bypass Quart, which cancels a handler as soon as its peer leaves and so would lose the last
frames that a producer sent.
"""

import logging
from contextlib import suppress

import trio

from mousecat.access.model import FEED_PUBLISH
from mousecat.core.actions import Call
from mousecat.core.errors import Refusal
from mousecat.core.http import bearer_token
from mousecat.core.sockets import GOING_AWAY, SocketClosedError
from mousecat.daemon.asgi import App, Receive, Scope, Send, header
from mousecat.daemon.workspace import Workspace
from mousecat.feeds.protocol import PUBLISH_PATH
from mousecat.feeds.publishing import serve_producer
from mousecat.feeds.watching import WATCH_PATH, serve_viewer

log = logging.getLogger(__name__)

FEED_SOCKET_PATHS = (PUBLISH_PATH, WATCH_PATH)

_DRAIN_SECONDS = 0.5


def feed_sockets(workspace: Workspace) -> App:
    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        await receive()
        await send({"type": "websocket.accept"})
        socket = _AsgiSocket(receive, send)
        try:
            if scope["path"] == PUBLISH_PATH:
                token = bearer_token(header(scope, b"authorization"))
                await serve_producer(socket, workspace.feeds, _Admission(workspace, token))
            else:
                await serve_viewer(socket, workspace.feeds, workspace.operator.recognises)
        except* SocketClosedError:
            pass
        except* Exception:
            log.exception("A feed's socket failed")
        await socket.close(GOING_AWAY)

    return serve


class _AsgiSocket:
    def __init__(self, receive: Receive, send: Send) -> None:
        self._receive = receive
        self._send = send
        self._is_open = True

    async def receive(self) -> str | bytes:
        event = await self._receive()
        if event["type"] != "websocket.receive":
            self._is_open = False
            raise SocketClosedError
        message: str | bytes = event["text"] if event["bytes"] is None else event["bytes"]
        return message

    async def send(self, message: str | bytes) -> None:
        kind = "text" if isinstance(message, str) else "bytes"
        await self._send({"type": "websocket.send", kind: message})

    async def close(self, code: int) -> None:
        if not self._is_open:
            return
        self._is_open = False
        await self._send({"type": "websocket.close", "code": code})
        # Hypercorn cannot close a connection whose queue of unread messages is full.
        with trio.move_on_after(_DRAIN_SECONDS), suppress(SocketClosedError):
            while True:
                await self.receive()


class _Admission:
    def __init__(self, workspace: Workspace, token: str | None) -> None:
        self._workspace = workspace
        self._token = token
        self._relies_on_grant = False

    async def admit(self, feed_id: str) -> str:
        host = self._workspace.hosts.authenticate(self._token)
        self._relies_on_grant = FEED_PUBLISH in host.grants
        if not self._relies_on_grant:
            call = Call(host.name, frozenset(host.grants), client=host.name, max_wait_ms=0)
            await self._workspace.approvals.consent(
                call, FEED_PUBLISH, PUBLISH_PATH, {"feedId": feed_id}, sensitive=False
            )
        return host.name

    def confirm(self) -> None:
        host = self._workspace.hosts.authenticate(self._token)
        if self._relies_on_grant and FEED_PUBLISH not in host.grants:
            raise Refusal("permit-required", f"{host.name} no longer holds {FEED_PUBLISH}.")
