"""Entering the interactions of an earlier version into the index of places."""

from dataclasses import replace
from itertools import islice

from mousecat.core.models import Model
from mousecat.core.records import Collection, Write
from mousecat.core.store import Store
from mousecat.questions.model import Interaction
from mousecat.questions.records import INTERACTIONS

# Few enough to read between two turns of the event loop.
_CHANGES_PER_COMMIT = 500


class Backfill(Model):
    """How far the change log has been gone through."""

    through: int = 0
    is_complete: bool = False


BACKFILLS = Collection("backfills", Backfill, keeps_history=False)


async def index_earlier_interactions(store: Store) -> None:
    """They all come before the first that has an entry, so a new store has nothing to do."""
    while await store.transact(lambda: _next_step(store)):
        pass


def _next_step(store: Store) -> list[Write]:
    record = store.get(BACKFILLS, INTERACTIONS.name)
    progress = record.value if record else Backfill()
    if progress.is_complete:
        return []
    changes = list(islice(store.changes(progress.through), _CHANGES_PER_COMMIT))
    is_complete = len(changes) < _CHANGES_PER_COMMIT or not any(store.records(INTERACTIONS))
    keys: set[bytes] = set()
    for change in changes:
        if change.collection == INTERACTIONS.name:
            interaction = store.require(INTERACTIONS, change.id).value
            if _has_entry(store, interaction):
                is_complete = True
                break
            keys |= INTERACTIONS.create(change.id, interaction).index_added
    through = changes[-1].sequence if changes else progress.through
    step = Backfill(through=through, is_complete=is_complete)
    # The entries ride on this write, because an interaction must not gain a revision.
    return [replace(BACKFILLS.put(INTERACTIONS.name, step, record), index_added=frozenset(keys))]


def _has_entry(store: Store, interaction: Interaction) -> bool:
    return any(
        store.index(INTERACTIONS, "place", *INTERACTIONS.indexes["place"](interaction) or ())
    )
