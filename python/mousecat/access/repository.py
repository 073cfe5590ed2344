"""The project that a working directory belongs to.

Git's own pointer files are read rather than running `git`, which would take ten times as long as
the ask and obey the configuration of a folder that the caller chose.
"""

from itertools import chain
from pathlib import Path, PureWindowsPath

import trio

from mousecat.access.model import Project

_POINTER_BYTES = 4096
_PATIENCE_SECONDS = 1


async def project_at(cwd: str) -> Project:
    # A stalled network mount must not hold up the question.
    with trio.move_on_after(_PATIENCE_SECONDS):
        found = await trio.to_thread.run_sync(_repository, Path(cwd), abandon_on_cancel=True)
        if found:
            return found
    # This form of path splits at either kind of slash; the agent may be on another system.
    return Project(ref=PureWindowsPath(cwd).name or cwd, root=cwd)


def _repository(cwd: Path) -> Project | None:
    # On Windows, so much as looking at a UNC path signs in to the machine that it names.
    if not cwd.is_absolute() or cwd.drive.startswith("\\\\"):
        return None
    try:
        folder = cwd.resolve()
        for candidate in chain([folder], folder.parents):
            if (candidate / ".git").exists():
                return _describe(candidate)
    except (OSError, ValueError, RuntimeError):
        return None
    return None


def _describe(checkout: Path) -> Project:
    git_folder = checkout / ".git"
    root = checkout
    if git_folder.is_file():
        git_folder = checkout / _pointer(git_folder).removeprefix("gitdir: ")
        # A worktree has a common folder; a submodule has none, and is a project of its own.
        if common := _pointer(git_folder / "commondir"):
            shared = (git_folder / common).resolve()
            root = shared.parent if shared.name.startswith(".") else shared
    _, is_branch, branch = _pointer(git_folder / "HEAD").partition("ref: refs/heads/")
    return Project(
        ref=root.name.removesuffix(".git") or str(root),
        root=str(root),
        # A repository in the reftable format keeps this placeholder in HEAD.
        branch=branch if is_branch and branch != ".invalid" else None,
    )


def _pointer(path: Path) -> str:
    if not path.is_file():
        return ""
    with path.open("rb", buffering=0) as file:
        return file.read(_POINTER_BYTES).decode().partition("\n")[0].strip()
