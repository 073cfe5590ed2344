"""The operator's side of a question: responding, correcting, and keeping drafts."""

from dataclasses import dataclass

from mousecat.core.attachments import Attachments
from mousecat.core.clock import timestamp
from mousecat.core.errors import Refusal
from mousecat.core.records import Change, Expect, Record, Write, unchanged
from mousecat.core.store import Store
from mousecat.questions.answers import answer_to
from mousecat.questions.commands import CommandId, CommandValues, ResponseInput, SaveDraft
from mousecat.questions.model import Answer, Draft, Interaction, Item, ItemStatus
from mousecat.questions.open_counts import OpenCounts
from mousecat.questions.records import DRAFTS, ITEMS, RECEIPTS, find_interaction, find_item

HELD_NOTE = "operator-held"

_OUTCOMES: dict[CommandId, ItemStatus] = {
    "respond": "answered",
    "correct": "answered",
    "hold": "held",
    "defer": "deferred",
}


@dataclass(frozen=True)
class Answering:
    store: Store
    attachments: Attachments
    open_counts: OpenCounts

    async def command(self, command: CommandId, values: CommandValues) -> list[Change]:
        """Apply every response or none."""
        interaction = find_interaction(self.store, values.interaction_id)
        _check_item_ids(values.responses)
        for response in values.responses:
            for image in response.images:
                await self.attachments.require(image.sha256)
        settled = sum(_outcome(command, each) != "deferred" for each in values.responses)

        def plan() -> list[Expect]:
            steps: list[Expect] = []
            # One time for all, so that the history shows them as one revision.
            now = timestamp()
            for at, response in enumerate(values.responses):
                steps += self._steps(command, interaction, response, f"responses[{at}]", now)
            # A captured prompt is answered through its hook, or not at all.
            if command == "correct" or (settled and not interaction.captured):
                receipt = self.store.require(RECEIPTS, interaction.interaction_id)
                steps.append(
                    RECEIPTS.update(receipt, complete=False, news_for=interaction.agent.id)
                )
            return steps

        changes = await self.store.transact(plan)
        if command != "correct":
            self.open_counts.settled(interaction.agent.host, settled)
        return changes

    async def save_draft(self, request: SaveDraft) -> None:
        def plan() -> list[Expect]:
            current = self.store.get(DRAFTS, request.key)
            if request.answer is None:
                return [DRAFTS.discard(request.key, current)] if current else []
            record = self.item_at(request.key)
            item = record.value
            # A save that set out before the answer must not come back as a correction.
            corrects = item.status == "answered" and record.revision == request.revision
            outlasts_item = item.status == "withdrawn" and not item.sensitive
            if not (item.is_pending or corrects or outlasts_item):
                raise _not_actionable(item, "key")
            draft = Draft(
                answer=request.answer.as_entered(),
                writer=request.writer,
                sensitive=item.sensitive,
                updated_at=timestamp(),
            )
            return [unchanged(record), DRAFTS.put(request.key, draft, current)]

        await self.store.transact(plan)

    def item_at(self, key: str) -> Record[Item]:
        record = self.store.get(ITEMS, key)
        if record is None:
            raise Refusal(
                "unknown-interaction-item", "key: there is no such item.", http_status=404
            )
        return record

    def _steps(
        self,
        command: CommandId,
        interaction: Interaction,
        response: ResponseInput,
        where: str,
        now: str,
    ) -> list[Expect]:
        record = find_item(self.store, interaction, response.item_id or "", f"{where}.itemId")
        write = _transition(command, record, response, where, now)
        if write.value.is_pending:
            return [write]
        return [write, DRAFTS.discard(record.id, self.store.get(DRAFTS, record.id))]


def _outcome(command: CommandId, response: ResponseInput) -> ItemStatus:
    """One `respond` may answer some items, and hold or defer others."""
    return response.status if command == "respond" and response.status else _OUTCOMES[command]


def _transition(
    command: CommandId, record: Record[Item], response: ResponseInput, where: str, now: str
) -> Write:
    item = record.value
    corrects = command == "correct"
    if not (item.status == "answered" if corrects else item.is_pending):
        raise _not_actionable(item, f"{where}.itemId")
    if corrects and response.revision not in (None, record.revision):
        raise Refusal("stale-revision", f"{where}.revision: the answer was changed meanwhile.")

    status = _outcome(command, response)
    answer = None
    if status == "answered":
        answer = answer_to(item.question, response, where)
    elif status == "held":
        answer = Answer(notes=response.notes.strip() or HELD_NOTE)
    return ITEMS.update(
        record,
        status=status,
        answer=answer,
        corrections=item.corrections + corrects,
        updated_at=now,
    )


def _check_item_ids(responses: list[ResponseInput]) -> None:
    if not responses:
        raise Refusal("interaction-response-required", "responses: is empty.")
    seen: set[str] = set()
    for at, response in enumerate(responses):
        field = f"responses[{at}].itemId"
        if response.item_id is None:
            raise Refusal("interaction-item-id-required", f"{field}: is required.", field=field)
        if response.item_id in seen:
            raise Refusal("duplicate-response-item-id", f"{field}: is repeated.", field=field)
        seen.add(response.item_id)


def _not_actionable(item: Item, field: str) -> Refusal:
    message = f"{field}: this question is {item.status}."
    return Refusal("interaction-item-not-actionable", message, field=field, itemStatus=item.status)
