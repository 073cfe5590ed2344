"""macOS: a LaunchAgent."""

import plistlib
from html import escape
from pathlib import Path
from xml.parsers.expat import ExpatError

from mousecat.service.manager import Binding, Manager, run, succeeds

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

    def read(self) -> Binding:
        try:
            plist = plistlib.loads(self.path.read_bytes())
        except ExpatError as error:
            raise ValueError(error) from None
        return Binding(plist["ProgramArguments"], plist["EnvironmentVariables"]["MOUSECAT_HOME"])

    def is_registered(self) -> bool:
        overrides = run("launchctl", "print-disabled", self._domain)
        # Older systems say "true".
        return not any(f'"{_LABEL}" => {word}' in overrides for word in ("disabled", "true"))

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
