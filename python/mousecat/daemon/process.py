"""The daemon as a process: its log, its signals, and a deadline for leaving."""

import gc
import os
import signal
import socket
import threading
from collections.abc import Awaitable, Callable

import trio

from mousecat.core.home import Home
from mousecat.daemon.config import Config
from mousecat.daemon.crashes import noting_crashes
from mousecat.daemon.heap import reuse_large_buffers, share_one_heap, trim_when_quiet
from mousecat.daemon.listener import allow_open_files
from mousecat.daemon.logs import logging_to
from mousecat.daemon.server import Daemon, running_daemon

_EXIT_SECONDS = 1.6
_FILES_BESIDE_PARKED_CALLS = 1024

Companion = Callable[[Daemon], Awaitable[None]]


def run(home: Home, config: Config, listener: socket.socket, companion: Companion) -> None:
    """Serve until a signal or the operator says to stop, or until `companion` returns."""
    allow_open_files(config.limits.parked_calls + _FILES_BESIDE_PARKED_CALLS)
    share_one_heap()
    reuse_large_buffers()
    # What has been imported lives for good, so no collection need ever walk it.
    gc.freeze()
    gc.enable()
    with logging_to(home.log), noting_crashes(home):
        trio.run(_serve, home, config, listener, companion)


async def _serve(home: Home, config: Config, listener: socket.socket, companion: Companion) -> None:
    with trio.open_signal_receiver(signal.SIGTERM, signal.SIGINT) as signals:
        async with running_daemon(home, config, listener) as daemon, trio.open_nursery() as nursery:

            async def stop_on_signal() -> None:
                await anext(signals)
                daemon.workspace.stop_requested.set()

            async def stop_on_request() -> None:
                await daemon.workspace.stop_requested.wait()
                _exit_soon_whatever_happens()
                nursery.cancel_scope.cancel()

            nursery.start_soon(stop_on_signal)
            nursery.start_soon(stop_on_request)
            nursery.start_soon(trim_when_quiet, daemon.workspace.pulse)
            await companion(daemon)
            nursery.cancel_scope.cancel()


def _exit_soon_whatever_happens() -> None:
    """Hypercorn waits forever on a peer that has stopped reading. The store survives any exit."""
    deadline = threading.Timer(_EXIT_SECONDS, os._exit, [0])
    deadline.daemon = True
    deadline.start()
