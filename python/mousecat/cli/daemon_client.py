"""The operator's requests to the daemon that holds this home."""

import http.client
import json
from typing import Any

from mousecat.core.errors import Refusal
from mousecat.core.home import Home

_TIMEOUT_SECONDS = 10


def request(home: Home, path: str, body: dict[str, Any] | None = None) -> dict[str, Any]:
    """GET, or POST if there is a body. The key goes only to the port that the daemon recorded."""
    port = home.serving_port()
    if port is None:
        message = f"Mousecat is not running for {home.root}. Start it with `mousecatd serve`."
        raise Refusal("not-running", message, running=False)
    headers = {
        "Authorization": f"Bearer {home.operator_key.read_text('utf-8-sig').strip()}",
        "Content-Type": "application/json",
    }
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=_TIMEOUT_SECONDS)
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
    if not reply["ok"]:
        raise Refusal(reply["code"], reply["message"])
    return reply
