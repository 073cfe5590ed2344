"""One tantivy index on disk, and how far through the change log it is. Every call blocks."""

import json
import os
import shutil
import struct
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import tantivy

from mousecat.core.files import write_durably
from mousecat.core.limits import KIB
from mousecat.core.records import Change

# The field by which documents are replaced. Several may share a value.
KEY = "key"
CHECKPOINT = "checkpoint.json"

# The least that tantivy accepts.
_WRITER_BYTES = 15_000_000
# An open index remembers every file that it has mapped, even once deleted: 2 KB for each commit.
_COMMITS_PER_OPENING = 100
# A segment file ends in a JSON footer, that footer's length, and a magic number.
_TRAILER = struct.Struct("<II")
_CHECKED_AT_ONCE_BYTES = 128 * KIB
_SEGMENT_PARTS = ("fast", "fieldnorm", "idx", "pos", "store", "term")


class DamagedError(Exception):
    """The index cannot be used as it is."""


@dataclass(frozen=True)
class Layout:
    """Raise `version` whenever the schema, an analyser or the documents change."""

    version: int
    schema: tantivy.Schema
    analysers: Mapping[str, tantivy.TextAnalyzer] = field(default_factory=dict)


def schema_builder() -> tantivy.SchemaBuilder:
    return tantivy.SchemaBuilder().add_text_field(
        KEY, stored=True, tokenizer_name="raw", index_option="basic"
    )


@contextmanager
def reporting_damage() -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise DamagedError(str(error)) from error
    except BaseException as error:
        # A panic in Rust arrives as a class that cannot be imported.
        if type(error).__name__ != "PanicException":
            raise
        raise DamagedError(str(error)) from error


def _opened(layout: Layout, path: Path | None) -> tantivy.Index:
    index = tantivy.Index(layout.schema, str(path) if path else None)
    for name, analyser in layout.analysers.items():
        index.register_tokenizer(name, analyser)
    index.config_reader("manual")
    return index


class Segments:
    """A tantivy index with its writer. Without a `path`, it is in memory."""

    def __init__(self, layout: Layout, path: Path | None = None) -> None:
        self.has_uncommitted = False
        self._index = _opened(layout, path)
        self._writer: tantivy.IndexWriter | None = None
        self.searcher = self._index.searcher()

    def replace(self, documents: Mapping[str, Sequence[tantivy.Document]]) -> None:
        """Tantivy takes them in on its own thread. They are found after `show`."""
        with reporting_damage():
            self._writer = self._writer or self._index.writer(_WRITER_BYTES, num_threads=1)
            keys = tantivy.Query.term_set_query(self._index.schema, KEY, list(documents))
            self._writer.delete_documents_by_query(keys)
            for replacements in documents.values():
                for document in replacements:
                    self._writer.add_document(document)
            self.has_uncommitted = True

    def show(self) -> None:
        if self._writer and self.has_uncommitted:
            self._writer.commit()
            self._index.reload()
            self.searcher = self._index.searcher()
            self.has_uncommitted = False

    def close(self) -> None:
        """Dropping the writer ends its threads and frees the folder's lock."""
        self._writer = None


class IndexFolder(Segments):
    """The checkpoint is written after its commit. One that lags only repeats some work."""

    def __init__(self, path: Path, layout: Layout, last_change: Change | None) -> None:
        super().__init__(layout, path)
        self._path = path
        self._layout = layout
        self._commits = 0
        self.last_change = last_change

    @classmethod
    def open(cls, path: Path, layout: Layout) -> "IndexFolder":
        with reporting_damage():
            with _expecting_our_files():
                version, *change = json.loads((path / CHECKPOINT).read_bytes())
                last_change = Change(*change)
            if version != layout.version:
                raise ValueError("another version wrote it")
            _check_segments(path)
            return cls(path, layout, last_change)

    @classmethod
    def create(cls, path: Path, layout: Layout) -> "IndexFolder":
        with reporting_damage():
            if path.exists():
                shutil.rmtree(path)
            path.parent.mkdir(mode=0o700, exist_ok=True)
            path.mkdir(mode=0o700)
            return cls(path, layout, None)

    def commit(self, last_change: Change) -> None:
        with reporting_damage():
            self.show()
            checkpoint = json.dumps([self._layout.version, *last_change])
            write_durably(self._path / CHECKPOINT, checkpoint.encode())
            self.last_change = last_change
            self._commits += 1
            if self._commits % _COMMITS_PER_OPENING == 0:
                self._reopen()

    def is_intact(self) -> bool:
        try:
            _check_segments(self._path)
        except (OSError, ValueError):
            return False
        return True

    def _reopen(self) -> None:
        """A search under way keeps its own searcher."""
        if self._writer:
            self._writer.wait_merging_threads()
        self.close()
        self._index = _opened(self._layout, self._path)
        self.searcher = self._index.searcher()


@contextmanager
def _expecting_our_files() -> Iterator[None]:
    try:
        yield
    except (LookupError, TypeError, struct.error) as error:
        raise ValueError("its files are not as they were written") from error


@_expecting_our_files()
def _check_segments(path: Path) -> None:
    """Tantivy writes checksums but never reads them, so a flipped bit would hide records."""
    for segment in json.loads((path / "meta.json").read_bytes())["segments"]:
        name = segment["segment_id"].replace("-", "")
        parts = list(_SEGMENT_PARTS)
        if deletes := segment["deletes"]:
            parts.append(f"{deletes['opstamp']}.del")
        for part in parts:
            _check_file(path / f"{name}.{part}")


def _check_file(path: Path) -> None:
    with path.open("rb") as file:
        file.seek(-_TRAILER.size, os.SEEK_END)
        footer_bytes, _ = _TRAILER.unpack(file.read())
        left = file.seek(-_TRAILER.size - footer_bytes, os.SEEK_END)
        footer = json.loads(file.read(footer_bytes))
        file.seek(0)
        checksum = 0
        while chunk := file.read(min(left, _CHECKED_AT_ONCE_BYTES)):
            checksum = zlib.crc32(chunk, checksum)
            left -= len(chunk)
    if checksum != footer["crc"]:
        raise ValueError(f"{path.name} does not match its checksum")
