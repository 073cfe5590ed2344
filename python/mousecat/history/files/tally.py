"""How many files have each status, without reading them all for every request."""

from collections import Counter
from typing import get_args

import trio

from mousecat.access.model import project_key
from mousecat.core.pacing import Pacer
from mousecat.core.records import Change
from mousecat.core.store import Store
from mousecat.history.files.coverage import COVERAGE, Status, covered_ids


class Tally:
    """It begins to count when it is first asked, and then follows the change log."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._counted: dict[str, tuple[str, str]] = {}
        self._counts = Counter[tuple[str, str]]()
        self._outdated: set[str] = set()
        self._has_begun = False
        self._lock = trio.Lock()

    async def counts(self, project: str | None) -> dict[str, int]:
        async with self._lock:
            if not self._has_begun:
                self._store.subscribe(self._hear)
                self._outdated.update(await covered_ids(self._store))
                self._has_begun = True
            pacer = Pacer()
            while self._outdated:
                self._recount(self._outdated.pop())
                await pacer.pause()
        counts = dict.fromkeys(get_args(Status), 0)
        for (key, status), count in self._counts.items():
            if not project or key == project_key(project):
                counts[status] += count
        return counts

    def _hear(self, changes: list[Change]) -> None:
        self._outdated.update(each.id for each in changes if each.collection == COVERAGE.name)

    def _recount(self, id: str) -> None:
        if earlier := self._counted.pop(id, None):
            self._counts[earlier] -= 1
        if record := self._store.get(COVERAGE, id):
            self._counted[id] = (project_key(record.value.project), record.value.status)
            self._counts[self._counted[id]] += 1
