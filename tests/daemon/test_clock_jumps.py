"""The system's clock is set forward or back while work is under way."""

import time
from types import SimpleNamespace

import pytest

from mousecat.sdk import Feed
from support.daemons import eventually
from support.feeds import RED, filled, status_of, until_frames
from support.history import Historian
from support.live import LiveSocket

YEAR_SECONDS = 365 * 24 * 3600


@pytest.fixture(params=[YEAR_SECONDS, -YEAR_SECONDS, -60], ids=["ahead", "far back", "back"])
def jump(request, monkeypatch):
    shifted = SimpleNamespace(
        time=lambda: time.time() + request.param,
        time_ns=lambda: time.time_ns() + request.param * 10**9,
    )
    return lambda: monkeypatch.setattr("mousecat.core.clock.time", shifted)


def test_no_question_expires_and_no_wait_ends(daemon, host, jump):
    id = host.ask("?")
    waiting = host.start_waiting(id)
    daemon.until_waiting(1)
    jump()
    later = host.ask("And?")
    assert daemon.counts()["openQuestions"] == 2
    assert not waiting.done()
    daemon.answer(id, notes="yes")
    assert waiting.result()["responses"][0]["value"] == "yes"
    daemon.restart()
    assert host.collect(later)["status"] == "pending"


def test_a_correction_reaches_the_host_and_the_page(daemon, host, jump):
    id = host.ask("?")
    daemon.answer(id, notes="first")
    heard = host.collect(id)
    with LiveSocket(daemon) as page:
        page.hello(daemon.home.operator_key.read_text())
        page.until_synced()
        jump()
        daemon.answer(id, command="correct", notes="second")
        (response,) = host.collect(id, cursor=heard["cursor"], waitMs=10_000)["responses"]
        assert response["value"] == "second"
        while "second" not in str(page.until_synced()):
            pass


def test_what_was_decided_on_either_side_is_found(daemon, connect, jump):
    history = Historian(daemon, connect)
    history.decide("Which store for the logs?")
    jump()
    history.decide("Which store for the photos?")
    assert len(history.find("store")) == 2


def test_a_feed_goes_on_with_its_pictures_and_its_people(daemon, jump):
    def people():
        observation = daemon.get("/api/feeds/sim/observation")
        return [each["label"] for each in observation.get("people", [])]

    events = [{"id": "woke", "summary": "Woke"}]
    with Feed("sim") as feed:
        for frames, label in enumerate(("Before", "After"), start=1):
            feed.publish(filled(RED))
            feed.observe(people=[{"id": "fisher", "label": label, "events": events}])
            until_frames(daemon, frames)
            eventually(lambda label=label: people() == [label])
            jump()
        assert status_of(daemon)["connection"] == "live"
        assert feed.diagnostics == {}
