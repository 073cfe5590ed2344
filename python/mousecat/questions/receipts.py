"""Recording what each host has collected, without making its result wait for the disk."""

import logging
from collections.abc import Iterator
from itertools import islice

import trio

from mousecat.access.model import Agent
from mousecat.core.errors import Refusal
from mousecat.core.models import digest
from mousecat.core.records import Record, Write, key_of
from mousecat.core.store import Store
from mousecat.questions.model import Interaction, Item, Receipt
from mousecat.questions.records import NOT_PENDING, RECEIPTS, RESPONDED, Standing, has_pending

log = logging.getLogger(__name__)

# Lets the result go out first, and gathers a burst into one commit.
_GATHER_SECONDS = 0.05
_RECEIPTS_PER_COMMIT = 100


def client_owner(host: str, client: str) -> list[str]:
    return [host, digest(client)[:16]]


def agent_owner(agent: Agent) -> list[str]:
    return [*client_owner(agent.host, agent.client), f"{agent.number:012}"]


def new_receipt(interaction: Interaction) -> Write:
    receipt = Receipt(owner=[*agent_owner(interaction.agent), interaction.id])
    return RECEIPTS.create(interaction.interaction_id, receipt)


class Receipts:
    """A receipt lost to a crash costs nothing: the answer is offered for collection again."""

    def __init__(self, store: Store) -> None:
        self._store = store
        # At most one entry for each interaction, and each is gone within one commit.
        self._unwritten: dict[str, tuple[Interaction, int]] = {}
        # When an uncollected response last rode along. After a restart it rides once more.
        self._mentioned: dict[str, int] = {}
        self._due = trio.Event()

    def note_mention(self, interaction: Interaction) -> None:
        self._mentioned[interaction.interaction_id] = self._store.sequence

    def note(self, interaction: Interaction, settled: list[Record[Item]]) -> None:
        through = max((record.sequence for record in settled), default=0)
        receipt = self._store.require(RECEIPTS, interaction.interaction_id).value
        if through > receipt.collected_through:
            self._unwritten[interaction.interaction_id] = (interaction, through)
            self._mentioned.pop(interaction.interaction_id, None)
            self._due.set()

    def is_complete(self, interaction_id: str) -> bool:
        if unwritten := self._unwritten.get(interaction_id):
            return self._covers(*unwritten)
        return self._store.require(RECEIPTS, interaction_id).value.complete

    def uncollected(self, owner: list[str], after: str | None) -> Iterator[tuple[str, str]]:
        """Interaction ids with their page cursors, an agent's newest first."""
        entries = self._store.index(RECEIPTS, "uncollected", *owner, after=after, reverse=True)
        for id, cursor in entries:
            if not self.is_complete(id):
                # The id may be one to keep from the reader, and the sort key is unique without it.
                yield id, cursor.removesuffix(key_of(id).hex())

    def with_news(self, agent_id: str) -> Iterator[str]:
        """The agent's interactions that hold a response which it has not been given."""
        for id, _ in self._store.index(RECEIPTS, "news", agent_id):
            # The receipt is rewritten with each response.
            if self._store.sequence_of(RECEIPTS, id) <= self._mentioned.get(id, 0):
                continue
            if id not in self._unwritten or self._has_response_after(*self._unwritten[id]):
                yield id

    async def write_forever(self) -> None:
        try:
            while True:
                await self._due.wait()
                await trio.sleep(_GATHER_SECONDS)
                self._due = trio.Event()
                await self._write()
        finally:
            with trio.CancelScope(shield=True):
                await self._write()

    async def _write(self) -> None:
        while batch := dict(islice(self._unwritten.items(), _RECEIPTS_PER_COMMIT)):
            try:
                await self._store.transact(lambda: [self._mark(*each) for each in batch.values()])
            except Refusal as refusal:
                log.warning("Receipts were not saved: %s", refusal.code)
            for id, written in batch.items():
                if self._unwritten[id] is written:
                    del self._unwritten[id]

    def _mark(self, interaction: Interaction, through: int) -> Write:
        receipt = self._store.require(RECEIPTS, interaction.interaction_id)
        has_news = self._has_response_after(interaction, through)
        return RECEIPTS.update(
            receipt,
            collected_through=through,
            complete=self._covers(interaction, through),
            news_for=receipt.value.news_for if has_news else None,
        )

    def _has_response_after(self, interaction: Interaction, sequence: int) -> bool:
        return Standing(self._store, interaction).latest_change(RESPONDED) > sequence

    def _covers(self, interaction: Interaction, through: int) -> bool:
        if has_pending(self._store, interaction):
            return False
        return Standing(self._store, interaction).latest_change(NOT_PENDING) <= through
