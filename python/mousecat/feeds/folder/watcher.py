"""Reading one registered folder: all of it while someone looks, and otherwise just its outline."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import trio

from mousecat.core.pacing import paced
from mousecat.core.pulse import Pulse
from mousecat.core.store import Store
from mousecat.feeds.folder.binding import lost, unbound
from mousecat.feeds.folder.envelope import Outline
from mousecat.feeds.folder.feed import FolderFeed
from mousecat.feeds.folder.image_loader import ImageLoader
from mousecat.feeds.folder.lookout import REST_SECONDS, Lookout
from mousecat.feeds.folder.manifest import MANIFEST_NAME, Manifest
from mousecat.feeds.folder.registry import Row
from mousecat.feeds.folder.sighting import Sighting, sight
from mousecat.feeds.folder.stamps import Stamp, off_the_loop, stamp_of, until_changed
from mousecat.feeds.folder.video_loader import VideoLoader
from mousecat.feeds.observation.reading import reading_observation
from mousecat.feeds.observation.sifting import Sieve

# The lookout sees only the manifest, and one drive that hangs would stop it for all.
_LONGEST_REST_SECONDS = 60
# A watched folder is looked at briskly for a while after each change, and slowly after that.
_BRISK_SECONDS = 0.004
_SLOW_SECONDS = 0.04
_PAUSED_SECONDS = 0.1
_BRISK_FOR_SECONDS = 1

_log = logging.getLogger(__name__)


class Watcher:
    def __init__(
        self, row: Row, store: Store, lookout: Lookout, share_memory: Callable[[], None]
    ) -> None:
        self.feed = FolderFeed(unbound(row), store)
        self._row = row
        self._lookout = lookout
        self._share_memory = share_memory
        self._scope = trio.CancelScope()
        self._is_attended = False
        self._changed_at = trio.current_time()
        self._start_afresh()

    def follow(self, row: Row) -> None:
        if row != self._row:
            self._row = row
            self.feed.asked.set()

    def stop(self) -> None:
        self._scope.cancel()

    async def run(self) -> None:
        feed = self.feed
        with self._scope:
            try:
                while True:
                    # Whoever asks from now on waits for the next round.
                    answered, feed.caught_up, feed.asked = feed.caught_up, Pulse(), trio.Event()
                    try:
                        await self._read_or_explain()
                    finally:
                        answered.fire()
                    await (self._until_due() if self._is_attended else self._rest())
            finally:
                feed.caught_up.fire()

    def _start_afresh(self) -> None:
        self._images, self._video = ImageLoader(self.feed), VideoLoader(self.feed)
        self._last = Sighting(None)
        self._outline: Outline | None = None
        self._described: Manifest | None = None

    async def _read_or_explain(self) -> None:
        try:
            await self._read()
        except Exception as error:
            # Whatever a producer writes, it must not take the daemon and its other feeds down.
            _log.exception("The folder of %s could not be read", self.feed.id)
            self._explain(MANIFEST_NAME, ValueError(f"could not be taken in: {error!r}"))
            await trio.sleep(REST_SECONDS)

    async def _read(self) -> None:
        if self._is_attended != self.feed.attention.is_paid:
            self._is_attended = not self._is_attended
            self._share_memory()
            if self._is_attended:
                self._last = Sighting(None)
        if (content := await self._look()) is not None:
            await self._admit(content)
        if not self.feed.is_present:
            return
        if self._is_attended and (manifest := self.feed.manifest):
            await self._take_in(manifest)
        if self._outline:
            self.feed.stand(self._outline, 0 if self._is_attended else REST_SECONDS)

    async def _look(self) -> bytes | None:
        """Keeps the feed bound to what its row names now, and returns a manifest that is new."""
        row = self._row
        seen = await off_the_loop(partial(sight, row, self._last))
        earlier = self.feed.binding
        self.feed.bind(seen.binding or lost(row, earlier), is_present=bool(seen.binding))
        if self.feed.binding.binding_id != earlier.binding_id:
            self._start_afresh()
        self._last = replace(seen, content=None)
        if seen.fault:
            self._explain(MANIFEST_NAME if seen.binding else "folder", ValueError(seen.fault))
        return seen.content

    async def _admit(self, content: bytes) -> None:
        """A manifest that is refused leaves the last good one in place."""
        self._changed_at = trio.current_time()
        ledger = self.feed.ledger
        try:
            if self._is_attended:
                self._outline = await paced(ledger.admitting(content))
            else:
                self._outline = ledger.skim(content)
        except ValueError as error:
            self._explain(MANIFEST_NAME, error)
            if self._is_attended and self._outline is not ledger.manifest:
                # What passed a skim may be the very manifest that has now been refused.
                self._outline = None
        else:
            self.feed.found["reading"] = ()

    async def _take_in(self, manifest: Manifest) -> None:
        """Pictures come first, since they are what a viewer would see arrive late."""
        await self._video.load(manifest)
        await self._images.load(manifest.stills)
        if manifest is not self._described:
            self._described = manifest
            self.feed.found["manifest"] = manifest.diagnostics
            self.feed.describe(
                await paced(reading_observation(manifest.raw, self.feed.observation))
            )

    def _explain(self, part: str, error: ValueError) -> None:
        sieve = Sieve()
        sieve.note_error(part, error)
        self.feed.found["reading"] = sieve.diagnostics

    @property
    def _manifest_path(self) -> Path:
        """By way of the row, so that it changes too when a link there leads to another folder."""
        return Path(self._row.directory, MANIFEST_NAME)

    async def _rest(self) -> None:
        change = partial(self._lookout.until_changed, self._manifest_path, self._last.stamp)
        with trio.move_on_after(_LONGEST_REST_SECONDS):
            await _first_of(self.feed.asked.wait, self.feed.attention.until_paid, change)

    async def _until_due(self) -> None:
        feed = self.feed
        seen: dict[Path, Stamp] = {self._manifest_path: self._last.stamp}
        if feed.is_present:
            seen |= self._images.failures.stamps | self._video.failures.stamps
        is_brisk = not feed.is_over and trio.current_time() < self._changed_at + _BRISK_FOR_SECONDS
        is_running = self._outline is None or self._outline.state == "running"
        slowly = _SLOW_SECONDS if is_running else _PAUSED_SECONDS
        every = _BRISK_SECONDS if is_brisk else slowly
        change = partial(
            until_changed, lambda: {path: stamp_of(path) for path in seen}, seen, every
        )
        # The time limit notices that attention has lapsed.
        with trio.move_on_after(_BRISK_FOR_SECONDS if is_brisk else REST_SECONDS):
            await _first_of(feed.asked.wait, change)


async def _first_of(*waits: Callable[[], Awaitable[None]]) -> None:
    async def end_with(wait: Callable[[], Awaitable[None]]) -> None:
        await wait()
        nursery.cancel_scope.cancel()

    async with trio.open_nursery() as nursery:
        for wait in waits:
            nursery.start_soon(end_with, wait)
