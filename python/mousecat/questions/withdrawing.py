"""Taking a question off the wall unanswered, for its agent or on Mousecat's own account."""

from collections.abc import Callable
from dataclasses import dataclass

from mousecat.core.actions import Call
from mousecat.core.attachments import Attachments
from mousecat.core.clock import timestamp
from mousecat.core.errors import Refusal
from mousecat.core.records import Expect, Record
from mousecat.core.redaction import redact
from mousecat.core.store import Store
from mousecat.questions.asking import Beside
from mousecat.questions.model import SENSITIVE_LOST, Interaction, Item
from mousecat.questions.open_counts import OpenCounts
from mousecat.questions.ownership import is_asker
from mousecat.questions.records import (
    DRAFTS,
    INTERACTIONS,
    ITEMS,
    concealed_item,
    find_interaction,
    find_item,
    items_of,
)
from mousecat.questions.requests import Close


@dataclass(frozen=True)
class Withdrawing:
    store: Store
    attachments: Attachments
    open_counts: OpenCounts

    async def withdraw(
        self, call: Call, request: Close, *, beside: Beside | None = None
    ) -> Interaction:
        interaction = find_interaction(self.store, request.interaction_id)
        if not is_asker(call, request.session_id, interaction):
            message = (
                "interactionId: only the agent that asked may withdraw a question. "
                "If that was you, pass the sessionId from the ask's `next`."
            )
            raise Refusal("interaction-not-owned", message)
        reason = redact(request.reason) if request.reason and not interaction.sensitive else None
        await self._withdraw(
            interaction, lambda: self._withdrawable(interaction, request.item_ids), reason, beside
        )
        return interaction

    async def retire(self, interaction: Interaction, reason: str) -> None:
        """Withdraw whatever is still pending, on Mousecat's own account."""

        def pending() -> list[Record[Item]]:
            return [each for each in items_of(self.store, interaction) if each.value.is_pending]

        await self._withdraw(interaction, pending, reason)

    async def _withdraw(
        self,
        interaction: Interaction,
        chosen: Callable[[], list[Record[Item]]],
        reason: str | None,
        beside: Beside | None = None,
    ) -> None:
        def plan() -> list[Expect]:
            records = chosen()
            others = beside(interaction, [each.value for each in records]) if beside else []
            return [*_withdrawals(self.store, records, reason), *others]

        changes = await self.store.transact(plan)
        withdrawn = sum(change.collection == ITEMS.name for change in changes)
        self.open_counts.settled(interaction.agent.host, withdrawn)
        if interaction.sensitive:
            self._free_if_spent(interaction)

    def _free_if_spent(self, interaction: Interaction) -> None:
        items = (record.value for record in items_of(self.store, interaction))
        if all(item.status == "withdrawn" for item in items if item.sensitive):
            self.store.forget(INTERACTIONS, interaction.interaction_id)
            self.attachments.release(interaction.id)

    def _withdrawable(self, interaction: Interaction, ids: list[str] | None) -> list[Record[Item]]:
        if not ids:
            records = items_of(self.store, interaction)
        else:
            distinct = dict.fromkeys(ids)
            records = [find_item(self.store, interaction, id, "itemIds") for id in distinct]
            for record in records:
                if record.value.has_response:
                    message = f"itemIds: the operator has responded to {record.value.id!r}."
                    raise Refusal("interaction-item-has-operator-response", message)
        pending = [record for record in records if record.value.is_pending]
        if not pending:
            raise Refusal("no-open-items", "itemIds: nothing here is waiting for the operator.")
        return pending


async def withdraw_lost_sensitive_items(store: Store) -> None:
    """Their text and answers ended with the last process; their agents must ask again.

    A held one stays held: "do not proceed" needs no text.
    """

    def plan() -> list[Expect]:
        records = [store.require(ITEMS, key) for key, _ in store.index(ITEMS, "losable")]
        return _withdrawals(store, records, SENSITIVE_LOST)

    await store.transact(plan)


def _withdrawals(store: Store, records: list[Record[Item]], reason: str | None) -> list[Expect]:
    now = timestamp()
    return [step for record in records for step in _withdrawal(store, record, reason, now)]


def _withdrawal(store: Store, record: Record[Item], reason: str | None, now: str) -> list[Expect]:
    """An ordinary item keeps the operator's draft. A sensitive one keeps nothing."""
    item = concealed_item(record.value) or record.value
    withdrawal = ITEMS.update(
        record,
        status="withdrawn",
        question=item.question,
        lineage=item.lineage,
        answer=None,
        withdrawn_reason=reason,
        updated_at=now,
    )
    if not item.sensitive:
        return [withdrawal]
    return [withdrawal, DRAFTS.discard(record.id, store.get(DRAFTS, record.id))]
