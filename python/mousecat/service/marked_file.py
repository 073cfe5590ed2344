"""A file that makes the system run a command of ours: a service's, or a shortcut's."""

import hashlib
import itertools
import os
from abc import ABC, abstractmethod
from importlib.resources import files
from pathlib import Path
from string import Template

from mousecat.core.errors import Refusal
from mousecat.core.files import write_durably
from mousecat.core.home import Home

TEMPLATES = files(__package__) / "templates"


class MarkedFile(ABC):
    """A user has one of each kind. It bears a mark of the home that it serves."""

    encoding = "utf-8"

    def __init__(self, home: Home) -> None:
        self.home = home
        self._marker = f"home {hashlib.sha256(os.fsencode(home.root)).hexdigest()[:16]}"

    @property
    @abstractmethod
    def path(self) -> Path:
        """Of the file to write, which has its template's name."""

    @abstractmethod
    def quoted(self, command: list[str]) -> dict[str, str]:
        """The template's values, each written as the file's format needs it."""

    @property
    def is_installed(self) -> bool:
        if not self.path.exists():
            return False
        return self._marker in self.path.read_bytes().decode(self.encoding, errors="replace")

    def render(self, command: list[str]) -> str:
        for text in (*command, str(self.home.root)):
            if not text.isprintable():
                message = f"{text!r} holds a character that a service's file cannot."
                raise Refusal("service-path-invalid", message)
        template = (TEMPLATES / self.path.name).read_text("utf-8")
        return Template(template).substitute(self.quoted(command), marker=self._marker)

    def write(self, content: str) -> Path | None:
        """Returns where the file was copied to, if there was one and it was not this home's."""
        backup = back_up(self.path) if self.path.exists() and not self.is_installed else None
        self.path.parent.mkdir(parents=True, exist_ok=True)
        write_durably(self.path, content.encode(self.encoding))
        return backup


def back_up(path: Path) -> Path:
    """Never over an earlier backup, which may be the only copy of the user's own file."""
    numbered = (Path(f"{path}.{number}.bak") for number in itertools.count(2))
    backups = itertools.chain([Path(f"{path}.bak")], numbered)
    backup = next(each for each in backups if not each.exists())
    write_durably(backup, path.read_bytes())
    return backup
