"""Taking a private copy of the store as of one moment. All that reads a store whole reads this."""

import errno
import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from mousecat.core.damage import UNREADABLE, page_faults
from mousecat.core.database import DATA_FILE
from mousecat.core.errors import Refusal
from mousecat.core.home import Home

RESTORE_ADVICE = (
    "Stop the daemon and run `mousecatd restore --replace FILE` with your latest backup; "
    "it keeps the store that it replaces."
)


@dataclass(frozen=True)
class LiveStore:
    """Unless a daemon serves the home, the caller must own it."""

    home: Home
    is_served: bool

    def require_known_format(self) -> None:
        self._run_copier(None, compact=False)

    def copy_to(self, folder: Path, *, compact: bool) -> None:
        """A compact copy has no freed page. Another is exact."""
        self._run_copier(str(folder), compact=compact)

    def _run_copier(self, target: str | None, *, compact: bool) -> None:
        store = str(self.home.store)
        order = {"folder": store, "is_served": self.is_served, "target": target, "compact": compact}
        done = subprocess.run(
            [sys.executable, "-BP", "-Xutf8", "-m", f"{__package__}.copier"],
            input=json.dumps(order),
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if os.strerror(errno.ENOSPC) in done.stderr:
            message = f"There is no room for a copy of the store in {target}. TMPDIR moves it."
            raise Refusal("write-failed", message)
        if done.returncode:
            said = done.stderr.strip().rpartition("\n")[2]
            raise unreadable(said or f"it crashed its reader with status {done.returncode}")
        if done.stdout:
            refusal = json.loads(done.stdout)
            raise Refusal(refusal["code"], refusal["message"])


def require_sound_pages(folder: Path) -> None:
    if faults := page_faults(folder / DATA_FILE):
        raise unreadable(faults[0])


def unreadable(cause: str) -> Refusal:
    return Refusal(UNREADABLE, f"The store cannot be read: {cause}. {RESTORE_ADVICE}", cause=cause)
