"""`/mcp`: authentication, and what a stateless server owes to clients of the handshake era."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from pydantic import AliasPath, BaseModel, Field, ValidationError

from mousecat.access.hosts import Hosts
from mousecat.core import limits
from mousecat.core.errors import Refusal
from mousecat.core.headers import PROBE
from mousecat.core.http import bearer_token
from mousecat.core.inputs import Input
from mousecat.daemon.asgi import (
    BODY,
    Message,
    Receive,
    Scope,
    Send,
    header,
    json_reply,
    until_hang_up,
)
from mousecat.daemon.mcp_calls import HOST, IS_STREAMED, McpCalls
from mousecat.daemon.mcp_sessions import new_session_id

_CHALLENGE = (b"www-authenticate", b'Bearer error="invalid_token"')


class _SessionMessage(BaseModel):
    """The little that is read from a message before the SDK sees it."""

    method: str = ""
    client_name: str = Field("", validation_alias=AliasPath("params", "clientInfo", "name"))
    request_id: int | str | None = Field(None, validation_alias=AliasPath("params", "requestId"))


class _Wait(Input):
    wait_ms: float = 0


class _WaitArguments(_Wait):
    request: _Wait = _Wait()


class _ToolCall(BaseModel):
    name: str = Field("", validation_alias=AliasPath("params", "name"))
    arguments: _WaitArguments = Field(validation_alias=AliasPath("params", "arguments"))


def _may_wait(body: bytes, waiting_unasked: list[str]) -> bool:
    if not any(word.encode() in body for word in ("waitMs", *waiting_unasked)):
        return False
    try:
        call = _ToolCall.model_validate_json(body)
    except ValidationError:
        return False
    wait_ms = max(call.arguments.wait_ms, call.arguments.request.wait_ms)
    return wait_ms > 0 or call.name in waiting_unasked


class McpEndpoint:
    def __init__(self, calls: McpCalls, hosts: Hosts) -> None:
        self._calls = calls
        self._hosts = hosts
        manager = partial(
            StreamableHTTPSessionManager,
            calls.server,
            stateless=True,
            max_request_body_size=limits.BODY_BYTES,
        )
        self._in_json = manager(json_response=True)
        self._streaming = manager()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with self._in_json.run(), self._streaming.run():
            yield

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            token = bearer_token(header(scope, b"authorization"))
            is_probe = header(scope, PROBE.encode()) is not None
            scope[HOST] = self._hosts.authenticate(token, is_probe=is_probe)
        except Refusal as refusal:
            status = refusal.http_status
            challenge = [_CHALLENGE] if status == 401 else []
            for message in json_reply(status, refusal.to_json(), challenge):
                await send(message)
            return

        if scope["method"] == "DELETE" and header(scope, b"mcp-session-id"):
            await send({"type": "http.response.start", "status": 204})
            await send({"type": "http.response.body"})
            return

        if headers := self._keep_session(scope):
            send = _adding_headers(send, headers)
        if header(scope, b"accept") is None:
            # In HTTP that means "anything", but the SDK refuses it.
            scope["headers"] = [*scope["headers"], (b"accept", b"application/json")]
        await self._reply(scope, receive, send)

    async def _reply(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Only a call that waits needs a stream, for its progress and keep-alives.

        The rest get plain JSON, which is quicker and which no client limits in size.
        """
        waits = _may_wait(scope[BODY], self._calls.waiting_unasked)
        scope[IS_STREAMED] = waits and "text/event-stream" in (header(scope, b"accept") or "")
        if scope[IS_STREAMED]:
            await self._streaming.handle_request(scope, receive, send)
        elif waits or self._calls.may_act_over_time(scope[BODY]):
            # Without a stream, the SDK does not notice that a client of the handshake era has left.
            await until_hang_up(self._in_json.handle_request, scope, receive, send)
        else:
            await self._in_json.handle_request(scope, receive, send)

    def _keep_session(self, scope: Scope) -> list[tuple[bytes, bytes]]:
        """Act on a handshake or a cancellation, and return the headers that the reply gains."""
        body: bytes = scope[BODY]
        if b"initialize" not in body and b"cancelled" not in body:
            return []
        try:
            message = _SessionMessage.model_validate_json(body)
        except ValidationError:
            return []
        if message.method == "initialize":
            return [(b"mcp-session-id", new_session_id(message.client_name).encode())]
        session_id = header(scope, b"mcp-session-id")
        is_cancellation = message.method == "notifications/cancelled"
        if is_cancellation and session_id and message.request_id is not None:
            self._calls.cancel(scope[HOST].name, session_id, message.request_id)
        return []


def _adding_headers(send: Send, headers: list[Any]) -> Send:
    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            message = {**message, "headers": [*message.get("headers", ()), *headers]}
        await send(message)

    return send_with_headers
