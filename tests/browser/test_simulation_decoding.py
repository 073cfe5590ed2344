"""Streams from other encoders, and browsers that cannot decode them."""

import numpy as np
import pytest
from playwright.sync_api import expect

from browser.clips import projector, write_clip
from browser.simulation import SOUTH, colour_of, flat, is_near

pytest_plugins = ["browser.simulation_fixtures"]

B_FRAMES = "bframes=3:b-adapt=0"
# Saturated, so that the wrong matrix or range is off by ten or more.
BARS = [(200, 40, 40), (40, 200, 40), (40, 40, 200), (235, 235, 235), (24, 24, 24)]
# Without a GPU, Chromium rounds BT.709's factor for blue from 2.11 down to 2.
CLOSELY = (3, 3, 10)

NO_WEBCODECS = "delete window.VideoDecoder"
NO_H264 = """{
  const { configure } = VideoDecoder.prototype;
  VideoDecoder.prototype.configure = function (config) {
    configure.call(this, { ...config, codec: "none" });
  };
}"""
SPOIL_SAMPLES = """{
  const Chunk = EncodedVideoChunk;
  window.spoils = true;
  window.EncodedVideoChunk = function (init) {
    return new Chunk(window.spoils ? { ...init, data: new Uint8Array(64).fill(255) } : init);
  };
}"""


def steps(count):
    return [flat(colour_of(step)) for step in range(1, count + 1)]


def reload_with(screen, script):
    screen.page.add_init_script(script)
    screen.page.reload()


def test_reordered_frames_all_show_when_a_feed_pauses_and_ends(screen, daemon, tmp_path):
    with projector(daemon, write_clip(tmp_path / "b.mp4", steps(13), x264=B_FRAMES)) as clip:
        clocks = clip.send(5)
        assert clocks != sorted(clocks)
        clip.report("paused")
        screen.shows_step(5)

        clip.report("running")
        clip.send()
        clip.report("ended")
        screen.shows_step(13)
    screen.page.reload()
    screen.shows_step(13)
    expect(screen.stills_badge).to_have_count(0)
    for step in (12, 11, 10):
        screen.press(",")
        screen.shows_step(step)


def test_a_viewer_joins_an_open_group_of_pictures(screen, daemon, tmp_path):
    x264 = "bframes=2:b-adapt=0:open-gop=1:keyint=5"
    with projector(daemon, write_clip(tmp_path / "open.mp4", steps(9), x264=x264)) as clip:
        clocks = clip.send()
        assert clocks.index(6) < clocks.index(5)
        clip.report("ended")
        screen.shows_step(9)
    screen.page.reload()
    screen.shows_step(9)
    expect(screen.stills_badge).to_have_count(0)


@pytest.mark.parametrize(
    ("height", "matrix", "tags"),
    [
        (240, "ITU709", ""),
        (720, "ITU709", ""),
        (720, "ITU601", "colormatrix=smpte170m"),
        (240, "ITU601", "colormatrix=smpte170m:colorprim=smpte170m:transfer=smpte170m"),
        (240, "ITU601", "colormatrix=bt470bg:fullrange=on"),
        (240, "ITU709", "colormatrix=bt709:colorprim=bt709:transfer=bt709"),
        (240, "ITU709", "colormatrix=bt709:fullrange=on"),
    ],
)
def test_video_and_stills_agree_in_colour(screen, daemon, tmp_path, height, matrix, tags):
    encoding = {"matrix": matrix, "full_range": "fullrange" in tags, "x264": tags}
    bars = np.hstack([flat(colour, height // 3, height) for colour in BARS])

    def colours():
        return [screen.colour(at=((at + 0.5) / len(BARS), 0.5)) for at in range(len(BARS))]

    with projector(daemon, write_clip(tmp_path / "bars.mp4", [bars] * 2, **encoding)) as clip:
        clip.send()
        clip.report("ended")
        expect(screen.reading("Source clock")).to_have_text("2")
    expect(screen.stills_badge).to_have_count(0)
    from_video = colours()
    screen.press(",")
    expect(screen.reading("Source clock")).to_have_text("1")
    for video, still, bar in zip(from_video, colours(), BARS, strict=True):
        assert is_near(video, still, CLOSELY)
        assert is_near(video, bar, CLOSELY)


@pytest.mark.parametrize("lack", [NO_WEBCODECS, NO_H264], ids=["no-webcodecs", "no-h264"])
def test_stills_take_over_where_video_cannot_be_decoded(screen, start_world, lack):
    reload_with(screen, lack)
    world = start_world()
    for step in (1, 2, 3):
        world.step()
        screen.shows_step(step)
    expect(screen.stills_badge).to_be_visible()
    screen.press(",")
    screen.shows_step(2)


def test_a_frame_that_cannot_be_copied_out_is_drawn(screen, start_world):
    reload_with(screen, "delete VideoFrame.prototype.copyTo")
    start_world().step(3)
    screen.shows_step(3)
    assert is_near(screen.colour("south"), SOUTH)
    expect(screen.stills_badge).to_have_count(0)


def test_stills_stand_in_while_the_decoder_fails_and_video_returns(screen, start_world):
    reload_with(screen, SPOIL_SAMPLES)
    start_world().run()
    expect(screen.stills_badge).to_be_visible()
    screen.until_playing()
    screen.page.evaluate("window.spoils = false")
    expect(screen.stills_badge).to_have_count(0, timeout=30_000)
    screen.until_playing()
    expect(screen.stills_badge).to_have_count(0)
