"""An agent's eyes, and frames on questions and answers."""

import base64
import hashlib

import numpy as np
import pytest

from support.daemons import eventually
from support.feeds import (
    BLUE,
    RED,
    RawProducer,
    decode_image,
    filled,
    looks,
    on_feed,
    shade,
    status_of,
    until_connection,
)

RED_AND_BLUE = np.hstack([filled(RED, 64), filled(BLUE, 64)])


def attachment(daemon, image):
    return decode_image(daemon.http.get(f"/api/attachments/{image['sha256']}").content)


def until_waiting(daemon):
    eventually(
        lambda: on_feed(daemon, "sim", lambda feed: feed.news.next.statistics().tasks_waiting)
    )


def test_list_and_status(agent, producer):
    producer.play(2)
    (listed,) = agent.call("list")["feeds"]
    assert (listed["feedId"], listed["connection"]) == ("sim", "live")
    assert listed["cameras"] == ["left", "right"]
    status = agent.call("status")
    assert status["newest"]["clock"] == 2
    assert status["commands"][2]["parameters"]["value"]["choices"] == [1, 2, 3]


@pytest.mark.parametrize("format", ["jpeg", "png"])
def test_a_frame_is_one_cameras_picture_with_its_clock_and_hash(agent, producer, format):
    producer.publish(RED_AND_BLUE, clock="Day 2", telemetry={"hunger": 0.5})
    producer.settle()
    seen = agent.look(camera="right", format=format)
    assert seen["picture"].shape == (64, 64, 3)
    assert looks(seen["picture"], BLUE)
    assert seen["mimeType"] == f"image/{format}"
    assert seen["sha256"] == hashlib.sha256(seen["image"]).hexdigest()
    assert (seen["clock"], seen["telemetry"]) == ("Day 2", {"hunger": 0.5})


def test_a_frame_is_scaled_down_but_never_up(agent, producer):
    producer.play(1)
    assert agent.look(maxWidth="32")["picture"].shape == (16, 32, 3)
    assert agent.look(maxWidth=4000)["picture"].shape == (64, 128, 3)


def test_each_look_shows_the_newest_frame_across_key_frames_and_streams(agent, producer):
    for burst in (1, 3, 12, 1, 25, 0):
        if not burst:
            producer.start(cameras=[], width=64, height=96)
        producer.play(burst or 1)
        seen = agent.look()
        assert seen["clock"] == producer.encoded
        assert looks(seen["picture"], shade(producer.encoded))


def test_the_past(agent, producer):
    producer.play_past(5)
    seen = agent.look(secondsAgo=2)
    assert seen["clock"] == 4
    assert looks(seen["picture"], shade(4))
    assert agent.look(frameId=seen["frameId"], camera="left")["clock"] == 4
    assert "only the last 5 s" in agent.call("frame", secondsAgo=30)["message"]


def test_a_frames_id_never_names_another_runs_frame(daemon, agent):
    def last_frame_of(colour):
        with RawProducer(daemon) as raw:
            raw.start()
            for _ in range(5):
                raw.publish(filled(colour))
            raw.settle()
            return agent.look()["frameId"]

    red = last_frame_of(RED)
    daemon.restart()
    last_frame_of(BLUE)
    assert agent.call("frame", frameId=red)["code"] == "frame-gone"


def test_refusals_say_what_there_is(agent, producer):
    assert agent.call("frame")["code"] == "no-frame"
    producer.play(1)
    assert "one of left, right" in agent.call("frame", camera="up")["message"]
    assert "The feeds are sim" in agent.call("frame", feedId="simm")["message"]
    assert agent.call("frame", frameId="sim/1-00000000")["code"] == "frame-gone"


def test_a_frame_that_verifies_but_does_not_decode_harms_no_later_one(agent, producer):
    fragment = producer.encode(np.random.default_rng(1).integers(0, 255, (64, 128, 3), np.uint8))
    slice_at = fragment.rindex(b"\x65\x88")
    producer.send_media("fragment", fragment[: slice_at + 2].ljust(len(fragment), b"\x80"))
    producer.settle()
    assert agent.call("frame")["code"] == "frame-undecodable"
    producer.play(1, key_every=1)
    assert looks(agent.look()["picture"], shade(2))


