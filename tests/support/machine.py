"""A user's machine in a temporary folder, with stand-ins for the system's service managers."""

import json
import os
import sys
from pathlib import Path

import pytest

from mousecat.core.home import Home
from mousecat.service import control
from mousecat.service.shortcuts import DesktopEntry
from mousecat.service.systemd import Systemd

AWKWARD = 'a 100% "odd" $HOME & <é> %h it\'s\\here'
STAND_IN = Path(__file__).parent.parent / "service" / "stand_in.py"
FOLDER_VARIABLES = ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "LOCALAPPDATA", "APPDATA")
# What would lead to the user's own hosts, screen or session.
OUTSIDE = ("CODEX_", "CLAUDE_", "GEMINI_", "CLINE_", "SSH_", "WSL_", "DISPLAY", "WAYLAND_", "DBUS_")


class Machine:
    def __init__(self, root, mousecatd):
        self.root = root
        self.home = Home(root / AWKWARD)
        self.config = root / f"{AWKWARD}.toml"
        self._mousecatd = mousecatd

    def service(self, *arguments):
        return json.loads(self._mousecatd("service", *arguments, "--json").stdout)

    def install(self, *arguments):
        return self.service("install", "--port", "0", *arguments)

    def status(self):
        return json.loads(self._mousecatd("status", "--json").stdout)

    def add_program(self, name, code):
        path = self.root / "bin" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"#!{sys.executable}\n{code}")
        path.chmod(0o755)
        return path

    def use_any_port(self):
        self.home.create()
        self.home.config.write_text("port = 0")

    def calls(self):
        return [json.loads(line) for line in (self.root / "calls").read_text().splitlines()]


@pytest.fixture
def machine(tmp_path, monkeypatch, mousecatd):
    """Nothing but the stand-ins is on the path, and every folder of the user is temporary."""
    machine = Machine(tmp_path, mousecatd)
    for name in ("systemctl", "launchctl", "reg", "wscript.exe"):
        machine.add_program(name, STAND_IN.read_text())
    for variable in [name for name in os.environ if name.startswith(OUTSIDE)]:
        monkeypatch.delenv(variable)
    for variable in FOLDER_VARIABLES:
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("MOUSECAT_HOME", str(machine.home.root))
    monkeypatch.setattr(control, "manager_of", Systemd)
    monkeypatch.setattr(control, "shortcut_of", DesktopEntry)
    machine.config.write_text('hostProfile = "studio"')
    yield machine
    machine.service("stop")
