import itertools
import os
import random
import stat
import subprocess
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from unittest.mock import MagicMock

import lmdb
import pytest

from mousecat.archive import backup, copier, rewriting
from mousecat.core.home import Home
from support.daemons import MOUSECATD, ThreadedDaemon
from support.images import encoded, png


@pytest.fixture
def target(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups" / "kiln.zip"


def test_a_new_machine_goes_on_where_the_old_one_was(
    run, home, token, target, exported, connect, tmp_path, monkeypatch
):
    home.config.write_text('hostProfile = "studio"')
    before = exported()
    run("backup", target)

    new = Home(tmp_path / "new")
    monkeypatch.setenv("MOUSECAT_HOME", str(new.root))
    report = run("restore", target)
    assert (report["config"], report["hosts"], report["problems"]) == ("restored", ["kiln-ci"], [])
    assert exported() == before
    assert new.config.read_text() == 'hostProfile = "studio"'
    with ThreadedDaemon(new) as daemon:
        daemon.answer("sample", "drafted", notes="Six")
        arguments = {"action": "await", "interactionId": "sample"}
        assert connect(daemon, token=token).raw("mousecat_widget", arguments).content[1].data
        assert connect(daemon, token=new.local_token.read_text()).ask("Still there?")
    assert new.operator_key.read_text() != home.operator_key.read_text()


def test_it_is_whole_while_the_daemon_writes_and_its_map_grows(
    run, home, daemon, host, tmp_path, monkeypatch
):
    acknowledged, enough = [], threading.Event()

    def keep_asking():
        for number in itertools.takewhile(lambda _: not enough.is_set(), itertools.count()):
            id = host.ask(items=["?"] * 2, images=[encoded(png(seed=number))])
            acknowledged.append(id)
            long = [{"itemId": f"item-{at}", "notes": "x" * 500_000} for at in (1, 2)]
            assert daemon.command("respond", id, *long)["ok"]

    backups = []
    with ThreadPoolExecutor(1) as thread:
        asking = thread.submit(keep_asking)
        try:
            while (home.store / "data.mdb").stat().st_size < 17 * 2**20:
                assert not asking.done(), asking.result()
                backups.append((len(acknowledged), tmp_path / f"{len(backups)}.zip"))
                report = run("backup", backups[-1][1])
                assert report.get("lostAttachments") == [], report.get("message")
        finally:
            enough.set()
        asking.result()

    asked, last = backups[-1]
    monkeypatch.setenv("MOUSECAT_HOME", str(tmp_path / "new"))
    report = run("restore", last)
    assert report["problems"] == []
    assert report["attachments"] >= asked


def test_a_copy_that_the_map_outgrew_is_begun_again(home, token, target, monkeypatch):
    def begin_and_fail(folder, compact):
        (target.parent / "data.mdb").touch()
        monkeypatch.setattr(copier, "open_to_read", open_to_read)
        raise lmdb.MapResizedError

    open_to_read, outgrown = copier.open_to_read, MagicMock()
    outgrown.__enter__().open_db.side_effect = lmdb.NotFoundError
    outgrown.__enter__().copy = begin_and_fail
    monkeypatch.setattr(copier, "open_to_read", lambda folder, **options: outgrown)
    copier.read_store(str(home.store), is_served=True, target=str(target.parent), compact=True)
    assert b"kiln-ci" in (target.parent / "data.mdb").read_bytes()


@pytest.mark.posix("file modes")
def test_it_holds_no_key_token_deleted_text_or_unnamed_image(run, home, daemon, host, target):
    id = host.ask("Which?", images=[encoded(png())])
    (item,) = daemon.records(id, "items")
    daemon.attach(item["id"], png(seed=1))
    draft = {"notes": "second thoughts " * 25_000}
    daemon.post("/api/drafts", key=item["id"], revision=1, writer="tab", answer=draft)
    daemon.answer(id, notes="This")
    secret = host.ask("The safe's combination?", sensitive=True)
    daemon.answer(secret, notes="left-right-left")
    assert b"second thoughts" in (home.store / "data.mdb").read_bytes()

    assert run("backup", target)["attachments"] == 1
    with zipfile.ZipFile(target) as archive:
        everything = b"".join(map(archive.read, archive.namelist()))
    assert png() in everything
    keys = [home.operator_key.read_bytes(), home.local_token.read_bytes()]
    for absent in (*keys, png(seed=1), b"second thoughts", b"combination", b"left-right"):
        assert absent not in everything
    assert stat.S_IMODE(target.stat().st_mode) == 0o600


def test_it_goes_over_a_file_only_when_told_to(run, home, token, target):
    target.write_text("mine")
    assert run("backup", target)["code"] == "file-exists"
    assert target.read_text() == "mine"
    assert run("backup", target, "--force")["ok"]
    assert zipfile.is_zipfile(target)
    assert run("backup", home.store / "data.mdb", "--force")["code"] == "file-exists"
    assert "not an ordinary file" in run("backup", target.parent, "--force")["message"]
    assert "no folder" in run("backup", target.parent / "absent" / "b.zip")["message"]


def test_a_failure_leaves_the_earlier_backup_and_no_litter(run, token, target, monkeypatch):
    def fill_the_disk(*arguments):
        raise OSError("No space left on device")

    target.write_text("last week's")
    monkeypatch.setattr(backup, "copy_hashing", fill_the_disk)
    assert "No space" in run("backup", target, "--force")["message"]
    assert [path.read_text() for path in target.parent.iterdir()] == ["last week's"]


def contents(data_file):
    """Of every database that the file has, whether or not a backup knows of it."""
    options = {"subdir": False, "readonly": True, "lock": False, "max_dbs": 16, "lib_version": 0}
    with lmdb.open(str(data_file), **options) as env:
        with env.begin() as main:
            names = list(main.cursor().iternext(values=False))
        databases = {name: env.open_db(name, create=False) for name in names}
        with env.begin() as transaction:
            return {name: list(transaction.cursor(db)) for name, db in databases.items()}


@pytest.mark.parametrize("commit_bytes", [1, 50_000, 2**30])
def test_it_has_every_entry_in_order(run, home, token, target, tamper, monkeypatch, commit_bytes):
    draw = random.Random(commit_bytes)
    with tamper("indexes") as transaction:
        for size in draw.choices([0, 1, 700, 2_020, 2_040, 4_080, 9_000], k=1_000):
            transaction.put(draw.randbytes(draw.randint(1, 511)), draw.randbytes(size))
    monkeypatch.setattr(rewriting, "_BYTES_PER_COMMIT", commit_bytes)
    assert run("backup", target)["ok"]
    with zipfile.ZipFile(target) as archive:
        packed = archive.extract("store/data.mdb", target.parent)
    assert contents(packed) == contents(home.store / "data.mdb")


@pytest.mark.posix("resource limits")
def test_a_rewrite_without_room_names_its_folder(run, token, target, tmp_path, monkeypatch):
    import resource

    def rewrite_without_room(*arguments):
        limits = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, limits[1]))
        try:
            return rewriting.rewrite(*arguments)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)

    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(scratch))
    monkeypatch.setattr(backup, "rewrite", rewrite_without_room)
    report = run("backup", target)
    assert (report["code"], str(scratch) in report["message"]) == ("write-failed", True)
    assert [*scratch.iterdir(), *target.parent.iterdir()] == []


