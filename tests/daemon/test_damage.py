"""A daemon on a damaged store says so, and what is sound stays within reach."""

import shutil
import signal
from unittest.mock import Mock

import httpx2
import lmdb
import pytest

from mousecat.core.damage import damaged
from mousecat.core.errors import Refusal
from mousecat.core.store import Store
from mousecat.questions.records import ITEMS
from support.daemons import AttachedDaemon, ThreadedDaemon, eventually
from support.forks import forking_daemons
from support.live import LiveSocket
from support.sample_store import STORES

ADVICE = "mousecatd store check"
PAGE_BYTES = 4096
SOUND = (STORES / "format-1/store/data.mdb").read_bytes()


def garble(home, prefix):
    with (
        lmdb.open(str(home.store), max_dbs=16, lib_version=0) as env,
        env.begin(db=env.open_db(b"heads"), write=True) as transaction,
    ):
        key, value = next(each for each in transaction.cursor() if each[0].startswith(prefix))
        transaction.put(key, value[:-9])


@pytest.fixture
def data(home):
    shutil.copytree(STORES / "format-1", home.root)
    return home.store / "data.mdb"


@pytest.mark.parametrize("kept", [2 * PAGE_BYTES, len(SOUND) // 2, len(SOUND) - 1])
def test_a_file_that_was_cut_short_is_refused_and_left_as_it_is(home, data, kept):
    data.write_bytes(SOUND[:kept])
    with pytest.raises(Refusal, match=f"cut short.*{ADVICE}"):
        ThreadedDaemon(home).start()
    assert data.read_bytes() == SOUND[:kept]


def replies_of(home, start):
    """To a start, a few reads and a write. A crash gives a reply with no message."""
    if not (report := start())["ok"]:
        return [report]
    try:
        with AttachedDaemon(home.root) as daemon:
            replies = [daemon.get(path) for path in ("/api/snapshot", "/api/projects")]
            replies.append(daemon.post("/api/hosts", action="add", name="new"))
            daemon.post("/api/stop")
    except httpx2.TransportError:
        return [{"ok": False}]
    return replies


@pytest.mark.posix("fork")
def test_whichever_page_is_lost_the_damage_is_named_by_the_next_start(home, data):
    outcomes = set()
    with forking_daemons() as start:
        for at in range(2 * PAGE_BYTES, len(SOUND), PAGE_BYTES):
            eventually(lambda: home.serving_port() is None)
            home.crash_log.unlink(missing_ok=True)
            data.unlink()
            data.write_bytes(SOUND[:at] + bytes(PAGE_BYTES) + SOUND[at + PAGE_BYTES :])
            failures = [each for each in replies_of(home, start) if each.get("ok") is False]
            if failures == [{"ok": False}]:
                outcomes.add("crashed")
                failures = replies_of(home, start)
            assert all(ADVICE in failure["message"] for failure in failures), failures
            outcomes.update(failure["code"] for failure in failures)
    assert outcomes == {"crashed", "store-unreadable"}


async def test_a_lost_page_fails_only_the_reads_that_meet_it(home, data):
    lost = SOUND.index(b"items\0", SOUND.index(b'"prompt"') // PAGE_BYTES * PAGE_BYTES)
    at = lost // PAGE_BYTES * PAGE_BYTES
    data.write_bytes(SOUND[:at] + bytes(PAGE_BYTES) + SOUND[at + PAGE_BYTES :])
    async with Store.open(home.store) as store:
        with pytest.raises(Refusal, match=ADVICE):
            store.get(ITEMS, SOUND[lost:].split(b"\0")[1].decode())
        assert next(store.changes(0)).sequence == 1


def test_damage_met_while_signing_in_is_not_taken_for_a_bad_token(daemon, monkeypatch):
    """A start reads every host, so only damage that came later can be met here."""
    monkeypatch.setattr(daemon.workspace.hosts, "authenticate", Mock(side_effect=damaged("lost")))
    reply = daemon.http.post("/mcp", json={})
    assert (reply.status_code, reply.json()["code"]) == (500, "store-unreadable")


@pytest.mark.posix("signals")
def test_a_crash_with_a_sound_store_is_logged_and_keeps_nothing_from_starting(process):
    process.child.send_signal(signal.SIGABRT)
    process.child.wait()
    process.start()
    process.stop()
    assert "The last run crashed.\nFatal Python error: Aborted" in process.home.log.read_text()
    assert process.home.crash_log.read_text() == ""


@pytest.mark.parametrize("collection", ["items", "drafts", "interactions", "receipts"])
def test_one_garbled_record_keeps_no_other_question_from_the_operator(home, connect, collection):
    with ThreadedDaemon(home) as daemon:
        host = connect(daemon)
        first, second = (host.ask("?", interactionId=id) for id in ("a", "b"))
        key = daemon.records(first, "items")[0]["id"]
        daemon.post("/api/drafts", key=key, revision=1, writer="tab", answer={"notes": "so far"})
    garble(home, f"{collection}\0".encode())

    with ThreadedDaemon(home) as daemon, LiveSocket(daemon) as page:
        page.hello(home.operator_key.read_text())
        (update,) = page.until_synced()
        items = [each["value"] for each in update["records"] if each["collection"] == "items"]
        assert [item["interactionId"] for item in items] == [second]
        assert ADVICE in update["fault"]
        assert ADVICE in daemon.get("/api/interaction", id=first)["message"]
        daemon.answer(second, notes="yes")
        assert connect(daemon).collect(second)["status"] == "answered"
