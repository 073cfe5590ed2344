"""Old surfaces and groups. The old program asked no one before it read a folder, and this does."""

from pathlib import Path, PureWindowsPath
from typing import Any

from mousecat.archive.importing.importer import Destination, Outcome, Reading
from mousecat.core.inputs import parse
from mousecat.core.records import Collection, ValueT, Write
from mousecat.core.store import Store
from mousecat.projects.confinement import resolved_root
from mousecat.projects.declarations import GroupInput, SurfaceInput
from mousecat.projects.merging import narrowed
from mousecat.projects.model import Group, Surface
from mousecat.projects.names import is_private
from mousecat.projects.records import GROUPS, SURFACES
from mousecat.projects.service import check_room

_REGISTERED_BY = "import"


def convert_surface(record: Any, reading: Reading) -> Surface:
    if isinstance(record, dict) and _is_relative(root := record.get("root")):
        record = {**record, "root": str(Path(reading.folder, str(root)))}
    sent = parse(SurfaceInput, record)
    surface = Surface(
        **sent.model_dump(exclude={"root", "governing_documents", "data_sources"}),
        root=resolved_root(sent.root),
        governing_documents=[document.stored() for document in sent.governing_documents],
        data_sources=[source.stored() for source in sent.data_sources],
        registered_by=_REGISTERED_BY,
        registered_at=reading.saved_at,
    )
    # Under `projects.roots` it would be read at once.
    public = [path for path in surface.paths if not is_private(path)]
    if public != surface.paths:
        reading.lose("A private file is not declared. `mousecatd project declare` adds it.")
    return narrowed(surface, public)


def convert_group(record: Any, reading: Reading) -> Group:
    return parse(GroupInput, record).stored()


async def store_surface(destination: Destination, surface: Surface) -> Outcome:
    return await _add(destination.questions.store, SURFACES, surface.surface_id, surface)


async def store_group(destination: Destination, group: Group) -> Outcome:
    return await _add(destination.questions.store, GROUPS, group.group_id, group)


def _is_relative(root: object) -> bool:
    """Windows paths take in the others: both `/srv` and `C:` are anchors."""
    return isinstance(root, str) and root[:1] not in ("", "~") and not PureWindowsPath(root).anchor


async def _add(store: Store, collection: Collection[ValueT], id: str, value: ValueT) -> Outcome:
    """One that is here already stays as it is, for it may have been allowed or edited."""

    def plan() -> list[Write]:
        if store.sequence_of(collection, id):
            return []
        check_room(store, collection)
        return [collection.create(id, value)]

    return "imported" if await store.transact(plan) else "unchanged"
