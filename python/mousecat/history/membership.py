"""Which project a record is found under.

A surface also claims the work that was asked from its folder or that it lists by id. That is
worked out for each search, so registering a surface indexes nothing again.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from mousecat.access.model import project_key
from mousecat.core.records import Change
from mousecat.core.store import Store
from mousecat.projects.records import SURFACES


class Place(NamedTuple):
    """The project that a record names, and the folder that it came from."""

    project: str | None
    root: str | None

    def encoded(self) -> str:
        return f"{self.project or ''}\0{self.root or ''}"

    @classmethod
    def decoded(cls, text: str) -> "Place":
        project, _, root = text.rpartition("\0")
        return cls(project or None, root or None)


@dataclass
class Claim:
    """All that the surfaces of one project say is theirs."""

    ref: str = ""
    roots: list[str] = field(default_factory=list)
    interaction_ids: list[str] = field(default_factory=list)


class Claims:
    """It never changes, so a search may use it from its thread."""

    def __init__(self, store: Store) -> None:
        by_key = defaultdict[str, Claim](Claim)
        self._keys_by_root = defaultdict[str, set[str]](set)
        for record in store.records(SURFACES):
            surface, key = record.value, project_key(record.value.project_ref)
            by_key[key].ref = surface.project_ref
            by_key[key].roots.append(surface.root)
            by_key[key].interaction_ids += surface.interaction_ids
            self._keys_by_root[surface.root].add(key)
        self.by_key = dict(by_key)

    def projects_of(self, place: Place) -> dict[str, str]:
        """Refs by key. A surface takes the place of a name that only its folder gave."""
        keys = set(self._keys_by_root.get(place.root or "", ()))
        if place.project and project_key(place.project) in self.by_key:
            keys.add(project_key(place.project))
        elif place.project and not keys:
            return {project_key(place.project): place.project}
        return {key: self.by_key[key].ref for key in keys}


class Membership:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._claims: Claims | None = None
        store.subscribe(self._hear)

    @property
    def claims(self) -> Claims:
        self._claims = self._claims or Claims(self._store)
        return self._claims

    def _hear(self, changes: list[Change]) -> None:
        if any(change.collection == SURFACES.name for change in changes):
            self._claims = None
