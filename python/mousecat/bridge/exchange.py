"""One message posted to the daemon, and what comes back. Another thread can abort it."""

import http.client
import json
import socket
from collections.abc import Iterator
from contextlib import closing, suppress

from mousecat.bridge.retrying import Message

_EVENT_DATA = b"data:"


class NotSentError(Exception):
    """The daemon was gone before it had the message."""


class CutOffError(Exception):
    """The daemon may have acted, but its answer never came."""


class Exchange:
    def __init__(self) -> None:
        self.is_aborted = False
        self.session_id: str | None = None
        self._socket: socket.socket | None = None

    def abort(self) -> None:
        """Hanging up is how the daemon learns that a call is cancelled."""
        self.is_aborted = True
        if self._socket:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)

    def post(
        self, port: int, path: str, headers: dict[str, str], sent: Message
    ) -> Iterator[Message]:
        with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
            try:
                connection.connect()
            except OSError as error:
                raise NotSentError from error
            self._socket = connection.sock
            if self.is_aborted:
                return
            try:
                connection.request("POST", path, json.dumps(sent).encode(), headers)
                with connection.getresponse() as response:
                    self.session_id = response.getheader("Mcp-Session-Id")
                    yield from _messages_in(response)
            except (OSError, ValueError, http.client.HTTPException) as error:
                raise CutOffError from error


def _messages_in(response: http.client.HTTPResponse) -> Iterator[Message]:
    if response.headers.get_content_type() != "text/event-stream":
        if body := response.read():
            yield json.loads(body)
        return
    # The daemon writes each event's data on one line.
    for line in response:
        if line.startswith(_EVENT_DATA) and (data := line.removeprefix(_EVENT_DATA).strip()):
            yield json.loads(data)
