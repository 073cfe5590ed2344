"""A producer in a process of its own, against the daemon and an agent's MCP client."""

import itertools
import json
import uuid

import httpx2
import pytest

from support.daemons import PLAIN, eventually
from support.feeds import Viewer, looks, on_feed, status_of
from support.folder_producer import ProducerProcess
from support.folder_producer.pictures import CELL, COLOURS, read_stamp

pytestmark = pytest.mark.posix("flock")

PATIENCE = 30


@pytest.fixture
def new_producer(daemon, tmp_path):
    producers = []

    def start(**options):
        root, registry = tmp_path / "producer", daemon.home.feed_registry
        producers.append(ProducerProcess(root, registry, feed_id="sim", **options))
        producers[-1].start()
        until_shown(daemon, producers[-1])
        return producers[-1]

    yield start
    for producer in producers:
        producer.kill()


@pytest.fixture
def order(pilot, monkeypatch):
    monkeypatch.setattr("mousecat.feeds.producer.ANSWER_SECONDS", PATIENCE)
    numbers = itertools.count()

    def send(command, camera=None, **arguments):
        fields = {"command": command, "camera": camera, "arguments": arguments}
        return pilot.call("command", operationId=f"op-{next(numbers)}", **fields)

    return send


def until_shown(daemon, producer):
    """Waits for the binding to the producer's newest folder."""

    def is_shown():
        return on_feed(daemon, "sim", lambda feed: feed.binding.directory) == producer.folder

    eventually(is_shown, PATIENCE)


def seen(agent, camera, medium):
    """Waits for a picture of this camera that came through this medium."""

    def look():
        frame = agent.look(camera=camera, format="png")
        return looks(frame["picture"][2 * CELL :], COLOURS[camera, medium]) and frame

    eventually(lambda: agent.call("status").get("newest"), PATIENCE)
    return eventually(look, PATIENCE)


def test_pngs_alone_reach_an_agent_exactly(agent, new_producer):
    new_producer(video=False)
    first = seen(agent, "left", "png")["picture"]
    assert first.shape == (180, 320, 3)
    assert (first[CELL:] == COLOURS["left", "png"]).all()
    eventually(lambda: read_stamp(seen(agent, "right", "png")["picture"]) > read_stamp(first))
    assert [person["id"] for person in agent.call("people")["people"]] == ["fisher", "baker"]


def test_each_camera_is_cut_from_the_video_with_its_frames_own_time(agent, new_producer):
    producer = new_producer()
    for camera in "left", "right":
        frame = seen(agent, camera, "video")
        number = read_stamp(frame["picture"])
        fragment = next(
            each for each in reversed(producer.journal("fragment")) if each["first"] <= number
        )
        assert abs(frame["capturedAtUnixMs"] - fragment["times"][number - fragment["first"]]) <= 2
        assert frame["picture"].shape == (180, 320, 3)
    eventually(lambda: agent.call("status")["diagnostics"] == [])


def test_video_plays_on_while_its_files_are_rotated(daemon, new_producer):
    producer = new_producer(sites=1)
    with Viewer(daemon, "sim") as viewer:

        def frame_times():
            messages = viewer.frames(16)
            return [each["frame"]["capturedAtUnixMs"] for each in messages if "frame" in each]

        times = frame_times()
        while any(producer.folder.glob("video-*-0000000000000001.m4s")):
            times += frame_times()
        times += frame_times()
    assert times == sorted(times)


def test_a_launcher_with_no_credential_sees_its_run_go_live(daemon, new_producer):
    session_id = str(uuid.uuid4())
    new_producer(session_id=session_id)

    def live_snapshot():
        url = f"{daemon.url}/api/native-views/sim/snapshot"
        snapshot = httpx2.get(url, **PLAIN, timeout=PATIENCE).json()
        return snapshot.get("connection") == "live" and snapshot

    snapshot = eventually(live_snapshot, PATIENCE)
    assert snapshot["view"] == {"sessionId": session_id, "state": "running"}
    assert snapshot["binding"]["id"] == "sim"


