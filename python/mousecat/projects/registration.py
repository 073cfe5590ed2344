"""What a host may register, and when the operator is asked first.

A folder is open to hosts if it lies under `projects.roots` or in one that the operator added. There
a host may declare any file that is not private. Everything else takes an approval, which covers
the files on its card and no others.
"""

from dataclasses import dataclass

from mousecat.access.hosts import HOSTS
from mousecat.access.model import OBSERVER
from mousecat.approvals.model import FolderAccess
from mousecat.core.actions import Call
from mousecat.core.clock import timestamp
from mousecat.core.errors import Refusal
from mousecat.core.models import Json
from mousecat.core.records import Expect, unchanged
from mousecat.projects.confinement import resolved_root
from mousecat.projects.declarations import SurfaceInput
from mousecat.projects.drafting import names_in
from mousecat.projects.merging import extended, narrowed
from mousecat.projects.model import Permission, Surface
from mousecat.projects.names import is_private
from mousecat.projects.records import SURFACES
from mousecat.projects.service import Projects, is_opened_by

_TOOL = "mousecat_projects"


@dataclass(frozen=True)
class Registration:
    projects: Projects

    def is_observer(self, call: Call) -> bool:
        """By the host's own grants, whatever a `permit` narrowed the call to."""
        return OBSERVER in self.projects.store.require(HOSTS, call.host).value.grants

    async def root_to_survey(self, call: Call, named_root: str) -> str:
        root = await self.projects.from_disk(resolved_root, named_root)
        if not self._is_open(root):
            folder = FolderAccess(purpose="survey", root=root, named_root=named_root)
            arguments = {"action": "draft", "root": named_root}
            await self.projects.approvals.consent_to_read(call, folder, _TOOL, arguments)
        return root

    async def register(self, call: Call, sent: SurfaceInput) -> Surface:
        store = self.projects.store
        root = await self.projects.from_disk(resolved_root, sent.root)
        surface = _declared(call, sent, root)
        is_approved = self._needs_approval(call, surface)
        if is_approved:
            await self._consent(call, sent, surface)
        await self.projects.from_disk(names_in, root)

        def plan() -> list[Expect]:
            if not is_approved and self._needs_approval(call, surface):
                message = "The folder's permission changed meanwhile. Repeat this call."
                raise Refusal("permit-required", message)
            relied_on = [store.require(SURFACES, each.surface_id) for each in self._added_at(root)]
            writes = self.projects.putting(self._permitted(surface, is_approved))
            return writes and [*map(unchanged, relied_on), *writes]

        await store.transact(plan)
        return store.require(SURFACES, surface.surface_id).value

    async def unregister(self, id: str) -> None:
        def plan() -> list[Expect]:
            record = self.projects.surface(id)
            if record.value.permitted_by == "operator":
                raise _operator_owned(f"The operator added {id!r}, so only they can remove it.")
            return [SURFACES.discard(id, record)]

        await self.projects.store.transact(plan)

    def _needs_approval(self, call: Call, surface: Surface) -> bool:
        # A caller that may not read the shared memory, as `anonymous` is, does not shape it either.
        if not self.is_observer(call):
            return True
        earlier = self._same_folder(surface)
        files, markers = _new_in(surface, earlier)
        if self._is_open(surface.root):
            # A marker tells whether a file exists, which of `.git` every draft does anyway.
            return any(map(is_private, files | (markers - {".git"})))
        return bool(earlier is None or files or markers)

    async def _consent(self, call: Call, sent: SurfaceInput, surface: Surface) -> None:
        folder = FolderAccess(
            purpose="register",
            root=surface.root,
            named_root=sent.root,
            paths=surface.paths,
            private_paths=[path for path in surface.paths if is_private(path)],
        )
        arguments: Json = {"action": "register", "surface": sent.model_dump(exclude_defaults=True)}
        await self.projects.approvals.consent_to_read(call, folder, _TOOL, arguments)

    def _permitted(self, surface: Surface, is_approved: bool) -> Surface:
        earlier = self._same_folder(surface)
        if earlier and earlier.permitted_by == "operator":
            kept = narrowed(earlier, earlier.operator_paths)
            whole = extended(surface, kept.governing_documents, kept.data_sources)
            theirs = earlier.model_dump(
                include={"permitted_by", "operator_paths", "project_ref"}, by_alias=False
            )
            return whole.model_copy(update=theirs)
        permission: Permission | None = None
        was_approved = earlier is not None and earlier.permitted_by == "approval"
        # What an open folder let in without a card must close with that folder.
        if is_approved or (was_approved and not any(_new_in(surface, earlier))):
            permission = "approval"
        elif self._added_at(surface.root):
            permission = "enclosing-project"
        return surface.model_copy(update={"permitted_by": permission})

    def _same_folder(self, surface: Surface) -> Surface | None:
        """The surface that this one replaces, if its permission carries over."""
        record = self.projects.store.get(SURFACES, surface.surface_id)
        if record is None:
            return None
        if record.value.root == surface.root:
            return record.value if self.projects.may_read(record.value) else None
        if record.value.permitted_by == "operator":
            message = f"The operator added another folder as {record.id!r}. Choose another id."
            raise _operator_owned(message)
        return None

    def _added_at(self, root: str) -> list[Surface]:
        return added_around(root, self.projects.surfaces())

    def _is_open(self, root: str) -> bool:
        return self.projects.is_under_roots(root) or bool(self._added_at(root))


def added_around(root: str, surfaces: list[Surface]) -> list[Surface]:
    """Those that the operator added and that open `root`."""
    return [
        surface
        for surface in surfaces
        if surface.permitted_by == "operator" and is_opened_by(root, surface.root)
    ]


def _new_in(surface: Surface, earlier: Surface | None) -> tuple[set[str], set[str]]:
    """The paths and the markers that `earlier` lacks."""
    paths, markers = (earlier.paths, earlier.identity_markers) if earlier else ([], [])
    return set(surface.paths) - set(paths), set(surface.identity_markers) - set(markers)


def _declared(call: Call, sent: SurfaceInput, root: str) -> Surface:
    return Surface(
        surface_id=sent.surface_id,
        project_ref=sent.project_ref,
        project_kind=sent.project_kind,
        root=root,
        identity_markers=sent.identity_markers,
        governing_documents=[document.stored() for document in sent.governing_documents],
        data_sources=[source.stored() for source in sent.data_sources],
        interaction_ids=sent.interaction_ids,
        registered_by=call.host,
        registered_at=timestamp(),
    )


def _operator_owned(message: str) -> Refusal:
    return Refusal("project-surface-operator-owned", message)
