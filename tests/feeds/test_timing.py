"""Everything that depends on time passing, on a virtual clock."""

import hashlib
import json

import pytest
import trio
import trio.testing

from mousecat.core import limits
from mousecat.core.errors import Refusal
from mousecat.feeds import steering
from mousecat.feeds.declarations import Hello
from mousecat.feeds.packets import pack, unpack
from mousecat.feeds.pictures import FOLLOW_SECONDS
from mousecat.feeds.protocol import OutcomeReport, StateReport
from mousecat.feeds.relay import UNACKNOWLEDGED_FRAMES, Window, relay
from mousecat.feeds.service import Feeds, frame_named
from mousecat.feeds.verifying import Verifier
from mousecat.sdk.encoder import Encoder
from support.feeds import HEIGHT, WIDTH, filled, muxed_by_ffmpeg, shade


class Source:
    """A producer with no socket."""

    def __init__(self, feeds, feed_id="sim"):
        self.feeds = feeds
        hello = Hello(feed_id=feed_id, session_id="run", commands=["pause"], controls=["a", "b"])
        self.feed = self.feeds.connect(hello, "local")
        self.pictures = self.feeds.pictures(self.feed)
        self._verifier = Verifier()
        self._encoder = Encoder(WIDTH, HEIGHT)
        self.start(self._encoder.init)

    def start(self, init):
        self.feed.start_stream(self._verified("init", init))

    def send(self, fragment):
        self.feed.accept(self._verified("fragment", fragment))

    async def play(self, count, *, seconds_apart=0.1, key_every=10):
        for _ in range(count):
            number = self.feed.frames
            self.send(self._encoder.encode(filled(shade(number)), 0, as_key=not number % key_every))
            await trio.sleep(seconds_apart)

    def _verified(self, kind, media):
        receipt = {"type": kind, "sha256": hashlib.sha256(media).hexdigest()}
        return self._verifier.verify(pack(receipt, media))


class Screen:
    """A viewer's socket, which notes when each frame came."""

    def __init__(self):
        self.window = Window()
        self.arrivals = {}

    async def send(self, message):
        if isinstance(message, bytes):
            self.arrivals[json.loads(unpack(message)[0])["frame"]["number"]] = trio.current_time()


@pytest.fixture
async def source(nursery):
    return Source(Feeds(nursery))


async def test_silence_makes_a_feed_delayed_and_then_disconnected(source, autojump_clock):
    await source.play(1, seconds_apart=2.5)
    states = [source.feed.connection]
    for seconds in (1, 26, 1):
        await trio.sleep(seconds)
        states.append(source.feed.connection)
    await source.play(1)
    states.append(source.feed.connection)
    assert states == ["live", "delayed", "delayed", "disconnected", "live"]


async def test_a_pause_is_no_delay_however_long(source, autojump_clock):
    await source.play(1)
    source.feed.report(StateReport(state="paused"))
    await trio.sleep(3600)
    assert (source.feed.connection, source.feed.status().takes_commands) == ("paused", True)
    source.feed.report(StateReport(state="running"))
    assert source.feed.connection == "paused"
    await source.play(1)
    assert source.feed.connection == "live"


async def test_no_report_makes_a_feed_live(source, autojump_clock):
    await source.play(1, seconds_apart=10)
    for state in ("paused", "running"):
        source.feed.report(StateReport(state=state))
    await trio.sleep(4)
    assert source.feed.connection == "delayed"


async def test_feeds_that_are_over_keep_a_picture_and_leave_the_memory_to_the_rest(
    source, autojump_clock, monkeypatch
):
    monkeypatch.setattr(limits, "BUFFER_BYTES_PER_FEED", 128 * limits.KIB)
    monkeypatch.setattr(limits, "BUFFER_BYTES", 512 * limits.KIB)
    episodes = [Source(source.feeds, f"episode-{number}") for number in range(20)]
    for episode in episodes:
        await episode.play(25)
        episode.feed.producer.disconnect()
        source.feeds.share_memory()
    await source.play(100)
    assert source.feed.buffer.extent().frames == 100
    assert [episode.feed.buffer.newest().number for episode in episodes] == [25] * 20
    assert sum(episode.feed.buffer.weight for episode in episodes) <= 128 * limits.KIB


