"""`mousecatd feed`, with files that FFmpeg wrote."""

import json
import signal
import subprocess
from pathlib import Path

import av
import numpy as np
import pytest

from mousecat.sdk.recordings import Recording
from mousecat.sdk.timeline import Timeline
from support.daemons import MOUSECATD
from support.feeds import (
    BLUE,
    RED,
    decode_image,
    filled,
    looks,
    on_feed,
    shade,
    status_of,
    until_connection,
    until_frames,
)

FRAMES = 12
RATE = 100


def write_video(
    path, codec="libx264", pix_fmt="yuv420p", *, draw=None, muxer=None, turn=0, **options
):
    draw = draw or (lambda number: filled(shade(number)))
    with av.open(str(path), "w", options=muxer or {}) as container:
        height, width, _ = draw(0).shape
        stream = container.add_stream(codec, rate=RATE, options=options)
        stream.width, stream.height, stream.pix_fmt = width, height, pix_fmt
        if turn:
            stream.set_display_rotation(turn)
        for number in range(1, FRAMES + 1):
            container.mux(stream.encode(av.VideoFrame.from_ndarray(draw(number), format="rgb24")))
        container.mux(stream.encode())
    return str(path)


@pytest.fixture
def run(mousecatd):
    return lambda *arguments: json.loads(mousecatd(*arguments, "--json").stdout)


@pytest.mark.parametrize(
    ("name", "encoding", "is_transcoded"),
    [
        ("plain.mp4", {"bf": "0"}, False),
        ("reordered.mp4", {"x264-params": "bframes=3:b-adapt=0"}, False),
        ("reordered.mkv", {"x264-params": "bframes=3:b-adapt=0"}, False),
        ("open gop.mp4", {"x264-params": "bframes=2:b-adapt=0:open-gop=1:keyint=6"}, False),
        ("annex-b.ts", {"x264-params": "bframes=3:b-adapt=0:keyint=5"}, False),
        ("bare.h264", {"bf": "0"}, False),
        ("bare reordered.h264", {"x264-params": "bframes=3:b-adapt=0"}, True),
        ("reordered.avi", {"x264-params": "bframes=3:b-adapt=0"}, True),
        ("444.mp4", {"pix_fmt": "yuv444p"}, True),
        ("ten-bit.mp4", {"pix_fmt": "yuv420p10le"}, True),
        ("odd.webm", {"codec": "libvpx-vp9", "draw": lambda n: filled(shade(n), 51, 33)}, True),
        ("é:1.avi", {"codec": "mjpeg", "pix_fmt": "yuvj420p"}, True),
    ],
)
def test_any_video_plays_whole_and_in_order(daemon, run, tmp_path, name, encoding, is_transcoded):
    report = run("feed", "play", write_video(tmp_path / name, **encoding), "--id", "sim")
    assert (report["frames"], report["transcoded"]) == (FRAMES, is_transcoded)
    until_connection(daemon, "ended")
    assert status_of(daemon)["faults"] == []

    def walk_back(feed):
        frames = [feed.buffer.newest()]
        for _ in range(FRAMES - 1):
            frames.append(feed.buffer.beside(frames[-1], -1))
        return [frame.id for frame in reversed(frames)]

    for number, frame_id in enumerate(on_feed(daemon, "sim", walk_back), 1):
        still = daemon.http.get("/api/feeds/sim/still", params={"frame": frame_id}).content
        picture = decode_image(still[still.index(b"\xff\xd8") :])
        assert looks(picture[:32, :50], shade(number)), number


def last_picture(run, tmp_path):
    assert run("feed", "frame", "sim", "-o", str(tmp_path / "last.png"))["ok"]
    return decode_image((tmp_path / "last.png").read_bytes())


def test_wide_pixels_are_made_square(daemon, run, tmp_path):
    video = write_video(tmp_path / "wide.mp4", **{"x264-params": "sar=3/2"})
    run("feed", "play", video, "--id", "sim")
    assert last_picture(run, tmp_path).shape == (64, 192, 3)


def test_a_turned_video_is_shown_upright(daemon, run, tmp_path):
    red_and_blue = np.hstack([filled(RED, 64), filled(BLUE, 64)])
    video = write_video(tmp_path / "phone.mp4", draw=lambda number: red_and_blue, turn=90)
    run("feed", "play", video, "--id", "sim")
    picture = last_picture(run, tmp_path)
    assert picture.shape == (128, 64, 3)
    assert picture[[0, -1], 0].argmax(axis=1).tolist() == [2, 0], "blue is above red"


def test_a_stream_that_changes_its_size_plays_on(daemon, run, tmp_path):
    small = Path(write_video(tmp_path / "small.ts", bf="0"))
    large = Path(
        write_video(tmp_path / "large.ts", draw=lambda n: filled(shade(n), 96, 160), bf="0")
    )
    small.write_bytes(small.read_bytes() + large.read_bytes())
    assert run("feed", "play", str(small), "--id", "sim")["frames"] == 2 * FRAMES
    until_connection(daemon, "ended")
    assert status_of(daemon)["faults"] == []
    picture = last_picture(run, tmp_path)
    assert picture.shape == (160, 96, 3)
    assert looks(picture, shade(FRAMES))


