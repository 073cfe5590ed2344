"""When each host was last seen."""

import time

import pytest
import trio
import trio.testing

from mousecat.access.hosts import Hosts
from mousecat.access.sightings import SIGHTINGS
from mousecat.core.clock import timestamp
from mousecat.core.errors import Refusal
from mousecat.core.store import Store


def last_seen(daemon):
    hosts = daemon.post("/api/hosts", action="list")["hosts"]
    return {host["name"]: host["lastSeenAt"] for host in hosts}


@pytest.fixture
async def store(home):
    with home.own():
        async with Store.open(home.store) as opened:
            yield opened


def test_a_call_is_seen_at_once_and_remembered_after_a_restart(daemon, connect):
    token = daemon.add_host("codex")
    before = timestamp()
    connect(daemon, token=token).call("mousecat_status")
    seen = last_seen(daemon)
    assert before <= seen["codex"] <= timestamp()
    assert (seen["local"], seen["anonymous"]) == (None, None)
    daemon.restart()
    assert last_seen(daemon) == seen


async def test_neither_a_refused_call_nor_an_earlier_token_counts(store, monkeypatch):
    hosts = Hosts(store)
    token = await hosts.add("ci", [], None, None)
    seen = hosts.last_seen(hosts.authenticate(token))
    await hosts.revoke("ci")
    later = time.time() + 60
    monkeypatch.setattr("time.time", lambda: later)
    with pytest.raises(Refusal):
        hosts.authenticate(token)
    assert hosts.last_seen(hosts.find("ci").value) == seen
    await hosts.add("ci", [], None, None)
    assert hosts.last_seen(hosts.find("ci").value) is None


async def test_a_busy_host_costs_one_write_a_minute(store, nursery, mock_clock):
    hosts = Hosts(store)
    token = await hosts.add("ci", [], None, None)
    mock_clock.autojump_threshold = 0
    nursery.start_soon(hosts.sightings.save_forever)
    for _ in range(200):
        hosts.authenticate(token)
        await trio.sleep(1)
        await trio.testing.wait_all_threads_completed()
    assert store.require(SIGHTINGS, "ci").revision == 3


@pytest.mark.parametrize(
    ("seconds", "shown"),
    [(0, "just now"), (300, "5 min ago"), (3 * 3600, "3 h ago"), (72 * 3600, "3 d ago")],
)
def test_the_command_lists_it_with_no_daemon(daemon, connect, mousecatd, seconds, shown):
    then = time.time() - seconds
    with pytest.MonkeyPatch.context() as past:
        past.setattr("time.time", lambda: then)
        token = daemon.add_host("codex")
        daemon.on_its_loop(daemon.workspace.hosts.authenticate, token)
    daemon.stop()
    rows = mousecatd("host", "list").stdout.splitlines()
    assert shown in next(row for row in rows if row.startswith("codex"))
