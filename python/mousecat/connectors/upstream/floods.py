"""Bounds on the memory and the time that an upstream's output can take."""

import time

import trio

from mousecat.connectors.upstream.exchange import Fault
from mousecat.core import limits
from mousecat.core.json_values import ValueCounter

_SLICE_SECONDS = 0.002
_REST_PER_WORK = 3
_LONGEST_REST_SECONDS = 0.25


class Gauge(ValueCounter):
    """Measures one JSON message as it arrives, so that it can be refused before it is parsed."""

    def __init__(self) -> None:
        super().__init__()
        self._bytes = 0

    def add(self, piece: bytes) -> None:
        self._bytes += len(piece)
        if self._bytes > limits.UPSTREAM_MESSAGE_BYTES:
            raise _too_large(f"{limits.UPSTREAM_MESSAGE_BYTES // limits.MIB} MiB")
        super().add(piece)
        if self.values > limits.UPSTREAM_MESSAGE_VALUES:
            raise _too_large(f"{limits.UPSTREAM_MESSAGE_VALUES:,} values")


class Throttle:
    """Holds a reader to about a quarter of the loop's time. The rest waits in the upstream."""

    def __init__(self) -> None:
        self.resume()

    def resume(self) -> None:
        """Call it after waiting for input: what ran meanwhile was not the reader's work."""
        self._resumed = time.thread_time()

    async def pause(self) -> None:
        if (worked := time.thread_time() - self._resumed) >= _SLICE_SECONDS:
            await trio.sleep(min(worked * _REST_PER_WORK, _LONGEST_REST_SECONDS))
            self.resume()


def _too_large(limit: str) -> Fault:
    return Fault("invalid-response", f"sent a message of more than {limit}")
