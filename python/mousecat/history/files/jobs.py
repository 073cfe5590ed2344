"""What passes between the daemon and its reading process, as lines of JSON."""

from dataclasses import dataclass
from typing import Literal

from mousecat.history.files.formats.parts import Format
from mousecat.projects.confinement import cause_of


@dataclass(frozen=True)
class Job:
    root: str
    path: str
    format: Format
    max_bytes: int


@dataclass(frozen=True)
class Read:
    """Its parts follow it, one to a line."""

    digest: str
    bytes: int
    modified_at: str
    title: str | None
    kind: Literal["document", "evidence", "plan"]
    shown_as: Literal["markdown", "json", "text"]
    remark: str | None
    part_count: int


@dataclass(frozen=True)
class Unread:
    """One that `may_pass` is tried again although the file has not changed.

    One that `is_forbidden` takes what was indexed of the file out of searches.
    """

    status: Literal["missing", "unavailable"]
    reason: str | None = None
    bytes: int | None = None
    may_pass: bool = False
    is_forbidden: bool = False

    @classmethod
    def because_of(cls, error: OSError) -> "Unread":
        if isinstance(error, FileNotFoundError | NotADirectoryError):
            return cls("missing")
        return cls("unavailable", f"It cannot be read: {cause_of(error)}.", may_pass=True)
