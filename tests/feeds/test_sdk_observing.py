"""What `Feed.observe` and poses become in a real daemon."""

import json
import re
import signal
import subprocess
import sys
from copy import deepcopy

import numpy as np
import pytest

from mousecat.sdk import Feed, observatory_commands
from mousecat.sdk.observing import Observer
from support import observations
from support.daemons import ThreadedDaemon, eventually
from support.feeds import RED, filled, on_feed, status_of, until_connection, until_frames
from support.manual import examples_in

FISHER = {"id": "fisher", "label": "The fisher"}


def until_observed(daemon, title):
    def exported():
        export = daemon.get("/api/feeds/sim/observation")
        return export.get("title") == title and export

    return eventually(exported)


def test_the_example_in_the_manual_publishes_without_diagnostics(daemon):
    subprocess.run([sys.executable, "-c", examples_in("observations.md")[0]], check=True)
    until_connection(daemon, "ended", "harbour")
    export = daemon.get("/api/feeds/harbour/observation")
    assert export["diagnostics"] == []
    assert export["people"][0]["sections"][0]["rows"] == [{"label": "Hunger", "value": "59%"}]
    assert export["sites"][0]["overlay"]["personId"] == "fisher"


def test_the_examples_of_the_protocol_are_taken(daemon, agent, producer):
    examples = [json.loads(text) for text in examples_in("feed-protocol.md", "json")]
    (observation,) = (each for each in examples if each.get("type") == "observation")
    (notice,) = (each for each in examples if each.get("type") == "diagnostics")
    (frame,) = (each for each in examples if "poses" in each)
    producer.start([{"id": "barn", "left": 0, "top": 0, "width": 64, "height": 64}])
    producer.publish(key=True, **frame)
    producer.send(**observation)
    assert until_observed(daemon, "Farm")["diagnostics"] == []
    assert agent.call("status")["newest"]["poses"] == frame["poses"]

    people = [{"id": name, "label": name} for name in "abc"]
    for _ in range(2):
        producer.send(type="observation", people=[*people, {"id": "d"}])
    producer.send(**observation)
    told = [producer.receive("diagnostics") for _ in range(2)]
    assert told == [notice, {"type": "diagnostics", "diagnostics": []}]


def test_it_publishes_the_same_as_a_producer_that_writes_the_format(daemon, producer):
    sent = observations.observation(commandActions=["pause"])
    producer.send(type="observation", **sent)
    expected = until_observed(daemon, "Harbour")
    with Feed("other") as feed:
        feed.observe(
            **{key: sent[key] for key in ("title", "summary", "people", "inspection", "study")},
            sites={site["siteId"]: site for site in sent["feeds"]},
            panels=sent["panels"],
            graph=sent["observationGraph"],
            command_actions=["pause"],
        )
    until_connection(daemon, "ended", "other")

    by_hand, by_sdk = (
        on_feed(daemon, id, lambda feed: feed.observation) for id in ("sim", "other")
    )
    assert by_sdk == by_hand
    assert (len(expected["people"]), expected["diagnostics"]) == (2, [])


@pytest.mark.parametrize("part", ["viewport", "aim", "overlay"])
def test_a_part_of_a_site_that_is_none_is_left_out(daemon, part):
    with Feed("sim") as feed:
        feed.observe(title="Bare", sites={"dock": {part: None}})
        assert until_observed(daemon, "Bare")["diagnostics"] == []


def test_clocks_are_filled_in_but_the_time_of_a_record_is_never_guessed(daemon):
    cognition = observations.cognition("fisher")
    for key in ("schema", "actorId", "sequence"):
        del cognition[key]
    person = {**FISHER, "cognition": cognition, "summary": np.str_("Mending")}
    node = {**FISHER, "kind": "person", "perspective": "unknown", "actorId": "fisher"}
    node |= {"status": "away", "source": {"name": "Ledger", "recordId": "7"}}
    parts = {
        "people": [person],
        "sites": {"dock": {"viewport": observations.viewport(2)}},
        "graph": {"nodes": [node]},
    }
    untouched, before = deepcopy(parts), observations.now_ms()
    with Feed("sim") as feed:
        feed.observe(title="Filled", world_hours=np.float32(7), **parts)
        export = until_observed(daemon, "Filled")

    assert (export["diagnostics"], parts) == ([], untouched)
    (site,), graph = export["sites"], export["observationGraph"]
    assert (site["cameraId"], site["cameraControls"]["viewport"]["zoom"]) == ("dock", 2)
    assert export["people"][0]["cognition"]["actorId"] == "fisher"
    for part in (export["inspection"], graph):
        assert (part["worldHours"], part["capturedAtUnixMs"] >= before) == (7, True)
    source = graph["nodes"][0]["source"]
    assert (source["worldHours"], source["capturedAtUnixMs"]) == (None, 0)


