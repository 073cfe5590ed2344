"""The hosts that `setup` knows, and how each wants a server described."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass, field

from mousecat.hosts.profiles import UNDER_FIVE_MINUTES_MS, UNKNOWN_WAIT_MS
from mousecat.setup import places
from mousecat.setup.documents import Document
from mousecat.setup.json_editing import JsonDocument
from mousecat.setup.json_syntax import Dialect
from mousecat.setup.places import Places
from mousecat.setup.toml_editing import TomlDocument

SERVER_NAME = "mousecat"

# The longest time-out that Cline takes. A wait ends a little sooner.
_HOUR_SECONDS = 3600
_UNDER_AN_HOUR_MS = (_HOUR_SECONDS - 30) * 1000
# The bridge may have to start the daemon, which it gives 30 s.
_STARTUP_SECONDS = 40
_LENIENT = Dialect(comments=True, trailing_commas=True)


@dataclass(frozen=True)
class KnownHost:
    """`dialect` is None for TOML, and `url_key` for a host that can only start its servers."""

    name: str
    label: str
    places: Callable[[], Places]
    max_wait_ms: int
    program: str | None = None
    dialect: Dialect | None = field(default_factory=Dialect)
    servers_key: str = "mcpServers"
    stdio_type: str | None = None
    http_type: str | None = None
    url_key: str | None = "url"
    headers_key: str = "headers"
    timeouts: dict[str, int] = field(default_factory=dict)

    @property
    def entry_keys(self) -> tuple[str, str]:
        return self.servers_key, SERVER_NAME

    def parse(self, text: str) -> Document:
        return TomlDocument(text) if self.dialect is None else JsonDocument(text, self.dialect)

    def is_found(self) -> bool:
        has_files = any(sign.exists() for sign in self.places().signs)
        return has_files or bool(self.program and shutil.which(self.program))


_HOSTS = (
    KnownHost(
        "codex",
        "Codex",
        places.codex,
        _UNDER_AN_HOUR_MS,
        program="codex",
        dialect=None,
        servers_key="mcp_servers",
        headers_key="http_headers",
        timeouts={"startup_timeout_sec": _STARTUP_SECONDS, "tool_timeout_sec": _HOUR_SECONDS},
    ),
    KnownHost(
        "claude-code",
        "Claude Code",
        places.claude_code,
        _UNDER_AN_HOUR_MS,
        program="claude",
        stdio_type="stdio",
        http_type="http",
        timeouts={"timeout": _HOUR_SECONDS * 1000},
    ),
    KnownHost(
        "claude-desktop", "Claude Desktop", places.claude_desktop, UNKNOWN_WAIT_MS, url_key=None
    ),
    KnownHost(
        "cursor", "Cursor", places.cursor, UNKNOWN_WAIT_MS, program="cursor", dialect=_LENIENT
    ),
    KnownHost(
        "vscode",
        "VS Code",
        places.vscode,
        UNDER_FIVE_MINUTES_MS,
        dialect=_LENIENT,
        servers_key="servers",
        stdio_type="stdio",
        http_type="http",
    ),
    KnownHost(
        "gemini",
        "Gemini CLI",
        places.gemini,
        _UNDER_AN_HOUR_MS,
        program="gemini",
        dialect=Dialect(comments=True),
        url_key="httpUrl",
        timeouts={"timeout": _HOUR_SECONDS * 1000},
    ),
    KnownHost(
        "cline",
        "Cline",
        places.cline,
        _UNDER_AN_HOUR_MS,
        program="cline",
        stdio_type="stdio",
        http_type="streamableHttp",
        timeouts={"timeout": _HOUR_SECONDS},
    ),
)
KNOWN_HOSTS = {host.name: host for host in _HOSTS}


def found_hosts() -> list[KnownHost]:
    return [host for host in _HOSTS if host.is_found()]
