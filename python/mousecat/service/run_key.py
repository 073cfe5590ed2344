"""Windows: a windowless launcher under the current user's Run key."""

import os
import re
import subprocess
from pathlib import Path

from mousecat.core.home import Home
from mousecat.service.launching import detach
from mousecat.service.manager import Binding, Manager, run, succeeds

_VALUE = (r"HKCU\Software\Microsoft\Windows\CurrentVersion\Run", "/v", "Mousecat")
_ASSIGNMENT = re.compile(r'^variables\("(\w+)"\) = "(.*)"$', re.MULTILINE)
_WORD = re.compile(r'"((?:\\"|[^"])*)"|(\S+)')


class RunKey(Manager):
    # The only encoding in which the script host reads every character.
    encoding = "utf-16"

    @property
    def path(self) -> Path:
        return Path(os.environ["LOCALAPPDATA"], "Mousecat", "mousecat.vbs")

    def quoted(self, command: list[str]) -> dict[str, str]:
        return script_values(command, self.home)

    def read(self) -> Binding:
        assignments = _ASSIGNMENT.findall(self.path.read_text(self.encoding))
        variables = {name: literal.replace('""', '"') for name, literal in assignments}
        words = _WORD.findall(variables["MOUSECAT_COMMAND"])
        command = [(quoted or bare).replace('\\"', '"') for quoted, bare in words]
        return Binding(command, variables["MOUSECAT_HOME"])

    def is_registered(self) -> bool:
        return succeeds("reg", "query", *_VALUE)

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


def script_values(command: list[str], home: Home) -> dict[str, str]:
    return {"command": _literal(subprocess.list2cmdline(command)), "home": _literal(str(home.root))}


def _literal(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
