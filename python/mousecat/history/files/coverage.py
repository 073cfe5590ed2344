"""Which declared files are indexed, missing or unreadable."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal

import trio

from mousecat.access.model import project_key
from mousecat.core.models import Json, digest
from mousecat.core.records import Collection
from mousecat.core.store import Store
from mousecat.history.model import Coverage

Status = Literal["indexed", "missing", "unavailable"]

# Lists begin with the files that need attention.
_RANKS: dict[Status, str] = {"unavailable": "0", "missing": "1", "indexed": "2"}
_SORTED_BYTES = 256
_FILES_IN_BRIEF = 3
_IDS_AT_ONCE = 250


def coverage_id(surface_id: str, path: str) -> str:
    """A path can be longer than an LMDB key."""
    return digest([surface_id, path])[:32]


def _short(name: str) -> str:
    return digest(name)[:16]


def _place(file: Coverage) -> tuple[str, str]:
    name = f"{file.surface_id}:{file.path}".encode()[:_SORTED_BYTES]
    return _RANKS[file.status], name.decode(errors="ignore")


COVERAGE = Collection(
    "coverage",
    Coverage,
    indexes={
        "all": _place,
        "project": lambda file: (_short(project_key(file.project)), *_place(file)),
        "surface": lambda file: (_short(file.surface_id),),
    },
    keeps_history=False,
)


def listed(
    store: Store, project: str | None, status: Status | None = None, after: str | None = None
) -> Iterator[tuple[str, str]]:
    """Pairs of record id and cursor."""
    scope = ("project", _short(project_key(project))) if project else ("all",)
    rank = (_RANKS[status],) if status else ()
    return store.index(COVERAGE, *scope, *rank, after=after)


async def covered_ids(store: Store, surface_id: str | None = None) -> list[str]:
    scope = [_short(surface_id)] if surface_id else []
    ids: list[str] = []
    after = None
    while page := list(islice(store.index(COVERAGE, "surface", *scope, after=after), _IDS_AT_ONCE)):
        ids += (id for id, _ in page)
        after = page[-1][1]
        await trio.lowlevel.checkpoint()
    return ids


def covered_surfaces(store: Store) -> list[str]:
    ids = (id for id, _ in store.distinct(COVERAGE, "surface"))
    return [store.require(COVERAGE, id).value.surface_id for id in ids]


def coverage_in_brief(store: Store, project: str | None) -> list[Json]:
    """For a result's `coverage`: a few files that are not indexed. It costs next to nothing."""
    gaps = (id for status in ("unavailable", "missing") for id, _ in listed(store, project, status))
    files = (store.require(COVERAGE, id).value for id in islice(gaps, _FILES_IN_BRIEF))
    return [file.model_dump(mode="json", exclude_none=True) for file in files]
