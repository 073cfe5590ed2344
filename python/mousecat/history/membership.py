"""Which projects a record is found under.

Besides the one that it names, a surface claims the work that it lists by id, and that was asked
from its folder unless a nearer surface has it. Searches work this out, so registering a surface
indexes nothing again.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache
from pathlib import PurePath

from tantivy import Query

from mousecat.access.model import project_key
from mousecat.core.records import Change
from mousecat.core.store import Store
from mousecat.history.schema import SCHEMA, term
from mousecat.projects.model import Surface
from mousecat.projects.records import SURFACES

_REMEMBERED_PLACES = 1_024
_DEEPEST_FOLDER = 32


def membership_fields(project: str | None, root: str | None) -> dict[str, object]:
    return {
        "project": [project_key(project)] if project else [],
        "under": _folders(root),
        "place": f"{project or ''}\0{root or ''}",
    }


class Claims:
    """It never changes, so a search may use it from its thread."""

    def __init__(self, surfaces: list[Surface]) -> None:
        self._refs = {project_key(each.project_ref): each.project_ref for each in surfaces}
        self._keys_by_root = defaultdict[str, set[str]](set)
        ids = defaultdict[str, list[str]](list)
        for surface in surfaces:
            self._keys_by_root[surface.root].add(project_key(surface.project_ref))
            ids[project_key(surface.project_ref)] += surface.interaction_ids
        self._placed = {key: self._named_or_asked_from(key) for key in self._refs}
        # By ref, the records that a project has only because it lists them.
        self.only_listed = {
            self._refs[key]: _listed(listed).and_must_not_match(self._placed[key])
            for key, listed in ids.items()
            if listed
        }
        self._read_place = lru_cache(_REMEMBERED_PLACES)(self._read_place_anew)

    def records_of(self, project: str) -> Query:
        key = project_key(project)
        if key not in self._refs:
            return term("project", key)
        listed = self.only_listed.get(self._refs[key])
        return self._placed[key].or_should_match(listed) if listed else self._placed[key]

    def by_project(self, by_place: Mapping[str, int]) -> Counter[str]:
        """Counts by ref. A name is left out if surfaces claim all the work that has it."""
        counts = Counter[str]()
        shown = dict(self._refs)
        for place, count in by_place.items():
            ref, key, claimants = self._read_place(place)
            if ref and not claimants:
                shown.setdefault(key, ref)
            for each in {key, *claimants}:
                counts[each] += count
        return Counter({shown[key]: count for key, count in counts.items() if key in shown})

    def _read_place_anew(self, place: str) -> tuple[str, str, set[str]]:
        ref, _, root = place.rpartition("\0")
        nearest = (self._keys_by_root.get(folder) for folder in _folders(root))
        return ref, project_key(ref), next(filter(None, nearest), set())

    def _named_or_asked_from(self, key: str) -> Query:
        query = term("project", key)
        for root in (root for root, keys in self._keys_by_root.items() if key in keys):
            nearer = (
                term("under", each) for each in self._keys_by_root if root in _folders(each)[1:]
            )
            query = query.or_should_match(term("under", root).and_must_not_match(*nearer))
        return query


class Membership:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._claims: Claims | None = None
        store.subscribe(self._hear)

    @property
    def claims(self) -> Claims:
        if self._claims is None:
            self._claims = Claims([record.value for record in self._store.records(SURFACES)])
        return self._claims

    def _hear(self, changes: list[Change]) -> None:
        if any(change.collection == SURFACES.name for change in changes):
            self._claims = None


def _listed(interaction_ids: list[str]) -> Query:
    return Query.term_set_query(SCHEMA, "interaction", interaction_ids)


@lru_cache(_REMEMBERED_PLACES)
def _folders(root: str | None) -> list[str]:
    """Itself first, then each that holds it."""
    return [root, *map(str, PurePath(root).parents)][-_DEEPEST_FOLDER:] if root else []
