"""Carrying one host's requests to the daemon, as one agent, across the daemon's restarts."""

import os
import secrets
import time
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from mousecat.bridge.exchange import CutOffError, Exchange, NotSentError
from mousecat.bridge.retrying import Message, made_repeatable, params_of, repeat_of
from mousecat.core.errors import Refusal
from mousecat.core.headers import AGENT, PROBE, WORKING_DIRECTORY
from mousecat.core.home import Home
from mousecat.service.launching import TOKEN_VARIABLE, running_port

_ATTEMPTS = 5
_RETRY_SECONDS = 0.1
# A daemon that has just gone is probably being restarted, with options that we do not know.
_RESTART_SECONDS = 3
_REVISION_KEY = "io.modelcontextprotocol/protocolVersion"


class Forwarder:
    def __init__(
        self, home: Home, *, core_tools: bool, host: str | None = None, is_probe: bool = False
    ) -> None:
        self._home = home
        self._host = host
        self._path = "/mcp?tools=core" if core_tools else "/mcp"
        self._patience = 0
        self._headers = {
            "Content-Type": "application/json",
            "Accept": "application/json, text/event-stream",
            AGENT: _agent_id(host),
            **_working_directory(),
        }
        if is_probe:
            self._headers[PROBE] = "1"

    def _find_daemon(self) -> int:
        port = running_port(self._home, patience=self._patience)
        self._patience = _RESTART_SECONDS
        return port

    def replies_to(self, request: Message, exchange: Exchange) -> Iterator[Message]:
        """Any progress and then the response; nothing more once the exchange is aborted."""
        attempt: Message | None = made_repeatable(request)
        for _ in range(_ATTEMPTS):
            if attempt is None:
                break
            try:
                yield from self._attempt(attempt, exchange)
                return
            except NotSentError:
                pass
            except CutOffError:
                attempt = repeat_of(attempt)
            if exchange.is_aborted:
                return
            time.sleep(_RETRY_SECONDS)
        message = "Mousecat stopped during this call, which may or may not have taken effect."
        raise Refusal("daemon-unreachable", message)

    def _attempt(self, request: Message, exchange: Exchange) -> Iterator[Message]:
        port = self._find_daemon()
        for reply in exchange.post(port, self._path, self._headers_for(request), request):
            if reply.get("code") == "host-token-invalid" and self._host:
                raise self._needs_setup("no longer accepted")
            if reply.get("ok") is False:
                raise Refusal(reply["code"], reply["message"])
            if "method" in reply:
                yield reply
                continue
            if request["method"] == "initialize" and exchange.session_id and "result" in reply:
                self._headers["Mcp-Session-Id"] = exchange.session_id
                self._headers["MCP-Protocol-Version"] = reply["result"]["protocolVersion"]
            # A request that the daemon could not read is refused without its id.
            yield {**reply, "id": request["id"]}
            return
        raise CutOffError

    def _token(self) -> str:
        """Read for each request, so that a running host gets one that was issued again."""
        if self._host is None:
            path = self._home.local_token
            if token := os.environ.get(TOKEN_VARIABLE) or _token_in(path):
                return token
            message = f"{path} is missing or damaged. Delete it, and restart Mousecat."
            raise Refusal("host-token-invalid", message)
        if token := _token_in(self._home.host_token(self._host)):
            return token
        raise self._needs_setup("missing")

    def _needs_setup(self, fault: str) -> Refusal:
        message = f"The token of {self._host} is {fault}. Run `mousecatd setup {self._host}`."
        return Refusal("host-token-invalid", message)

    def _headers_for(self, request: Message) -> dict[str, str]:
        headers = {**self._headers, "Authorization": f"Bearer {quote(self._token().strip())}"}
        params = params_of(request)
        meta = params.get("_meta")
        if isinstance(meta, dict) and _REVISION_KEY in meta:
            headers["MCP-Protocol-Version"] = _as_header(meta[_REVISION_KEY])
            headers["Mcp-Method"] = _as_header(request["method"])
            if "name" in params:
                headers["Mcp-Name"] = _as_header(params["name"])
        return headers


def _token_in(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig").strip()
    except (FileNotFoundError, UnicodeDecodeError):
        return ""


def _agent_id(host: str | None) -> str:
    """Claude Code's hooks name its session too, so its prompts and asks show as one agent.

    Another host may only have inherited the variable.
    """
    session = os.environ.get("CLAUDE_CODE_SESSION_ID") if host == "claude-code" else None
    return _as_header(session) if session else secrets.token_hex(16)


def _as_header(value: object) -> str:
    return quote(str(value)[:200], errors="replace")


def _working_directory() -> dict[str, str]:
    """Desktop hosts start their servers in a folder that names no project."""
    try:
        folder = Path.cwd()
    except OSError:
        return {}
    if folder in (Path.home(), Path(folder.anchor)):
        return {}
    return {WORKING_DIRECTORY: quote(os.fsencode(folder))}
