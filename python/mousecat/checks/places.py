"""Where checks may run: in a folder that the operator added, or in one of its Git worktrees."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from mousecat.core import limits
from mousecat.core.errors import Refusal
from mousecat.core.models import digest
from mousecat.projects.model import Surface
from mousecat.projects.service import Projects


@dataclass(frozen=True)
class Place:
    """`folder` is the workspace, and lies in `checkout`: the project's root, or a worktree."""

    project: str
    checkout: Path
    folder: Path

    @property
    def checkout_id(self) -> str:
        return _id_of(self.checkout)

    @property
    def subfolder_id(self) -> str | None:
        return _id_of(self.folder) if self.prefix else None

    def lies_in(self, checkout_id: str, subfolder_id: str | None) -> bool:
        """Whether the workspace is the folder with those ids, or beneath it."""
        enclosing = map(_id_of, (self.folder, *self.folder.parents))
        return checkout_id == self.checkout_id and subfolder_id in (None, *enclosing)

    @property
    def prefix(self) -> str:
        """What the checkout's tree puts before the names of the workspace's files."""
        return "".join(f"{part}/" for part in self.folder.relative_to(self.checkout).parts)


async def locate(projects: Projects, workspace: str) -> Place:
    added = [each for each in projects.surfaces() if is_added(each)]
    return await projects.from_disk(_locate, added, workspace)


def is_added(surface: Surface) -> bool:
    return surface.permitted_by == "operator"


def checkout_of(surface: Surface, checkout_id: str) -> Path | None:
    """A receipt holds no path, only an id from which it can be found again."""
    checkouts = (Path(surface.root), *_worktrees(surface))
    return next((each for each in checkouts if _id_of(each) == checkout_id and each.is_dir()), None)


def _locate(added: list[Surface], workspace: str) -> Place:
    named = Path(os.path.expanduser(workspace))  # noqa: PTH111 - it never raises
    if not named.is_absolute() or named.drive.startswith("\\\\"):
        message = "workspace: must be the absolute path of a local folder."
        raise Refusal("invalid-input", message, http_status=400, field="workspace")
    folder = Path(os.path.realpath(named))
    places = [
        Place(surface.surface_id, checkout, folder)
        for surface in added
        for checkout in (Path(surface.root), *_worktrees(surface))
        if folder.is_relative_to(checkout)
    ]
    if not places:
        message = (
            "workspace: is in no project that the operator added with `mousecatd project add`."
        )
        raise Refusal("workspace-not-added", message)
    if not folder.is_dir():
        raise Refusal("workspace-unreadable", "workspace: there is no such folder.")
    return max(places, key=lambda place: len(place.checkout.parts))


def _worktrees(surface: Surface) -> Iterator[Path]:
    """Those that the repository names, and that name it in turn."""
    for pointer in Path(surface.root).glob(".git/worktrees/*/gitdir"):
        with suppress(OSError, ValueError, RuntimeError):
            marker = _followed(pointer)
            if _followed(marker) == pointer.parent.resolve():
                yield marker.parent


def _followed(pointer: Path) -> Path:
    if not pointer.is_file() or pointer.stat().st_size > 4 * limits.KIB:
        raise ValueError("not a pointer that Git would write")
    target = os.fsdecode(pointer.read_bytes()).strip().removeprefix("gitdir: ")
    return (pointer.parent / target).resolve()


def _id_of(folder: Path) -> str:
    return digest(str(folder))[:16]
