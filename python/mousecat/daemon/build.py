"""Telling apart two builds that have one version number, as installs from Git do."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

PACKAGE = Path(__file__).parent.parent
STATIC = PACKAGE / "static"

_CODE_SUFFIXES = {".py", ".so", ".pyd"}


def installed_build() -> dict[str, str]:
    """Digests of the files as they are now."""
    code = (path for path in PACKAGE.rglob("*") if path.suffix in _CODE_SUFFIXES)
    # The index names its assets by their hashes, and they name theirs.
    return {"code": _digest(code), "page": _digest(STATIC.glob("index.html"))}


def _digest(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in sorted(filter(Path.is_file, paths)):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]
