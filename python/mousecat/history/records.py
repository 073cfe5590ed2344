"""How the history lies in the store."""

from mousecat.core.models import digest
from mousecat.core.records import Collection, Write
from mousecat.core.store import Store
from mousecat.history.model import Entry, Supersession
from mousecat.questions.model import Item

ENTRIES = Collection("history", Entry)
# Each is kept under the key of the item whose ruling it ends.
SUPERSESSIONS = Collection("supersessions", Supersession, keeps_history=False)


def entry_id(ref: str) -> str:
    """A ref can be longer than an LMDB key."""
    return digest(ref)[:32]


def ruling_ref(item: Item) -> str:
    return f"{item.interaction_id}#{item.id}"


def revising(store: Store, entry: Entry) -> list[Write]:
    """The write that makes `entry` current, or none if only its `indexed_at` is new."""
    id = entry_id(entry.ref)
    current = store.get(ENTRIES, id)
    if current and current.value == entry.model_copy(
        update={"indexed_at": current.value.indexed_at}
    ):
        return []
    return [ENTRIES.put(id, entry, current)]
