"""How many questions each host has open, so that a runaway agent meets a limit."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from mousecat.core.errors import Refusal


class OpenCounts:
    def __init__(self, counts: Counter[str], limit: int) -> None:
        self._counts = counts
        self._limit = limit

    def of(self, host: str) -> int:
        return self._counts[host]

    def total(self) -> int:
        return self._counts.total()

    @contextmanager
    def adding(self, host: str, count: int) -> Iterator[None]:
        """Count the questions before their commit, so that asks in flight cannot overshoot."""
        if self._counts[host] + count > self._limit:
            raise Refusal(
                "too-many-open-questions",
                f"items: {host} has {self._counts[host]} open questions and the limit is "
                f'{self._limit}. Wait for answers, or withdraw some with action "close".',
                http_status=429,
            )
        self._counts[host] += count
        try:
            yield
        except BaseException:
            self._counts[host] -= count
            raise

    def settled(self, host: str, count: int) -> None:
        self._counts[host] -= count
