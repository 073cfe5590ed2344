"""What a page receives."""

import base64
import json

import av
import httpx2
import pytest
from websockets.exceptions import ConnectionClosed

from mousecat.feeds.packets import unpack
from support.daemons import PLAIN
from support.feeds import (
    RawProducer,
    Viewer,
    clocks,
    decode_image,
    looks,
    shade,
    status_of,
    until_connection,
)


def still(daemon, **query):
    reply = daemon.http.get("/api/feeds/sim/still", params=query)
    assert reply.status_code == 200, reply.text
    header, jpeg = unpack(reply.content)
    frame = json.loads(header)["frame"]
    assert looks(decode_image(jpeg), shade(frame["clock"]))
    return frame


def test_a_new_viewer_can_decode_the_present_at_once(daemon, producer):
    producer.play(14)
    with Viewer(daemon, "sim") as viewer:
        frames = viewer.frames(4)
    assert clocks(frames) == [11, 12, 13, 14]
    assert [frame["catchUp"] for frame in frames] == [True, True, True, False]

    decoder = av.CodecContext.create("h264", "r")
    decoder.extradata = base64.b64decode(viewer.streams[0]["description"])
    *_, last = (picture for each in frames for picture in decoder.decode(av.Packet(each["sample"])))
    assert looks(last.to_ndarray(format="rgb24"), shade(14))


def test_relaying_decodes_nothing(daemon, producer):
    with Viewer(daemon, "sim") as viewer:
        producer.play(5)
        viewer.frames(5)
    assert status_of(daemon)["counts"]["decodedFrames"] == 0


def test_a_stalled_viewer_delays_no_other(daemon, producer):
    producer.play(1)
    with Viewer(daemon, "sim") as stalled, Viewer(daemon, "sim") as keen:
        stalled.frames(1, acknowledge=False)
        keen.frames(1)
        for expected in range(2, 60):
            producer.publish()
            assert clocks(keen.frames(1)) == [expected]


def test_a_viewer_is_told_of_each_new_stream(daemon, producer):
    producer.play(1)
    with Viewer(daemon, "sim") as viewer:
        viewer.frames(1)
        producer.start(cameras=[], width=64, height=96)
        producer.play(1)
        assert viewer.frames(1)[0]["key"]
    cameras = [[each["id"] for each in stream["video"]["cameras"]] for stream in viewer.streams]
    assert cameras == [["left", "right"], ["main"]]


def test_a_viewer_waits_for_a_feed_and_follows_it_when_it_is_published_anew(daemon):
    with Viewer(daemon, "sim") as viewer:
        for _ in range(2):
            with RawProducer(daemon) as raw:
                raw.start()
                raw.play(1)
                assert clocks(viewer.frames(1)) == [1]
            until_connection(daemon, "disconnected")
            assert daemon.http.delete("/api/feeds/sim").json()["ok"]


def test_a_viewer_changes_feeds_on_one_socket(daemon, producer):
    producer.play(1)
    with RawProducer(daemon, "other") as other, Viewer(daemon, "sim") as viewer:
        other.start()
        other.play(1)
        viewer.frames(1)
        viewer.send(watch="other")
        assert viewer.frames(1)[0]["frame"]["id"].startswith("other/1-")
        assert [stream["feedId"] for stream in viewer.streams] == ["sim", "other"]


def test_a_page_hears_how_feeds_stand_without_watching(daemon, producer):
    with Viewer(daemon) as viewer:
        viewer.step()
        assert [feed["connection"] for feed in viewer.feeds] == ["starting"]
        producer.send(type="state", state="paused")
        viewer.step()
        assert [feed["connection"] for feed in viewer.feeds] == ["paused"]


def test_video_is_not_compressed_a_second_time(daemon):
    with Viewer(daemon, compression="deflate") as viewer:
        assert "Sec-WebSocket-Extensions" not in viewer.socket.response.headers


def test_only_the_operator_watches(daemon, producer):
    producer.play(1)
    token = daemon.home.local_token.read_text()
    with Viewer(daemon, token=token) as viewer, pytest.raises(ConnectionClosed, match="4401"):
        viewer.step()
    headers = {"Authorization": f"Bearer {token}"}
    reply = httpx2.get(f"{daemon.url}/api/feeds/sim/still", headers=headers, **PLAIN)
    assert reply.status_code == 401


def test_stills_scrub_and_step(daemon, producer):
    producer.play_past(5)
    newest = still(daemon)
    assert newest["clock"] == 6
    earlier = still(daemon, at=newest["capturedAtUnixMs"] - 1500)
    assert earlier["clock"] == 4
    assert still(daemon, frame=earlier["id"]) == earlier
    assert still(daemon, frame=earlier["id"], step=-1)["clock"] == 3
    assert still(daemon, frame=earlier["id"], step=1)["clock"] == 5
    assert still(daemon, frame=newest["id"], step=1) == newest
    assert still(daemon, at=0)["clock"] == 1


def test_the_last_picture_outlives_its_producer(daemon, producer):
    producer.play(3)
    producer.close()
    until_connection(daemon, "disconnected")
    assert still(daemon, after=3)["clock"] == 3


def test_the_daemon_stops_promptly_with_sockets_open(daemon, producer):
    producer.play(1)
    with Viewer(daemon, "sim") as viewer:
        viewer.frames(1)
        daemon.stop()
        with pytest.raises(ConnectionClosed, match="1001"):
            viewer.frames(1)
    with pytest.raises(ConnectionClosed, match="1001"):
        producer.receive("nothing")
