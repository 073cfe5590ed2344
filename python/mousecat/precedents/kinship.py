"""When two asks are of one project: one may name it, and the other come from its folder."""

from functools import cached_property
from pathlib import PureWindowsPath

from mousecat.access.model import Project, project_key
from mousecat.core.records import Change
from mousecat.core.store import Store
from mousecat.projects.records import SURFACES


class Kinship:
    def __init__(self, store: Store) -> None:
        self._store = store
        store.subscribe(self._hear)

    def are_one(self, one: Project, other: Project) -> bool:
        is_namesake = project_key(one.ref) == project_key(other.ref)
        return is_namesake or self._registered_as(one) == self._registered_as(other)

    def keys_of(self, project: Project) -> set[str]:
        """Every key that its asks may bear. Another project's folder may bear one of them too."""
        key = self._registered_as(project)
        folders = {_folder_key(root) for root, owner in self._owners.items() if owner == key}
        return {project_key(project.ref), key, *folders}

    def _registered_as(self, project: Project) -> str:
        key = project_key(project.ref)
        # An ask that names another project than its folder's means what it says.
        if project.root in self._owners and key == _folder_key(project.root):
            return self._owners[project.root]
        return key

    @cached_property
    def _owners(self) -> dict[str, str]:
        surfaces = (record.value for record in self._store.records(SURFACES))
        return {surface.root: project_key(surface.project_ref) for surface in surfaces}

    def _hear(self, changes: list[Change]) -> None:
        if any(change.collection == SURFACES.name for change in changes):
            vars(self).pop("_owners", None)


def _folder_key(root: str) -> str:
    return project_key(PureWindowsPath(root).name.removesuffix(".git"))
