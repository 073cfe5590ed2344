"""How questions lie in the store, and what a sensitive one leaves on disk."""

from mousecat.core.errors import Refusal
from mousecat.core.models import Json
from mousecat.core.records import Collection, Record
from mousecat.core.redaction import SENSITIVE
from mousecat.core.store import Store
from mousecat.questions.model import (
    Answer,
    Draft,
    Evidence,
    Interaction,
    Item,
    Question,
    Receipt,
    item_key,
)


def concealed_interaction(interaction: Interaction) -> Interaction | None:
    if not interaction.sensitive:
        return None
    # A short secret could be guessed from the fingerprint.
    hidden: Json = {"title": SENSITIVE, "source": SENSITIVE, "fingerprint": ""}
    # Otherwise its ordinary items need these in order to be answered after a restart.
    if interaction.wholly_sensitive:
        agent = interaction.agent.model_copy(update={"cwd": None})
        hidden |= {"agent": agent, "project": None, "evidence": Evidence()}
    return interaction.model_copy(update=hidden)


def concealed_item(item: Item) -> Item | None:
    if not item.sensitive:
        return None
    answer = Answer(notes=SENSITIVE) if item.answer else None
    return item.model_copy(update={"question": Question(prompt=SENSITIVE), "answer": answer})


def _concealed_draft(draft: Draft) -> Draft | None:
    return draft.model_copy(update={"answer": Answer()}) if draft.sensitive else None


INTERACTIONS = Collection("interactions", Interaction, conceal=concealed_interaction)
ITEMS = Collection(
    "items",
    Item,
    indexes={
        "pending": lambda item: (item.host, item.interaction_key) if item.is_pending else None,
        "settled": lambda item: (item.updated_at,) if item.has_response else None,
        "sensitive": lambda item: () if item.sensitive and item.status != "withdrawn" else None,
    },
    conceal=concealed_item,
)
DRAFTS = Collection("drafts", Draft, keeps_history=False, conceal=_concealed_draft)
RECEIPTS = Collection(
    "receipts",
    Receipt,
    indexes={"uncollected": lambda receipt: None if receipt.complete else tuple(receipt.owner)},
    keeps_history=False,
)


def find_interaction(store: Store, interaction_id: str) -> Interaction:
    record = store.get(INTERACTIONS, interaction_id)
    if record is None:
        message = f"interactionId: there is no interaction {interaction_id!r}."
        raise Refusal("unknown-interaction", message, http_status=404)
    return record.value


def find_item(store: Store, interaction: Interaction, item_id: str, field: str) -> Record[Item]:
    record = store.get(ITEMS, item_key(interaction.id, item_id))
    if record is None:
        message = f"{field}: this interaction has no item {item_id!r}."
        raise Refusal("unknown-interaction-item", message, field=field)
    return record


def items_of(store: Store, interaction: Interaction) -> list[Record[Item]]:
    records = store.records(ITEMS, item_key(interaction.id, ""))
    return sorted(records, key=lambda record: record.value.position)


def has_pending(store: Store, interaction: Interaction) -> bool:
    return any(store.index(ITEMS, "pending", interaction.agent.host, interaction.id))


def latest_item_change(store: Store, interaction: Interaction) -> int:
    return max(record.sequence for record in items_of(store, interaction))
