"""What it takes to import one kind of record."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Generic, Literal

from pydantic import AfterValidator

from mousecat.bulletin.ledger import Ledger
from mousecat.core.clock import as_timestamp
from mousecat.core.errors import Refusal
from mousecat.core.records import ValueT
from mousecat.hosts.profiles import PROFILES, profile_of
from mousecat.questions.service import Questions

Outcome = Literal["imported", "updated", "unchanged"]

_SHA256 = re.compile(r"[0-9a-f]{64}")


@dataclass(frozen=True)
class Reading:
    """`folder` is where the old program ran, and `saved_at` dates what has no date of its own.

    `lose` reports a part of the record that is left behind, though the rest is taken.
    `original` is the record before its secrets were redacted, for checking its hash.
    """

    folder: Path
    saved_at: str
    lose: Callable[[str], None]
    original: Any


@dataclass(frozen=True)
class Destination:
    """`host` is to own the questions."""

    questions: Questions
    ideas: Ledger
    host: str


@dataclass(frozen=True)
class Importer(Generic[ValueT]):
    """`keys` name the file's lists; of two records with one id, the first wins.

    `convert` has no access to the store. `store` must change nothing when it is run again.
    Either raises a `Refusal` to leave the record out. Records are stored side by side, unless
    their number `is_limited`, so that each has to see those before it.
    """

    name: str
    keys: tuple[str, ...]
    id_of: Callable[[Any], object]
    model: type[ValueT]
    convert: Callable[[Any, Reading], ValueT]
    store: Callable[[Destination, ValueT], Awaitable[Outcome]]
    is_limited: bool = False


def id_in(field: str) -> Callable[[Any], object]:
    return lambda record: record.get(field) if isinstance(record, dict) else None


def token_hash_in(text: str) -> str | None:
    """An old token keeps working if this is the SHA-256 of its text."""
    digits = text.lower().removeprefix("sha256:")
    return digits if _SHA256.fullmatch(digits) else None


def client_named(name: object) -> str:
    """What the page calls a known host. All the others share one name."""
    profile = profile_of(str(name))
    return profile.label if profile in PROFILES.values() else "Imported"


def left_out(cause: str) -> Refusal:
    return Refusal("not-imported", cause)


Timestamp = Annotated[str, AfterValidator(as_timestamp)]
