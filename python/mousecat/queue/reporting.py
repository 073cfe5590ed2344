"""A host's own word on an item. It never becomes the card's answer or hold."""

from dataclasses import dataclass, replace
from typing import Literal

from pydantic import JsonValue

from mousecat.core.actions import Call
from mousecat.core.clock import timestamp
from mousecat.core.errors import Refusal
from mousecat.core.inputs import parse
from mousecat.core.records import Expect
from mousecat.core.redaction import SENSITIVE, redact_json
from mousecat.questions.asking import Beside
from mousecat.questions.model import Interaction, Item, Question
from mousecat.questions.ownership import is_asker
from mousecat.questions.records import ITEMS, RECEIPTS, RESPONDED, Standing, has_pending
from mousecat.questions.requests import Close
from mousecat.questions.service import Questions
from mousecat.queue.model import Report
from mousecat.queue.records import THREADS, Entry, find_entry
from mousecat.queue.requests import ReportAnswer, ReportHold


@dataclass(frozen=True)
class Reporting:
    questions: Questions

    async def answer(self, call: Call, request: ReportAnswer) -> Entry:
        """The card is withdrawn, with the report as the reason. A later report replaces it."""
        entry = self._reportable(call, request)
        report = _report("answer", request.answer, entry)
        reason = report.on_the_card(entry.item)

        def afresh() -> Entry:
            current = self._reportable(call, request)
            if current.card.id != entry.card.id:
                message = "itemId: it was cleared meanwhile, and its id now names another item."
                raise Refusal("unknown-queue-item", message, http_status=404)
            return current

        def recording(current: Entry) -> Expect:
            return THREADS.update(current.record, report=report, ratified_revision=None)

        def amending() -> list[Expect]:
            current = afresh()
            if (current.thread.report, current.item.withdrawn_reason) == (report, reason):
                return []
            reworded = ITEMS.update(current.card, withdrawn_reason=reason, updated_at=timestamp())
            return [recording(current), reworded]

        if entry.item.is_pending:
            await self._withdraw(call, entry, reason, lambda *_: [recording(afresh())])
        # This also words a sensitive ask's card, for which a withdrawal keeps no reason.
        await self.questions.store.transact(amending)
        note_finished(self.questions, entry.interaction)
        return find_entry(self.questions.store, call.host, request.item_id)

    async def hold(self, call: Call, request: ReportHold) -> Entry:
        """The card says so and stays open, since the operator may still want to answer it."""

        def plan() -> list[Expect]:
            entry = self._reportable(call, request)
            if not entry.item.is_pending:
                raise _not_actionable(entry)
            report = _report("hold", request.reason, entry)
            if report == entry.thread.report:
                return []
            question = with_hold_noted(entry.item, report, earlier=entry.thread.report)
            noted = ITEMS.update(entry.card, question=question, updated_at=timestamp())
            return [THREADS.update(entry.record, report=report), noted]

        await self.questions.store.transact(plan)
        return find_entry(self.questions.store, call.host, request.item_id)

    async def _withdraw(self, call: Call, entry: Entry, reason: str, beside: Beside) -> None:
        interaction = entry.interaction
        # An item outlives the conversation that enqueued it, so its whole host may retire it.
        as_asker = replace(call, conversation=None, client=interaction.agent.client)
        named = {"interactionId": interaction.interaction_id, "itemIds": [entry.item.id]}
        closing = parse(Close, {**named, "reason": reason})
        try:
            await self.questions.withdrawing.withdraw(as_asker, closing, beside=beside)
        except Refusal as refusal:
            # Another call withdrew it first. If that was a report, this one may replace it.
            if refusal.code != "no-open-items":
                raise

    def _reportable(self, call: Call, request: ReportAnswer | ReportHold) -> Entry:
        entry = find_entry(self.questions.store, call.host, request.item_id)
        if entry.item.sensitive and not is_asker(call, request.session_id, entry.interaction):
            message = "itemId: a sensitive item is its own agent's. Pass that agent's sessionId."
            raise Refusal("interaction-not-owned", message)
        if entry.item.has_response:
            message = 'itemId: the operator has responded to it. Read that with action "list".'
            raise Refusal("interaction-item-has-operator-response", message)
        if entry.status == "withdrawn":
            raise _not_actionable(entry)
        return entry


def note_finished(questions: Questions, interaction: Interaction) -> None:
    """An ask that its host has retired should not wait to be collected, unless an answer does."""
    store = questions.store
    if has_pending(store, interaction):
        return
    standing = Standing(store, interaction)
    receipt = store.require(RECEIPTS, interaction.interaction_id).value
    if standing.latest_change(RESPONDED) <= receipt.collected_through:
        questions.receipts.note(interaction, standing.settled())


def _report(kind: Literal["answer", "hold"], said: JsonValue, entry: Entry) -> Report:
    return Report(kind=kind, said=SENSITIVE if entry.item.sensitive else redact_json(said))


def with_hold_noted(item: Item, report: Report, *, earlier: Report | None) -> Question:
    """The card's notes begin with the hold, in place of an earlier one."""
    evidence = item.question.evidence
    notes = (evidence.notes or "").removeprefix(earlier.on_the_card(item) if earlier else "")
    noted = f"{report.on_the_card(item)}\n\n{notes.strip()}".rstrip()
    return item.question.model_copy(
        update={"evidence": evidence.model_copy(update={"notes": noted})}
    )


def _not_actionable(entry: Entry) -> Refusal:
    return Refusal("interaction-item-not-actionable", f"itemId: this item is {entry.status}.")
