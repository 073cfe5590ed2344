"""The store is private, opens, and has a format that this version reads."""

import os
import shlex
import stat
import sys
from collections.abc import Iterator

from mousecat.core.daemon_client import request
from mousecat.core.database import FORMAT
from mousecat.core.errors import Refusal
from mousecat.core.home import Home
from mousecat.doctor.findings import Finding, failed, noted, passed
from mousecat.doctor.probing import ProbeError, probe


def check(home: Home) -> Iterator[Finding]:
    if home.root.exists() and not home.root.is_dir():
        yield failed("store", f"{home.root} is not a folder.", "Set MOUSECAT_HOME to a folder.")
        return
    # Modes say nothing of who has access on Windows.
    if sys.platform != "win32":
        yield from _permissions(home)
    yield _stopped(home) if home.serving_port() is None else _running(home)


def _permissions(home: Home) -> Iterator[Finding]:
    credentials = (home.operator_key, home.local_token)
    for path in (home.root, *credentials, home.store, *home.store.glob("*.mdb")):
        if not path.exists():
            continue
        found, word = path.stat(), shlex.quote(str(path))
        wanted = 0o700 if path.is_dir() else 0o600
        needed = stat.S_IRUSR if path in credentials else wanted
        is_shared = found.st_mode & (stat.S_IRWXG | stat.S_IRWXO)
        chmod = f"Run `chmod {wanted:o} {word}`."
        if sys.platform != "win32" and found.st_uid != os.geteuid():
            fix = f"Run Mousecat as that user, or run `sudo chown -R $USER {word}`."
            yield failed("store", f"{path} belongs to another user.", fix)
        elif found.st_mode & needed != needed:
            yield failed("store", f"Your user lacks access to {path}.", chmod)
        elif is_shared and path in (home.root, *credentials):
            yield failed("store", f"{path} is open to other users.", chmod)


def _running(home: Home) -> Finding:
    """The daemon is asked, since a second reader would hold its pages or see them change."""
    if not (home.store / "data.mdb").exists():
        message = f"{home.store} was removed under the daemon, so what it saves will be lost."
        return failed("store", message, "Run `mousecatd service stop`, then put the folder back.")
    try:
        found = request(home, "/api/status")["storeFormat"]
    except (Refusal, KeyError):
        return noted("store", "Not checked: the daemon has it open, and does not report on it.")
    return _of_format(home, found, "is open in the daemon")


def _stopped(home: Home) -> Finding:
    if not home.store.exists() or (home.store.is_dir() and not any(home.store.iterdir())):
        return noted("store", f"There is none yet in {home.root}. The first start makes it.")
    try:
        found = int(probe("store_probe", str(home.store)))
    except ProbeError as error:
        if home.serving_port() is not None:
            # A daemon started meanwhile, and wrote under the probe.
            return _running(home)
        fix = f"Restore {home.store} from a backup, or move it aside to start an empty workspace."
        return failed("store", f"The store cannot be read: {error}", fix)
    return _of_format(home, found, "reads through")


def _of_format(home: Home, found: int, state: str) -> Finding:
    if found == FORMAT:
        return passed("store", f"{home.store} has format {found}, and {state}.")
    message = f"{home.store} has format {found}, and this version reads {FORMAT}."
    return failed("store", message, "Upgrade Mousecat to the version that wrote the store.")
