import hashlib
import itertools
import json
import os
import random
import shutil
import stat
import subprocess
import sys
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest

from mousecat.archive.progress import silently
from mousecat.archive.unpacking import unpack
from mousecat.core.errors import Refusal
from support.daemons import ThreadedDaemon


@pytest.fixture
def backup(run, token, tmp_path):
    """One that the home has moved on from."""
    run("backup", tmp_path / "backup.zip")
    run("host", "add", "later")
    return tmp_path / "backup.zip"


def hosts_in(records):
    return {record["id"] for record in records if record["collection"] == "hosts"}


def rewritten(path, members=None, *, rehash=False, **manifest_fields):
    """A member that is given as None is removed."""
    with zipfile.ZipFile(path) as archive:
        content = {name: archive.read(name) for name in archive.namelist()} | (members or {})
    content = {name: data for name, data in content.items() if data is not None}
    manifest = json.loads(content.pop("manifest.json")) | manifest_fields
    if rehash:
        manifest["digests"] = {n: hashlib.sha256(data).hexdigest() for n, data in content.items()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in {**content, "manifest.json": json.dumps(manifest)}.items():
            archive.writestr(name, data)


def member(path, name):
    with zipfile.ZipFile(path) as archive:
        return archive.read(name)


def flip_a_bit(path):
    content = bytearray(path.read_bytes())
    content[200] ^= 1
    path.write_bytes(content)


def zip_of_photos(path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("cat.jpg", "...")


def cut_the_store(path):
    cut = member(path, "store/data.mdb")[:-8192]
    rewritten(path, {"store/data.mdb": cut}, rehash=True)


def holding(name):
    return lambda path: rewritten(path, {name: b"x"}, rehash=True)


BAD_BACKUPS = {
    "truncated": (lambda path: os.truncate(path, path.stat().st_size // 2), "cut short"),
    "empty": (lambda path: path.write_bytes(b""), "not a zip file"),
    "an export": (lambda path: path.write_text('{"type":"header"}\n'), "not a zip file"),
    "another zip": (zip_of_photos, "no manifest"),
    "flipped bit": (flip_a_bit, "is damaged"),
    "changed member": (lambda path: rewritten(path, {"store/data.mdb": b"x"}), "its digest"),
    "missing member": (lambda path: rewritten(path, {"store/data.mdb": None}), "disagree"),
    "no store": (lambda path: rewritten(path, {"store/data.mdb": None}, rehash=True), "disagree"),
    "unsound store": (cut_the_store, "its store cannot be read"),
    "not a store": (holding("store/data.mdb"), "its store cannot be read"),
    "misnamed image": (holding(f"attachments/{'0' * 64}.png"), "its digest"),
    "newer store": (lambda path: rewritten(path, storeFormat=99), "format 99"),
    "newer backup": (lambda path: rewritten(path, schema="mousecat.backup/2"), "Upgrade"),
    "parent": (holding("../escaped"), "'../escaped'"),
    "parent of attachments": (holding("attachments/../../../escaped"), "no backup has"),
    "backslash": (holding("..\\escaped"), "no backup has"),
    "absolute": (lambda path: holding(str(path.parent / "escaped"))(path), "no backup has"),
    "a key": (holding("operator.key"), "no backup has"),
}


def test_a_bad_backup_is_refused_with_its_cause(run, home, backup, contents, tmp_path):
    before = contents(home.root)
    for name, (spoil, cause) in BAD_BACKUPS.items():
        bad = shutil.copy(backup, tmp_path / "bad.zip")
        spoil(bad)
        assert cause in run("restore", bad, "--replace").get("message", ""), name
        assert contents(home.root) == before, name
        assert not (tmp_path / "escaped").exists()


def test_no_flipped_bit_gets_through_or_goes_unexplained(backup, tmp_path, contents):
    def unpacked(path):
        with tempfile.TemporaryDirectory(dir=tmp_path) as folder:
            unpack(path, Path(folder), silently)
            return contents(Path(folder))

    sound, expected = backup.read_bytes(), unpacked(backup)
    chance = random.Random(0)
    # The list of contents is at the end, and the first member's header at the start.
    for at in [*range(80), *range(-350, 0)]:
        flipped = bytearray(sound)
        flipped[at] ^= 1 << chance.randrange(8)
        backup.write_bytes(flipped)
        with suppress(Refusal):
            assert unpacked(backup) == expected


@pytest.mark.posix("file modes")
def test_existing_data_is_replaced_only_when_asked_and_is_kept(
    run, home, backup, contents, exported
):
    home.config.write_text("port = 1")
    before = contents(home.root)
    assert "--replace" in run("restore", backup)["message"]
    assert contents(home.root) == before
    assert home.indexes.exists()

    report = run("restore", backup, "--replace")
    assert "later" not in hosts_in(exported())
    assert not home.indexes.exists()
    for name in ("operator.key", "local.token", "config.toml"):
        assert (home.root / name).read_bytes() == before[name]
    assert stat.S_IMODE((home.store / "data.mdb").stat().st_mode) == 0o600

    shutil.copy(report["replaced"], home.store / "data.mdb")
    assert "later" in hosts_in(exported())
    assert run("store", "check")["ok"]


def test_the_homes_own_config_wins(run, home, token, tmp_path):
    home.config.write_text("port = 1")
    run("backup", tmp_path / "b.zip")
    home.config.write_text("port = 2")
    assert run("restore", tmp_path / "b.zip", "--replace")["config"] == "kept"
    assert home.config.read_text() == "port = 2"


def test_it_is_refused_while_a_daemon_serves(run, home, backup):
    with ThreadedDaemon(home):
        assert run("restore", backup, "--replace")["code"] == "home-in-use"


def test_it_takes_the_place_of_a_damaged_store_and_image(run, home, backup):
    os.truncate(home.store / "data.mdb", 2 * 4096)
    next(home.attachments.iterdir()).write_text("scribble")
    assert run("restore", backup, "--replace")["ok"]
    assert run("store", "check")["ok"]


_DYING = """
import os, sys
from mousecat.cli import main

renames_left = int(sys.argv.pop(1))

def die(event, arguments):
    global renames_left
    if event == "os.rename" and (renames_left := renames_left - 1) < 0:
        os._exit(9)

sys.addaudithook(die)
main()
"""


def test_being_killed_at_any_rename_leaves_the_old_store_whole(run, home, backup, exported):
    before = exported()
    for renames in itertools.count():
        command = [sys.executable, "-Bc", _DYING, str(renames), "restore", backup, "--replace"]
        if (status := subprocess.run(command, capture_output=True).returncode) == 0:
            break
        assert (status, exported()) == (9, before)
        assert run("store", "check")["ok"]
    assert renames >= 3
    assert "later" not in hosts_in(exported())
    assert not (home.root / "restoring").exists()
