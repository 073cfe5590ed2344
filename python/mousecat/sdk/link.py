"""One connection to the daemon, speaking the protocol of `docs/feed-protocol.md`."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pydantic_core import to_json
from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from mousecat import _media
from mousecat.core.errors import Refusal
from mousecat.core.home import Home
from mousecat.core.models import Json
from mousecat.feeds.declarations import Camera, Hello
from mousecat.feeds.packets import pack
from mousecat.feeds.protocol import PUBLISH_PATH
from mousecat.sdk.tokens import checked_token

_OPEN_SECONDS = 5
_CLOSE_SECONDS = 1


class Link:
    """Its methods raise a `Refusal` once the connection is lost or the daemon has refused it."""

    def __init__(self, connection: ClientConnection) -> None:
        self._connection = connection

    @classmethod
    @contextmanager
    def open(cls, home: Home, token: str | None, hello: Hello) -> Iterator["Link"]:
        """The token goes only to the port that this home's daemon recorded."""
        port = home.require_port()
        with _reported():
            token = checked_token(token or home.local_token.read_text("utf-8-sig"))
            connection = connect(
                f"ws://127.0.0.1:{port}{PUBLISH_PATH}",
                additional_headers={"Authorization": f"Bearer {token}"},
                proxy=None,
                compression=None,
                # A simulation that holds the GIL or sits in a debugger has not lost its link.
                ping_interval=None,
                open_timeout=_OPEN_SECONDS,
                close_timeout=_CLOSE_SECONDS,
            ).__enter__()
        link = cls(connection)
        try:
            link.send({"type": "hello", "wantsAttention": True, **hello.to_json()})
            link.receive(_OPEN_SECONDS)
            yield link
        finally:
            link.close()

    def receive(self, timeout: float | None = None) -> Json:
        with _reported():
            message: Json = json.loads(self._connection.recv(timeout))
        if message["type"] == "refused":
            raise Refusal(message["code"], message["message"])
        return message

    def send(self, message: Json) -> None:
        self.send_encoded(to_json(message))

    def send_encoded(self, message: bytes) -> None:
        with _reported():
            self._connection.send(message, text=True)

    def send_init(self, init: bytes, cameras: Sequence[Camera]) -> None:
        self._send_media({"type": "init", "cameras": cameras}, init)

    def send_fragment(self, fragment: bytes, frame: Json) -> None:
        self._send_media({"type": "fragment", "frames": [frame]}, fragment)

    def close(self) -> None:
        self._connection.close()

    def _send_media(self, receipt: Json, media: bytes) -> None:
        with _reported():
            self._connection.send(pack({**receipt, "sha256": _media.sha256(media)}, media))


@contextmanager
def _reported() -> Iterator[None]:
    try:
        yield
    except (OSError, WebSocketException) as error:
        raise Refusal("daemon-unreachable", f"The link to Mousecat broke ({error}).") from None
