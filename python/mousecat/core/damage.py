"""Recognising a damaged store, and saying what to do about it."""

import logging
from collections.abc import Callable
from pathlib import Path
from types import TracebackType

import lmdb
import lmdb.verify

from mousecat.core.errors import Refusal

log = logging.getLogger(__name__)

UNREADABLE = "store-unreadable"
DAMAGE_ERRORS = (lmdb.CorruptedError, lmdb.PageNotFoundError, lmdb.InvalidError)


def damaged(cause: object) -> Refusal:
    """`cause` is logged, so it must not quote a record."""
    log.error("The store is damaged: %s", cause)
    message = f"The store is damaged: {cause}. Run `mousecatd store check`, which says what to do."
    return Refusal(UNREADABLE, message, http_status=500)


class NamingDamage:
    """A class, because `contextmanager` would double the cost of a read."""

    def __init__(self, recover: Callable[[], None] = lambda: None) -> None:
        self._recover = recover

    def __enter__(self) -> None:
        pass

    def __exit__(
        self, kind: object, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        if isinstance(error, DAMAGE_ERRORS):
            self._recover()
            raise damaged(error) from error


def page_faults(data_file: Path) -> list[str]:
    """Found without LMDB, so that a file with none is safe to open in this process."""
    try:
        faults: list[str] = lmdb.verify.verify(str(data_file))  # type: ignore[no-untyped-call]
    except lmdb.verify.VerifyError as error:
        return [str(error)]
    return faults


def require_whole_file(env: lmdb.Environment, data_file: Path) -> None:
    """Reading a page beyond the end of the file would kill the process without a word."""
    claimed_bytes = (env.info()["last_pgno"] + 1) * env.stat()["psize"]
    # A sound file is short too if its last pages are free, which only a full walk can tell.
    if data_file.stat().st_size < claimed_bytes and page_faults(data_file):
        raise damaged(f"{data_file} has been cut short")
