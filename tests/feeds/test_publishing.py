"""Who may publish, and what becomes of bad input."""

import time

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from mousecat.core import limits
from mousecat.feeds.packets import pack
from support.daemons import eventually
from support.feeds import RawProducer, Viewer, clocks, muxed_by_ffmpeg, status_of, until_connection


def damaged(fragment):
    """Its first NAL claims to run past the sample."""
    at = fragment.index(b"mdat") + 4
    return fragment[:at] + b"\x7f\xff\xff\xff" + fragment[at + 4 :]


def soon():
    return int(time.time() * 1000) + 60_000


BAD_FRAGMENTS = {
    "SHA-256": lambda raw, good: raw.send_media("fragment", good, sha256="0" * 64),
    "NAL": lambda raw, good: raw.send_media("fragment", damaged(good)),
    "mdat": lambda raw, good: raw.send_media("fragment", good[:-3]),
    "frames: lists 2": lambda raw, good: raw.send_media("fragment", good, frames=[{}, {}]),
    "future": lambda raw, good: raw.send_media(
        "fragment", good, frames=[{"capturedAtUnixMs": soon()}]
    ),
    "telemetry": lambda raw, good: raw.send_media(
        "fragment", good, frames=[{"telemetry": {"log": "x" * limits.TELEMETRY_BYTES}}]
    ),
    "sha256": lambda raw, good: raw.socket.send(pack({"type": "fragment"}, good)),
    "type": lambda raw, good: raw.socket.send(pack([], good)),
    "header": lambda raw, good: raw.socket.send(b""),
    "not JSON": lambda raw, good: raw.socket.send(b"\0\0\0\1{" + good),
}


@pytest.mark.parametrize("cause", BAD_FRAGMENTS)
def test_a_bad_fragment_is_dropped_and_the_feed_resumes_at_a_key_frame(daemon, producer, cause):
    producer.play(2)
    with Viewer(daemon, "sim") as viewer:
        seen = viewer.frames(2)
        BAD_FRAGMENTS[cause](producer, producer.encode())
        producer.publish()
        producer.publish(key=True)
        producer.publish()
        seen += viewer.frames(2)

    assert clocks(seen) == [1, 2, 5, 6]
    status = status_of(daemon)
    assert (status["counts"]["droppedFragments"], status["counts"]["skippedFrames"]) == (1, 1)
    (fault,) = status["faults"]
    assert cause in fault["message"]
    assert producer.receive() == {"type": "fault", "message": fault["message"]}
    assert producer.receive() == {"type": "keyframe"}


def test_frames_after_a_lost_fragment_wait_for_a_key_frame(daemon, producer):
    producer.play(2)
    producer.encode()
    producer.play(3)
    status = status_of(daemon)
    assert (status["counts"]["frames"], status["counts"]["skippedFrames"]) == (2, 3)
    assert "missing before number 4" in status["faults"][0]["message"]


def test_absolute_offsets_survive_a_late_start_and_a_bad_receipt(daemon, producer):
    init, *fragments = muxed_by_ffmpeg(frames=12, key_every=2)
    producer.send_media("init", init)
    producer.send_media("fragment", fragments[1])
    producer.send_media("fragment", fragments[2], frames="not a list of receipts")
    for fragment in fragments[3:]:
        producer.send_media("fragment", fragment)
    producer.settle()
    counts = status_of(daemon)["counts"]
    assert (counts["frames"], counts["droppedFragments"]) == (8, 1)


def test_only_verified_frames_make_a_feed_live(daemon, producer):
    producer.send_media("fragment", damaged(producer.encode()))
    producer.settle()
    assert status_of(daemon)["connection"] == "starting"
    producer.publish(key=True)
    until_connection(daemon, "live")


def test_a_picture_that_was_old_on_arrival_is_delayed(daemon, producer):
    producer.publish(capturedAtUnixMs=int(time.time() * 1000) - 10_000)
    until_connection(daemon, "delayed")


def test_nothing_passes_after_a_refused_init(daemon, producer):
    producer.play(1)
    producer.start(cameras=[{"id": "wide", "left": 1, "top": 0, "width": 128, "height": 64}])
    producer.play(1, key_every=1)
    status = status_of(daemon)
    assert status["counts"]["frames"] == 1
    outside, no_init = (fault["message"] for fault in status["faults"])
    assert "'wide' reaches outside the picture of 128x64" in outside
    assert "no verified init" in no_init


@pytest.mark.parametrize("text", ["", "[]", '{"type": []}', '{"type": "state", "state": "odd"}'])
def test_a_bad_report_is_explained_and_costs_no_frame(daemon, producer, text):
    producer.play(1)
    producer.socket.send(text)
    producer.play(1)
    assert producer.receive()["type"] == "fault"
    assert status_of(daemon)["counts"]["frames"] == 2


def test_one_feeds_faults_touch_no_other_nor_the_questions(daemon, producer, host):
    with RawProducer(daemon, "broken") as broken:
        for junk in range(300):
            broken.socket.send(bytes([junk % 256]) * junk)
        producer.play(3)
        daemon.answer(asked := host.ask("Still there?"), notes="Yes")
    assert host.collect(asked)["status"] == "answered"
    assert status_of(daemon)["counts"]["frames"] == 3
    assert status_of(daemon)["faults"] == []


