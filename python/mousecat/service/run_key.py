"""Windows: a windowless launcher under the current user's Run key."""

import os
import subprocess
from pathlib import Path

from mousecat.service.launching import detach
from mousecat.service.manager import Manager, run, succeeds

_VALUE = (r"HKCU\Software\Microsoft\Windows\CurrentVersion\Run", "/v", "Mousecat")


class RunKey(Manager):
    # The only encoding in which the script host reads every character.
    encoding = "utf-16"

    @property
    def path(self) -> Path:
        return Path(os.environ["LOCALAPPDATA"], "Mousecat", "mousecat.vbs")

    def quoted(self, command: list[str]) -> dict[str, str]:
        line = subprocess.list2cmdline(command)
        return {"command": _literal(line), "home": _literal(str(self.home.root))}

    def register(self) -> None:
        line = subprocess.list2cmdline(self._launcher)
        run("reg", "add", *_VALUE, "/t", "REG_SZ", "/d", line, "/f")

    def unregister(self) -> None:
        succeeds("reg", "delete", *_VALUE, "/f")
        self.path.unlink()

    def start(self) -> None:
        detach(self._launcher, self.home)

    def stop(self) -> None:
        """The launcher ends by itself when the daemon exits cleanly."""

    @property
    def _launcher(self) -> list[str]:
        return ["wscript.exe", "//B", str(self.path)]


def _literal(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
