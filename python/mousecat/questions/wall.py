"""The records that the operator's page is sent."""

from itertools import islice
from typing import Any

from mousecat.core.records import Collection, Record
from mousecat.core.store import Store
from mousecat.questions.model import Item
from mousecat.questions.records import DRAFTS, INTERACTIONS, ITEMS, RECEIPTS

RECENT_ITEMS = 50

Key = tuple[Collection[Any], str]


def wall_keys(store: Store) -> list[Key]:
    """What a page loads first: everything pending, the latest responses, and every draft."""
    recent = islice(store.index(ITEMS, "settled", reverse=True), RECENT_ITEMS)
    keys = [key for key, _ in (*store.index(ITEMS, "pending"), *recent)]
    return [(ITEMS, key) for key in dict.fromkeys([*keys, *store.ids(DRAFTS)])]


def with_context(store: Store, item: Record[Item], sent: set[str]) -> list[Record[Any]]:
    """An item with what it takes to show it. `sent` notes the interactions already given."""
    interaction_id = item.value.interaction_id
    records: list[Record[Any]] = []
    if interaction_id not in sent:
        records.append(store.require(INTERACTIONS, interaction_id))
        records.append(store.require(RECEIPTS, interaction_id))
    records.append(item)
    if draft := store.get(DRAFTS, item.id):
        records.append(draft)
    sent.add(interaction_id)
    return records
