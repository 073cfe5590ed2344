"""Reading beneath a project's root, and nowhere else. Every call blocks."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import BinaryIO

from mousecat.projects.names import is_private

_SKIPPED_FOLDERS = {"node_modules", "__pycache__"}
# A pipe would block for ever without the first, and a terminal become ours without the last.
_OPEN_FLAGS = sum(getattr(os, flag, 0) for flag in ("O_NONBLOCK", "O_NOFOLLOW", "O_NOCTTY"))


class OutsideRootError(OSError):
    def __init__(self, reason: str = "it leads out of the project's folder") -> None:
        super().__init__(reason)


def resolved_root(named: str) -> str:
    """Where a path leads, whether or not anything is there."""
    return os.path.realpath(Path(named).expanduser())


def path_within(root: str, relative: str) -> Path:
    """`root` was resolved when it was registered, so one that has become a link fails too."""
    try:
        path = Path(os.path.realpath(Path(root, relative)))
    except ValueError:
        raise OSError("it is not a possible file name") from None
    if not path.is_relative_to(root):
        raise OutsideRootError
    # Otherwise a README that links to `.env` would be read without anyone having allowed that.
    reached = set(path.relative_to(root).parts) - set(PurePath(relative).parts)
    if any(map(is_private, reached)):
        raise OutsideRootError("it is a link to a private file")
    return path


def open_within(root: str, relative: str) -> BinaryIO:
    path = path_within(root, relative)
    file = open(path, "rb", opener=lambda name, mode: os.open(name, mode | _OPEN_FLAGS))  # noqa: SIM115
    try:
        if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
            raise OSError("it is not an ordinary file")
        _check_is_at(file.fileno(), path)
    except OSError:
        file.close()
        raise
    return file


def _check_is_at(descriptor: int, path: Path) -> None:
    """A folder on the way may have been swapped for a link since the path was resolved."""
    if os.stat in os.supports_dir_fd:
        found = _stat_without_links(path)
    else:
        found = path.lstat() if Path(os.path.realpath(path)) == path else None
    if found is None or not os.path.samestat(os.fstat(descriptor), found):
        raise OutsideRootError


def _stat_without_links(path: Path) -> os.stat_result | None:
    """Each step starts from the open folder before it, so no swap can redirect the walk."""
    # O_PATH passes through folders that may be entered but not listed.
    flags = _OPEN_FLAGS | getattr(os, "O_DIRECTORY", 0) | getattr(os, "O_PATH", 0)
    folder = os.open(path.anchor, flags)
    try:
        for name in path.parts[1:-1]:
            inner = os.open(name, flags, dir_fd=folder)
            os.close(folder)
            folder = inner
        return os.stat(path.name, dir_fd=folder, follow_symlinks=False)
    except OSError:
        return None
    finally:
        os.close(folder)


def files_within(root: str, relative: str) -> Iterator[str]:
    """The declared folder's files, relative to `root`. Private ones and linked folders are left."""
    top = path_within(root, relative)
    for folder, subfolders, names in os.walk(top):
        subfolders[:] = sorted(name for name in subfolders if _is_shown(name))
        for name in sorted(filter(_is_shown, names)):
            yield Path(relative, Path(folder, name).relative_to(top)).as_posix()


def cause_of(error: OSError | UnicodeDecodeError) -> str:
    """In words that name no path, since a link's target may be none of the reader's business."""
    if isinstance(error, UnicodeDecodeError):
        return "it is not UTF-8 text"
    return error.strerror.lower() if error.strerror else str(error)


def _is_shown(name: str) -> bool:
    return not (name.startswith(".") or is_private(name) or name in _SKIPPED_FOLDERS)