@pytest.mark.parametrize(
    ("hello", "named"),
    [
        ({"feedId": "a/b"}, "feedId"),
        ({"commands": ["go", "go"]}, "'go' is declared twice"),
        ({"commands": ["input"]}, "declare controls"),
        (
            {"commands": [{"name": "go", "parameters": {"x": {"type": "list"}}}]},
            "parameters.x.type",
        ),
    ],
)
def test_a_bad_hello_is_refused(daemon, hello, named):
    with RawProducer(daemon, **hello) as raw:
        assert raw.greeting["type"] == "refused"
        assert named in raw.greeting["message"]
    assert daemon.on_its_loop(daemon.workspace.feeds.statuses) == []


@pytest.mark.parametrize(("token", "code"), [("", "permit-required"), ("x", "host-token-invalid")])
def test_publishing_needs_a_token(daemon, token, code):
    with RawProducer(daemon, token=token) as raw:
        assert raw.greeting["code"] == code


def test_a_host_without_the_grant_publishes_once_the_operator_approves(daemon):
    token = daemon.add_host("game")
    with RawProducer(daemon, token=token) as raw:
        assert raw.greeting["code"] == "permit-required"
    (card,) = daemon.get("/api/approvals")["records"]
    assert card["value"]["grant"] == "feed-publish"
    daemon.post("/api/approvals", id=card["id"], revision=card["revision"], decision="once")
    with RawProducer(daemon, token=token) as raw:
        raw.start()
        raw.play(1)
        assert status_of(daemon)["host"] == "game"


@pytest.mark.parametrize("action", ["revoke", "ungrant"])
def test_a_producer_is_cut_off_when_its_host_loses_the_right(daemon, action):
    with RawProducer(daemon, token=daemon.add_host("game", grants=["feed-publish"])) as raw:
        raw.start()
        raw.play(1)
        daemon.post("/api/hosts", action=action, name="game", grant="feed-publish")
        raw.publish()
        assert raw.receive()["type"] == "refused"
    until_connection(daemon, "disconnected")
    assert status_of(daemon)["counts"]["frames"] == 1


def test_a_live_feeds_id_cannot_be_taken(daemon, producer):
    producer.play(1)
    with RawProducer(daemon, sessionId="run-2") as rival:
        assert rival.greeting["code"] == "feed-in-use"
    producer.play(1)
    assert status_of(daemon)["counts"]["frames"] == 2


def test_the_same_run_takes_over_its_own_connection_and_keeps_its_past(daemon, producer):
    producer.play(2)
    with RawProducer(daemon) as again:
        with pytest.raises(ConnectionClosed):
            producer.receive("nothing")
        again.start()
        again.play(1)
        assert status_of(daemon)["connection"] == "live"
        assert status_of(daemon)["buffered"]["frames"] == 3


def test_a_new_run_does_not_show_the_last_ones_picture(daemon, producer):
    producer.play(2)
    producer.close()
    until_connection(daemon, "disconnected")
    with RawProducer(daemon, sessionId="run-2"):
        status = status_of(daemon)
    assert (status["connection"], status["buffered"]) == ("starting", None)


def test_what_was_sent_just_before_closing_is_all_taken(daemon, producer):
    for _ in range(40):
        producer.publish()
    producer.send(type="state", state="failed", message="Out of coal")
    producer.close()
    until_connection(daemon, "failed")
    status = status_of(daemon)
    assert (status["counts"]["frames"], status["message"]) == (40, "Out of coal")


def test_a_feed_that_is_over_makes_room_and_a_live_one_does_not(daemon, producer, monkeypatch):
    monkeypatch.setattr(limits, "FEEDS", 1)
    with RawProducer(daemon, "second") as second:
        assert second.greeting["code"] == "limit-exceeded"
    producer.close()
    until_connection(daemon, "disconnected")
    with RawProducer(daemon, "second") as second:
        assert second.greeting == {"type": "ready"}
    assert status_of(daemon) is None


def test_the_operator_forgets_a_feed_only_once_it_is_over(daemon, producer):
    assert daemon.http.delete("/api/feeds/sim").json()["code"] == "feed-in-use"
    producer.close()
    eventually(lambda: daemon.http.delete("/api/feeds/sim").json()["ok"])
    assert status_of(daemon) is None


def test_a_forgotten_feed_holds_no_frames_whoever_still_holds_it(daemon, new_agent, producer):
    producer.play(25)
    new_agent(daemon).look()
    reel = daemon.workspace.feeds.find("sim").reel
    assert reel.weight > 0
    producer.close()
    eventually(lambda: daemon.http.delete("/api/feeds/sim").json()["ok"])
    assert reel.weight == 0


def test_a_foreign_page_cannot_open_the_socket(daemon):
    with pytest.raises(InvalidStatus, match="403"):
        Viewer(daemon, origin="http://example.invalid")
