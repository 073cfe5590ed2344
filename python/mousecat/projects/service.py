"""Registered projects, and which of their folders may be read."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

import trio

from mousecat.approvals.service import Approvals
from mousecat.core import limits
from mousecat.core.errors import Refusal
from mousecat.core.records import Collection, Expect, Record, unchanged
from mousecat.core.store import Store
from mousecat.projects.model import Group, Surface
from mousecat.projects.names import is_private
from mousecat.projects.records import GROUPS, SURFACES
from mousecat.projects.work import Work

ResultT = TypeVar("ResultT")

# Their own threads, so that a stalled mount cannot take the one that the store commits with.
_READERS = 4
_PATIENCE_SECONDS = 8


class Projects:
    def __init__(self, store: Store, approvals: Approvals, roots: Sequence[str]) -> None:
        self.store = store
        self.approvals = approvals
        self.roots = [Path(root).expanduser().resolve() for root in roots]
        self.work = Work(store)
        self._readers = trio.CapacityLimiter(_READERS)

    def may_read(self, surface: Surface) -> bool:
        return surface.permitted_by is not None or self.is_under_roots(surface.root)

    def is_under_roots(self, root: str) -> bool:
        return any(is_opened_by(root, top) for top in self.roots)

    def check_may_read(self, surface: Surface) -> None:
        if not self.may_read(surface):
            raise Refusal("project-surface-permit-required", how_to_allow(surface))

    async def from_disk(self, read: Callable[..., ResultT], *arguments: Any) -> ResultT:
        with trio.move_on_after(_PATIENCE_SECONDS):
            return await trio.to_thread.run_sync(
                read, *arguments, limiter=self._readers, abandon_on_cancel=True
            )
        message = f"The folder did not answer within {_PATIENCE_SECONDS} seconds."
        raise Refusal("project-surface-root-unreadable", message)

    def surfaces(self) -> list[Surface]:
        return [record.value for record in self.store.records(SURFACES)]

    def groups(self) -> list[Group]:
        return [record.value for record in self.store.records(GROUPS)]

    def everything(self) -> list[Surface | Group]:
        return [*self.surfaces(), *self.groups()]

    def surface(self, id: str) -> Record[Surface]:
        if record := self.store.get(SURFACES, id):
            return record
        raise Refusal("unknown-project-surface", f"There is no project {id!r}.", http_status=404)

    def group(self, id: str) -> Record[Group]:
        if record := self.store.get(GROUPS, id):
            return record
        raise Refusal("unknown-project-group", f"There is no group {id!r}.", http_status=404)

    def member(self, id: str) -> Record[Surface] | Record[Group] | None:
        return self.store.get(SURFACES, id) or self.store.get(GROUPS, id)

    def beneath(self, group: Group) -> Iterator[Record[Surface] | Record[Group]]:
        """Its members and theirs, once each."""
        ids = list(group.member_surface_ids)
        for id in ids:
            if record := self.member(id):
                yield record
                if isinstance(record.value, Group):
                    ids += [each for each in record.value.member_surface_ids if each not in ids]

    def putting(self, surface: Surface) -> list[Expect]:
        current = self.store.get(SURFACES, surface.surface_id)
        if current is None:
            check_room(self.store, SURFACES)
        elif current.value == surface.model_copy(
            update={"registered_at": current.value.registered_at}
        ):
            return []
        return [SURFACES.put(surface.surface_id, surface, current)]

    async def put_group(self, group: Group) -> None:
        def plan() -> list[Expect]:
            for id in group.member_surface_ids:
                if self.member(id) is None:
                    message = f"The member {id!r} is not a registered project or group."
                    raise Refusal("project-group-member-unknown", message)
            inner = [each for each in self.beneath(group) if isinstance(each.value, Group)]
            if any(each.id == group.group_id for each in inner):
                message = f"The group {group.group_id!r} would contain itself."
                raise Refusal("project-group-member-invalid", message)
            current = self.store.get(GROUPS, group.group_id)
            if current is None:
                check_room(self.store, GROUPS)
            # Two groups that are put at once must not close a circle between them.
            return [*map(unchanged, inner), GROUPS.put(group.group_id, group, current)]

        await self.store.transact(plan)

    async def remove_group(self, id: str) -> None:
        await self.store.transact(lambda: [GROUPS.discard(id, self.group(id))])


def check_room(store: Store, collection: Collection[Any]) -> None:
    if sum(1 for _ in store.records(collection)) >= limits.PROJECTS:
        message = f"There are {limits.PROJECTS} {collection.name} already. Remove one first."
        raise Refusal("limit-exceeded", message)


def is_opened_by(root: str, top: Path | str) -> bool:
    """An open folder opens those beneath it, unless they are private."""
    return Path(root).is_relative_to(top) and not is_private(Path(root).relative_to(top))


def how_to_allow(surface: Surface) -> str:
    return (
        "Mousecat may not read this folder yet. The operator can allow it in the Projects view, "
        f"or with `mousecatd project allow {surface.surface_id}`."
    )
