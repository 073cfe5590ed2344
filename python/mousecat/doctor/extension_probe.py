"""Exercises the Rust extension. Prints its path, or exits with what is wrong."""

import ast
import base64
import hashlib
import os
import sys
from importlib import metadata
from pathlib import Path

import numpy

from mousecat import __version__, _media

_BINARY = Path(_media.__file__)


def _check_version() -> None:
    distribution = metadata.distribution("mousecat")
    if distribution.version != __version__:
        sys.exit(f"it was built for {distribution.version}, and the code is {__version__}")
    for file in distribution.files or ():
        # An editable install records no hash of it.
        if file.name == _BINARY.name and file.hash:
            digest = hashlib.new(file.hash.mode, _BINARY.read_bytes()).digest()
            if base64.urlsafe_b64encode(digest).decode().rstrip("=") != file.hash.value:
                sys.exit(f"{_BINARY} is not the file that {__version__} installed")


def _missing(owner: object, declarations: list[ast.stmt]) -> list[str]:
    names = []
    for declared in declarations:
        if isinstance(declared, ast.FunctionDef | ast.ClassDef):
            if not hasattr(owner, declared.name):
                names.append(declared.name)
            elif isinstance(declared, ast.ClassDef):
                names += _missing(getattr(owner, declared.name), declared.body)
    return names


def _check_interface() -> None:
    stub = ast.parse(_BINARY.with_name("_media.pyi").read_bytes())
    if missing := _missing(_media, stub.body):
        sys.exit(f"it is from another build, and lacks {', '.join(missing)}")


def _check_results() -> None:
    data = os.urandom(4096)
    if _media.sha256(data) != hashlib.sha256(data).hexdigest():
        sys.exit("it computes a wrong SHA-256")
    picture = numpy.frombuffer(data, numpy.uint8, 4 * 6 * 3).reshape(4, 6, 3)
    if _media.verify_png(_media.encode_png(picture), picture.size) != (6, 4):
        sys.exit("it misreads a PNG that it wrote")


if __name__ == "__main__":
    _check_version()
    _check_interface()
    _check_results()
    print(_BINARY)