def test_an_event_keeps_its_first_clocks_and_no_clock_goes_back(monkeypatch):
    observer, times = Observer(), iter([1000, 2000, 1500])
    monkeypatch.setattr("mousecat.sdk.observing.unix_ms", lambda: next(times))
    for hours in (1, 2, 3):
        events = [{"id": str(number)} for number in range(hours)]
        sent = json.loads(observer.message(hours, people=[{**FISHER, "events": events}]))

    clocks = [(e["capturedAtUnixMs"], e["worldHours"]) for e in sent["people"][0]["events"]]
    assert clocks == [(1000, 1), (2000, 2), (2000, 3)]
    assert (sent["inspection"]["sequence"], sent["inspection"]["capturedAtUnixMs"]) == (3, 2000)


def test_it_is_told_of_what_was_set_aside_until_that_is_mended(daemon, caplog):
    with Feed("sim") as feed:
        for count in (1, 3):
            feed.observe(title="Broken", people=[FISHER, *[{"id": "nameless"}] * count])
            eventually(lambda count=count: len(feed.diagnostics) == count)
        assert feed.diagnostics["people[3].label"] == "Field required."
        assert [each["id"] for each in until_observed(daemon, "Broken")["people"]] == ["fisher"]
        feed.observe(people=[FISHER])
        eventually(lambda: not feed.diagnostics)

    logged = [record.getMessage() for record in caplog.records if record.name == "mousecat.sdk"]
    assert logged == ["Mousecat reports on sim: people[1].label: Field required."]


def test_poses_belong_to_their_own_picture(daemon, agent):
    aim = {"mode": "manual", "personIds": ["fisher"], "summary": ""}
    with Feed("sim") as feed:
        feed.publish({"a": filled(RED)}, poses={"a": {"x": np.float32(1.5), "zoom": 2, "aim": aim}})
        until_frames(daemon, 1)
        pose = agent.call("status")["newest"]["poses"]["a"]
        assert (pose["x"], pose["zoom"], pose["aim"]) == (1.5, 2, aim)
        feed.publish({"a": filled(RED)})
        until_frames(daemon, 2)
        assert not agent.call("status")["newest"].get("poses")


def test_the_last_observation_waits_for_a_daemon_and_outlasts_its_restart(home):
    with Feed("sim") as feed:
        feed.observe(title="Early", people=[FISHER])
        with ThreadedDaemon(home) as daemon:
            until_observed(daemon, "Early")
            daemon.restart()
            assert until_observed(daemon, "Early")["people"][0]["id"] == "fisher"


@pytest.mark.posix("signals")
def test_a_frozen_daemon_blocks_neither_observations_nor_a_new_session(process):
    crowd = [{"id": str(at), "label": "Walker", "summary": "w" * 4000} for at in range(200)]
    with Feed("sim") as feed:
        feed.observe(title="First")
        until_observed(process, "First")
        process.child.send_signal(signal.SIGSTOP)
        try:
            for _ in range(100):
                feed.observe(people=crowd)
            feed.start_session()
            feed.observe(title="Last")
        finally:
            process.child.send_signal(signal.SIGCONT)
        until_observed(process, "Last")


def test_only_commands_that_the_observation_bears_out_arrive(daemon, pilot):
    def order(command, **arguments):
        return {"command": command, "arguments": arguments}

    def code_of(**fields):
        return daemon.post("/api/feeds/sim/command", **fields)["code"]

    with Feed("sim", commands=observatory_commands("focus", "speak", "stop")) as feed:
        feed.publish({"dock": filled(RED)})
        feed.observe(title="Dock", people=[FISHER], command_actions=["focus", "speak"])
        until_observed(daemon, "Dock")
        assert status_of(daemon)["offered"] == ["focus", "speak"]
        assert code_of(**order("stop")) == "command-not-offered"
        assert code_of(**order("focus", personId="ghost")) == "unknown-person"
        call = pilot.start("command", operationId="1", **order("focus", personId="fisher"))
        (command,) = eventually(lambda: list(feed.commands()))
        assert (command.camera, command.arguments) == ("dock", {"personId": "fisher"})
        assert call.result()["status"] == "applied"


@pytest.mark.parametrize(
    ("misuse", "explanation"),
    [
        (lambda feed: feed.observe(sites={"North Dock": {}}), "'North Dock' must be up to 48"),
        (lambda feed: feed.observe(sites=[{}]), "sites: must map"),
        (lambda feed: feed.observe(people=[{"summary": "w" * 2**20}]), "of them in `people`"),
        (lambda feed: feed.observe(title="\ud800"), "cannot be sent"),
        (lambda feed: feed.publish(filled(RED), poses={"dock": {}}), "no picture for 'dock'"),
        (lambda feed: feed.publish(filled(RED), poses={"main": {"zoom": 0}}), "poses.main.zoom"),
        (lambda feed: observatory_commands("dance"), "'dance' is not one of stop"),
    ],
)
def test_bad_arguments_raise_at_once(misuse, explanation):
    with Feed("sim") as feed, pytest.raises(ValueError, match=re.escape(explanation)):
        misuse(feed)
