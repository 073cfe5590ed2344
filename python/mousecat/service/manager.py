"""What the three systems' ways of running a program at login have in common."""

import hashlib
import os
import subprocess
from abc import ABC, abstractmethod
from importlib.resources import files
from pathlib import Path
from string import Template

from mousecat.core.errors import Refusal
from mousecat.core.files import write_durably
from mousecat.core.home import Home

_COMMAND_SECONDS = 30


class Manager(ABC):
    """A user has one service. Its file bears a mark of the home that it serves."""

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

    @abstractmethod
    def register(self) -> None: ...

    @abstractmethod
    def unregister(self) -> None: ...

    @abstractmethod
    def start(self) -> None: ...

    @abstractmethod
    def stop(self) -> None:
        """Also give up restarting it. Does nothing if it is not running."""

    def check_available(self) -> None:  # noqa: B027 - most systems always have their manager
        """Refuse if this machine cannot run the service."""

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
        template = (files(__package__) / "templates" / self.path.name).read_text("utf-8")
        return Template(template).substitute(self.quoted(command), marker=self._marker)

    def write(self, content: str) -> Path | None:
        """Returns where the file was copied to, if there was one and it was not this home's."""
        backup = None
        if self.path.exists() and not self.is_installed:
            backup = self.path.with_name(f"{self.path.name}.bak")
            write_durably(backup, self.path.read_bytes())
        self.path.parent.mkdir(parents=True, exist_ok=True)
        write_durably(self.path, content.encode(self.encoding))
        return backup


def run(*command: str) -> None:
    try:
        subprocess.run(
            command,
            check=True,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=_COMMAND_SECONDS,
        )
    except (OSError, subprocess.SubprocessError) as error:
        said = error.stderr.strip() if isinstance(error, subprocess.CalledProcessError) else ""
        message = f"`{' '.join(command)}` failed: {said or error}"
        raise Refusal("service-command-failed", message) from None


def succeeds(*command: str) -> bool:
    try:
        run(*command)
    except Refusal:
        return False
    return True
