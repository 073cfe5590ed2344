"""Which questions belong to a project.

A place is a ref together with the folder that was asked from. An ask pays for one index entry,
under its place, and projects are matched against the few places instead of the many asks.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import PurePath

from mousecat.access.model import Project, project_key
from mousecat.projects.model import Surface
from mousecat.questions.model import Interaction
from mousecat.questions.records import NO_PLACE, place_of
from mousecat.questions.views import masked_interaction


@dataclass(frozen=True)
class Scope:
    """The work asked from these places, with some interactions added and some left out."""

    places: frozenset[str]
    added: frozenset[str] = frozenset()
    left_out: frozenset[str] = frozenset()

    def holds(self, interaction: Interaction) -> bool:
        id = interaction.interaction_id
        is_here = place_of(masked_interaction(interaction).project) in self.places
        return id in self.added or (is_here and id not in self.left_out)


class Places:
    """Every place, and the surfaces that each belongs to."""

    def __init__(self, projects: Mapping[str, Project], surfaces: list[Surface]) -> None:
        self.projects = projects
        self._surfaces = surfaces
        self._surfaces_by_key: dict[str, list[Surface]] = {}
        for surface in surfaces:
            self._surfaces_by_key.setdefault(project_key(surface.project_ref), []).append(surface)
        self._by_key: dict[str, set[str]] = {}
        self._by_root: dict[PurePath, set[str]] = {}
        roots = {PurePath(surface.root) for surface in surfaces}
        for place, project in projects.items():
            self._by_key.setdefault(project_key(project.ref), set()).add(place)
            folder = PurePath(project.root or "")
            # Only the nearest, so that a folder of repositories does not take all their work.
            if nearest := next((up for up in (folder, *folder.parents) if up in roots), None):
                self._by_root.setdefault(nearest, set()).add(place)

    def surfaces_named(self, ref: str | None) -> list[Surface]:
        return self._surfaces_by_key.get(project_key(ref), []) if ref else []

    def scope(self, refs: Iterable[str]) -> Scope:
        """Surfaces that share a ref share their work."""
        keys = set(map(project_key, refs))
        surfaces = [each for key in keys for each in self._surfaces_by_key.get(key, ())]
        by_ref = (place for key in keys for place in self._by_key.get(key, ()))
        by_root = (
            place for each in surfaces for place in self._by_root.get(PurePath(each.root), ())
        )
        added = (id for each in surfaces for id in each.interaction_ids)
        return Scope(frozenset((*by_ref, *by_root)), frozenset(added))

    def unassigned(self) -> Scope:
        associated = frozenset(id for each in self._surfaces for id in each.interaction_ids)
        return Scope(frozenset([NO_PLACE]), left_out=associated)

    def everything(self) -> Scope:
        return Scope(frozenset([NO_PLACE, *self.projects]))
