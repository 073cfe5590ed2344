"""The parts of the question engine, put together."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import trio

from mousecat.access.agents import Agents
from mousecat.core.attachments import Attachments
from mousecat.core.limits import Capacity
from mousecat.core.references import Citable, Resolvers
from mousecat.core.store import Store
from mousecat.questions.answering import Answering
from mousecat.questions.asking import Asking
from mousecat.questions.model import Interaction, interaction_key_of
from mousecat.questions.open_counts import OpenCounts
from mousecat.questions.receipts import Receipts
from mousecat.questions.records import INTERACTIONS, ITEMS
from mousecat.questions.waiting import Waiting
from mousecat.questions.withdrawing import Withdrawing, withdraw_lost_sensitive_items


@dataclass(frozen=True)
class Questions:
    store: Store
    attachments: Attachments
    resolvers: Resolvers
    agents: Agents
    asking: Asking
    withdrawing: Withdrawing
    answering: Answering
    waiting: Waiting
    receipts: Receipts
    open_counts: OpenCounts

    @classmethod
    async def start(
        cls,
        nursery: trio.Nursery,
        store: Store,
        attachments: Attachments,
        resolvers: Resolvers,
        capacity: Capacity,
        on_presence: Callable[[], None],
        citable: Citable | None = None,
    ) -> "Questions":
        await withdraw_lost_sensitive_items(store)
        agents = Agents(store)
        receipts = Receipts(store)
        nursery.start_soon(receipts.write_forever)
        open_by_host = Counter(host for _, host in store.first_parts(ITEMS, "pending"))
        open_counts = OpenCounts(open_by_host, capacity.open_questions_per_host)
        return cls(
            store=store,
            attachments=attachments,
            resolvers=resolvers,
            agents=agents,
            asking=Asking(
                store, attachments, resolvers, agents, receipts, open_counts, citable or {}
            ),
            withdrawing=Withdrawing(store, attachments, open_counts),
            answering=Answering(store, attachments, open_counts),
            waiting=Waiting(store, capacity.parked_calls, on_presence),
            receipts=receipts,
            open_counts=open_counts,
        )

    def pending(self, *host: str, before: str | None = None) -> Iterator[Interaction]:
        """Interactions that wait for the operator, newest first, from before the one keyed so."""
        entries = self.store.index(ITEMS, "pending", *host)
        an_item_of = {interaction_key_of(key): key for key, _ in entries}
        for key in sorted(an_item_of, reverse=True):
            if before is None or key < before:
                item = self.store.require(ITEMS, an_item_of[key]).value
                yield self.store.require(INTERACTIONS, item.interaction_id).value
