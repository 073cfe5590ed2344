"""The one gate ahead of MCP, routes and WebSockets: who may knock, and with how much."""

import re
from collections.abc import Callable

import trio

from mousecat.core import limits
from mousecat.core.errors import Refusal
from mousecat.core.http import ERROR_SCHEMA
from mousecat.daemon.asgi import BODY, App, Message, Receive, Scope, Send, header, json_reply
from mousecat.daemon.load import Load, Weight
from mousecat.workbench.apps.protocol import SOCKET_PATH as APP_SOCKET_PATH

# Any port, so that an SSH forward works.
_LOOPBACK_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)
_BODY_SECONDS = 60
_DRAIN_SECONDS = 1
# The one route whose body is not parsed as JSON.
_UPLOAD_PATH = "/api/attachments"


def guarded(app: App, is_allowed_app: Callable[[str], bool] = lambda origin: False) -> App:
    load = Load()

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        with load.request(is_json=scope.get("path") != _UPLOAD_PATH) as weight:
            try:
                if scope["type"] != "lifespan":
                    _check_host_and_origin(scope, is_allowed_app)
                if scope["type"] == "http":
                    scope[BODY] = await _read_body(scope, receive, weight)
                    receive = _replaying(scope[BODY], receive)
            except Refusal as error:
                refusal = error.with_traceback(None)
            else:
                await app(scope, receive, send)
                return
        # By now its share is free, and so is the part of its body that the traceback held.
        await _refuse(scope, receive, send, refusal)

    return guard


def _check_host_and_origin(scope: Scope, is_allowed_app: Callable[[str], bool]) -> None:
    host = header(scope, b"host") or ""
    if not _LOOPBACK_HOST.fullmatch(host):
        message = "Host: must be 127.0.0.1, localhost or [::1]."
        raise Refusal("loopback-host-required", message, http_status=403)
    origin = header(scope, b"origin")
    if scope["type"] == "websocket" and scope["path"] == APP_SOCKET_PATH:
        if not (origin and is_allowed_app(origin)):
            raise Refusal("origin-not-allowed", "Origin: is not an allowed app's.", http_status=403)
    elif origin is not None and origin.lower() != f"http://{host.lower()}":
        message = "Origin: only Mousecat's own page may call it from a browser."
        raise Refusal("same-origin-required", message, http_status=403)


async def _read_body(scope: Scope, receive: Receive, weight: Weight) -> bytes:
    declared = header(scope, b"content-length") or ""
    _check_size(int(declared) if declared.isdecimal() else 0)
    body = bytearray()
    with trio.move_on_after(_BODY_SECONDS):
        while (message := await receive())["type"] == "http.request":
            body += message["body"]
            _check_size(len(body))
            weight.add(message["body"])
            if not message["more_body"]:
                return bytes(body)
    raise Refusal("body-incomplete", "The request ended before its body did.", http_status=408)


def _check_size(size: int) -> None:
    if size > limits.BODY_BYTES:
        message = f"body: is larger than {limits.BODY_BYTES} bytes."
        raise Refusal("limit-exceeded", message, http_status=413)


def _replaying(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body, "more_body": False}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay


async def _refuse(scope: Scope, receive: Receive, send: Send, refusal: Refusal) -> None:
    if scope["type"] == "websocket":
        await send({"type": "websocket.close"})
        return
    start, body = json_reply(refusal.http_status, refusal.to_json(ERROR_SCHEMA))
    await send(start)
    await send({**body, "more_body": True})
    # Closing on a client that is still sending would reset it before it read the refusal.
    with trio.move_on_after(_DRAIN_SECONDS):
        await _drain(receive, through_disconnect=False)
    # Hypercorn cannot close a connection whose queue of unread body is full.
    async with trio.open_nursery() as nursery:
        nursery.start_soon(lambda: _drain(receive, through_disconnect=True))
        await send({"type": "http.response.body"})
        nursery.cancel_scope.cancel()


async def _drain(receive: Receive, *, through_disconnect: bool) -> None:
    while (await receive()).get("more_body") or through_disconnect:
        pass
