"""`mousecatd service`. The system's own commands are stand-ins; the daemons they start are real."""

import json
import os
import plistlib
import socket
import subprocess
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from mousecat.core.home import Home
from mousecat.service import control
from mousecat.service.launchd import Launchd
from mousecat.service.launching import running_port
from mousecat.service.run_key import RunKey
from mousecat.service.systemd import Systemd
from support.daemons import MOUSECATD, ThreadedDaemon

# Windows skips these tests, but has to load them first.
USER_ID = os.getuid() if os.name == "posix" else None


@pytest.mark.parametrize(
    ("manager", "registration"),
    [
        (Systemd, ["systemctl", "--user", "enable", "mousecat-operator.service"]),
        (Launchd, ["launchctl", "enable", f"gui/{USER_ID}/dev.mousecat.operator"]),
        (RunKey, ["reg", "add", r"HKCU\Software\Microsoft\Windows\CurrentVersion\Run"]),
    ],
)
def test_a_service_keeps_its_home_and_config_through_its_life(
    machine, monkeypatch, manager, registration
):
    monkeypatch.setattr(control, "manager_of", manager)
    installed = machine.install("--config", str(machine.config))
    assert (installed["installed"], installed["running"]) == (True, True)
    assert any(call[: len(registration)] == registration for call in machine.calls())
    first = machine.status()
    assert (first["home"], first["config"]["hostProfile"]) == (str(machine.home.root), "studio")

    assert machine.service("restart")["running"]
    assert machine.status()["pid"] != first["pid"]
    assert "serving on port" in machine.service("logs", "-n", "1")["lines"][0]

    removed = machine.service("uninstall")
    assert (removed["installed"], removed["running"]) == (False, False)
    assert not Path(installed["plan"]["path"]).exists()
    assert machine.home.store.exists()


def test_launchd_restarts_it_after_a_crash_but_not_after_a_stop(machine, monkeypatch):
    monkeypatch.setattr(control, "manager_of", Launchd)
    plist = plistlib.loads(machine.install("--dry-run")["plan"]["content"].encode())
    assert (plist["RunAtLoad"], plist["KeepAlive"]) == (True, {"SuccessfulExit": False})


def test_a_dry_run_changes_nothing(machine):
    before = set(machine.root.rglob("*"))
    plan = machine.install("--dry-run")["plan"]
    assert "Restart=on-failure" in plan["content"]
    assert set(machine.root.rglob("*")) == before


def test_installing_again_keeps_the_options_and_a_bridge_uses_them_too(machine):
    machine.install("--config", str(machine.config))
    assert machine.service("install", "--dry-run")["plan"]["command"][-4:] == [
        *("--port", "0", "--config", str(machine.config))
    ]
    machine.service("stop")
    ping = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "server/discover"})
    subprocess.run([*MOUSECATD, "mcp"], input=ping, text=True, capture_output=True, check=True)
    assert machine.status()["config"]["hostProfile"] == "studio"


def test_another_homes_service_is_not_stopped_or_removed_and_is_backed_up(machine, monkeypatch):
    unit = Systemd(Home(machine.root / "other"))
    unit.write(theirs := unit.render(["/bin/true"]))
    assert not machine.service("uninstall")["installed"]
    assert unit.is_installed
    assert not (machine.root / "calls").exists()
    machine.install()
    assert Path(f"{unit.path}.bak").read_text() == theirs


def test_without_systemd_it_offers_a_detached_start(machine):
    (machine.root / "bin" / "systemctl").unlink()
    assert "--detached" in machine.install()["message"]
    assert not Systemd(machine.home).path.exists()
    assert machine.service("status")["shortcut"], "it starts the daemon without systemd too"
    assert machine.service("start", "--detached")["running"]
    first = machine.status()["pid"]
    assert machine.service("restart")["running"]
    assert machine.status()["pid"] != first
    assert not machine.service("stop")["running"]
    assert not machine.service("uninstall")["shortcut"]


def test_what_could_not_start_is_refused_before_anything_is_written(machine):
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        taken = str(squatter.getsockname()[1])
        assert machine.service("install", "--port", taken)["code"] == "port-in-use"
    assert machine.install("--config", "missing.toml")["code"] == "config-invalid"
    (odd := machine.root / "two\nlines.toml").touch()
    assert machine.install("--config", str(odd))["code"] == "service-path-invalid"
    assert not Systemd(machine.home).path.exists()


def test_whatever_took_a_dead_daemons_port_and_pid_is_left_alone(machine):
    # The recorded pid is this test's own.
    with ThreadedDaemon(machine.home) as daemon:
        pass
    with socket.create_server(("127.0.0.1", daemon.port)) as squatter:
        assert not machine.service("status")["running"]
        assert machine.service("stop")["ok"]
        squatter.setblocking(False)
        with pytest.raises(BlockingIOError):
            squatter.accept()


def test_a_backup_is_never_overwritten(machine):
    unit = Systemd(machine.home)
    unit.path.parent.mkdir(parents=True)
    originals = ["# By hand", "# By hand, again", "# And again"]
    backups = []
    for original in originals:
        unit.path.write_text(original)
        backups.append(unit.write(unit.render(["/bin/true"])))
    assert [backup.read_text() for backup in backups] == originals


@pytest.mark.parametrize("action", ["stop", "restart", "uninstall"])
def test_a_daemon_that_cannot_be_asked_to_stop_is_stopped_by_its_manager(
    machine, monkeypatch, action
):
    machine.install()
    daemon = psutil.Process(machine.status()["pid"])
    machine.home.operator_key.unlink()
    with monkeypatch.context() as patch:
        patch.setattr(Systemd, "stop", lambda _: daemon.terminate())
        try:
            report = machine.service(action)
        finally:
            with suppress(psutil.NoSuchProcess):
                daemon.terminate()
    assert (report["ok"], report.get("running")) == (True, action == "restart")


def test_a_daemon_that_nothing_can_stop_is_explained(machine, monkeypatch):
    monkeypatch.setattr(control, "PATIENCE_SECONDS", 0)
    unit = Systemd(machine.home)
    unit.write(unit.render(["/bin/true"]))
    with ThreadedDaemon(machine.home):
        machine.home.operator_key.write_text("wrong")
        assert machine.service("uninstall")["code"] == "operator-required"
    assert unit.is_installed


def test_whoever_needs_the_daemon_starts_it_through_the_service(machine):
    machine.install()
    machine.service("stop")
    before = len(machine.calls())
    assert running_port(machine.home) == machine.home.serving_port()
    assert ["systemctl", "--user", "start", "mousecat-operator.service"] in machine.calls()[before:]


@pytest.mark.parametrize("fault", ["config", "port", "store"])
def test_the_log_says_why_a_start_failed(machine, fault):
    machine.use_any_port()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        if fault == "store":
            machine.home.store.mkdir()
            (machine.home.store / "data.mdb").write_text("not a store")
        else:
            port = taken.getsockname()[1] if fault == "port" else "true"
            machine.home.config.write_text(f"port = {port}")
        said = subprocess.run([*MOUSECATD, "serve"], capture_output=True, text=True).stderr
    cause = said.strip().removeprefix("mousecatd: ")
    assert machine.service("logs")["lines"][-1].endswith(f"Cannot start: {cause}")
