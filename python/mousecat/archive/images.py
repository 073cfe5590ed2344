"""Which attachments the records name, in whatever field of whatever collection."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

from mousecat.archive.catalog import CATALOG
from mousecat.archive.progress import Progress
from mousecat.archive.snapshot import Snapshot, Stored
from mousecat.core.models import Image, Model

_DIGEST_FIELD = re.compile(rb'"sha256":"([0-9a-f]{64})"')


def named_images(snapshot: Snapshot, progress: Progress) -> set[str]:
    advance = progress("Finding attachments", snapshot.count("heads", "revisions"))
    named: set[str] = set()
    for stored in snapshot.everything():
        named |= images_named_by(stored)
        advance(1)
    return named


def images_named_by(stored: Stored) -> set[str]:
    """A host's metadata may hold a digest too, so the model decides wherever there is one."""
    candidates = {found.decode() for found in _DIGEST_FIELD.findall(stored.body)}
    if not candidates or stored.collection not in CATALOG:
        return candidates
    try:
        value = CATALOG[stored.collection].collection.model.model_validate_json(stored.body)
    except ValueError:
        return candidates
    return set(_images_in(value))


def _images_in(value: object) -> Iterator[str]:
    if isinstance(value, Image):
        yield value.sha256
    elif isinstance(value, Model):
        yield from _images_in(vars(value))
    elif isinstance(value, list | dict):
        for child in value.values() if isinstance(value, dict) else value:
            yield from _images_in(child)


def file_name(sha256: str) -> str:
    return f"{sha256}.png"


def digest_of(path: Path) -> str | None:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None
