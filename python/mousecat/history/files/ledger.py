"""Writing what was found, in commits so small that an answer never waits long behind one.

A file's reading is written last, so a file whose writing was cut short is read again.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from mousecat.core.clock import timestamp
from mousecat.core.limits import KIB
from mousecat.core.records import Expect
from mousecat.core.store import Store
from mousecat.history.files.coverage import COVERAGE, coverage_id
from mousecat.history.files.entries import FileEntries
from mousecat.history.files.formats.parts import Part
from mousecat.history.files.jobs import Read, Unread
from mousecat.history.files.records import READINGS, Reading
from mousecat.history.files.survey import Declared
from mousecat.history.model import Coverage, Entry
from mousecat.history.records import ENTRIES, entry_id, revising, source_ref
from mousecat.projects.model import Surface

Step = Callable[[], Sequence[Expect]]

# A record costs as much as this much text does.
_STEP_WEIGHT = 4 * KIB
_COMMIT_WEIGHT = 64 * _STEP_WEIGHT
_BEGUN = "It is still being indexed."


class Ledger:
    """One project's. Nothing is certain to be stored until `flush` returns."""

    def __init__(self, store: Store, surface_id: str) -> None:
        self._store = store
        self._surface_id = surface_id
        self._steps: list[Step] = []
        self._weight = 0

    async def indexed(
        self, surface: Surface, declared: Declared, state: str, read: Read, parts: list[Part]
    ) -> None:
        path = declared.job.path
        slugs = [part.slug for part in parts]
        left = set(self._slugs(path)).difference(slugs)
        found = self._coverage(
            surface,
            path,
            status="indexed",
            revision=read.digest,
            bytes=read.bytes,
            reason=read.remark,
        )
        weights = [_STEP_WEIGHT + len(part.body) for part in parts]
        weight = sum(weights) + _STEP_WEIGHT * (len(left) + 1)
        if self._weight + weight > _COMMIT_WEIGHT:
            await self.flush()
        if weight > _COMMIT_WEIGHT:
            # It takes several commits, so its sections are noted before any is written.
            begun = self._coverage(surface, path, status="unavailable", reason=_BEGUN)
            earlier = self._store.get(COVERAGE, coverage_id(self._surface_id, path))
            reading = Reading(state=None, slugs=[*slugs, *left])
            await self._add(partial(self._note, reading, earlier.value if earlier else begun))
            await self.flush()
        entries = FileEntries(surface, declared, read, parts, timestamp())
        for index, each in enumerate(weights):
            await self._add(partial(self._revise, entries, index), each)
        await self._retire(path, left)
        await self._add(partial(self._note, Reading(state=state, slugs=slugs), found))

    async def unread(self, surface: Surface, path: str, state: str, unread: Unread) -> None:
        """A file that is there but cannot be read keeps what was last indexed of it."""
        slugs = self._slugs(path)
        if unread.status == "missing" or unread.is_forbidden:
            await self._retire(path, slugs)
            slugs = []
        reading = Reading(state=None if unread.may_pass else state, slugs=slugs)
        found = self._coverage(
            surface, path, status=unread.status, reason=unread.reason, bytes=unread.bytes
        )
        await self._add(partial(self._note, reading, found))

    async def undeclared(self, path: str) -> None:
        await self._retire(path, self._slugs(path))
        await self._add(partial(self._forget, coverage_id(self._surface_id, path)))

    async def retire_imported(self, path: str) -> None:
        """Those of an indexed file's sections that only an import has."""
        file = partial(source_ref, self._surface_id, path)
        imported = {id for id, _ in self._store.index(ENTRIES, "imported", entry_id(file()))}
        found = imported and self._store.get(COVERAGE, coverage_id(self._surface_id, path))
        if found and found.value.status == "indexed":
            for id in imported - {entry_id(file(slug)) for slug in self._slugs(path)}:
                await self._add(partial(self._mark_gone, id))

    async def flush(self) -> None:
        steps, self._steps, self._weight = self._steps, [], 0
        await self._store.transact(lambda: [write for step in steps for write in step()])

    async def _add(self, step: Step, weight: int = _STEP_WEIGHT) -> None:
        if self._weight + weight > _COMMIT_WEIGHT:
            await self.flush()
        self._steps.append(step)
        self._weight += weight

    async def _retire(self, path: str, slugs: Iterable[str]) -> None:
        for slug in slugs:
            id = entry_id(source_ref(self._surface_id, path, slug))
            await self._add(partial(self._mark_gone, id))

    def _slugs(self, path: str) -> list[str]:
        reading = self._store.get(READINGS, coverage_id(self._surface_id, path))
        return reading.value.slugs if reading else []

    def _coverage(self, surface: Surface, path: str, **found: object) -> Coverage:
        place = {"surface_id": surface.surface_id, "path": path, "project": surface.project_ref}
        return Coverage.model_validate({**place, "checked_at": timestamp(), **found})

    def _revise(self, entries: FileEntries, index: int) -> Sequence[Expect]:
        entry = entries.entry(index)
        current = self._store.get(ENTRIES, entry_id(entry.ref))
        if current and _says_the_same(current.value, entry):
            entry = entry.model_copy(update={"date": current.value.date})
        return revising(self._store, entry)

    def _mark_gone(self, id: str) -> Sequence[Expect]:
        current = self._store.get(ENTRIES, id)
        if current is None or current.value.gone:
            return []
        return [ENTRIES.update(current, gone=True, indexed_at=timestamp())]

    def _note(self, reading: Reading, found: Coverage) -> Sequence[Expect]:
        id = coverage_id(self._surface_id, found.path)
        return [
            READINGS.put(id, reading, self._store.get(READINGS, id)),
            COVERAGE.put(id, found, self._store.get(COVERAGE, id)),
        ]

    def _forget(self, id: str) -> Sequence[Expect]:
        return [
            READINGS.discard(id, self._store.get(READINGS, id)),
            COVERAGE.discard(id, self._store.get(COVERAGE, id)),
        ]


def _says_the_same(earlier: Entry, entry: Entry) -> bool:
    """Then it keeps its date, however new its file is."""
    return (earlier.body, earlier.aliases) == (entry.body, entry.aliases)
