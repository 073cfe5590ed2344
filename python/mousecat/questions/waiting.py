"""Calls that are parked until the operator answers, woken by the change log."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import trio

from mousecat.core.actions import Call
from mousecat.core.clock import timestamp
from mousecat.core.errors import Refusal
from mousecat.core.records import Change
from mousecat.core.store import Store
from mousecat.core.waits import PROGRESS_SECONDS, is_set_within
from mousecat.questions.model import Interaction, interaction_key_of
from mousecat.questions.records import ITEMS, RESPONDED, Standing, has_pending

# An agent is between two waits for about as long as its model takes to make the next call.
LINGER_SECONDS = 10
_FIRST_PROGRESS_SECONDS = 1.0
# Half of the 60 s after which most clients give up on a silent call.
_SLOWEST_PROGRESS_SECONDS = 30
_REPORTS_PER_SECOND = 200


@dataclass(eq=False)
class _Parked:
    interactions: list[Interaction]
    ends_on_any_response: bool
    finished: trio.Event = field(default_factory=trio.Event)
    cancelled: bool = False

    def cancel(self) -> None:
        self.cancelled = True
        self.finished.set()


class Waiting:
    def __init__(self, store: Store, capacity: int, on_presence: Callable[[], None]) -> None:
        self._store = store
        self._capacity = capacity
        self._on_presence = on_presence
        self._parked: set[_Parked] = set()
        self._by_interaction_key: defaultdict[str, set[_Parked]] = defaultdict(set)
        self._waiting_hosts = Counter[str]()
        self._lingering: dict[str, float] = {}
        self._awaited_since: dict[str, str] = {}
        self._reserved = 0
        self._closed = False
        store.subscribe(self._wake)

    def __len__(self) -> int:
        return len(self._parked)

    def check_room(self) -> None:
        if len(self._parked) + self._reserved >= self._capacity:
            raise Refusal(
                "too-many-waits",
                f"waitMs: {self._capacity} calls are waiting already. Call without waitMs, "
                "or wait on several interactions in one call.",
                http_status=429,
            )

    def check_room_for(self, interactions: list[Interaction]) -> None:
        """A wait that would end at once needs none."""
        if not self.is_over(interactions, None):
            self.check_room()

    @contextmanager
    def reserving(self) -> Iterator[None]:
        """Keep a place for a call that will park as soon as this block ends."""
        self.check_room()
        self._reserved += 1
        try:
            yield
        finally:
            self._reserved -= 1

    def awaited_ids(self) -> list[str]:
        """The interactions that their own host is waiting on, or was a moment ago."""
        self._forget_those_gone()
        return sorted({*self._waiting_hosts, *self._lingering})

    def awaited_since(self) -> dict[str, str]:
        """When each of `awaited_ids` began to be waited on, over however many calls."""
        self._forget_those_gone()
        return dict(self._awaited_since)

    def is_awaited(self, interaction_id: str) -> bool:
        return interaction_id in self._waiting_hosts

    def next_departure(self) -> float:
        return next(iter(self._lingering.values()), math.inf)

    def close(self) -> None:
        """End every wait, now and from now on, with whatever there is."""
        self._closed = True
        for parked in self._parked:
            parked.finished.set()

    def is_over(self, interactions: list[Interaction], cursor: int | None) -> bool:
        if self._closed or self._all_settled(interactions):
            return True
        return cursor is not None and any(
            Standing(self._store, each).latest_change(RESPONDED) > cursor for each in interactions
        )

    async def park(
        self, call: Call, interactions: list[Interaction], seconds: float, cursor: int | None
    ) -> None:
        """Return when nothing is pending, on a response after `cursor`, or after `seconds`."""
        if self.is_over(interactions, cursor):
            return
        parked = _Parked(interactions, ends_on_any_response=cursor is not None)
        call.when_cancelled(parked.cancel)
        started = trio.current_time()
        with self._registered(parked, call.host), trio.move_on_after(seconds):
            pause = _FIRST_PROGRESS_SECONDS
            while not await is_set_within(parked.finished, pause):
                waited = round(trio.current_time() - started, 1)
                await call.report_progress(waited, seconds, "Waiting for the operator")
                pause = self._progress_seconds()
        if parked.cancelled:
            raise Refusal("request-cancelled", "The wait was cancelled. The question stays open.")

    def _progress_seconds(self) -> float:
        """Thousands of calls at the usual pace would leave the daemon time for little else."""
        spread = len(self._parked) / _REPORTS_PER_SECOND
        return min(max(PROGRESS_SECONDS, spread), _SLOWEST_PROGRESS_SECONDS)

    @contextmanager
    def _registered(self, parked: _Parked, host: str) -> Iterator[None]:
        own = [each for each in parked.interactions if each.agent.host == host]
        self._parked.add(parked)
        for interaction in parked.interactions:
            self._by_interaction_key[interaction.id].add(parked)
        self._forget_those_gone()
        for interaction in own:
            self._waiting_hosts[interaction.interaction_id] += 1
            self._awaited_since.setdefault(interaction.interaction_id, timestamp())
        self._on_presence()
        try:
            yield
        finally:
            self._parked.remove(parked)
            for interaction in parked.interactions:
                self._by_interaction_key[interaction.id].remove(parked)
                if not self._by_interaction_key[interaction.id]:
                    del self._by_interaction_key[interaction.id]
            for interaction in own:
                self._depart(interaction)
            self._on_presence()

    def _depart(self, interaction: Interaction) -> None:
        id = interaction.interaction_id
        self._waiting_hosts[id] -= 1
        if not self._waiting_hosts[id]:
            del self._waiting_hosts[id]
        # Put back at the end, so that the dictionary stays in order of departure.
        self._lingering.pop(id, None)
        if has_pending(self._store, interaction):
            self._lingering[id] = trio.current_time() + LINGER_SECONDS
        elif not self.is_awaited(id):
            del self._awaited_since[id]
        self._forget_those_gone()

    def _forget_those_gone(self) -> None:
        while self.next_departure() <= trio.current_time():
            id = next(iter(self._lingering))
            del self._lingering[id]
            if not self.is_awaited(id):
                del self._awaited_since[id]

    def _all_settled(self, interactions: list[Interaction]) -> bool:
        return not any(has_pending(self._store, each) for each in interactions)

    def _wake(self, changes: list[Change]) -> None:
        for change in changes:
            if change.collection != ITEMS.name:
                continue
            for parked in self._by_interaction_key.get(interaction_key_of(change.id), ()):
                if not parked.finished.is_set() and self._ends(parked, change):
                    parked.finished.set()

    def _ends(self, parked: _Parked, change: Change) -> bool:
        if self._all_settled(parked.interactions):
            return True
        return (
            parked.ends_on_any_response and self._store.require(ITEMS, change.id).value.has_response
        )
