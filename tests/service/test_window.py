"""`mousecatd open`, with stand-ins for the browsers."""

import json
import os
import platform
import signal
import subprocess

import psutil
import pytest

from mousecat.service import window
from support.daemons import MOUSECATD, ThreadedDaemon, eventually

NOTE_THE_CALL = """
import json, os, pathlib, sys
call = {"arguments": sys.argv, "pid": os.getpid()}
(pathlib.Path.home() / "opened").write_text(json.dumps(call))
"""


@pytest.fixture(autouse=True)
def desktop(machine, monkeypatch):
    monkeypatch.setenv("DISPLAY", "stand-in")
    monkeypatch.setattr(platform, "system", lambda: "Linux")
    monkeypatch.setattr(platform, "release", lambda: "6.1.0")
    for place in ("MAC_APPLICATIONS", "SYSTEM_FLATPAK", "WSL_DRIVE"):
        monkeypatch.setattr(window, place, machine.root / "bin")
    monkeypatch.setenv("PROGRAMFILES(X86)", str(machine.root / "bin"))
    # A stand-in ends at once, however busy the machine is.
    monkeypatch.setattr(window, "_WINDOW_SECONDS", 30)


@pytest.fixture
def daemon(machine):
    with ThreadedDaemon(machine.home) as running:
        yield running


def opened(machine):
    note = machine.root / "opened"
    return json.loads(eventually(lambda: note.exists() and note.read_text()))


def signs_in(daemon, link):
    return daemon.post("/api/session", invitation=link.partition("#invite=")[2])["ok"]


@pytest.mark.parametrize(
    ("system", "release", "place"),
    [
        ("Linux", "6.1.0", "brave-browser"),
        ("Linux", "6.1.0", "exports/bin/org.chromium.Chromium"),
        ("Linux", "5.15-microsoft-WSL2", "Program Files/Google/Chrome/Application/chrome.exe"),
        ("Darwin", "24.0.0", "Google Chrome.app/Contents/MacOS/Google Chrome"),
        ("Windows", "11", "Microsoft/Edge/Application/msedge.exe"),
    ],
)
def test_a_browser_is_found_where_each_system_keeps_it(
    machine, daemon, mousecatd, monkeypatch, system, release, place
):
    monkeypatch.setattr(platform, "system", lambda: system)
    monkeypatch.setattr(platform, "release", lambda: release)
    browser = machine.add_program(place, NOTE_THE_CALL)
    assert "its own window" in mousecatd("open", "--app").stdout
    program, flag = opened(machine)["arguments"]
    assert (program, flag.partition("#")[0]) == (str(browser), f"--app={daemon.url}/")
    assert signs_in(daemon, flag)


@pytest.mark.parametrize("command", ["google-chrome", "default-browser"])
def test_the_browser_and_the_daemon_outlive_the_command_and_each_other(
    machine, monkeypatch, command
):
    machine.use_any_port()
    machine.add_program(command, f"{NOTE_THE_CALL}import time; time.sleep(60)")
    monkeypatch.setenv("BROWSER", command)
    subprocess.run([*MOUSECATD, "open", "--app"], check=True, capture_output=True, timeout=30)
    browser = psutil.Process(opened(machine)["pid"])
    sessions = {os.getsid(pid) for pid in (0, browser.pid, machine.status()["pid"])}
    browser.send_signal(signal.SIGTERM)
    assert len(sessions) == 3
    assert machine.status()["running"]


def test_a_browser_that_fails_gives_way_to_the_next_and_then_the_default(
    machine, daemon, mousecatd, monkeypatch
):
    machine.add_program("google-chrome", "raise SystemExit(1)")
    second = machine.add_program("vivaldi", NOTE_THE_CALL)
    mousecatd("open", "--app")
    assert opened(machine)["arguments"][0] == str(second)

    monkeypatch.setenv("BROWSER", str(second.rename(second.with_name("other"))))
    assert "default browser" in mousecatd("open", "--app").stdout
    assert opened(machine)["arguments"][1].startswith(daemon.url)


@pytest.mark.parametrize("flags", [[], ["--app"]])
@pytest.mark.parametrize("variable", ["SSH_CONNECTION", "WSL_DISTRO_NAME"])
def test_from_afar_a_link_is_printed_that_no_browser_has_spent(
    machine, daemon, mousecatd, monkeypatch, variable, flags
):
    monkeypatch.setenv(variable, "set")
    monkeypatch.setenv("BROWSER", str(machine.add_program("chromium", NOTE_THE_CALL)))
    result = mousecatd("open", *flags)
    assert signs_in(daemon, opened(machine)["arguments"][1])
    assert signs_in(daemon, result.stdout.split()[-1])
    forward = f"-L {daemon.port}:127.0.0.1:{daemon.port}"
    assert (forward in result.stderr) == (variable == "SSH_CONNECTION")


@pytest.mark.parametrize("system", ["Linux", "Darwin"])
def test_nothing_is_opened_on_a_screen_that_the_user_cannot_see(
    machine, daemon, mousecatd, monkeypatch, system
):
    monkeypatch.setattr(platform, "system", lambda: system)
    monkeypatch.setenv("SSH_TTY", "set")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("DISPLAY")
    monkeypatch.delenv("BROWSER")
    for place in ("chromium", "lynx", "Chromium.app/Contents/MacOS/Chromium"):
        machine.add_program(place, NOTE_THE_CALL)
    assert signs_in(daemon, mousecatd("open", "--app").stdout.split()[-1])
    assert not (machine.root / "opened").exists()


def test_a_daemon_that_cannot_start_is_explained(machine, mousecatd):
    machine.home.create()
    machine.home.config.write_text('port = "many"')
    result = mousecatd("open", "--app")
    assert (result.exit_code, "config.toml" in result.stderr) == (1, True)
