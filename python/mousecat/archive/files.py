"""Large private files that appear whole or not at all."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from mousecat.core.errors import Refusal
from mousecat.core.home import Home


def check_target(path: Path, home: Home, *, force: bool) -> None:
    if not path.parent.is_dir():
        raise Refusal("invalid-input", f"There is no folder {path.parent}.")
    if path.exists() and not path.is_file():
        raise Refusal("invalid-input", f"{path} is not an ordinary file. Name the file to write.")
    if path.exists() and path.resolve().is_relative_to(home.root.resolve()):
        raise Refusal("file-exists", f"{path} is a file of the workspace. Choose another name.")
    if os.path.lexists(path) and not force:
        raise _exists(path)


@contextmanager
def new_file(path: Path, *, force: bool) -> Iterator[BinaryIO]:
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".partial-")
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        # Writing took a while. A hard link would close the gap, but a USB stick has none.
        if os.path.lexists(path) and not force:
            raise _exists(path)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _exists(path: Path) -> Refusal:
    return Refusal("file-exists", f"{path} exists. Choose another name, or pass --force.")
