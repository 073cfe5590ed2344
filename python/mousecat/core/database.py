"""The store's layout in LMDB.

    meta       "format"                                 -> version, as text
    heads      collection, id                           -> revision, sequence, JSON
    revisions  collection, id, revision                 -> an earlier head, unchanged
    changes    sequence                                 -> JSON [collection, id, revision]
    indexes    collection, index, sort key parts, id    -> nothing

Key parts are UTF-8 and end in NUL; numbers are 64-bit big-endian.

Reads go through one snapshot that moves only on `refresh`. So whatever runs between two awaits
sees one consistent state, and the map can grow: no other reader exists to be invalidated.
"""

import struct
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import lmdb
from pydantic_core import from_json, to_json

from mousecat.core.errors import Refusal
from mousecat.core.limits import MIB
from mousecat.core.records import Change, Expect, Write, key_of

FORMAT = 1

# Small, because Windows allocates the whole map.
_FIRST_MAP_BYTES = 16 * MIB
_NUMBER = struct.Struct(">Q")
_HEADER = struct.Struct(">QQ")
# No UTF-8 text holds this byte.
_PAST_EVERY_KEY = b"\xff"


class Head(NamedTuple):
    revision: int
    sequence: int
    body: bytes

    @classmethod
    def decode(cls, stored: bytes) -> "Head":
        revision, sequence = _HEADER.unpack_from(stored)
        return cls(revision, sequence, stored[_HEADER.size :])


class Database:
    def __init__(self, folder: Path) -> None:
        self._env = lmdb.open(
            str(folder), map_size=_FIRST_MAP_BYTES, max_dbs=16, mode=0o700, lib_version=0
        )
        try:
            self._claim_format(folder)
            self._heads = self._env.open_db(b"heads")
            self._revisions = self._env.open_db(b"revisions")
            self._changes = self._env.open_db(b"changes")
            self._indexes = self._env.open_db(b"indexes")
        except BaseException:
            self._env.close()
            raise
        self._snapshot = self._env.begin()
        last_change = self._snapshot.cursor(self._changes)
        self.sequence: int = _NUMBER.unpack(last_change.key())[0] if last_change.last() else 0

    def _claim_format(self, folder: Path) -> None:
        meta = self._env.open_db(b"meta")
        with self._env.begin(db=meta, write=True) as transaction:
            transaction.put(b"format", str(FORMAT).encode(), overwrite=False)
            found = int(transaction.get(b"format") or 0)
        if found != FORMAT:
            raise Refusal(
                "store-format-unknown",
                f"The store in {folder} has format {found}, and this version reads {FORMAT}. "
                "Upgrade Mousecat; the store was not changed.",
            )

    def close(self) -> None:
        self._env.close()

    def refresh(self, sequence: int) -> None:
        self._snapshot.abort()
        self._snapshot = self._env.begin()
        self.sequence = sequence

    def grow(self) -> None:
        """Double the map. No commit may be under way."""
        self._snapshot.abort()
        try:
            self._env.set_mapsize(2 * self._env.info()["map_size"])
        finally:
            self._snapshot = self._env.begin()

    def head(self, collection: str, id: str) -> Head | None:
        stored = self._snapshot.get(key_of(collection, id), db=self._heads)
        return Head.decode(bytes(stored)) if stored else None

    def sequence_of(self, collection: str, id: str) -> int:
        stored = self._snapshot.get(key_of(collection, id), db=self._heads)
        return _HEADER.unpack_from(stored)[1] if stored else 0

    def earlier(self, collection: str, id: str, revision: int) -> Head | None:
        key = key_of(collection, id) + _NUMBER.pack(revision)
        stored = self._snapshot.get(key, db=self._revisions)
        return Head.decode(bytes(stored)) if stored else None

    def heads(self, collection: str, id_prefix: str) -> Iterator[tuple[str, Head]]:
        start = key_of(collection)
        prefix = start + id_prefix.encode()
        cursor = self._snapshot.cursor(self._heads)
        found = cursor.set_range(prefix)
        while found and (key := bytes(cursor.key())).startswith(prefix):
            yield key[len(start) : -1].decode(), Head.decode(bytes(cursor.value()))
            found = cursor.next()

    def index_keys(self, prefix: bytes, after: bytes | None, reverse: bool) -> Iterator[bytes]:
        """What follows `prefix` in each key that has it, from beyond `after`."""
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
        cursor = self._snapshot.cursor(self._changes)
        if cursor.set_range(_NUMBER.pack(after + 1)):
            for key, entry in cursor:
                yield Change(_NUMBER.unpack(key)[0], *from_json(bytes(entry)))

    def commit(self, batch: Sequence[Sequence[Expect]]) -> list[list[Change] | None]:
        """Apply each group whole, or give None for it if it is stale; then sync once.

        This blocks. It begins and ends its transaction on one thread, as LMDB demands.
        """
        outcomes: list[list[Change] | None] = []
        sequence = self.sequence
        with self._env.begin(db=self._heads, write=True) as transaction:
            for group in batch:
                current = [transaction.get(key_of(step.collection, step.id)) for step in group]
                if [_revision(head) for head in current] != [step.revision for step in group]:
                    outcomes.append(None)
                    continue
                changes = []
                for step, head in zip(group, current, strict=True):
                    if isinstance(step, Write):
                        sequence += 1
                        changes.append(self._apply(transaction, step, head, sequence))
                outcomes.append(changes)
        return outcomes

    def _apply(
        self, transaction: lmdb.Transaction, write: Write, head: bytes | None, sequence: int
    ) -> Change:
        key = key_of(write.collection, write.id)
        change = Change(sequence, write.collection, write.id, write.revision + 1)
        if head and write.keeps_history:
            transaction.put(key + _NUMBER.pack(write.revision), head, db=self._revisions)
        if write.body is None:
            transaction.delete(key)
        else:
            transaction.put(key, _HEADER.pack(change.revision, sequence) + write.body)
        for index_key in write.index_removed:
            transaction.delete(index_key, db=self._indexes)
        for index_key in write.index_added:
            transaction.put(index_key, b"", db=self._indexes)
        entry = to_json(change[1:])
        transaction.put(_NUMBER.pack(sequence), entry, db=self._changes, append=True)
        return change


def _revision(stored: bytes | None) -> int:
    return _HEADER.unpack_from(stored)[0] if stored else 0
