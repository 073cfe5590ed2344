"""A captured question or plan, from its card to its verdict."""

import math
import uuid
from dataclasses import dataclass

import trio

from mousecat.core.actions import Call
from mousecat.prompts.dialogs import ask_for, verdict_on
from mousecat.prompts.model import PLAN_TOOL, Denied, Event, Verdict
from mousecat.prompts.sessions import Sessions
from mousecat.questions.model import Interaction
from mousecat.questions.records import INTERACTIONS, RECEIPTS, Standing, has_pending, items_of
from mousecat.questions.service import Questions

_ID_PREFIX = "prompt-"
_RETIRED = "The prompt was answered in the terminal, or its agent moved on."
_HANDED_BACK = "The prompt went back to the terminal."


@dataclass(frozen=True)
class CapturedQuestions:
    questions: Questions
    sessions: Sessions

    async def put(self, call: Call, event: Event) -> Verdict | None:
        """None if the operator holds any part of it. Cancelling this retires the card."""
        id = f"{_ID_PREFIX}{uuid.uuid4()}"
        rejected_plan_id = self.sessions.of(call.host, event).rejected_plan_id
        request = await call.compute(lambda: ask_for(event, id, rejected_plan_id))
        with self.questions.waiting.reserving(), trio.CancelScope(shield=True):
            asked = await self.questions.asking.ask(call, request)
        interaction, reason = asked.interaction, _RETIRED
        try:
            await self._until_answered_or_held(call, interaction)
            reason = _HANDED_BACK
        finally:
            with trio.CancelScope(shield=True):
                await self._retire(interaction, reason)

        records = items_of(self.questions.store, interaction)
        self.questions.receipts.note(interaction, records)
        if any(record.value.status != "answered" for record in records):
            return None
        items = [record.value for record in records]
        verdict = verdict_on(event, items, self.questions.attachments.path_of)
        if event.tool_name == PLAN_TOOL:
            rejected = id if isinstance(verdict, Denied) else None
            await self.sessions.update(call.host, event, rejected_plan_id=rejected)
        return verdict

    async def retire_those_left(self) -> None:
        """Their hooks ended with the last process."""
        store = self.questions.store
        ids = [id for id, _ in store.index(RECEIPTS, "uncollected") if id.startswith(_ID_PREFIX)]
        for id in ids:
            interaction = store.require(INTERACTIONS, id).value
            if interaction.captured:
                await self._retire(interaction, _HANDED_BACK)

    async def _until_answered_or_held(self, call: Call, interaction: Interaction) -> None:
        store, waiting = self.questions.store, self.questions.waiting
        while not waiting.is_over([interaction], None):
            if Standing(store, interaction).counts()["held"]:
                return
            await waiting.park(call, [interaction], math.inf, store.sequence)

    async def _retire(self, interaction: Interaction, reason: str) -> None:
        store = self.questions.store
        if has_pending(store, interaction):
            await self.questions.withdrawing.retire(interaction, reason)
        # An answer that never reached the host must not be shown as collected.
        records = items_of(store, interaction)
        if not any(record.value.has_response for record in records):
            self.questions.receipts.note(interaction, records)
