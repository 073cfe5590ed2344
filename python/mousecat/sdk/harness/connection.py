"""MCP over HTTP, as little of it as a tool call needs.

Each request looks the daemon up and has a socket of its own. So there is nothing to close, any
thread or event loop may call, and a restart on another port is followed.
"""

import itertools
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import TypedDict
from urllib.parse import quote, urlsplit

import httpx2

from mousecat import __version__
from mousecat.core.errors import Refusal
from mousecat.core.headers import WORKING_DIRECTORY
from mousecat.core.home import Home, url_of
from mousecat.sdk.harness.errors import RpcError, ToolError, TransportError
from mousecat.sdk.harness.fields import Json
from mousecat.sdk.tokens import checked_token

_PROTOCOL_VERSION = "2025-06-18"
_STREAM = "text/event-stream"
_CONNECT_SECONDS = 5
# On top of any wait that the call asks for.
_REPLY_SECONDS = 60
# The daemon ends these by a deadline of its own, which may be hours away. Hanging up sooner would
# cancel their work halfway.
_LONG_TOOLS = ("bridge", "delegation", "execute", "invoke", "route", "verify", "workbench")


class Whereabouts(TypedDict, total=False):
    """With no `url`, the daemon of `home` or of the default home. With no `token` either, `local`.

    A `url` gets only the `token` given with it, and without one the caller is `anonymous`.
    """

    home: str | os.PathLike[str] | None
    url: str | None
    token: str | None


class Connection:
    def __init__(
        self,
        name: str,
        *,
        home: str | os.PathLike[str] | None = None,
        url: str | None = None,
        token: str | None = None,
    ) -> None:
        if url is not None and home is not None:
            raise ValueError("Give a url or a home, not both.")
        self._name = name
        self._home = Home.find() if home is None else Home(Path(home).expanduser().absolute())
        self._url = None if url is None else _mcp_url(url)
        # An unset variable must not quietly turn into `local`.
        self._token = None if token is None else checked_token(token)
        self._request_ids = itertools.count(1)
        # The daemon keeps no state behind it, so it outlives a restart.
        self._session_id: str | None = None

    async def open(self) -> None:
        if self._session_id is None:
            client = {"name": self._name, "version": __version__}
            hello = {"protocolVersion": _PROTOCOL_VERSION, "capabilities": {}, "clientInfo": client}
            result, session_id = await self._request("initialize", hello, _REPLY_SECONDS)
            if not session_id or result.get("protocolVersion") != _PROTOCOL_VERSION:
                raise TransportError("invalid-reply", "The server opened no MCP session.")
            # Of several first calls at once, all must go on as the same agent.
            self._session_id = self._session_id or session_id

    async def call(self, tool: str, arguments: Json) -> Json:
        await self.open()
        params = {"name": tool, "arguments": arguments}
        result, _ = await self._request("tools/call", params, _reply_seconds(tool, arguments))
        return _data_in(result)

    async def _request(
        self, method: str, params: Json, reply_seconds: float | None
    ) -> tuple[Json, str | None]:
        message = {"jsonrpc": "2.0", "id": next(self._request_ids), "method": method}
        body = json.dumps({**message, "params": params}, allow_nan=False, default=os.fspath)
        url, token = self._locate()
        timeout = httpx2.Timeout(reply_seconds, connect=_CONNECT_SECONDS)
        # Loading certificates takes longer than a call, and plain HTTP has no use for them.
        http = httpx2.AsyncClient(trust_env=False, verify=url.startswith("https:"), timeout=timeout)
        try:
            async with http:
                response = await http.post(url, content=body, headers=self._headers(token))
        except httpx2.RequestError as error:
            cause = str(error) or type(error).__name__
            raise TransportError("daemon-unreachable", f"{url} did not answer ({cause}).") from None
        return _result_in(response), response.headers.get("mcp-session-id")

    def _locate(self) -> tuple[str, str | None]:
        if self._url:
            return self._url, self._token
        try:
            port = self._home.require_port()
            token = self._token or self._home.local_token.read_text("utf-8-sig").strip()
        except Refusal as refusal:
            raise TransportError(refusal.code, refusal.message) from None
        except OSError as error:
            raise TransportError("home-unreadable", f"{error}.") from None
        return f"{url_of(port)}/mcp", token

    def _headers(self, token: str | None) -> dict[str, str]:
        headers = {
            "content-type": "application/json",
            # A stream's keep-alives stop a long wait from looking idle to a tunnel.
            "accept": f"application/json, {_STREAM}",
            "mcp-protocol-version": _PROTOCOL_VERSION,
            "mcp-session-id": self._session_id,
            "authorization": token and f"Bearer {token}",
        }
        # A worktree may be removed under a running program.
        with suppress(FileNotFoundError):
            headers[WORKING_DIRECTORY] = quote(os.fsencode(Path.cwd()))
        return {name: value for name, value in headers.items() if value}


def _reply_seconds(tool: str, arguments: Json) -> float | None:
    if tool.endswith(_LONG_TOOLS):
        return None
    wait_ms = arguments.get("waitMs")
    return _REPLY_SECONDS + (max(wait_ms, 0) / 1000 if isinstance(wait_ms, int | float) else 0)


def _mcp_url(url: str) -> str:
    """Either of the two addresses that the daemon prints will do."""
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError(f"url: {url!r} is not like http://127.0.0.1:4317/mcp.")
    return parts._replace(path=parts.path.rstrip("/") or "/mcp").geturl()


def _result_in(response: httpx2.Response) -> Json:
    is_stream = response.headers.get("content-type", "").startswith(_STREAM)
    try:
        reply = json.loads(_last_event_in(response.content) if is_stream else response.content)
    except ValueError:
        reply = None
    match reply:
        case {"result": dict(result)}:
            return result
        case {"error": {"code": int(number), "message": str(message)} as error}:
            raise RpcError(number, message, dict(error))
        case {"code": str(code), "message": str(message)}:
            raise TransportError(code, message, reply)
    # A daemon that is stopping may cut a call short.
    code = "daemon-unreachable" if is_stream or response.is_server_error else "invalid-reply"
    raise TransportError(code, f"{response.url} gave HTTP {response.status_code}, and no MCP.")


def _last_event_in(stream: bytes) -> bytes:
    """The daemon ends a stream with the reply, on one line."""
    lines = (line for line in reversed(stream.splitlines()) if line.startswith(b"data:"))
    return next(lines, b"").removeprefix(b"data:")


def _data_in(result: Json) -> Json:
    match result:
        case {"structuredContent": dict(data)}:
            pass
        case {"content": [{"text": str(text)}, *images]} if images:
            data = {**json.loads(text), "imageContent": images}
        case _:
            raise TransportError("invalid-reply", "The tool's result holds no data.")
    if result.get("isError"):
        code = data.get("code") or data.get("reason") or "tool-error"
        raise ToolError(code, data.get("message", "The tool refused the call."), data)
    return data
