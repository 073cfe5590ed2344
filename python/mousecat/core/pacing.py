"""Long work that has to stay on the event loop, because it reads the store."""

import time

import trio

_SLICE_SECONDS = 0.001


class Pacer:
    """`await pacer.pause()` between steps lets other tasks run about once a millisecond."""

    def __init__(self) -> None:
        self._resumed = time.perf_counter()

    async def pause(self) -> None:
        if time.perf_counter() - self._resumed >= _SLICE_SECONDS:
            await trio.lowlevel.checkpoint()
            self._resumed = time.perf_counter()