def test_the_check_finds_no_fault_in_a_finished_run(mousecatd, order, new_producer):
    producer = new_producer(fps=120)
    eventually(lambda: producer.journal("fragment"), PATIENCE)
    assert order("stop")["status"] == "applied"
    report = json.loads(mousecatd("feed", "check", str(producer.folder), "--json").stdout)
    assert report["diagnostics"] == []
    assert report["verifiedFragments"] == len(producer.manifest()["video"]["segments"])


def test_a_strict_producer_applies_every_kind_of_command(pilot, order, new_producer):
    producer = new_producer(video=False)
    cognition = {"opponentShare": 1, "opportunitiesPerHour": 12.0, "maxDepth": 3}
    settings = {"attemptDurationSeconds": 900.0, "autoContinue": True}
    panel = {"panelId": "inventory", "personId": "baker", "visible": True}
    orders = [
        ("pause", None, {}),
        ("resume", None, {}),
        ("speed", None, {"value": 2.0}),
        ("zoom", "right", {"value": 1}),
        ("pan", "left", {"dx": 8, "dy": 0}),
        ("focus", "right", {"personId": "fisher"}),
        ("auto", "left", {}),
        ("select", None, {"personId": "baker"}),
        ("panel", None, panel),
        ("cognition", None, cognition),
        ("configure", None, settings),
        ("stop", None, {}),
    ]
    for command, camera, arguments in orders:
        assert order(command, camera, **arguments)["status"] == "applied", command

    written = {
        command: {"action": command, **arguments, **({"siteId": camera} if camera else {})}
        for command, camera, arguments in orders
    }
    written["pan"]["dy"] = -8  # To the right on the screen, in the world's axes.
    assert producer.applied() == list(written.values())
    status = pilot.call("status")
    assert status["connection"] == "ended"
    assert status["scene"]["summary"] == "Morning shift at speed 2."
    seen(pilot, "left", "png")


def test_a_rejection_comes_back_in_the_producers_words(order, new_producer):
    new_producer(video=False, paused=True)
    outcomes = [order("zoom", "left", value=-1) for _ in range(2)]
    assert [outcome["status"] for outcome in outcomes] == ["applied", "rejected"]
    assert outcomes[1]["message"] == "The zoom is at its limit."


def test_a_killed_producer_returns_with_the_same_session_in_a_new_folder(
    daemon, pilot, order, new_producer
):
    producer = new_producer(session_id=str(uuid.uuid4()))
    assert order("speed", value=3)["status"] == "applied"
    before = seen(pilot, "left", "video")
    binding = status_of(daemon)["sessionId"]

    producer.kill()
    assert pilot.look(camera="left")["capturedAtUnixMs"] >= before["capturedAtUnixMs"]
    producer.start()
    until_shown(daemon, producer)

    assert status_of(daemon)["sessionId"] != binding
    assert seen(pilot, "left", "video")["capturedAtUnixMs"] > before["capturedAtUnixMs"]
    assert order("pause")["status"] == "applied"
    assert [entry["sequence"] for entry in producer.journal("command")] == [1, 1]


def test_commands_carry_on_without_a_gap_after_the_daemon_restarts(daemon, order, new_producer):
    producer = new_producer(video=False, paused=True)
    assert order("speed", value=2)["status"] == "applied"
    daemon.restart()
    until_shown(daemon, producer)
    assert order("speed", value=3)["status"] == "applied"
    assert [command["value"] for command in producer.applied()] == [2, 3]


def test_a_study_is_saved_and_continued(daemon, pilot, order, new_producer):
    producer = new_producer()
    seen(pilot, "left", "video")
    first_folder = producer.folder

    assert order("checkpoint")["status"] == "applied"
    saved = pilot.call("status")
    assert (saved["connection"], saved["scene"]["study"]["status"]) == ("ended", "saved")
    assert sorted(saved["offered"]) == ["configure", "continue"]
    assert saved["diagnostics"] == []

    # The next attempt may take the registry's row before this one's result is read.
    assert order("continue")["status"] in ("applied", "unknown")
    eventually(lambda: producer.folder != first_folder, PATIENCE)
    until_shown(daemon, producer)
    assert pilot.call("status")["scene"]["study"]["attempt"] == 2
    seen(pilot, "right", "video")
    assert order("pause")["status"] == "applied"
