"""Each host's own token, kept in the home."""

from typing import Any

import httpx2

from mousecat.access.model import NAMED_HOST_GRANTS, OPERATOR_INTERACTION
from mousecat.core.daemon_client import request
from mousecat.core.errors import Refusal
from mousecat.core.files import write_durably
from mousecat.core.headers import PROBE
from mousecat.core.home import Home, url_of
from mousecat.setup.catalog import KnownHost

_TIMEOUT_SECONDS = 10


def kept_token(home: Home, host: str) -> str | None:
    try:
        return home.host_token(host).read_text("utf-8-sig").strip() or None
    except (FileNotFoundError, UnicodeDecodeError):
        return None


def is_refused(home: Home, token: str | None) -> bool:
    """While the daemon is stopped, any token that there is gets the benefit of the doubt."""
    if not (token and token.isascii() and token.isprintable()):
        return True
    if (port := home.serving_port()) is None:
        return False
    try:
        reply = httpx2.post(
            f"{url_of(port)}/mcp",
            json={"jsonrpc": "2.0", "id": 1, "method": "ping"},
            headers={"Authorization": f"Bearer {token}", PROBE: "1"},
            timeout=_TIMEOUT_SECONDS,
            trust_env=False,
        )
    except httpx2.HTTPError as error:
        message = f"The daemon on port {port} did not answer ({error}). Its log is {home.log}."
        raise Refusal("daemon-unreachable", message) from None
    return reply.status_code == httpx2.codes.UNAUTHORIZED


def active_host(home: Home, name: str) -> dict[str, Any] | None:
    """As the running daemon lists it."""
    hosts = request(home, "/api/hosts", {"action": "list"})["hosts"]
    return next(
        (host for host in hosts if (host["name"], host["status"]) == (name, "active")), None
    )


def is_silenced(home: Home, name: str) -> bool:
    """Whether the operator has taken away its grant to ask. Only a running daemon can tell."""
    listed = active_host(home, name) if home.serving_port() else None
    return listed is not None and OPERATOR_INTERACTION not in listed["grants"]


def issue(home: Home, host: KnownHost) -> None:
    """A host that only lost its token keeps its grants. One that was revoked starts afresh."""

    def administer(action: str, **fields: object) -> dict[str, str]:
        return request(home, "/api/hosts", {"action": action, "name": host.name, **fields})

    grants = list(NAMED_HOST_GRANTS)
    if listed := active_host(home, host.name):
        # What was granted for a time must not pass to a token that never expires.
        grants = grants if listed["expiresAt"] else listed["grants"]
        administer("revoke")
    token = administer("add", grants=grants, maxWaitMs=host.max_wait_ms)["token"]
    for withheld in set(NAMED_HOST_GRANTS) - set(grants):
        administer("ungrant", grant=withheld)
    path = home.host_token(host.name)
    path.parent.mkdir(mode=0o700, exist_ok=True)
    write_durably(path, token.encode())
