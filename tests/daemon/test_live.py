import json

import pytest

from mousecat.daemon.live import SIGNED_OUT
from mousecat.daemon.wire import Update
from support.live import LiveSocket


@pytest.fixture
def key(daemon):
    return daemon.home.operator_key.read_text()


def load(daemon, key, **resume):
    with LiveSocket(daemon) as page:
        page.hello(key, **resume)
        return page.until_synced()


def records_in(updates, collection):
    records = [record for update in updates for record in update["records"]]
    return [record for record in records if record["collection"] == collection]


@pytest.mark.parametrize("hello", ['{"token": "wrong"}', "{}", "not json"])
def test_a_page_without_the_operators_credential_gets_nothing(daemon, hello):
    with LiveSocket(daemon) as page:
        page.send(hello)
        assert page.receive() == SIGNED_OUT


def test_a_large_wall_arrives_in_pages_that_match_the_generated_types(daemon, host, key):
    host.ask(items=["x" * 500] * 1000, description="shared " * 50_000)
    host.widget("list", scope="all")
    updates = load(daemon, key)
    assert [Update.model_validate(update).to_json() for update in updates] == updates
    assert [update["reset"] for update in updates] == [True] + [False] * (len(updates) - 1)
    assert all(update["sequence"] is None for update in updates[:-1])
    assert max(len(json.dumps(update)) for update in updates) < 500_000
    counts = [len(records_in(updates, name)) for name in ("items", "interactions", "approvals")]
    assert counts == [1000, 1, 1]


def test_a_page_resumes_with_only_what_it_missed(daemon, host, key):
    host.ask("Seen?")
    id = host.ask("Answered meanwhile?")
    item_key = daemon.records(id, "items")[0]["id"]
    daemon.post("/api/drafts", key=item_key, revision=1, writer="tab", answer={"notes": "y"})
    last = load(daemon, key)[-1]
    daemon.answer(id, notes="yes")

    resumed = load(daemon, key, run=last["run"], after=last["sequence"])
    assert not resumed[0]["reset"]
    assert [item["value"]["status"] for item in records_in(resumed, "items")] == ["answered"]
    assert [draft["value"] for draft in records_in(resumed, "drafts")] == [None]

    daemon.restart()
    assert load(daemon, key, run=last["run"], after=last["sequence"])[0]["reset"]


def test_a_stalled_page_delays_no_one_and_catches_up(daemon, host, key):
    with LiveSocket(daemon) as page:
        page.hello(key)
        page.receive()
        ids = [host.ask("?") for _ in range(20)]
        host.start_waiting(ids[0])
        daemon.until_waiting(1)
        page.send("ack")
        (update,) = page.until_synced()
        assert len(records_in([update], "items")) == 20
        assert update["waiting"] == [ids[0]]
        daemon.answer(ids[0], notes="yes")


def test_older_responses_page_from_the_newest(daemon, host):
    id = host.ask(items=["?"] * 120)
    daemon.command("respond", id, *({"itemId": f"item-{n + 1}", "notes": "y"} for n in range(120)))
    latest = host.ask("?")
    daemon.answer(latest, notes="y")
    pages = [daemon.get("/api/recent")]
    while pages[-1]["next"]:
        pages.append(daemon.get("/api/recent", before=pages[-1]["next"]))
    items = records_in(pages, "items")
    assert items[0]["value"]["interactionId"] == latest
    assert (len(pages), len({item["id"] for item in items}), len(items)) == (3, 121, 121)
