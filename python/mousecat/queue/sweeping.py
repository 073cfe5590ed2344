"""`ratify` and `clear`, which go through all of a caller's items."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice

import trio

from mousecat.core.actions import Call
from mousecat.core.errors import Refusal
from mousecat.core.pacing import Pacer
from mousecat.core.records import Expect
from mousecat.questions.model import Interaction
from mousecat.questions.ownership import is_asker
from mousecat.questions.service import Questions
from mousecat.queue.model import CLEARED
from mousecat.queue.records import TALLIES, THREADS, Entry, entry_at
from mousecat.queue.reporting import note_finished
from mousecat.queue.requests import Sweep

# An operator's answer may have to share a commit with a batch.
_BATCH = 100


@dataclass(frozen=True)
class Sweeping:
    questions: Questions

    async def ratify(self, call: Call, request: Sweep) -> int:
        """Only threads are written: it is the host's note that it has taken the answers in."""
        ratified = 0
        pacer = Pacer()
        for batch in self._own(call, request):
            ratified += len(await self.questions.store.transact(partial(self._ratifying, batch)))
            await pacer.pause()
        return ratified

    async def clear(self, call: Call, request: Sweep) -> int:
        """Open cards are withdrawn. The operator's answers stay in the history."""
        cleared = 0
        pacer = Pacer()
        retired: set[str] = set()
        for batch in self._own(call, request):
            asks = {each.interaction.id: each.interaction for each in batch}
            await self._retire([ask for key, ask in asks.items() if key not in retired])
            retired |= asks.keys()
            changes = await self.questions.store.transact(partial(self._removing, call.host, batch))
            cleared += sum(change.collection == THREADS.name for change in changes)
            await pacer.pause()
        return cleared

    def _own(self, call: Call, request: Sweep) -> Iterator[list[Entry]]:
        """Each batch is read afresh, so the caller may await between them."""
        store = self.questions.store
        cursor = None
        while page := list(islice(store.index(THREADS, "order", call.host, after=cursor), _BATCH)):
            cursor = page[-1][1]
            yield [
                entry
                for key, _ in page
                if (entry := entry_at(store, key))
                and (
                    request.scope == "host" or is_asker(call, request.session_id, entry.interaction)
                )
            ]

    def _still_there(self, batch: list[Entry]) -> list[Entry]:
        """An id that was cleared meanwhile may name another item by now."""
        pairs = ((each, entry_at(self.questions.store, each.record.id)) for each in batch)
        return [now for then, now in pairs if now and now.card.id == then.card.id]

    def _ratifying(self, batch: list[Entry]) -> list[Expect]:
        return [
            THREADS.update(entry.record, ratified_revision=entry.card.revision)
            for entry in self._still_there(batch)
            if entry.status == "answered"
        ]

    def _removing(self, host: str, batch: list[Entry]) -> list[Expect]:
        if not (entries := self._still_there(batch)):
            return []
        tally = self.questions.store.require(TALLIES, host)
        return [
            *(THREADS.discard(entry.record.id, entry.record) for entry in entries),
            TALLIES.update(tally, length=tally.value.length - len(entries)),
        ]

    async def _retire(self, interactions: list[Interaction]) -> None:
        """Side by side, so that they share their syncs."""
        failures: list[Refusal] = []

        async def retire(interaction: Interaction) -> None:
            try:
                await self.questions.withdrawing.retire(interaction, CLEARED)
            except Refusal as refusal:
                failures.append(refusal)
            note_finished(self.questions, interaction)

        async with trio.open_nursery() as nursery:
            for interaction in interactions:
                nursery.start_soon(retire, interaction)
        if failures:
            raise failures[0]
