"""The model in a daemon: noticed when it is installed, and loaded when it is first needed."""

import logging
from pathlib import Path

import trio

from mousecat.precedents.meaning import files
from mousecat.precedents.meaning.judging import Gauge, judge
from mousecat.precedents.resemblance import Match
from mousecat.precedents.wording import Wording

log = logging.getLogger(__name__)

_ABSENT = "Precedents are matched by words alone. `mousecatd model install` adds their meaning."
_UNUSABLE = "Precedents are matched by words alone, until `mousecatd model install` is run: %s"


class SentenceModel:
    def __init__(self, home_root: Path) -> None:
        self._folder = files.folder_in(home_root)
        # Also a lock: a thread that was abandoned holds it until it ends.
        self._turn = trio.CapacityLimiter(1)
        self._installation: _Installation | None = None

    def is_usable(self) -> bool:
        """As far as is known without loading it."""
        stamp = files.stamp_of(self._folder)
        if self._installation is None or self._installation.stamp != stamp:
            self._installation = _Installation(self._folder, stamp)
            if stamp is None:
                log.info(_ABSENT)
        return self._installation.is_usable

    async def sift(self, new: Wording, matches: list[Match]) -> list[Match] | None:
        """None if the model proves unusable. If this is cancelled, its loading goes on."""
        installation = self._installation

        def work() -> list[Match] | None:
            gauge = installation.gauge() if installation else None
            return judge(gauge, new, matches) if gauge else None

        return await trio.to_thread.run_sync(work, limiter=self._turn, abandon_on_cancel=True)


class _Installation:
    """The files as they were at one time. They get one try."""

    def __init__(self, folder: Path, stamp: files.Stamp | None) -> None:
        self.stamp = stamp
        self.is_usable = stamp is not None
        self._folder = folder
        self._gauge: Gauge | None = None

    def gauge(self) -> Gauge | None:
        if self.is_usable and self._gauge is None:
            try:
                self._gauge = _load(self._folder)
            # Whatever the runtime cannot do on this machine, words still match.
            except Exception as error:
                self.is_usable = False
                log.warning(_UNUSABLE, error)
        return self._gauge


def _load(folder: Path) -> Gauge:
    files.require_libraries()
    files.check(folder)
    from mousecat.precedents.meaning.encoder import Encoder

    return Encoder(folder)
