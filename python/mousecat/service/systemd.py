"""Linux: a systemd user unit."""

import shlex
from pathlib import Path

import platformdirs

from mousecat.core.errors import Refusal
from mousecat.service.manager import Binding, Manager, run, succeeds

_UNIT = "mousecat-operator.service"
_SYSTEMCTL = ("systemctl", "--user")


class Systemd(Manager):
    @property
    def path(self) -> Path:
        return platformdirs.user_config_path("systemd") / "user" / _UNIT

    def quoted(self, command: list[str]) -> dict[str, str]:
        program, *arguments = command
        # The colon turns off the expansion of $VARIABLES in the whole line.
        words = map(_word, [f":{program}", *arguments])
        return {"command": " ".join(words), "home": _word(f"MOUSECAT_HOME={self.home.root}")}

    def read(self) -> Binding:
        command, variables = [], []
        for line in self.path.read_text("utf-8-sig").splitlines():
            key, _, value = line.replace("%%", "%").partition("=")
            if key.strip() == "ExecStart":
                command = shlex.split(value)
            elif key.strip() == "Environment":
                variables += shlex.split(value)
        environment = dict(variable.split("=", 1) for variable in variables)
        return Binding([command[0].removeprefix(":"), *command[1:]], environment["MOUSECAT_HOME"])

    def is_registered(self) -> bool:
        return succeeds(*_SYSTEMCTL, "is-enabled", _UNIT)

    def check_available(self) -> None:
        if not succeeds(*_SYSTEMCTL, "show-environment"):
            raise Refusal(
                "service-unavailable",
                "There is no user systemd here, as in many containers and WSL set-ups. "
                "`mousecatd service start --detached` runs Mousecat until the next reboot.",
            )

    def register(self) -> None:
        run(*_SYSTEMCTL, "daemon-reload")
        run(*_SYSTEMCTL, "enable", _UNIT)

    def unregister(self) -> None:
        succeeds(*_SYSTEMCTL, "disable", _UNIT)
        self.path.unlink()
        succeeds(*_SYSTEMCTL, "daemon-reload")

    def start(self) -> None:
        # After five failures in a minute, systemd refuses even a start by hand.
        succeeds(*_SYSTEMCTL, "reset-failed", _UNIT)
        run(*_SYSTEMCTL, "start", _UNIT)

    def stop(self) -> None:
        succeeds(*_SYSTEMCTL, "stop", _UNIT)


def _word(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%")
    return f'"{escaped}"'
