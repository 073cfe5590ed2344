"""Telling glibc, where there is one, which freed memory to keep, and when to give it back."""

import ctypes
import sys
from collections.abc import Callable

import trio

from mousecat.core.limits import MIB
from mousecat.core.pulse import Pulse

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_LARGEST_REUSED_BYTES = 8 * MIB
_SPARE_BYTES = 24 * MIB
# By then the indexes have committed, which is what frees the most.
_QUIET_SECONDS = 3


def share_one_heap() -> None:
    """Glibc would keep a heap for each of the index's short-lived threads, 80 MB in all."""
    if mallopt := _from_libc("mallopt"):
        mallopt(_M_ARENA_MAX, 1)


def reuse_large_buffers() -> None:
    """A picture is copied five times on its way to a page, and fresh pages cost six times more."""
    if mallopt := _from_libc("mallopt"):
        mallopt(_M_MMAP_THRESHOLD, _LARGEST_REUSED_BYTES)
        mallopt(_M_TRIM_THRESHOLD, _SPARE_BYTES)


async def trim_when_quiet(activity: Pulse) -> None:
    trim = _from_libc("malloc_trim")
    while trim:
        await activity.next.wait()
        since = activity.next
        await trio.sleep(_QUIET_SECONDS)
        while since.is_set():
            since = activity.next
            await trio.sleep(_QUIET_SECONDS)
        await trio.to_thread.run_sync(trim, 0)


def _from_libc(name: str) -> Callable[..., int] | None:
    return getattr(ctypes.CDLL(None), name, None) if sys.platform == "linux" else None
