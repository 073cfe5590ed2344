"""When each host last called. A call costs no write: the times reach the disk now and then."""

import logging
import time

import trio

from mousecat.core.clock import timestamp_of
from mousecat.core.errors import Refusal
from mousecat.core.models import Model
from mousecat.core.records import Collection, Write
from mousecat.core.store import Store

log = logging.getLogger(__name__)

_SAVE_EVERY_SECONDS = 60


class Sighting(Model):
    at: str


SIGHTINGS = Collection("sightings", Sighting, keeps_history=False)


class Sightings:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._unsaved: dict[str, float] = {}
        self._has_unsaved = trio.Event()

    def note(self, host: str) -> None:
        self._unsaved[host] = time.time()
        self._has_unsaved.set()

    def last(self, host: str) -> str | None:
        if host in self._unsaved:
            return timestamp_of(self._unsaved[host])
        record = self._store.get(SIGHTINGS, host)
        return record.value.at if record else None

    async def save_forever(self) -> None:
        """It saves once more when it is cancelled, so only a crash loses the last minute."""
        try:
            while True:
                await self._has_unsaved.wait()
                await trio.sleep(_SAVE_EVERY_SECONDS)
                self._has_unsaved = trio.Event()
                await self._save()
        finally:
            with trio.CancelScope(shield=True):
                await self._save()

    async def _save(self) -> None:
        saving = dict(self._unsaved)

        def plan() -> list[Write]:
            return [
                SIGHTINGS.put(host, Sighting(at=timestamp_of(at)), self._store.get(SIGHTINGS, host))
                for host, at in saving.items()
            ]

        try:
            await self._store.transact(plan)
        except Refusal as refusal:
            log.warning("When hosts were last seen was not saved: %s", refusal)
            return
        self._unsaved = {host: at for host, at in self._unsaved.items() if at != saving.get(host)}
