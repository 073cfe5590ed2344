"""A backup is a zip file laid out like a home, with a manifest that gives each member's digest."""

import hashlib
import re
from typing import IO

from mousecat.archive.progress import Advance
from mousecat.core.database import DATA_FILE
from mousecat.core.limits import MIB
from mousecat.core.models import Model

SCHEMA = "mousecat.backup/1"
MANIFEST = "manifest.json"
STORE = f"store/{DATA_FILE}"
CONFIG = "config.toml"
ATTACHMENT = re.compile(r"attachments/([0-9a-f]{64})\.png")


class Manifest(Model):
    version: str
    store_format: int
    created_at: str
    records: int
    digests: dict[str, str]


def belongs(name: str) -> bool:
    return name in (STORE, CONFIG) or ATTACHMENT.fullmatch(name) is not None


def copy_hashing(source: IO[bytes], target: IO[bytes], advance: Advance) -> str:
    digest = hashlib.sha256()
    while chunk := source.read(MIB):
        digest.update(chunk)
        target.write(chunk)
        advance(len(chunk))
    return digest.hexdigest()
