"""An index that follows the change log. Writes never wait for it; a read first lets it catch up."""

import logging
from collections.abc import Awaitable, Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TypeVar

import tantivy
import trio

from mousecat.core.errors import Refusal
from mousecat.core.pacing import Pacer
from mousecat.core.pulse import Pulse
from mousecat.core.records import Change
from mousecat.core.store import Store
from mousecat.search.folder import CHECKPOINT, DamagedError, IndexFolder, Layout, reporting_damage

log = logging.getLogger(__name__)

ResultT = TypeVar("ResultT")

_CHANGES_PER_READ = 100
# Tantivy indexes these while the next are derived.
_KEYS_PER_HANDOVER = 200
_CHANGES_PER_COMMIT = 2_000
# Huge records take long to derive, so this bounds the memory that a commit holds.
_DERIVING_SECONDS = 1
# A commit takes about as long as an ask, so changes gather until a reader wants them.
_GATHERING_SECONDS = 1
_RETRY_SECONDS = 30


@dataclass(frozen=True)
class Derivation:
    """`keys` says whose documents a change to one of `collections` outdates.

    `documents` gives all that a key has now, each with that key in the field `KEY`.
    """

    layout: Layout
    collections: Collection[str]
    keys: Callable[[Change], Iterable[str]]
    documents: Callable[[str], Awaitable[Sequence[tantivy.Document]]]


class FollowingIndex:
    def __init__(self, store: Store, path: Path, derivation: Derivation) -> None:
        self._store = store
        self._path = path
        self._derivation = derivation
        self._folder: IndexFolder | None = None
        self._applied = 0
        self._due = store.sequence
        self._damage: DamagedError | None = None
        self._failure: Exception | None = None
        self._is_building = False
        self._readers = 0
        self._work = Pulse()
        self._progress = Pulse()
        store.subscribe(self._hear)

    @property
    def backlog(self) -> int:
        """How many entries of the change log are still to be gone through."""
        return max(0, self._due - self._applied)

    async def read(self, work: Callable[[tantivy.Searcher], ResultT]) -> ResultT:
        """Run `work` in a thread, once every acknowledged write is in the index.

        `work` must not read the store. If it fails because the index is damaged, it runs again.
        """
        try:
            return await self._read(work)
        except DamagedError:
            pass
        try:
            return await self._read(work)
        except DamagedError as error:
            raise _unavailable(error) from error

    async def follow_forever(self) -> None:
        folder = await self._reopened()
        while True:
            try:
                await self._follow(folder or await self._created())
            # A fault in deriving documents must not stop questions either.
            except Exception as error:
                log.warning("The index %s failed", self._path.name, exc_info=error)
                is_damaged = isinstance(error, DamagedError)
                # One that was damaged is rebuilt at once; a full disk is not tried in a loop.
                if self._is_building or not is_damaged:
                    self._failure = error
                    self._progress.fire()
                    await trio.sleep(_RETRY_SECONDS)
                self._failure = None
                folder = None if is_damaged else await self._reopened()

    def _hear(self, changes: list[Change]) -> None:
        if any(change.collection in self._derivation.collections for change in changes):
            self._due = changes[-1].sequence
            self._work.fire()

    async def _read(self, work: Callable[[tantivy.Searcher], ResultT]) -> ResultT:
        folder = await self._caught_up()
        try:
            with reporting_damage():
                return await trio.to_thread.run_sync(work, folder.searcher)
        except DamagedError as error:
            if folder is self._folder and await trio.to_thread.run_sync(folder.is_intact):
                raise RuntimeError(f"A search failed on a sound index: {error}") from error
            if folder is self._folder:
                self._damage = error
                self._work.fire()
            raise

    async def _caught_up(self) -> IndexFolder:
        due = self._due
        self._readers += 1
        try:
            while self._folder is None or self._damage or self._applied < due:
                if self._failure:
                    raise _unavailable(self._failure)
                self._work.fire()
                await self._progress.next.wait()
            return self._folder
        finally:
            self._readers -= 1

    async def _follow(self, folder: IndexFolder) -> None:
        self._applied = folder.last_change.sequence if folder.last_change else 0
        self._folder, self._damage = folder, None
        try:
            while True:
                self._is_building &= self.backlog > 0
                self._progress.fire()
                await self._until_wanted()
                await self._apply_some(folder)
        finally:
            self._folder = None
            with trio.CancelScope(shield=True):
                await trio.to_thread.run_sync(folder.close)

    async def _created(self) -> IndexFolder:
        self._is_building = True
        layout = self._derivation.layout
        return await trio.to_thread.run_sync(IndexFolder.create, self._path, layout)

    async def _reopened(self) -> IndexFolder | None:
        try:
            layout = self._derivation.layout
            folder = await trio.to_thread.run_sync(IndexFolder.open, self._path, layout)
        except DamagedError as error:
            # One that has never held anything has no checkpoint.
            if await trio.Path(self._path, CHECKPOINT).exists():
                log.info("Rebuilding the index %s: %s", self._path.name, error)
            return None
        last = folder.last_change
        is_of_this_store = last and next(self._store.changes(last.sequence - 1), None) == last
        return folder if is_of_this_store else None

    async def _until_wanted(self) -> None:
        while not (self.backlog or self._damage):
            await self._work.next.wait()
        with trio.move_on_after(_GATHERING_SECONDS):
            while not (self._readers or self._damage or self.backlog >= _CHANGES_PER_COMMIT):
                await self._work.next.wait()
        if self._damage:
            raise self._damage

    async def _apply_some(self, folder: IndexFolder) -> None:
        last = await self._derive_some(folder)
        saved = folder.last_change.sequence if folder.last_change else 0
        if folder.has_uncommitted or last.sequence - saved >= _CHANGES_PER_COMMIT:
            await trio.to_thread.run_sync(folder.commit, last)
        self._applied = last.sequence

    async def _derive_some(self, folder: IndexFolder) -> Change:
        """Only changes that were made before it began, so each key needs deriving once."""
        documents: dict[str, Sequence[tantivy.Document]] = {}
        derived: set[str] = set()
        pacer = Pacer()
        position = self._applied
        end = min(self._store.sequence, position + _CHANGES_PER_COMMIT)
        deadline = trio.current_time() + _DERIVING_SECONDS
        while True:
            for change in list(islice(self._store.changes(position), _CHANGES_PER_READ)):
                is_followed = change.collection in self._derivation.collections
                for key in list(self._derivation.keys(change)) if is_followed else ():
                    if key not in derived:
                        derived.add(key)
                        documents[key] = await self._derivation.documents(key)
                    await pacer.pause()
                is_last = change.sequence >= end or trio.current_time() > deadline
                if len(documents) >= _KEYS_PER_HANDOVER or (documents and is_last):
                    await trio.to_thread.run_sync(folder.replace, documents)
                    documents = {}
                if is_last:
                    return change
                position = change.sequence
                await pacer.pause()


def _unavailable(cause: Exception) -> Refusal:
    message = f"The search index cannot be built ({cause}). Nothing is lost, and it is tried again."
    return Refusal("index-unavailable", message, http_status=503)
