"""The host's side of the bridge: a JSON-RPC message on each line, in and out."""

import json
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO

from mousecat.bridge.exchange import Exchange
from mousecat.bridge.forwarding import Forwarder
from mousecat.bridge.retrying import Message, params_of
from mousecat.core import limits
from mousecat.core.errors import Refusal

_PARSE_ERROR = -32700
_INVALID_REQUEST = -32600
_UNAVAILABLE = -32000
# For replies that are on their way when the input ends. A call that waits is hung up on.
_LINGER_SECONDS = 2
_ENDING_SECONDS = 0.5

RequestId = int | str


class Bridge:
    """The daemon keeps no session, so of the host's notifications only a cancellation matters."""

    def __init__(self, forwarder: Forwarder, output: BinaryIO) -> None:
        self._forwarder = forwarder
        self._output = output
        self._output_lock = threading.Lock()
        self._in_flight: dict[RequestId, tuple[threading.Thread, Exchange]] = {}

    def serve(self, source: BinaryIO) -> None:
        for message in self._messages(source):
            if message.get("method") == "notifications/cancelled":
                self._cancel(params_of(message).get("requestId"))
            elif "method" in message and isinstance(message.get("id"), RequestId):
                self._start(message)
        deadline = time.monotonic() + _LINGER_SECONDS
        for thread, exchange in list(self._in_flight.values()):
            thread.join(max(deadline - time.monotonic(), 0))
            exchange.abort()

    def _messages(self, source: BinaryIO) -> Iterator[Message]:
        while line := source.readline(limits.BODY_BYTES + 1):
            if len(line) > limits.BODY_BYTES:
                while line and not line.endswith(b"\n"):
                    line = source.readline(limits.MIB)
                self._fail(None, _INVALID_REQUEST, f"A message may have {limits.BODY_BYTES} bytes.")
            elif line.strip():
                yield self._parsed(line)

    def _parsed(self, line: bytes) -> Message:
        try:
            message = json.loads(line)
        except (ValueError, RecursionError) as error:
            self._fail(None, _PARSE_ERROR, f"The line is not JSON: {error}.")
            return {}
        if isinstance(message, dict):
            return message
        self._fail(None, _INVALID_REQUEST, "A message must be one JSON object.")
        return {}

    def _start(self, request: Message) -> None:
        id, exchange = request["id"], Exchange()
        if earlier := self._in_flight.get(id):
            # Its thread may have sent the response, and be about to end.
            earlier[0].join(_ENDING_SECONDS)
        if id in self._in_flight:
            self._fail(id, _INVALID_REQUEST, "A request with this id is still running.")
        elif len(self._in_flight) >= limits.BRIDGED_CALLS:
            self._fail(id, _UNAVAILABLE, f"{limits.BRIDGED_CALLS} calls are already running.")
        else:
            thread = threading.Thread(target=self._forward, args=[request, exchange], daemon=True)
            self._in_flight[id] = thread, exchange
            thread.start()
            # What follows a handshake needs its session, and a running daemon.
            if request["method"] in ("initialize", "server/discover"):
                thread.join()

    def _forward(self, request: Message, exchange: Exchange) -> None:
        try:
            for reply in self._forwarder.replies_to(request, exchange):
                if not exchange.is_aborted:
                    self._write(reply)
        except (Refusal, OSError) as error:
            self._fail(request["id"], _UNAVAILABLE, str(error))
        finally:
            del self._in_flight[request["id"]]

    def _cancel(self, id: object) -> None:
        if isinstance(id, RequestId) and (running := self._in_flight.get(id)):
            running[1].abort()

    def _fail(self, id: RequestId | None, code: int, message: str) -> None:
        self._write({"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": message}})

    def _write(self, message: Message) -> None:
        line = json.dumps(message, separators=(",", ":")).encode() + b"\n"
        # A host that has stopped reading is about to close our input too.
        with self._output_lock, suppress(BrokenPipeError):
            self._output.write(line)
            self._output.flush()
