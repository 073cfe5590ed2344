"""The menu entry that `service install` adds."""

import json
import plistlib
import shutil
import struct
import subprocess
from pathlib import Path

import pytest

from mousecat.core.home import Home
from mousecat.service import control
from mousecat.service.shortcuts import AppBundle, DesktopEntry, StartMenuEntry
from support.daemons import eventually
from support.machine import AWKWARD

KINDS = [DesktopEntry, AppBundle, StartMenuEntry]
VALIDATOR, GIO = shutil.which("desktop-file-validate"), shutil.which("gio")

NOTE_THE_CALL = """
import json, os, pathlib, sys
note = pathlib.Path.home() / "partial"
note.write_text(json.dumps([os.environ.get("MOUSECAT_HOME"), *sys.argv]))
note.rename(note.with_name("called"))
"""


def files_of(shortcut):
    return [shortcut.path, *shortcut.companions()]


def noted_call(machine):
    eventually((machine.root / "called").exists)
    return json.loads((machine.root / "called").read_text())


def click(shortcut, monkeypatch):
    """As the desktop does, which knows nothing of our variables."""
    if isinstance(shortcut, DesktopEntry) and not GIO:
        pytest.skip("needs gio")
    command = [GIO, "launch"] if isinstance(shortcut, DesktopEntry) else []
    with monkeypatch.context() as desktop:
        desktop.delenv("MOUSECAT_HOME")
        subprocess.run([*command, shortcut.path], check=True)


@pytest.mark.parametrize("kind", KINDS)
def test_it_is_shown_then_added_then_removed(machine, mousecatd, monkeypatch, kind):
    monkeypatch.setattr(control, "shortcut_of", kind)
    shortcut = kind(machine.home)
    shown = mousecatd("service", "install", "--dry-run").stdout
    assert all(str(path) in shown for path in files_of(shortcut))
    assert not any(path.exists() for path in files_of(shortcut))

    assert machine.install()["shortcut"] == str(shortcut.entry)
    assert shortcut.path.read_text(kind.encoding) in shown
    assert all(path.stat().st_size for path in files_of(shortcut))

    machine.service("uninstall")
    assert not any(path.exists() for path in [shortcut.entry, *files_of(shortcut)])


@pytest.mark.parametrize("kind", [DesktopEntry, AppBundle])
def test_awkward_paths_reach_the_program_unchanged(machine, monkeypatch, kind):
    program = machine.add_program(f"{AWKWARD} `id` a=b %f 猫", NOTE_THE_CALL)
    shortcut = kind(machine.home)
    shortcut.add()
    shortcut.write(shortcut.render([str(program), "open", "--app"]))
    shortcut.path.chmod(0o700)
    click(shortcut, monkeypatch)
    assert noted_call(machine) == [str(machine.home.root), str(program), "open", "--app"]


@pytest.mark.parametrize("kind", [DesktopEntry, AppBundle])
def test_a_click_starts_this_homes_daemon_and_opens_its_window(machine, monkeypatch, kind):
    machine.use_any_port()
    machine.add_program("chromium", NOTE_THE_CALL)
    monkeypatch.setenv("DISPLAY", "stand-in")
    (shortcut := kind(machine.home)).add()
    click(shortcut, monkeypatch)
    assert noted_call(machine)[-1].startswith(f"--app={machine.status()['url']}/#invite=")


@pytest.mark.parametrize(
    ("kind", "messenger"), [(DesktopEntry, "notify-send"), (AppBundle, "osascript")]
)
def test_a_click_that_fails_says_so(machine, monkeypatch, kind, messenger):
    machine.home.create()
    machine.home.config.write_text("not a config")
    machine.add_program(messenger, NOTE_THE_CALL)
    (shortcut := kind(machine.home)).add()
    click(shortcut, monkeypatch)
    assert "mousecatd doctor" in noted_call(machine)[-1]


@pytest.mark.skipif(not VALIDATOR, reason="needs desktop-file-utils")
def test_the_desktop_entry_is_valid(machine, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(machine.root / f"data {AWKWARD}"))
    (shortcut := DesktopEntry(machine.home)).add()
    verdict = subprocess.run([VALIDATOR, shortcut.path], capture_output=True, text=True)
    assert (verdict.returncode, verdict.stdout) == (0, "")


def test_the_bundle_names_its_program_and_its_icon(machine):
    (shortcut := AppBundle(machine.home)).add()
    contents = shortcut.entry / "Contents"
    plist = plistlib.loads((contents / "Info.plist").read_bytes())
    assert contents / "MacOS" / plist["CFBundleExecutable"] == shortcut.path
    assert (contents / "Resources" / plist["CFBundleIconFile"]).read_bytes().startswith(b"icns")


def test_the_start_menu_link_leads_to_the_script_and_the_icon(machine):
    (shortcut := StartMenuEntry(machine.home)).add()
    link = shortcut.entry.read_bytes()
    (offset,) = struct.unpack_from("<I", link)
    for expected in (shortcut.path, shortcut.path.with_name("mousecat.ico")):
        (letters,) = struct.unpack_from("<H", link, offset)
        text = link[offset + 2 : (offset := offset + 2 + 2 * letters)].decode("utf-16-le")
        named = text.strip('"').replace("\\", "/").replace("%LOCALAPPDATA%", str(machine.root))
        assert (Path(named), expected.exists()) == (expected, True)
    assert link[offset + 8 :].startswith(b"%SystemRoot%\\System32\\wscript.exe\0")


@pytest.mark.parametrize("kind", KINDS)
def test_what_is_not_this_homes_is_left_alone_or_backed_up(machine, monkeypatch, kind):
    monkeypatch.setattr(control, "shortcut_of", kind)
    (theirs := kind(Home(machine.root / "other"))).add()
    next(iter(theirs.companions())).write_bytes(b"theirs")
    machine.service("uninstall")
    assert theirs.is_installed

    earlier = [b"theirs", theirs.path.read_bytes()]
    ours = kind(machine.home)
    assert [backup.read_bytes() for backup in ours.add()] == earlier
    assert ours.add() == []


def test_a_menu_that_cannot_be_written_does_not_cost_the_service(machine):
    (machine.root / "applications").touch()
    assert machine.install()["code"] == "shortcut-failed"
    assert machine.service("status")["running"]
