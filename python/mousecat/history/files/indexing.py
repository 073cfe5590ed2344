"""Bringing the history level with what a survey found."""

from collections.abc import Iterable

import trio

from mousecat.core.models import digest
from mousecat.core.pacing import Pacer
from mousecat.core.records import Record
from mousecat.core.store import Store
from mousecat.history.files.coverage import COVERAGE, coverage_id, covered_ids
from mousecat.history.files.formats.parts import Part
from mousecat.history.files.jobs import Job, Read, Unread
from mousecat.history.files.ledger import Ledger
from mousecat.history.files.reader import read_files
from mousecat.history.files.records import READINGS
from mousecat.history.files.survey import Declared
from mousecat.projects.model import Surface
from mousecat.projects.records import SURFACES

# Raise it whenever a file's records would come out otherwise, so that all are read again.
_VERSION = 1


async def index_files(
    store: Store,
    registration: Record[Surface],
    files: Iterable[Declared],
    *,
    even_if_unchanged: bool = False,
) -> None:
    """It stops early if the project is removed or registered anew, which brings another pass."""
    surface = registration.value
    ledger = Ledger(store, surface.surface_id)
    outdated: dict[str, Declared] = {}
    pacer = Pacer()
    for declared in files:
        path, state = declared.job.path, _state_of(surface, declared)
        reading = store.get(READINGS, coverage_id(surface.surface_id, path))
        if even_if_unchanged or not reading or reading.value.state != state:
            if declared.obstacle:
                await ledger.unread(surface, path, state, declared.obstacle)
            else:
                outdated[path] = declared
        await pacer.pause()

    def is_registered() -> bool:
        return store.sequence_of(SURFACES, registration.id) == registration.sequence

    async def receive(job: Job, outcome: Read | Unread, parts: list[Part]) -> None:
        declared = outdated[job.path]
        if not is_registered():
            reading_files.cancel()
        elif isinstance(outcome, Read):
            await ledger.indexed(surface, declared, _state_of(surface, declared), outcome, parts)
        else:
            await ledger.unread(surface, job.path, _state_of(surface, declared), outcome)

    with trio.CancelScope() as reading_files:
        if is_registered():
            await read_files([declared.job for declared in outdated.values()], receive)
    await ledger.flush()


async def retire_others(store: Store, surface_id: str, declared_paths: Iterable[str]) -> None:
    """Files that are no longer declared, and imported sections that their files do not have."""
    ledger = Ledger(store, surface_id)
    others = set(await covered_ids(store, surface_id))
    pacer = Pacer()
    for path in declared_paths:
        others.discard(coverage_id(surface_id, path))
        await ledger.retire_imported(path)
        await pacer.pause()
    for id in others:
        await ledger.undeclared(store.require(COVERAGE, id).value.path)
    await ledger.flush()


def _state_of(surface: Surface, declared: Declared) -> str:
    return digest([_VERSION, surface.project_ref, repr(declared)])[:32]
