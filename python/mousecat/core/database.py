"""The store's layout in LMDB.

    meta       "format"                                 -> version, as text
    heads      collection, id                           -> revision, sequence, JSON
    revisions  collection, id, revision                 -> an earlier head, unchanged until erased
    changes    sequence                                 -> JSON [collection, id, revision]
    indexes    collection, index, sort key parts, id    -> nothing

Key parts are UTF-8 and end in NUL; numbers are 64-bit big-endian.

Reads go through one snapshot that moves only on `refresh`. So whatever runs between two awaits
sees one consistent state, and the map can grow: no other reader exists to be invalidated. A
backup reads from a process of its own, which has its own map.
"""

import struct
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import lmdb
from pydantic_core import from_json, to_json

from mousecat.core.damage import NamingDamage, require_whole_file
from mousecat.core.errors import Refusal
from mousecat.core.limits import MIB
from mousecat.core.records import Change, Expect, Write, key_of

FORMAT = 1
DATA_FILE = "data.mdb"
NUMBER = struct.Struct(">Q")

# Small, because Windows allocates the whole map.
_FIRST_MAP_BYTES = 16 * MIB
_HEADER = struct.Struct(">QQ")
# No UTF-8 text holds this byte.
_PAST_EVERY_KEY = b"\xff"


class ErasureError(Exception):
    """A revision could not be rewritten, so nothing in its transaction was committed."""


class Head(NamedTuple):
    revision: int
    sequence: int
    body: bytes

    @classmethod
    def decode(cls, stored: bytes) -> "Head":
        revision, sequence = _HEADER.unpack_from(stored)
        return cls(revision, sequence, stored[_HEADER.size :])


def open_to_read(folder: Path, *, beside_a_writer: bool = False) -> lmdb.Environment:
    """Without a lock, LMDB touches no file, not even lock.mdb."""
    return lmdb.open(str(folder), readonly=True, lock=beside_a_writer, max_dbs=16, lib_version=0)


def require_known_format(env: lmdb.Environment, subject: str) -> None:
    """A store whose first start was cut short has no format yet, and passes."""
    try:
        meta = env.open_db(b"meta", create=False)
    except lmdb.NotFoundError:
        return
    with env.begin(db=meta) as transaction:
        found = bytes(transaction.get(b"format") or b"").decode(errors="replace")
    if found not in ("", str(FORMAT)):
        raise Refusal(
            "store-format-unknown",
            f"{subject} has format {found}, and this version reads {FORMAT}. "
            "Upgrade Mousecat; nothing was changed.",
        )


def has_data(folder: Path) -> bool:
    data = folder / DATA_FILE
    return data.is_file() and data.stat().st_size > 0