def test_a_lost_image_is_named_and_stops_neither_backup_nor_restore(
    run, mousecatd, home, token, target
):
    (image,) = home.attachments.iterdir()
    image.unlink()
    assert image.name in mousecatd("backup", str(target)).stdout
    assert image.name in mousecatd("restore", str(target), "--replace").stdout


def test_a_damaged_store_is_not_passed_off_as_a_backup(run, home, token, target):
    os.truncate(home.store / "data.mdb", 5 * 4096)
    assert run("backup", target)["code"] == "store-unreadable"
    assert not target.exists()


@pytest.mark.parametrize("command", [["backup", "b.zip"], ["export"], ["store", "check"]])
def test_a_home_without_a_store_is_named_and_not_made(run, home, command):
    assert run(*command)["code"] == "no-store"
    assert not home.root.exists()


@pytest.mark.posix("a pseudo-terminal")
@pytest.mark.parametrize(("flags", "is_shown"), [([], True), (["--json"], False)])
def test_a_terminal_sees_progress(token, target, flags, is_shown, monkeypatch):
    import pty

    monkeypatch.setenv("TERM", "xterm")
    screen, terminal = pty.openpty()
    command = [*MOUSECATD, "backup", str(target), *flags]
    shown = b""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=terminal) as child:
        os.close(terminal)
        with os.fdopen(screen, "rb", buffering=0) as output, suppress(OSError):
            while chunk := output.read(4096):
                shown += chunk
    assert (child.returncode, b"Writing the backup" in shown) == (0, is_shown)


def test_a_pipe_sees_none(mousecatd, token, target):
    assert mousecatd("backup", str(target)).stderr == ""
