"""Old history records, each with all its versions."""

import re
from collections import Counter
from typing import Annotated, Any, Literal

from pydantic import Field

from mousecat.archive.importing.importer import Destination, Outcome, Reading, Timestamp, left_out
from mousecat.core import limits
from mousecat.core.errors import Refusal
from mousecat.core.inputs import Input, Label, parse
from mousecat.core.models import Json, Model
from mousecat.core.records import Record, Write
from mousecat.core.store import Store
from mousecat.history.model import Entry, FileSource, HostSource, Kind, Link, Method
from mousecat.history.records import ENTRIES, entry_id
from mousecat.history.requests import NOTE_REF
from mousecat.projects.names import is_private

_FILE_REF = re.compile(r"source:(?P<surface>[^:]+):(?P<path>.+?)(?:#[^#/.]*)?")
_FORMATS: dict[str, Literal["markdown", "json", "text"]] = {
    "md": "markdown",
    "markdown": "markdown",
    "json": "json",
}


class Versions(Model):
    """Oldest first."""

    entries: list[Entry] = Field(min_length=1)


class _OldSource(Input):
    host: Label = "unknown"
    session_id: Label = "unknown"
    label: Label | None = None
    path: Label | None = None


class _OldVersion(Input):
    kind: Kind
    title: Label
    body: Annotated[str, Field(max_length=limits.INDEXED_FILE_BYTES)] = ""
    project: Label | None = None
    date: Label | None = None
    standing: Label = "proposed"
    source: _OldSource = _OldSource()
    aliases: list[Label] = []
    links: list[Json] = []
    method: Method | None = None
    indexed_at: Timestamp | None = None


def ref_of(pair: Any) -> object:
    return pair[0] if isinstance(pair, list) and pair else None


def convert_versions(pair: Any, reading: Reading) -> Versions:
    match pair:
        case [str(ref), [*versions]] if versions:
            pass
        case _:
            raise left_out("It is not a ref with a list of versions.")
    if not (_FILE_REF.fullmatch(ref) or NOTE_REF.fullmatch(ref)):
        raise left_out("It is no note or file. A question's record comes from its interaction.")
    *earlier, current = versions
    entries = []
    for version in earlier:
        try:
            entries.append(_entry(ref, version, reading))
        except Refusal as refusal:
            reading.lose(f"An earlier version is left out: {refusal.message}")
    return Versions(entries=[*entries, _entry(ref, current, reading)])


def _entry(ref: str, version: Any, reading: Reading) -> Entry:
    old = parse(_OldVersion, version)
    indexed_at = old.indexed_at or reading.saved_at
    source: FileSource | HostSource
    standing: Literal["proposed", "reported", "source-record", "redacted"]
    if file := _FILE_REF.fullmatch(ref):
        path = old.source.path or file["path"]
        if is_private(path) or is_private(file["path"]):
            raise left_out("It is the text of a private file, which every named host could search.")
        format = _FORMATS.get(path.rpartition(".")[2].lower(), "text")
        source = FileSource(
            surface_id=file["surface"], path=path, label=old.source.label, format=format
        )
        standing = "redacted" if old.standing == "redacted" else "source-record"
    else:
        source = HostSource(**old.source.model_dump(exclude={"path"}))
        # Whatever the file says, nothing that a host wrote is a ruling.
        standing = "reported" if old.standing == "reported" else "proposed"
    return Entry(
        ref=ref,
        kind=old.kind,
        title=old.title,
        body=old.body,
        project=old.project,
        date=old.date or indexed_at,
        standing=standing,
        source=source,
        aliases=old.aliases,
        links=_links(old.links, reading),
        method=old.method,
        indexed_at=indexed_at,
    )


def _links(records: list[Json], reading: Reading) -> list[Link]:
    links = []
    for record in records:
        try:
            links.append(Link.model_validate({"basis": "", **record}))
        except ValueError:
            reading.lose("A link without a target or a known relation is left out.")
    return links


async def store_versions(destination: Destination, versions: Versions) -> Outcome:
    store = destination.questions.store
    changes = await store.transact(lambda: _writes(store, versions.entries))
    if not changes:
        return "unchanged"
    return "imported" if changes[0].revision == 1 else "updated"


def _writes(store: Store, entries: list[Entry]) -> list[Write]:
    """Add the versions that are missing. One that was written here stays the current one."""
    id = entry_id(entries[0].ref)
    current = store.get(ENTRIES, id)
    revisions = range(1, current.revision + 1) if current else ()
    stored = (store.revision(ENTRIES, id, revision) for revision in revisions)
    here = Counter(_content(record.value) for record in stored if record)
    missing = []
    for entry in entries:
        here[content := _content(entry)] -= 1
        if here[content] < 0:
            missing.append(entry)
    is_written_here = current and _content(current.value) not in map(_content, entries)
    newest = current.value if current and is_written_here else entries[-1]
    if missing and missing[-1] is not newest:
        missing.append(newest)

    writes = []
    for entry in missing:
        writes.append(write := ENTRIES.put(id, entry, current))
        current = Record(ENTRIES.name, id, write.revision + 1, sequence=0, value=entry)
    return writes


def _content(entry: Entry) -> str:
    """Without the times, which a version that had none takes from the file's own."""
    return entry.model_dump_json(exclude={"date", "indexed_at"})
