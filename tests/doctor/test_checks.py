"""`mousecatd doctor`, on a home, a service and hosts that are each broken in turn."""

import json
import os
import shlex
import shutil
import socket
import sys
import venv
from pathlib import Path

import lmdb
import pytest

from mousecat.core.home import Home
from mousecat.service import control
from mousecat.service.launch import Launch
from mousecat.service.launchd import Launchd
from mousecat.service.run_key import RunKey
from mousecat.service.systemd import Systemd
from support.daemons import ThreadedDaemon


def install(manager, port=0, program=sys.executable, config=None):
    manager.write(manager.render([str(program), *Launch(port, config).command()[1:]]))


def contents(root):
    paths = [path for path in root.rglob("*") if path.name != "calls"]
    return {path: (path.stat().st_mode, path.is_file() and path.read_bytes()) for path in paths}


@pytest.fixture(params=[Systemd, Launchd, RunKey])
def manager(request, home, monkeypatch):
    monkeypatch.setattr(control, "manager_of", request.param)
    return request.param(home)


@pytest.fixture
def store(home):
    with ThreadedDaemon(home):
        return home.store


@pytest.fixture
def squatter():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_a_new_home_has_no_fault_and_gets_no_file(machine, mousecatd):
    before = contents(machine.root)
    result = mousecatd("doctor")
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (0, "No fault found.")
    assert contents(machine.root) == before
    assert machine.calls() == [["systemctl", "--user", "show-environment"]]


def test_a_home_that_does_not_exist_is_not_made(home, faults):
    shutil.rmtree(home.root)
    assert not faults("service", "store", "daemon", "page", "hosts")
    assert not home.root.exists()


def test_a_stopped_store_is_read_without_a_write(machine, store, faults):
    (store / "lock.mdb").unlink()
    before = contents(machine.root)
    assert not faults("store")
    assert contents(machine.root) == before


def test_a_running_daemon_is_not_disturbed(machine, daemon, host, mousecatd, faults):
    assert mousecatd("setup", "cursor").exit_code == 0
    host.ask("Before?")
    sequence = daemon.workspace.store.sequence
    assert not faults("service", "port", "store", "page", "hosts")
    assert daemon.workspace.store.sequence == sequence
    host.ask("After?")
    assert daemon.counts()["openQuestions"] == 2


def test_a_service_is_bound_to_this_installation(machine, manager, faults):
    install(manager, config=str(machine.config))
    assert not faults("service", "port")
    install(manager, program=Path(sys.executable).with_name("python3"))
    assert not faults("service")

    venv.create(machine.root / "other", symlinks=True)
    install(manager, program=(other := machine.root / "other/bin/python"))
    assert f"runs {other}, and this installation is" in faults("service")
    other.unlink()
    assert "is gone. Run `mousecatd service install`" in faults("service")


def test_a_service_of_another_home_is_named(machine, manager, faults):
    install(type(manager)(Home(other := Path(f"{machine.home.root} too"))))
    assert f"another home, {other}." in faults("service")


def test_a_disabled_or_damaged_service_fails(machine, manager, faults):
    install(manager)
    (machine.root / "disabled").touch()
    assert "not enabled" in faults("service")
    manager.path.write_bytes(manager.path.read_bytes()[:120])
    assert "names no command" in faults("service", "port")


def test_a_service_whose_port_is_a_squatters_fails(manager, squatter, faults):
    install(manager, squatter)
    said = faults("port", "daemon")
    assert f"Port {squatter} is taken" in said
    assert "service install --port N" in said
    assert "the daemon is not running. Run `mousecatd service start`" in said


def test_without_a_service_the_configs_port_is_checked(home, squatter, faults):
    home.config.write_text(f"port = {squatter}")
    assert f"set `port` in {home.config}" in faults("port")
    home.config.write_text("port =")
    assert str(home.config) in faults("port")


def test_a_daemon_on_another_port_than_its_services_fails(home, daemon, faults):
    install(Systemd(home), daemon.port)
    assert not faults("port")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        free = listener.getsockname()[1]
    install(Systemd(home), free)
    assert f"will take {free}. Run `mousecatd service restart`" in faults("port")


@pytest.mark.parametrize("kept_bytes", [0, 100, 3 * 4096], ids=["empty", "no header", "cut short"])
def test_a_damaged_store_fails_and_is_left_as_it_is(store, faults, kept_bytes):
    os.truncate(store / "data.mdb", kept_bytes)
    before = contents(store)
    assert "from a backup" in faults("store")
    assert contents(store) == before


def test_a_store_of_a_later_format_fails(store, faults):
    with lmdb.open(str(store), max_dbs=16, lib_version=0) as environment:
        meta = environment.open_db(b"meta")
        with environment.begin(db=meta, write=True) as transaction:
            transaction.put(b"format", b"99")
    assert "has format 99" in faults("store")


def test_a_store_that_was_removed_under_the_daemon_fails(home, daemon, faults):
    shutil.rmtree(home.store)
    assert "was removed" in faults("store")


@pytest.mark.parametrize(
    ("name", "mode"), [("", 0o755), ("operator.key", 0o644), ("store/data.mdb", 0o400)]
)
def test_a_wrong_mode_fails_with_a_command_that_mends_it(home, store, faults, name, mode):
    (home.root / name).chmod(mode)
    program, wanted, path = shlex.split(faults("store").split("`")[1])
    assert program == "chmod"
    Path(path).chmod(int(wanted, 8))
    assert not faults("store")


def test_another_users_home_fails(store, faults, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    assert "belongs to another user" in faults("store")


def test_a_key_that_was_replaced_under_the_daemon_fails(home, daemon, faults):
    home.operator_key.write_text("another")
    assert "is not the key" in faults("daemon")


def test_a_host_fails_once_its_registration_is_broken(machine, daemon, mousecatd, faults):
    (path := machine.root / ".cursor" / "mcp.json").parent.mkdir()
    assert not faults("hosts"), "it need not be set up"
    assert mousecatd("setup", "cursor").exit_code == 0
    assert not faults("hosts")

    daemon.post("/api/hosts", action="revoke", name="cursor")
    assert "revoked" in faults("hosts")
    foreign = {"mcpServers": {"mousecat": {"command": "other"}}}
    for text in ("{}", "{", json.dumps(foreign)):
        path.write_text(text)
        said = faults("hosts")
        assert str(path) in said
        assert "`mousecatd setup cursor`" in said


def test_a_host_that_calls_the_endpoint_needs_a_daemon_there(home, daemon, mousecatd, faults):
    assert "service install" in mousecatd("setup", "cursor", "--http").stdout
    assert not faults("hosts")
    daemon.stop()
    assert "cannot start the daemon" in faults("hosts")
    home.config.write_text("port = 9")
    assert "Mousecat is on 9" in faults("hosts")


def test_a_check_that_crashes_hides_no_other(home, store, squatter, faults, monkeypatch):
    monkeypatch.setattr("mousecat.doctor.service.check", lambda home: 1 / 0)
    home.config.write_text(f"port = {squatter}")
    crash, other = faults("service", "port").splitlines()
    assert "ZeroDivisionError" in crash
    assert "is taken" in other
