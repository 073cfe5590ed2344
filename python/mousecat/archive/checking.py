"""Going through a whole store for anything that its writer would never have left."""

from collections import Counter
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json

from mousecat.archive.catalog import CATALOG, Listing
from mousecat.archive.images import digest_of, file_name, images_named_by
from mousecat.archive.problems import Problems
from mousecat.archive.progress import Progress
from mousecat.archive.snapshot import Snapshot, Stored
from mousecat.core.damage import UNREADABLE, page_faults
from mousecat.core.database import DATA_FILE, FORMAT, NUMBER
from mousecat.core.errors import Refusal
from mousecat.core.models import Json
from mousecat.core.records import key_of
from mousecat.questions.model import Interaction
from mousecat.questions.records import ITEMS


def check(copy: Path, attachments: Path, progress: Progress) -> Json:
    """`copy` must be exact, since compacting would stumble over the damage, or hide it."""
    progress("Checking pages", None)
    if faults := page_faults(copy / DATA_FILE):
        return unreadable_report(faults)
    try:
        with Snapshot.open(copy) as snapshot:
            problems = check_records(snapshot, attachments, progress).to_json()
            return {
                "ok": not problems,
                "storeFormat": FORMAT,
                "records": snapshot.count("heads"),
                "earlierRevisions": snapshot.count("revisions"),
                "changes": snapshot.count("changes"),
                "problems": problems,
            }
    except Refusal as refusal:
        if refusal.code != UNREADABLE:
            raise
        return unreadable_report([str(refusal.details["cause"])])


def unreadable_report(faults: list[str]) -> Json:
    problems = Problems()
    for fault in faults:
        problems.add("pages", fault)
    return {"ok": False, "problems": problems.to_json()}


def check_records(snapshot: Snapshot, attachments: Path, progress: Progress) -> Problems:
    inspection = _Inspection(snapshot)
    inspection.records(progress)
    inspection.change_log(progress)
    inspection.stray_revisions()
    inspection.stray_index_entries()
    inspection.images(attachments, progress)
    return inspection.problems


class _Inspection:
    """Each pass looks up what it needs, so memory does not grow with the records."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self.problems = Problems()
        self._accounted_for = Counter[str]()
        self._named_images: set[str] = set()

    def records(self, progress: Progress) -> None:
        advance = progress("Checking records", self._snapshot.count("heads"))
        for head in self._snapshot.heads():
            revisions = [*self._snapshot.earlier(head.collection, head.id), head]
            self._accounted_for["revisions"] += len(revisions) - 1
            for stored in revisions:
                self._check_logged(stored)
                self._named_images |= images_named_by(stored)
            if listing := CATALOG.get(head.collection):
                self._check_record(listing, revisions)
            else:
                self.problems.add("collections", str(head))
            advance(1)

    def change_log(self, progress: Progress) -> None:
        advance = progress("Checking the change log", self._snapshot.count("changes"))
        expected = 1
        for key, entry in self._snapshot.entries("changes"):
            sequence = int.from_bytes(key)
            if sequence != expected:
                self.problems.add("changes", f"changes {expected} to {sequence - 1} are missing")
            expected = sequence + 1
            if fault := self._fault_of_change(sequence, entry):
                self.problems.add("changes", f"change {sequence} {fault}")
            advance(1)

    def stray_revisions(self) -> None:
        if self._accounted_for["revisions"] == self._snapshot.count("revisions"):
            return
        for stored in self._snapshot.earlier():
            if self._snapshot.head(stored.collection, stored.id) is None:
                self.problems.add("revisions", f"{stored} has no current record")

    def stray_index_entries(self) -> None:
        if self._accounted_for["indexes"] == self._snapshot.count("indexes"):
            return
        for key, _ in self._snapshot.entries("indexes"):
            parts = key.decode(errors="replace").removesuffix("\0").split("\0")
            if listing := CATALOG.get(parts[0]):
                collection, id = listing.collection, parts[-1]
                value = self._snapshot.value(collection, id)
                if value is None or key not in collection.create(id, value).index_added:
                    self.problems.add("indexes", f"the entry {parts} fits no record")

    def images(self, folder: Path, progress: Progress) -> None:
        advance = progress("Checking attachments", len(self._named_images))
        for sha256 in sorted(self._named_images):
            found = digest_of(folder / file_name(sha256))
            if found != sha256:
                fault = "does not match its name" if found else "is missing or unreadable"
                self.problems.add("attachments", f"{file_name(sha256)} {fault}")
            advance(1)

    def _check_logged(self, stored: Stored) -> None:
        entry = self._snapshot.get("changes", NUMBER.pack(stored.sequence))
        if _read_change(entry or b"") != (stored.collection, stored.id, stored.revision):
            self.problems.add("changes", f"{stored} is not change {stored.sequence}, as it says")

    def _fault_of_change(self, sequence: int, entry: bytes) -> str | None:
        if (change := _read_change(entry)) is None:
            return "cannot be read"
        name, id, _ = change
        head = self._snapshot.head(name, id)
        if head is None:
            may_be_deleted = name not in CATALOG or not CATALOG[name].collection.keeps_history
            return None if may_be_deleted else f"wrote {name} {id!r}, which is gone"
        return f"is later than {head}" if sequence > head.sequence else None

    def _check_record(self, listing: Listing[Any], revisions: list[Stored]) -> None:
        *earlier, head = revisions
        kept = [stored.revision for stored in earlier]
        expected = range(1, head.revision if listing.collection.keeps_history else 1)
        if head.revision - 1 < len(kept) or kept != list(expected[: len(kept) + 1]):
            self.problems.add("revisions", f"{head} has the earlier revisions {kept[:20]}")
        for stored in earlier:
            self._read(listing, stored)
        if (value := self._read(listing, head)) is None:
            return
        self._check_indexed(listing, head, value)
        for collection, id in listing.references(head.id, value):
            if self._snapshot.head(collection.name, id) is None:
                self.problems.add("references", f"{head} needs {collection.name} {id!r}")
        if isinstance(value, Interaction):
            self._check_item_count(head, value)

    def _read(self, listing: Listing[Any], stored: Stored) -> Any:
        try:
            return listing.collection.model.model_validate_json(stored.body)
        except ValidationError as invalid:
            first = invalid.errors(include_input=False)[0]
            field = ".".join(map(str, first["loc"])) or "its text"
            self.problems.add("models", f"{stored}: {field}: {first['msg']}")
            return None

    def _check_indexed(self, listing: Listing[Any], head: Stored, value: Any) -> None:
        if not listing.collection.indexes:
            return
        for key in listing.collection.create(head.id, value).index_added:
            if self._snapshot.get("indexes", key) is not None:
                self._accounted_for["indexes"] += 1
            else:
                index = key.split(b"\0")[1].decode()
                self.problems.add("indexes", f"{head} is missing from the list {index!r}")

    def _check_item_count(self, head: Stored, interaction: Interaction) -> None:
        prefix = key_of(ITEMS.name) + f"{interaction.id}/".encode()
        found = sum(1 for _ in self._snapshot.entries("heads", prefix))
        if found != interaction.item_count:
            self.problems.add("references", f"{head} has {found} of {interaction.item_count} items")


def _read_change(entry: bytes) -> tuple[str, str, int] | None:
    try:
        match from_json(entry):
            case [str(collection), str(id), int(revision)]:
                return collection, id, revision
    except ValueError:
        pass
    return None
