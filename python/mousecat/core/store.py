"""Revisioned records: read at once, written through one writer that groups its syncs."""

import logging
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import lmdb
import trio
from pydantic import ValidationError

from mousecat.core import limits
from mousecat.core.damage import DAMAGE_ERRORS, UNREADABLE, NamingDamage, damaged
from mousecat.core.database import Database, ErasureError, Head
from mousecat.core.errors import Refusal, write_failed
from mousecat.core.pacing import committing
from mousecat.core.records import Change, Collection, Expect, Record, ValueT, Write, key_of

log = logging.getLogger(__name__)

_QUEUED_COMMITS = 256


@dataclass
class _Commit:
    steps: Sequence[Expect]
    done: trio.Event = field(default_factory=trio.Event)
    changes: list[Change] | None = None
    failure: Exception | None = None


class Store:
    """Reads never wait. Iterators are valid until the caller's next await."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._submit, self._submitted = trio.open_memory_channel[_Commit](_QUEUED_COMMITS)
        self._listeners: list[Callable[[list[Change]], None]] = []
        self._concealed: dict[tuple[str, str], Write] = {}
        self._concealed_bytes = 0

    @classmethod
    @asynccontextmanager
    async def open(cls, folder: Path) -> AsyncIterator["Store"]:
        try:
            with NamingDamage():
                database = Database(folder)
        except lmdb.Error as error:
            raise Refusal(UNREADABLE, f"The store cannot be opened: {error}") from error
        with closing(database):
            store = cls(database)
            async with trio.open_nursery() as nursery:
                nursery.start_soon(store._write)
                with store._submit:
                    yield store

    @property
    def sequence(self) -> int:
        return self._database.sequence

    def get(self, collection: Collection[ValueT], id: str) -> Record[ValueT] | None:
        head = self._database.head(collection.name, id)
        return self._current(collection, id, head) if head else None

    def require(self, collection: Collection[ValueT], id: str) -> Record[ValueT]:
        """A record that an index or another record names, so that its absence is a fault."""
        record = self.get(collection, id)
        if record is None:
            raise LookupError(f"{collection.name} has no record {id!r}")
        return record

    def sequence_of(self, collection: Collection[Any], id: str) -> int:
        """When a record last changed, without decoding it; 0 if it is absent."""
        return self._database.sequence_of(collection.name, id)

    def revision(
        self, collection: Collection[ValueT], id: str, revision: int
    ) -> Record[ValueT] | None:
        """Any revision, as it is on disk."""
        name = collection.name
        head = self._database.earlier(name, id, revision) or self._database.head(name, id)
        if head is None or head.revision != revision:
            return None
        return Record(name, id, head.revision, head.sequence, _decoded(collection, head))

    def ids(self, collection: Collection[Any]) -> Iterator[str]:
        return (id for id, _ in self._database.heads(collection.name, ""))

    def records(
        self, collection: Collection[ValueT], id_prefix: str = ""
    ) -> Iterator[Record[ValueT]]:
        for id, head in self._database.heads(collection.name, id_prefix):
            yield self._current(collection, id, head)

    def index(
        self,
        collection: Collection[Any],
        index: str,
        *prefix: str,
        after: str | None = None,
        reverse: bool = False,
    ) -> Iterator[tuple[str, str]]:
        """Pairs of record id and the cursor to pass as `after` to go on from there."""
        start = key_of(collection.name, index, *prefix)
        for rest in self._database.index_keys(start, _read_cursor(after), reverse):
            yield rest.split(b"\0")[-2].decode(), rest.hex()

    def first_parts(
        self, collection: Collection[Any], index: str, *prefix: str
    ) -> Iterator[tuple[str, str]]:
        """Pairs of record id and the part of its sort key after `prefix`, with no record read."""
        for rest in self._database.index_keys(key_of(collection.name, index, *prefix), None, False):
            yield _id_and_first_part(rest)

    def distinct(self, collection: Collection[Any], index: str) -> Iterator[tuple[str, str]]:
        """Like `first_parts`, but one pair for each part, found with one seek."""
        start = key_of(collection.name, index)
        after = None
        while rest := next(self._database.index_keys(start, after, False), None):
            id, part = _id_and_first_part(rest)
            yield id, part
            after = part.encode() + b"\1"

    def last_before(
        self, collection: Collection[Any], index: str, *prefix: str, before: str
    ) -> tuple[str, str] | None:
        """The last of `first_parts` whose part sorts before `before`; if that is empty, of all."""
        start = key_of(collection.name, index, *prefix)
        rest = next(self._database.index_keys(start, before.encode() or None, True), None)
        return _id_and_first_part(rest) if rest else None

    def changes(self, after: int) -> Iterator[Change]:
        return self._database.changes(after)

    def subscribe(self, listener: Callable[[list[Change]], None]) -> None:
        """Call `listener` after each sync, as soon as reads show its changes."""
        self._listeners.append(listener)

    async def transact(self, plan: Callable[[], Sequence[Expect]]) -> list[Change]:
        """Commit what `plan` returns, and return once it is on disk.

        `plan` reads the store and may raise. It runs again if another commit got in first.
        A commit that has been queued is not cancelled, so its caller always learns the outcome.
        """
        while steps := plan():
            self._check_room_in_memory(steps)
            commit = _Commit(steps)
            await self._submit.send(commit)
            with trio.CancelScope(shield=True):
                await commit.done.wait()
            if isinstance(commit.failure, DAMAGE_ERRORS):
                raise damaged(commit.failure)
            if commit.failure:
                raise write_failed(commit.failure)
            if commit.changes is not None:
                return commit.changes
        return []

    def forget(self, collection: Collection[Any], id: str) -> None:
        """Free what a record keeps in memory. From now on it reads as its stand-in."""
        self._release(collection.name, id)

    def _release(self, collection: str, id: str) -> None:
        if released := self._concealed.pop((collection, id), None):
            self._concealed_bytes -= released.concealed_bytes

    def _current(self, collection: Collection[ValueT], id: str, head: Head) -> Record[ValueT]:
        concealed = self._concealed.get((collection.name, id))
        value = concealed.value if concealed else _decoded(collection, head)
        return Record(collection.name, id, head.revision, head.sequence, value)

    def _check_room_in_memory(self, steps: Sequence[Expect]) -> None:
        # Only new records count, so that what was asked can always be answered.
        added = sum(s.concealed_bytes for s in steps if isinstance(s, Write) and not s.revision)
        if added and self._concealed_bytes + added > limits.SENSITIVE_BYTES:
            raise Refusal(
                "limit-exceeded",
                f"sensitive: sensitive text is kept in memory, and its {limits.SENSITIVE_BYTES} "
                "bytes are used up. Withdraw some sensitive questions, or have Mousecat restarted.",
            )

    async def _write(self) -> None:
        # It ends when its channel closes, so that no queued commit is left without an outcome.
        with trio.CancelScope(shield=True):
            async for first in self._submitted:
                queued = self._submitted.statistics().current_buffer_used
                batch = [first, *(self._submitted.receive_nowait() for _ in range(queued))]
                try:
                    with committing():
                        await self._sync(batch)
                except (lmdb.Error, ErasureError) as error:
                    log.error("A commit failed: %s", error)
                    for commit in batch:
                        commit.failure = error
                finally:
                    for commit in batch:
                        commit.done.set()

    async def _sync(self, batch: list[_Commit]) -> None:
        groups = [commit.steps for commit in batch]
        while True:
            try:
                outcomes = await trio.to_thread.run_sync(self._database.commit, groups)
                break
            except lmdb.MapFullError:
                self._database.grow()

        changes: list[Change] = []
        for commit, outcome in zip(batch, outcomes, strict=True):
            commit.changes = outcome
            if outcome:
                changes += outcome
                self._keep_concealed(commit.steps)
        if changes:
            self._database.refresh(changes[-1].sequence)
            for listener in self._listeners:
                listener(changes)

    def _keep_concealed(self, steps: Sequence[Expect]) -> None:
        for write in steps:
            if not isinstance(write, Write):
                continue
            self._release(write.collection, write.id)
            if write.concealed_bytes:
                self._concealed[write.collection, write.id] = write
                self._concealed_bytes += write.concealed_bytes


def _decoded(collection: Collection[ValueT], head: Head) -> ValueT:
    try:
        return collection.model.model_validate_json(head.body)
    except ValidationError:
        raise damaged(f"one of its {collection.name} cannot be read") from None


def _id_and_first_part(rest: bytes) -> tuple[str, str]:
    parts = rest.decode().split("\0")
    return parts[-2], parts[0]


def _read_cursor(cursor: str | None) -> bytes | None:
    try:
        return bytes.fromhex(cursor) if cursor else None
    except ValueError:
        message = "The page cursor is not one that an earlier result gave."
        raise Refusal("invalid-input", message, http_status=400) from None
