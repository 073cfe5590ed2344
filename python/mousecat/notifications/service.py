"""Gathering new cards into few notices, and the operator's say in that."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import trio

from mousecat.core.records import Change, Collection, Write
from mousecat.core.store import Store
from mousecat.notifications.arrivals import may_be_new_card, still_waiting
from mousecat.notifications.attention import Attention
from mousecat.notifications.desktop import Desktop
from mousecat.notifications.model import (
    TEST_NOTICE,
    Arrival,
    NotificationStatus,
    Preferences,
    notice_of,
)

PREFERENCES = Collection("notification-preferences", Preferences, keeps_history=False)
_OPERATOR = "operator"

# Long enough for one turn's parallel calls to arrive, short enough to feel prompt.
_GATHERING_SECONDS = 1.0
_QUIET_SECONDS = 10.0


class Notifications:
    def __init__(self, store: Store, desktop: Desktop) -> None:
        self._store = store
        self._desktop = desktop
        # A set in order of arrival. The limits on open cards bound what a quiet spell gathers.
        self._unannounced: dict[tuple[str, str], None] = {}
        self._has_news = trio.Event()
        self.attention = Attention(on_front=self._unannounced.clear)

    @asynccontextmanager
    async def announcing(self) -> AsyncIterator[None]:
        self._store.subscribe(self._note)
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._announce_forever)
            yield
            nursery.cancel_scope.cancel()

    @property
    def preferences(self) -> Preferences:
        record = self._store.get(PREFERENCES, _OPERATOR)
        return record.value if record else Preferences()

    async def prefer(self, changes: dict[str, bool]) -> None:
        def plan() -> list[Write]:
            changed = self.preferences.model_copy(update=changes)
            return [PREFERENCES.put(_OPERATOR, changed, self._store.get(PREFERENCES, _OPERATOR))]

        await self._store.transact(plan)

    async def status(self) -> NotificationStatus:
        notifier, problem = await self._desktop.standing()
        return NotificationStatus(preferences=self.preferences, notifier=notifier, problem=problem)

    async def send_test(self) -> None:
        """Even when muted, and to an operator who is plainly looking."""
        await self._desktop.show(TEST_NOTICE, sound=self.preferences.sound)

    def _note(self, changes: list[Change]) -> None:
        cards = [(change.collection, change.id) for change in changes if may_be_new_card(change)]
        if cards and not self.attention.has_tab_in_front and not self.preferences.muted:
            self._unannounced.update(dict.fromkeys(cards))
            self._has_news.set()

    async def _announce_forever(self) -> None:
        while True:
            await self._has_news.wait()
            await trio.sleep(_GATHERING_SECONDS)
            self._has_news = trio.Event()
            arrivals = await self._take_arrivals()
            if arrivals and not self.attention.has_tab_in_front and not self.preferences.muted:
                await self._desktop.show(notice_of(arrivals), sound=self.preferences.sound)
                await trio.sleep(_QUIET_SECONDS)

    async def _take_arrivals(self) -> list[Arrival]:
        cards = list(self._unannounced)
        self._unannounced.clear()
        arrivals = []
        for collection, id in cards:
            if arrival := still_waiting(self._store, collection, id):
                arrivals.append(arrival)
            # One ask can bring thousands.
            await trio.lowlevel.checkpoint()
        return arrivals
