"""Cards that last only while a task waits for them: a hook's prompt, a diff, a pairing."""

from dataclasses import dataclass

import trio

from mousecat.approvals.model import Approval
from mousecat.approvals.service import APPROVALS, closing, pending_ids
from mousecat.core import limits
from mousecat.core.errors import Refusal
from mousecat.core.pulse import Pulse
from mousecat.core.records import Write
from mousecat.core.store import Store


@dataclass(frozen=True)
class AwaitedCards:
    store: Store
    pulse: Pulse

    async def until_decided(self, card: Approval) -> Approval:
        """The card once it is decided. Cancelling this retires it."""
        await self.store.transact(lambda: [self._raising(card)])
        try:
            while card.id in pending_ids(self.store, card.host):
                await self.pulse.next.wait()
            return self.store.require(APPROVALS, card.id).value
        finally:
            with trio.CancelScope(shield=True):
                await self._retire([card.id])

    async def note_unlanded(self, card_id: str, reason: str) -> None:
        def plan() -> list[Write]:
            record = self.store.require(APPROVALS, card_id)
            assert record.value.patch, "only a diff can fail to land"
            patch = record.value.patch.model_copy(update={"why_unlanded": reason})
            return [APPROVALS.update(record, patch=patch)]

        await self.store.transact(plan)

    async def retire_those_left(self) -> None:
        """Their hooks, tabs and jobs ended with the last process."""
        await self._retire(pending_ids(self.store))

    def _raising(self, card: Approval) -> Write:
        if len(pending_ids(self.store, card.host)) >= limits.PENDING_APPROVALS_PER_HOST:
            message = f"{card.host} has {limits.PENDING_APPROVALS_PER_HOST} approvals waiting."
            raise Refusal("limit-exceeded", message)
        return APPROVALS.create(card.id, card)

    async def _retire(self, ids: list[str]) -> None:
        def plan() -> list[Write]:
            records = (self.store.require(APPROVALS, id) for id in ids)
            return [
                closing(record, "retired")
                for record in records
                if record.value.is_awaited and record.value.status == "pending"
            ]

        await self.store.transact(plan)
