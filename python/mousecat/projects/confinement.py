"""Reading beneath a project's root, and nowhere else. Every call blocks."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

_SKIPPED_FOLDERS = {"node_modules", "__pycache__"}


class OutsideRootError(OSError):
    def __init__(self) -> None:
        super().__init__("it leads out of the project's folder")


def path_within(root: str, relative: str) -> Path:
    """`root` was resolved when it was registered, so one that has become a link fails too."""
    path = Path(os.path.realpath(Path(root, relative)))
    if not path.is_relative_to(root):
        raise OutsideRootError
    return path


def open_within(root: str, relative: str) -> BinaryIO:
    # A pipe would block for ever, without the flag.
    flags = getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_NOFOLLOW", 0)
    path = path_within(root, relative)
    file = open(path, "rb", opener=lambda name, mode: os.open(name, mode | flags))  # noqa: SIM115
    try:
        opened = os.fstat(file.fileno())
        if not stat.S_ISREG(opened.st_mode):
            raise OSError("it is not an ordinary file")
        # A folder on the way may have been swapped for a link since it was checked.
        if not os.path.samestat(opened, path_within(root, relative).lstat()):
            raise OutsideRootError
    except OSError:
        file.close()
        raise
    return file


def files_within(root: str, relative: str) -> Iterator[str]:
    """The declared folder's files, relative to `root`. Hidden ones and linked folders are left."""
    top = path_within(root, relative)
    for folder, subfolders, names in os.walk(top):
        subfolders[:] = sorted(name for name in subfolders if _is_shown(name))
        for name in sorted(filter(_is_shown, names)):
            yield Path(relative, Path(folder, name).relative_to(top)).as_posix()


def _is_shown(name: str) -> bool:
    return not name.startswith(".") and name not in _SKIPPED_FOLDERS
