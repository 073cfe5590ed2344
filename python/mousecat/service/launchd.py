"""macOS: a LaunchAgent."""

from html import escape
from pathlib import Path

from mousecat.service.manager import Manager, run, succeeds

_LABEL = "dev.mousecat.operator"


class Launchd(Manager):
    @property
    def path(self) -> Path:
        return Path.home() / "Library" / "LaunchAgents" / f"{_LABEL}.plist"

    def quoted(self, command: list[str]) -> dict[str, str]:
        return {
            "command": "".join(f"<string>{escape(word)}</string>" for word in command),
            "home": escape(str(self.home.root)),
            "log": escape(str(self.home.start_log)),
        }

    def register(self) -> None:
        run("launchctl", "enable", self._service)

    def unregister(self) -> None:
        self.path.unlink()

    def start(self) -> None:
        if succeeds("launchctl", "print", self._service):
            run("launchctl", "kickstart", self._service)
        else:
            run("launchctl", "bootstrap", self._domain, str(self.path))

    def stop(self) -> None:
        succeeds("launchctl", "bootout", self._service)

    @property
    def _domain(self) -> str:
        return f"gui/{Path.home().stat().st_uid}"

    @property
    def _service(self) -> str:
        return f"{self._domain}/{_LABEL}"
