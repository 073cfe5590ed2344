"""One budget for the bodies of all requests under way.

A call keeps its body, and all that was parsed from it, for as long as it waits. So a limit on each
body would not bound their memory.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from mousecat.core import limits
from mousecat.core.errors import Refusal
from mousecat.core.json_values import ValueCounter

# A request within both is not counted. So ordinary ones get through a full budget, among them the
# answer that ends a large call's wait.
_SMALL_BYTES = 16 * limits.KIB
_SMALL_VALUES = 500


class Weight:
    """That of one body, so far."""

    def __init__(self, large: set["Weight"], *, is_json: bool) -> None:
        self._large = large
        self._is_json = is_json
        self._bytes = 0
        self._counter = ValueCounter()

    def add(self, piece: bytes) -> None:
        self._bytes += len(piece)
        if self._is_json:
            self._counter.add(piece)
        if self._bytes > _SMALL_BYTES or self._counter.values > _SMALL_VALUES:
            self._large.add(self)
            self._check_room()

    def _check_room(self) -> None:
        # The densest is left out, so that any body within `BODY_BYTES` passes when it is alone.
        values = [each._counter.values for each in self._large]
        if sum(values) - max(values) > limits.REQUESTS_VALUES:
            raise _no_room(f"{limits.REQUESTS_VALUES} JSON values")
        if sum(each._bytes for each in self._large) > limits.REQUESTS_BYTES:
            raise _no_room(f"{limits.REQUESTS_BYTES} bytes")


class Load:
    def __init__(self) -> None:
        self._large: set[Weight] = set()

    @contextmanager
    def request(self, *, is_json: bool) -> Iterator[Weight]:
        weight = Weight(self._large, is_json=is_json)
        try:
            yield weight
        finally:
            self._large.discard(weight)


def _no_room(amount: str) -> Refusal:
    message = (
        f"body: the large requests under way would hold more than {amount} with this one. "
        "Send it again when one of them has ended."
    )
    return Refusal("limit-exceeded", message, http_status=429)