async def test_the_last_minute_is_kept_and_what_was_looked_at_outlives_it(source, autojump_clock):
    await source.play(12, seconds_apart=0.5)
    unseen, seen = source.feed.buffer.get(1), source.feed.buffer.get(12)
    await source.pictures.of(seen)
    await source.play(300, seconds_apart=0.5)

    assert 120 <= source.feed.buffer.extent().frames <= 131
    assert frame_named(source.feed, seen.id) is seen
    with pytest.raises(Refusal, match="does not hold"):
        frame_named(source.feed, unseen.id)


async def test_frames_that_outgrow_the_buffer_wait_for_a_key_frame(source, autojump_clock):
    source.feed.buffer.limit_to(8 * limits.KIB)
    await source.play(20, key_every=1000)
    held = source.feed.frames
    assert 0 < held == (await source.pictures.of(source.feed.buffer.newest())).frame.number < 20
    (fault,) = source.feed.status().faults
    assert "outgrew" in fault.message
    await source.play(1, key_every=1)
    assert source.feed.frames == held + 1


async def test_a_slow_viewer_skips_to_a_key_frame(source, nursery, autojump_clock):
    screen = Screen()
    nursery.start_soon(relay, source.feed, screen, screen.window)
    await source.play(53)
    assert list(screen.arrivals) == list(range(1, UNACKNOWLEDGED_FRAMES + 1))
    screen.window.acknowledge(UNACKNOWLEDGED_FRAMES)
    await trio.sleep(1)
    assert list(screen.arrivals)[UNACKNOWLEDGED_FRAMES:] == [51, 52, 53]


async def test_the_frames_of_a_long_fragment_are_paced(source, nursery, autojump_clock):
    init, fragment = muxed_by_ffmpeg(frames=5, key_every=5)
    screen = Screen()
    nursery.start_soon(relay, source.feed, screen, screen.window)
    source.start(init)
    source.send(fragment)
    await trio.sleep(1)
    assert list(screen.arrivals.values()) == pytest.approx([0, 0.1, 0.2, 0.3, 0.4])


async def test_a_feed_is_followed_only_for_a_while_after_someone_looked(source, mock_clock):
    async def play_one():
        await source.play(1, seconds_apart=0)
        await trio.testing.wait_all_tasks_blocked(0.05)
        return source.feed.decoded_frames

    assert [await play_one(), await play_one()] == [0, 0]
    await source.pictures.newest()
    assert [await play_one(), await play_one()] == [3, 4]
    assert (await source.pictures.newest()).frame.number == 4
    assert source.feed.decoded_frames == 4
    mock_clock.jump(FOLLOW_SECONDS + 1)
    assert [await play_one(), await play_one()] == [4, 4]


async def test_a_silent_producer_gives_an_unknown_outcome(source, autojump_clock):
    outcome = await steering.prepare(source.feed, steering.Order(command="pause"))()
    assert (outcome.status, trio.current_time()) == ("unknown", 5)


@pytest.fixture
async def holds(source, nursery):
    """When each set of controls was held, by a producer that answers at once."""
    heard = []

    async def obey():
        async for message in source.feed.producer.outbox:
            heard.append((round(trio.current_time(), 3), message["controls"], message["forMs"]))
            source.feed.producer.settle(OutcomeReport(id=message["id"], status="applied"))

    nursery.start_soon(obey)
    return heard


SEQUENCE = steering.Order(
    command="input", steps=[{"hold": ["a"], "ms": 200}, {"ms": 100}, {"hold": "b", "ms": 500}]
)


async def test_a_sequence_holds_each_step_for_its_time_and_releases(source, holds, autojump_clock):
    assert (await steering.prepare(source.feed, SEQUENCE)()).status == "applied"
    await trio.sleep(1)
    assert holds == [(0, ["a"], 450), (0.2, [], 350), (0.3, ["b"], 750), (0.8, [], 0)]


async def test_a_cancelled_sequence_releases_at_once(source, holds, autojump_clock):
    with trio.move_on_after(0.4):
        await steering.prepare(source.feed, SEQUENCE)()
    await trio.sleep(1)
    assert holds[-1] == (0.4, [], 0)


async def test_two_sequences_never_mix(source, holds, nursery, autojump_clock):
    nursery.start_soon(steering.prepare(source.feed, SEQUENCE))
    await trio.sleep(0.1)
    with pytest.raises(Refusal, match="Another input sequence"):
        await steering.prepare(source.feed, SEQUENCE)()
    await trio.sleep(1)
    assert [controls for _, controls, _ in holds] == [["a"], [], ["b"], []]
