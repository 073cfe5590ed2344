"""How the history lies in the store."""

from mousecat.core.models import digest
from mousecat.core.records import Collection, Record, Write
from mousecat.core.store import Store
from mousecat.history.model import Entry, Supersession
from mousecat.questions.model import Interaction, Item, interaction_key_of

ENTRIES = Collection("history", Entry)
# Each is kept under the key of the item whose ruling it ends.
SUPERSESSIONS = Collection(
    "supersessions",
    Supersession,
    indexes={"by": lambda ended: (interaction_key_of(ended.by),) if ended.by else None},
    keeps_history=False,
)

_ENTRY_PREFIXES = ("note:", "source:")


def entry_id(ref: str) -> str:
    """A ref can be longer than an LMDB key."""
    return digest(ref)[:32]


def interaction_ref(interaction: Interaction) -> str:
    """Its `interactionId`, unless that would collect a secret or could name another record."""
    is_citable = _is_unmistakable(interaction.interaction_id) and not interaction.sensitive
    return interaction.interaction_id if is_citable else interaction.id


def ruling_ref(item: Item) -> str:
    name = item.interaction_id if _is_unmistakable(item.interaction_id) else item.interaction_key
    return f"{name}#{item.id}"


def superseded_by(store: Store, interaction: Interaction) -> list[Record[Supersession]]:
    """The ends of the rulings that those of this interaction replaced."""
    keys = store.index(SUPERSESSIONS, "by", interaction.id)
    return [store.require(SUPERSESSIONS, key) for key, _ in keys]


def revising(store: Store, entry: Entry) -> list[Write]:
    """The write that makes `entry` current, or none if only its `indexed_at` is new."""
    id = entry_id(entry.ref)
    current = store.get(ENTRIES, id)
    if current and current.value == entry.model_copy(
        update={"indexed_at": current.value.indexed_at}
    ):
        return []
    return [ENTRIES.put(id, entry, current)]


def _is_unmistakable(interaction_id: str) -> bool:
    return "#" not in interaction_id and not interaction_id.startswith(_ENTRY_PREFIXES)
