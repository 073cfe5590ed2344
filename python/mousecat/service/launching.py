"""Starting the daemon for whoever needs it, once, however many ask at the same moment."""

import os
import subprocess
import threading
import time
from contextlib import suppress

from mousecat.core.errors import Refusal
from mousecat.core.home import Home
from mousecat.core.locks import try_lock
from mousecat.service.launch import Launch

TOKEN_VARIABLE = "MOUSECAT_TOKEN"
# Not DETACHED_PROCESS: a venv's python.exe starts the real one, which would then open a console.
NO_CONSOLE: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)

_START_SECONDS = 30
_SERVICE_SECONDS = 8
_POLL_SECONDS = 0.02


def running_port(home: Home, *, patience: float = 0, detached: bool = False) -> int:
    """The daemon's port. If none comes up by itself within `patience` seconds, start one.

    Unless it must be `detached`, the login service is tried first: that restarts it after a crash.
    """
    if (port := home.serving_port()) is not None:
        return port
    home.create()
    start_at = time.monotonic() + patience
    child = None
    with home.starting_lock.open("ab") as lock:
        while (port := home.serving_port()) is None:
            if time.monotonic() > start_at + _START_SECONDS:
                message = f"Mousecat did not start within {_START_SECONDS} s. See {home.log}."
                raise Refusal("daemon-unreachable", message)
            if child is None and time.monotonic() >= start_at and try_lock(lock):
                if not detached:
                    _try_the_service(home)
                # Whoever held the lock may also have finished just now.
                child = None if home.serving_port() else detach(_command(home), home)
            elif child and child.returncode is not None and home.serving_port() is None:
                raise Refusal("daemon-unreachable", f"Mousecat cannot start. {_last_words(home)}")
            time.sleep(_POLL_SECONDS)
    return port


def _try_the_service(home: Home) -> None:
    # Loaded only now, which keeps a bridge quick when the daemon is up.
    from mousecat.service.control import Service

    service = Service(home)
    # If it fails, a detached start will tell the cause.
    with suppress(Refusal):
        if service.manager.is_installed:
            service.start(patience=_SERVICE_SECONDS)


def _command(home: Home) -> list[str]:
    return Launch.remembered(home).command()


def detach(command: list[str], home: Home) -> "subprocess.Popen[bytes]":
    """Apart from the caller's session, folder and streams, so that it outlives the caller."""
    environment = {**os.environ, "MOUSECAT_HOME": str(home.root), "PYTHONUTF8": "1"}
    environment.pop(TOKEN_VARIABLE, None)
    with home.start_log.open("wb") as log:
        child = subprocess.Popen(
            command,
            cwd=home.root,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=log,
            start_new_session=True,
            creationflags=NO_CONSOLE,
        )
    threading.Thread(target=child.wait, daemon=True).start()
    return child


def _last_words(home: Home) -> str:
    lines = home.start_log.read_text("utf-8", errors="replace").strip().splitlines()
    return lines[-1].removeprefix("mousecatd: ") if lines else f"See {home.log}."
