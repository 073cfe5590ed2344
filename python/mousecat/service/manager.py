"""What the three systems' ways of running a program at login have in common."""

import subprocess
from abc import abstractmethod
from typing import NamedTuple

from mousecat.core.errors import Refusal
from mousecat.service.marked_file import MarkedFile

_COMMAND_SECONDS = 30


class Binding(NamedTuple):
    """What a service's file runs, and for which home."""

    command: list[str]
    home: str


class Manager(MarkedFile):
    @abstractmethod
    def read(self) -> Binding:
        """Raises ValueError or LookupError if the file is not as `render` makes them."""

    @abstractmethod
    def is_registered(self) -> bool:
        """Whether the system will run the file at login."""

    @abstractmethod
    def register(self) -> None: ...

    @abstractmethod
    def unregister(self) -> None: ...

    @abstractmethod
    def start(self) -> None: ...

    @abstractmethod
    def stop(self) -> None:
        """Also give up restarting it. Does nothing if it is not running."""

    def check_available(self) -> None:
        """Refuse if this machine cannot run the service. Most always can."""


def run(*command: str) -> str:
    try:
        return subprocess.run(
            command,
            check=True,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=_COMMAND_SECONDS,
        ).stdout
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
