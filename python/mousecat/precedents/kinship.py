"""When two asks are of one project: one may name it, and the other come from its folder."""

from collections import defaultdict
from pathlib import PurePath, PureWindowsPath

from mousecat.access.model import Project, project_key
from mousecat.core.records import Change
from mousecat.core.store import Store
from mousecat.projects.records import SURFACES
from mousecat.questions.records import INTERACTIONS


class Kinship:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._known: _Folders | None = None
        store.subscribe(self._hear)

    def are_one(self, one: Project, other: Project) -> bool:
        owners = self._folders.owner_of(one), self._folders.owner_of(other)
        # Two projects may each have a folder called "docs".
        if all(owners):
            return owners[0] == owners[1]
        keys = project_key(one.ref), project_key(other.ref)
        return keys[0] in (keys[1], owners[1]) or keys[1] == owners[0]

    def keys_of(self, project: Project) -> set[str]:
        """Every key that its asks may bear. Another project's folder may bear one of them too."""
        key = project_key(project.ref)
        owner = self._folders.owner_of(project) or key
        return {key, owner, *self._folders.keys_by_owner.get(owner, ())}

    @property
    def _folders(self) -> "_Folders":
        if self._known is None:
            self._known = _Folders(self._store)
        return self._known

    def _hear(self, changes: list[Change]) -> None:
        for change in changes:
            if change.collection == SURFACES.name:
                self._known = None
            elif change.collection == INTERACTIONS.name and self._known:
                self._known.note(change.id)


class _Folders:
    """The registered folders, and those within them that have been asked from."""

    def __init__(self, store: Store) -> None:
        self._store = store
        surfaces = (record.value for record in store.records(SURFACES))
        self._owners = {PurePath(each.root): project_key(each.project_ref) for each in surfaces}
        self.keys_by_owner = defaultdict[str, set[str]](set)
        for interaction_id, _ in store.distinct(INTERACTIONS, "place") if self._owners else ():
            self.note(interaction_id)

    def note(self, interaction_id: str) -> None:
        record = self._store.get(INTERACTIONS, interaction_id) if self._owners else None
        if record and (project := record.value.project) and (owner := self.owner_of(project)):
            self.keys_by_owner[owner].add(project_key(project.ref))

    def owner_of(self, project: Project) -> str | None:
        """The key of the nearest registered folder that holds it."""
        if not (self._owners and project.root):
            return None
        # An ask that names another project than its folder's means what it says.
        if project_key(project.ref) != _folder_key(project.root):
            return None
        folder = PurePath(project.root)
        # A repository keeps its own rulings: what suits one may not suit its neighbour.
        holders = [folder] if project.branch else [folder, *folder.parents]
        return next((self._owners[each] for each in holders if each in self._owners), None)


def _folder_key(root: str) -> str:
    return project_key(PureWindowsPath(root).name.removesuffix(".git"))
