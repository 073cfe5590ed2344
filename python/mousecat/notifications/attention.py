"""Whether the operator is looking at the page."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import trio

# Two missed heartbeats. A tab behind a dropped SSH forward never says that it has gone.
_TRUSTED_SECONDS = 35


class Tab:
    def __init__(self, on_front: Callable[[], None]) -> None:
        self._on_front = on_front
        self._said_in_front = False
        self._heard_at = -math.inf

    @property
    def is_in_front(self) -> bool:
        return self._said_in_front and trio.current_time() < self._heard_at + _TRUSTED_SECONDS

    def hear(self) -> None:
        self._heard_at = trio.current_time()

    def report(self, *, in_front: bool) -> None:
        self.hear()
        self._said_in_front = in_front
        if in_front:
            self._on_front()


class Attention:
    def __init__(self, on_front: Callable[[], None]) -> None:
        self._on_front = on_front
        self._tabs: set[Tab] = set()

    @property
    def has_tab_in_front(self) -> bool:
        return any(tab.is_in_front for tab in self._tabs)

    @contextmanager
    def tab(self) -> Iterator[Tab]:
        tab = Tab(self._on_front)
        self._tabs.add(tab)
        try:
            yield tab
        finally:
            self._tabs.remove(tab)