def test_looking_needs_the_observer_grant(daemon, host, producer):
    producer.play(1)
    for action in ("list", "status", "frame", "wait_frames"):
        assert host.call("mousecat_feed", action=action, feedId="sim")["code"] == "permit-required"
    images = [{"kind": "frame", "id": "sim/latest"}]
    assert host.call("mousecat_ask", prompt="?", images=images)["grant"] == "observer"
    assert status_of(daemon)["counts"]["decodedFrames"] == 0


def test_waiting_for_frames(daemon, agent, producer):
    producer.play(1)
    waiting = agent.start("wait_frames", count=3)
    until_waiting(daemon)
    producer.play(3)
    result = waiting.result()
    assert (result["reached"], result["newFrames"], result["newest"]["clock"]) == (True, 3, 4)
    assert agent.call("wait_frames", after=1, count=3)["reached"]
    assert not agent.call("wait_frames", waitMs=1)["reached"]


@pytest.mark.parametrize("leaves", ["producer", "daemon"])
def test_a_wait_ends_when_no_frame_can_come(daemon, agent, producer, leaves):
    waiting = agent.start("wait_frames", waitMs=50_000)
    until_waiting(daemon)
    producer.close() if leaves == "producer" else daemon.stop()
    assert (waiting.result(5)["reached"], waiting.result()["connection"]) == (False, "disconnected")


def test_an_agent_attaches_the_frame_that_it_saw_and_it_outlives_the_feed(daemon, agent, producer):
    producer.publish(RED_AND_BLUE, clock="Day 2")
    producer.settle()
    seen = agent.look(camera="left")
    producer.play(12)
    asked = agent.host.ask("Is this right?", images=[seen["reference"]])
    daemon.restart()

    (image,) = daemon.records(asked, "items")[0]["value"]["question"]["evidence"]["images"]
    assert looks(attachment(daemon, image), RED)
    assert image["origin"]["id"] == seen["reference"]["id"]
    details = image["origin"]["details"]
    assert (details["feedId"], details["camera"], details["host"]) == ("sim", "left", "local")
    assert (details["clock"], details["fragmentSha256"]) == ("Day 2", seen["fragmentSha256"])


@pytest.mark.parametrize(
    ("reference", "code"),
    [
        ({"kind": "frame", "id": "sim/9-12345678"}, "frame-gone"),
        ({"kind": "frame", "id": "sim/latest/up"}, "unknown-camera"),
        ({"kind": "frame"}, "invalid-input"),
        ({"kind": "song", "id": "sim/latest"}, "invalid-input"),
    ],
)
def test_a_bad_reference_stores_nothing(daemon, agent, producer, reference, code):
    producer.play(1)
    result = agent.host.call("mousecat_ask", items=[{"prompt": "?", "images": [reference]}])
    assert result["code"] == code
    assert result["message"].startswith("items[0].images[0]")
    assert daemon.counts()["openQuestions"] == 0


def test_an_agent_cannot_forge_an_origin(daemon, agent, producer):
    producer.play(1)
    data = base64.b64encode(agent.look(format="png")["image"]).decode()
    origin = {"kind": "frame", "id": "sim/1-0", "details": {}}
    asked = agent.host.ask("?", images=[{"data": data, "origin": origin}])
    (image,) = daemon.records(asked, "items")[0]["value"]["question"]["evidence"]["images"]
    assert image["origin"] is None


def test_the_operator_pins_a_frame_to_an_answer(daemon, host, producer):
    producer.publish(RED_AND_BLUE, clock=7)
    producer.close()
    until_connection(daemon, "disconnected")
    asked = host.ask("Where is it stuck?")
    key = daemon.records(asked, "items")[0]["id"]
    image = daemon.post(
        "/api/attachments/referenced", item=key, kind="frame", id="sim/latest/right"
    )
    daemon.answer(asked, images=[image])

    (response,) = host.collect(asked)["responses"]
    assert response["images"][0]["origin"]["details"]["clock"] == 7
    assert looks(attachment(daemon, response["images"][0]), BLUE)