class Database:
    def __init__(self, folder: Path) -> None:
        if has_data(folder):
            with open_to_read(folder) as untouched:
                require_whole_file(untouched, folder / DATA_FILE)
                require_known_format(untouched, f"The store in {folder}")
        self._env = lmdb.open(
            str(folder), map_size=_FIRST_MAP_BYTES, max_dbs=16, mode=0o700, lib_version=0
        )
        try:
            self._claim_format()
            self._heads = self._env.open_db(b"heads")
            self._revisions = self._env.open_db(b"revisions")
            self._changes = self._env.open_db(b"changes")
            self._indexes = self._env.open_db(b"indexes")
            self._snapshot = self._env.begin()
            last_change = self._snapshot.cursor(self._changes)
            self.sequence: int = NUMBER.unpack(last_change.key())[0] if last_change.last() else 0
        except BaseException:
            self._env.close()
            raise
        # LMDB ends a transaction that meets a bad page, and all readers share this one.
        self._reading = NamingDamage(recover=lambda: self.refresh(self.sequence))

    def _claim_format(self) -> None:
        meta = self._env.open_db(b"meta")
        with self._env.begin(db=meta, write=True) as transaction:
            transaction.put(b"format", str(FORMAT).encode(), overwrite=False)

    def close(self) -> None:
        self._env.close()

    def refresh(self, sequence: int) -> None:
        self._snapshot.abort()
        self._snapshot = self._env.begin()
        self.sequence = sequence

    def grow(self) -> None:
        """Double the map. No commit may be under way."""
        # A backup that was killed would keep every freed page from being used again.
        self._env.reader_check()
        self._snapshot.abort()
        try:
            self._env.set_mapsize(2 * self._env.info()["map_size"])
        finally:
            self._snapshot = self._env.begin()

    def head(self, collection: str, id: str) -> Head | None:
        stored = self._get(self._heads, key_of(collection, id))
        return Head.decode(stored) if stored else None

    def sequence_of(self, collection: str, id: str) -> int:
        head = self.head(collection, id)
        return head.sequence if head else 0

    def earlier(self, collection: str, id: str, revision: int) -> Head | None:
        stored = self._get(self._revisions, key_of(collection, id) + NUMBER.pack(revision))
        return Head.decode(stored) if stored else None

    def _get(self, table: "lmdb._Database", key: bytes) -> bytes | None:
        with self._reading:
            stored = self._snapshot.get(key, db=table)
        return bytes(stored) if stored else None

    def heads(self, collection: str, id_prefix: str) -> Iterator[tuple[str, Head]]:
        start = key_of(collection)
        prefix = start + id_prefix.encode()
        with self._reading:
            cursor = self._snapshot.cursor(self._heads)
            found = cursor.set_range(prefix)
            while found and (key := bytes(cursor.key())).startswith(prefix):
                yield key[len(start) : -1].decode(), Head.decode(bytes(cursor.value()))
                found = cursor.next()

    def index_keys(self, prefix: bytes, after: bytes | None, reverse: bool) -> Iterator[bytes]:
        """What follows `prefix` in each key that has it, from beyond `after`."""
        with self._reading:
            cursor = self._snapshot.cursor(self._indexes)
            if reverse:
                beyond = cursor.set_range(prefix + (after or _PAST_EVERY_KEY))
                found = cursor.prev() if beyond else cursor.last()
            else:
                found = cursor.set_range(prefix + (after + b"\0" if after else b""))
            while found and (key := bytes(cursor.key())).startswith(prefix):
                yield key[len(prefix) :]
                found = cursor.prev() if reverse else cursor.next()

    def changes(self, after: int) -> Iterator[Change]:
        with self._reading:
            cursor = self._snapshot.cursor(self._changes)
            if cursor.set_range(NUMBER.pack(after + 1)):
                for key, entry in cursor:
                    yield Change(NUMBER.unpack(key)[0], *from_json(bytes(entry)))

    def commit(self, batch: Sequence[Sequence[Expect]]) -> list[list[Change] | None]:
        """Apply each group whole, or give None for it if it is stale; then sync once.

        This blocks. It begins and ends its transaction on one thread, as LMDB demands.
        """
        outcomes: list[list[Change] | None] = []
        sequence = self.sequence
        with self._env.begin(db=self._heads, write=True) as transaction:
            for group in batch:
                if not _is_current(transaction, group):
                    outcomes.append(None)
                    continue
                changes = []
                for step in group:
                    if isinstance(step, Write):
                        sequence += 1
                        changes.append(self._apply(transaction, step, sequence))
                outcomes.append(changes)
        return outcomes

    def _apply(self, transaction: lmdb.Transaction, write: Write, sequence: int) -> Change:
        key = key_of(write.collection, write.id)
        change = Change(sequence, write.collection, write.id, write.revision + 1)
        if write.revision and write.keeps_history and (head := transaction.get(key)):
            transaction.put(key + NUMBER.pack(write.revision), head, db=self._revisions)
        if write.rewrite:
            self._rewrite_earlier(transaction, write, write.rewrite)
        # Not overwritten: a large value from this same transaction would keep all of its pages,
        # with its old text in them, and a check would take the spare ones for damage.
        transaction.delete(key)
        if write.body is not None:
            transaction.put(key, _HEADER.pack(change.revision, sequence) + write.body)
        for index_key in write.index_removed:
            transaction.delete(index_key, db=self._indexes)
        for index_key in write.index_added:
            transaction.put(index_key, b"", db=self._indexes)
        entry = to_json(change[1:])
        transaction.put(NUMBER.pack(sequence), entry, db=self._changes, append=True)
        return change

    def _rewrite_earlier(
        self, transaction: lmdb.Transaction, write: Write, rewrite: Callable[[bytes], bytes]
    ) -> None:
        for revision in range(1, write.revision + 1):
            key = key_of(write.collection, write.id) + NUMBER.pack(revision)
            if stored := transaction.pop(key, db=self._revisions):
                try:
                    body = rewrite(Head.decode(bytes(stored)).body)
                except Exception as error:
                    # Not the error's own message, which may quote the text being erased.
                    subject = f"revision {revision} of {write.collection} {write.id!r}"
                    raise ErasureError(f"{subject}: {type(error).__name__}") from None
                transaction.put(key, bytes(stored[: _HEADER.size]) + body, db=self._revisions)


def _is_current(transaction: lmdb.Transaction, group: Sequence[Expect]) -> bool:
    """A step may also follow on from a write earlier in its group."""
    written: dict[bytes, int] = {}
    for step in group:
        key = key_of(step.collection, step.id)
        if step.revision not in (_revision(transaction.get(key)), written.get(key)):
            return False
        if isinstance(step, Write):
            written[key] = step.revision + 1
    return True


def _revision(stored: bytes | memoryview | None) -> int:
    return _HEADER.unpack_from(stored)[0] if stored else 0
