"""Requests to the daemon that holds this home. A credential goes only to the port it recorded."""

import http.client
import json
from pathlib import Path
from typing import Any

from mousecat.core.errors import Refusal
from mousecat.core.home import Home

TIMEOUT_SECONDS = 10


def request(
    home: Home,
    path: str,
    body: dict[str, Any] | None = None,
    *,
    timeout: float | None = TIMEOUT_SECONDS,
) -> dict[str, Any]:
    """As the operator: GET, or POST if there is a body."""
    return _accepted(_exchange(home, home.operator_key, path, body, timeout))


def post_and_wait(home: Home, credential: Path, path: str, body: dict[str, Any]) -> dict[str, Any]:
    """For as long as the daemon takes, which may be as long as the operator does."""
    return _accepted(_exchange(home, credential, path, body, timeout=None))


def _exchange(
    home: Home,
    credential: Path,
    path: str,
    body: dict[str, Any] | None,
    timeout: float | None = TIMEOUT_SECONDS,
) -> dict[str, Any]:
    port = home.require_port()
    headers = {
        "Authorization": f"Bearer {credential.read_text('utf-8-sig').strip()}",
        "Content-Type": "application/json",
    }
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=timeout)
    try:
        if body is None:
            connection.request("GET", path, headers=headers)
        else:
            connection.request("POST", path, json.dumps(body).encode(), headers)
        reply: dict[str, Any] = json.load(connection.getresponse())
    except (OSError, ValueError, http.client.HTTPException) as error:
        message = f"The daemon on port {port} did not answer ({error}). Its log is {home.log}."
        raise Refusal("daemon-unreachable", message) from None
    finally:
        connection.close()
    return reply


def _accepted(reply: dict[str, Any]) -> dict[str, Any]:
    if reply.get("ok") is False:
        raise Refusal(reply["code"], reply["message"])
    return reply
