"""Large private files that appear whole or not at all."""

import os
from contextlib import AbstractContextManager
from pathlib import Path
from typing import BinaryIO

from mousecat.core.errors import Refusal
from mousecat.core.files import writing_durably
from mousecat.core.home import Home


def check_target(path: Path, home: Home, *, force: bool) -> None:
    if not path.parent.is_dir():
        raise Refusal("invalid-input", f"There is no folder {path.parent}.")
    if path.exists() and not path.is_file():
        raise Refusal("invalid-input", f"{path} is not an ordinary file. Name the file to write.")
    if path.exists() and path.resolve().is_relative_to(home.root.resolve()):
        raise Refusal("file-exists", f"{path} is a file of the workspace. Choose another name.")
    _check_free(path, force)


def new_file(path: Path, *, force: bool) -> AbstractContextManager[BinaryIO]:
    # Writing takes a while. A hard link would close the gap, but a USB stick has none.
    return writing_durably(path, last_check=lambda: _check_free(path, force))


def _check_free(path: Path, force: bool) -> None:
    if os.path.lexists(path) and not force:
        raise Refusal("file-exists", f"{path} exists. Choose another name, or pass --force.")
