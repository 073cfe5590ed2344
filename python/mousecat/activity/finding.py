"""Finding the asks that are open or recent, at a cost that does not grow with the store."""

import heapq
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from mousecat.access.model import project_key
from mousecat.activity.journal import Journal
from mousecat.core.pacing import Pacer
from mousecat.core.records import key_of
from mousecat.core.store import Store
from mousecat.questions.model import Interaction, interaction_key_of, item_key
from mousecat.questions.records import INTERACTIONS, ITEMS, place_of
from mousecat.questions.views import masked_interaction

NEARBY_ASKS = 200
# Room for all that two hosts may have open.
_STUBS_KEPT = 20_000
# More settled asks than one look takes in, so that a panel left open is not always reading anew.
_SETTLED_STUBS_KEPT = 1_000
_KEYS_PER_STEP = 250


class Stub(NamedTuple):
    """What it takes to file an ask. Stubs sort by the time of asking."""

    key: str
    interaction_id: str
    agent_id: str
    host: str
    project: str | None
    parent_id: str | None
    asked_at: str


class Finder:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.journal = Journal(store)
        # An interaction never changes, and a live panel asks after the same ones again and again.
        self.stub = lru_cache(_STUBS_KEPT)(self._read_stub)
        self._id_of = lru_cache(_STUBS_KEPT)(self._read_id)

    def stub_of_item(self, key: str) -> Stub:
        return self.stub(self._id_of(interaction_key_of(key)))

    async def open(self, host: str | None = None) -> dict[Stub, int]:
        """Each ask that waits for the operator, newest first, with how many of its items do."""
        prefix = [host] if host else []
        counts, after, pacer = Counter[str](), None, Pacer()
        while entries := list(
            islice(self._store.index(ITEMS, "pending", *prefix, after=after), _KEYS_PER_STEP)
        ):
            counts.update(interaction_key_of(key) for key, _ in entries)
            after = entries[-1][1]
            await pacer.pause()
        if host is None:
            self._forget_beyond(len(counts) + _SETTLED_STUBS_KEPT)
        found = {}
        for key in sorted(counts, reverse=True):
            found[self.stub(self._id_of(key))] = counts[key]
            await pacer.pause()
        return found

    async def lately_touched(self) -> set[Stub]:
        """Those that were lately asked, or had an item settled."""
        found, pacer = set(), Pacer()
        for change in await self.journal.recent():
            if change.collection == INTERACTIONS.name:
                found.add(self.stub(change.id))
            elif change.collection == ITEMS.name:
                found.add(self.stub_of_item(change.id))
            await pacer.pause()
        return found

    async def latest_in(self, project: str | None) -> list[Stub]:
        """`project` is a project's key, and None stands for the asks that have none."""
        latest: list[tuple[str, str]] = []
        pacer = Pacer()
        for an_id, place in list(self._store.distinct(INTERACTIONS, "place")):
            if self.stub(an_id).project == project:
                entries = self._store.index(INTERACTIONS, "place", place, reverse=True)
                here = [(order, id) for id, order in islice(entries, NEARBY_ASKS)]
                latest = heapq.nlargest(NEARBY_ASKS, [*latest, *here])
            await pacer.pause()
        return await self.stubs(id for _, id in latest)

    async def next_after(self, interaction: Interaction) -> list[Stub]:
        """It and the asks that came next from its project and folder."""
        place = place_of(masked_interaction(interaction).project)
        start = key_of(interaction.id).hex()
        entries = self._store.index(INTERACTIONS, "place", place, after=start)
        return await self.stubs([id for id, _ in islice(entries, NEARBY_ASKS)])

    async def stubs(self, interaction_ids: Iterable[str]) -> list[Stub]:
        found, pacer = [], Pacer()
        for id in interaction_ids:
            found.append(self.stub(id))
            await pacer.pause()
        return found

    def _forget_beyond(self, needed: int) -> None:
        """Or every ask of a long day would stay in memory, up to the caches' limit."""
        if self.stub.cache_info().currsize > needed:
            self.stub.cache_clear()
            self._id_of.cache_clear()

    def _read_stub(self, interaction_id: str) -> Stub:
        interaction = masked_interaction(self._store.require(INTERACTIONS, interaction_id).value)
        return Stub(
            key=interaction.id,
            interaction_id=interaction_id,
            agent_id=interaction.agent.id,
            host=interaction.agent.host,
            project=project_key(interaction.project.ref) if interaction.project else None,
            parent_id=interaction.parent_interaction_id,
            asked_at=interaction.created_at,
        )

    def _read_id(self, interaction_key: str) -> str:
        return next(self._store.records(ITEMS, item_key(interaction_key, ""))).value.interaction_id