def test_standard_input_with_cameras(daemon, run, tmp_path):
    video = write_video(
        tmp_path / "live.mp4",
        draw=lambda number: np.hstack([filled(RED, 64), filled(BLUE, 64)]),
        muxer={"movflags": "empty_moov+frag_keyframe"},
        **{"x264-params": "keyint=4:colormatrix=smpte170m"},
    )
    cameras = ["--camera", "red=0,0,63,64", "--camera", "the blue one=67,3,61,31"]
    command = [*MOUSECATD, "feed", "play", "-", "--id", "sim", *cameras]
    subprocess.run(command, input=Path(video).read_bytes(), check=True)
    until_connection(daemon, "ended")

    (listed,) = run("feed", "list")["feeds"]
    assert listed["cameras"] == ["red", "the blue one"]
    saved = tmp_path / "blue.PNG"
    assert run("feed", "frame", "sim", "--camera", "the blue one", "-o", str(saved))["ok"]
    picture = decode_image(saved.read_bytes())
    assert picture.shape == (31, 61, 3)
    assert looks(picture, BLUE)


@pytest.mark.posix("signals")
def test_a_loop_outlives_a_restart_and_ends_on_ctrl_c(daemon, tmp_path):
    video = write_video(tmp_path / "loop.mp4")
    with subprocess.Popen([*MOUSECATD, "feed", "play", video, "--id", "sim", "--loop"]) as child:
        try:
            until_frames(daemon, FRAMES * 2 + 1)
            assert status_of(daemon)["faults"] == []
            daemon.restart()
            until_frames(daemon, FRAMES)
        finally:
            child.send_signal(signal.SIGINT)
    assert child.returncode == 0
    until_connection(daemon, "ended")


def test_decode_times_that_nearly_meet_move_no_frame():
    timeline = Timeline(frame_seconds=0.04)
    placed = [timeline.place(seconds) for seconds in (5, 5.04, 5.04001, 5.12, 2, 2.04, None)]
    assert placed == pytest.approx([0, 0.04, 0.0401, 0.12, 0.16, 0.2, 0.24])


def test_transcoding_changes_no_colour(daemon, run, tmp_path):
    pictures = []
    for pix_fmt in ("yuv420p", "yuv444p"):
        video = write_video(tmp_path / "red.mp4", pix_fmt=pix_fmt, draw=lambda n: filled(RED))
        run("feed", "play", video, "--id", "sim")
        until_connection(daemon, "ended")
        pictures.append(last_picture(run, tmp_path))
    assert looks(pictures[0], pictures[1][0, 0])


def test_frames_keep_the_sources_pace_across_loops(tmp_path):
    recording = Recording(write_video(tmp_path / "paced.mp4"))
    pieces = recording.pieces(loop=True)
    times = [next(pieces).decode_seconds for _ in range(FRAMES * 3)]
    recording.close()
    assert np.diff(times) == pytest.approx(1 / RATE, abs=1e-6)


@pytest.mark.parametrize(
    ("arguments", "explanation"),
    [
        (["me@2x.mp4"], "me@2x.mp4 cannot be played: No such file"),
        (["odd://me:secret@place/a"], "odd://place/a cannot be played"),
        (["notes.mp4"], "notes.mp4 cannot be played: Invalid data"),
        (["good.mp4", "--camera", "a=1,2,3"], "is not NAME=X,Y,W,H"),
        (["good.mp4", "--camera", "a=100,0,64,64"], "reaches outside the picture of 128x64"),
        (["good.mp4", "--camera", "a=0,0,0,9"], "cameras[0].width"),
        (["good.mp4", "--camera", "a=0,0,9,9", "--camera", "a=9,9,9,9"], "declared twice"),
        (["-", "--loop"], "cannot be read twice"),
        (["good.mp4"], "mousecatd serve"),
    ],
)
def test_what_cannot_be_played_is_explained(run, tmp_path, monkeypatch, arguments, explanation):
    monkeypatch.chdir(tmp_path)
    write_video("good.mp4")
    (tmp_path / "notes.mp4").write_text("not a video")
    assert explanation in run("feed", "play", "--id", "sim", *arguments)["message"]


def test_a_taken_id_is_refused_at_once(producer, run, tmp_path):
    refusal = run("feed", "play", write_video(tmp_path / "a.mp4"), "--id", "sim")
    assert refusal["code"] == "feed-in-use"


def test_it_publishes_with_the_token_that_it_is_given(daemon, run, tmp_path, monkeypatch):
    play = "feed", "play", write_video(tmp_path / "a.mp4"), "--id", "sim"
    monkeypatch.setenv("MOUSECAT_TOKEN", daemon.add_host("reader"))
    assert run(*play)["ok"] is False
    monkeypatch.setenv("MOUSECAT_TOKEN", daemon.add_host("camera", grants=["feed-publish"]))
    assert run(*play)["ok"]
