"""The project that a working directory belongs to.

Git's own pointer files are read rather than running `git`, which would take ten times as long as
the ask and obey the configuration of a folder that the caller chose. The caller may also have
written those files, so nothing comes of them but a real repository's folder and branch.
"""

import os
import re
from itertools import chain
from pathlib import Path, PureWindowsPath

import trio

from mousecat.access.model import Project
from mousecat.core.redaction import redact

_POINTER_BYTES = 4096
_PATIENCE_SECONDS = 1
# A leading dot is no branch: the reftable format keeps the placeholder `.invalid` in HEAD.
_HEAD = re.compile(r"ref: refs/heads/(?!\.)(?P<branch>[^\x00-\x20\x7f~^:?*\[\\]{1,255})")


async def project_at(cwd: str) -> Project:
    # A stalled network mount must not hold up the question.
    with trio.move_on_after(_PATIENCE_SECONDS):
        found = await trio.to_thread.run_sync(_repository, Path(cwd), abandon_on_cancel=True)
        if found:
            return found
    # This form of path splits at either kind of slash; the agent may be on another system.
    return Project(ref=PureWindowsPath(cwd).name or cwd, root=cwd)


def _repository(cwd: Path) -> Project | None:
    if not cwd.is_absolute() or _is_remote(cwd):
        return None
    try:
        folder = cwd.resolve()
        for candidate in chain([folder], folder.parents):
            if (candidate / ".git").exists() and (project := _describe(candidate)):
                return project
    except (OSError, ValueError, RuntimeError):
        return None
    return None


def _describe(checkout: Path) -> Project | None:
    git_folder = shared = checkout / ".git"
    root = checkout
    if git_folder.is_file():
        git_folder = shared = _followed(git_folder, "gitdir: ")
        # A worktree has a common folder; a submodule has none, and is a project of its own.
        if (git_folder / "commondir").exists():
            shared = _followed(git_folder / "commondir")
            root = shared.parent if shared.name.startswith(".") else shared
    if not _is_git_folder(shared):
        return None
    head = _HEAD.fullmatch(_first_line(git_folder / "HEAD"))
    return Project(
        ref=redact(root.name.removesuffix(".git") or str(root)),
        root=redact(str(root)),
        branch=redact(head["branch"]) if head else None,
    )


def _is_git_folder(folder: Path) -> bool:
    has_folders = all((folder / name).is_dir() for name in ("objects", "refs"))
    return has_folders and (folder / "HEAD").is_file()


def _is_remote(path: Path) -> bool:
    """On Windows, so much as looking at a UNC path signs in to the machine that it names."""
    return path.drive.startswith("\\\\")


def _followed(pointer: Path, lead: str = "") -> Path:
    line = _first_line(pointer)
    target = pointer.parent / line.removeprefix(lead)
    if not line or not line.startswith(lead) or _is_remote(target):
        raise ValueError("not a pointer that git would write")
    return target.resolve()


def _first_line(path: Path) -> str:
    """Empty for a symbolic link, which could name any file that the daemon can read."""
    if path.is_symlink() or not path.is_file():
        return ""
    with open(path, "rb", buffering=0, opener=_open_unlinked) as file:
        return file.read(_POINTER_BYTES).decode().partition("\n")[0].strip()


def _open_unlinked(path: str, flags: int) -> int:
    # The file may have been swapped for a link since it was checked.
    return os.open(path, flags | getattr(os, "O_NOFOLLOW", 0))
