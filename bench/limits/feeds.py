"""Feeds that are pushed over a socket."""

import hashlib
import json
from contextlib import ExitStack
from functools import partial
from typing import Any

from websockets.exceptions import ConnectionClosed

from bench.largest import numbered
from bench.limits.area import Area, accepted, expect, refusal, text_of
from bench.limits.producers import Producer, producing
from bench.limits.rig import PATIENCE_MS, Rig
from mousecat.core import limits
from mousecat.core.models import Json
from mousecat.feeds.buffer import KEPT_SHARE
from mousecat.feeds.packets import pack
from support.daemons import eventually
from support.feeds import RawProducer, muxed_by_ffmpeg
from support.observations import observation

area = Area()

_LARGE_FRAME_BYTES = 2 * limits.MIB


def _overfill(producer: Producer, size: int) -> None:
    producer.start()
    for _ in range(size // _LARGE_FRAME_BYTES + 1):
        producer.publish(_LARGE_FRAME_BYTES)
    accepted(producer.verdict())


def _held(producers: list[Producer]) -> int:
    return sum(each.status()["buffered"]["bytes"] for each in producers)


def _expect_full(producers: list[Producer], limit: int) -> None:
    """The rest of the budget is for frames that were looked at."""
    room, held = limit * (1 - KEPT_SHARE), _held(producers)
    expect(room * 0.9 < held <= room, held)


@area.drives("BUFFER_BYTES_PER_FEED")
def _one_buffer(rig: Rig, limit: int) -> None:
    with producing(rig) as producer:
        _overfill(producer, limit)
        _expect_full([producer], limit)


@area.drives("BUFFER_BYTES")
def _all_buffers(rig: Rig, limit: int) -> None:
    per_feed = limits.BUFFER_BYTES_PER_FEED
    with ExitStack() as stack:
        ids = numbered(limit // per_feed + 1)
        producers = [stack.enter_context(producing(rig, id)) for id in ids]
        for producer in producers:
            _overfill(producer, per_feed)
        _expect_full(producers, limit)
        for producer in producers:
            producer.raw.close()
        eventually(lambda: _held(producers) <= per_feed)


@area.drives("FRAGMENT_BYTES")
def _message(rig: Rig, limit: int) -> None:
    def send(size: int) -> Json:
        with producing(rig) as producer:
            producer.start()
            media = producer.fragment(limit - 64 * limits.KIB)
            receipt = {"type": "fragment", "sha256": hashlib.sha256(media).hexdigest(), "pad": ""}
            receipt["pad"] = "x" * (size - len(pack(receipt, media)))
            try:
                producer.raw.socket.send(pack(receipt, media))
                if size > limit:
                    producer.raw.receive("refused")
            except ConnectionClosed as closed:
                return refusal(closed)
            status = producer.verdict()
            expect(status.get("counts", {}).get("frames") == 1, status)
            return status

    rig.either_side(limit, send, "message too big")


@area.drives("VIDEO_SIDE_PIXELS")
def _side(rig: Rig, limit: int) -> None:
    with producing(rig) as producer:
        producer.raw.start([], limit, limit)
        producer.raw.publish(key=True)
        accepted(producer.verdict())
        look = {"action": "frame", "feedId": producer.id, "maxWidth": limit}
        frame = accepted(rig.host.call("mousecat_feed", **look))
        expect((frame["width"], frame["height"]) == (limit, limit), frame)
        # H264 with subsampled colour has even sides.
        producer.raw.start([], limit + 2, 64)
        rig.refused(producer.verdict, limit)


@area.drives("FRAMES_PER_FRAGMENT")
def _frames(rig: Rig, limit: int) -> None:
    for count in (limit, limit + 1):
        init, fragment = muxed_by_ffmpeg(count, key_every=2 * limit)
        with producing(rig) as producer:
            producer.raw.send_media("init", init)
            producer.raw.send_media("fragment", fragment)
            if count > limit:
                rig.refused(producer.verdict, limit)
            else:
                counts = accepted(producer.verdict())["counts"]
                expect(counts["frames"] == limit, counts)


@area.drives("TELEMETRY_BYTES")
def _telemetry(rig: Rig, limit: int) -> None:
    with producing(rig) as producer:
        producer.start()

        def publish(size: int) -> Json:
            producer.publish(telemetry=text_of(size))
            return producer.verdict()

        rig.either_side(limit, publish)


@area.drives("CAMERAS_PER_FEED")
def _cameras(rig: Rig, limit: int) -> None:
    with producing(rig) as producer:

        def start(count: int) -> Json:
            place = {"left": 0, "top": 0, "width": 16, "height": 16}
            producer.start(cameras=[{"id": id, **place} for id in numbered(count)])
            return producer.verdict()

        rig.either_side(limit, start)


def _greeting(rig: Rig, id: str = "sim", **hello: Any) -> Json:
    with producing(rig, id, **hello) as producer:
        return dict(producer.raw.greeting)


@area.drives("COMMANDS_PER_FEED")
def _declared(rig: Rig, limit: int) -> None:
    rig.either_side(limit, lambda count: _greeting(rig, commands=numbered(count)))
    rig.either_side(limit, lambda count: _greeting(rig, controls=numbered(count)))


@area.drives("FEEDS")
def _feeds(rig: Rig, limit: int) -> None:
    with ExitStack() as stack:
        for id in numbered(limit - 1):
            accepted(stack.enter_context(producing(rig, id)).raw.greeting)
        with RawProducer(rig.daemon, "last") as last:
            accepted(last.greeting)
            rig.refused(lambda: _greeting(rig, "one-more"), limit)
        eventually(lambda: "code" not in _greeting(rig, "one-more"))


def _play(rig: Rig, durations_ms: list[int], *, is_taken: bool) -> Json:
    steps = [{"hold": ["left"], "ms": ms} for ms in durations_ms]
    order = {"command": "input", "steps": steps, "operationId": f"{len(steps)}-{sum(durations_ms)}"}
    with producing(rig, controls=["left"]) as producer:
        producer.start()
        producer.publish()
        producer.verdict()
        playing = rig.host.start("mousecat_feed", action="command", feedId=producer.id, **order)
        # The last one lets go.
        for _ in range(len(steps) + 1 if is_taken else 0):
            producer.raw.apply_next("hold")
        outcome = playing.result()
    expect(not is_taken or outcome.get("status") == "applied", outcome)
    return outcome


@area.drives("INPUT_STEPS")
def _steps(rig: Rig, limit: int) -> None:
    rig.either_side(limit, lambda count: _play(rig, [1] * count, is_taken=count == limit))


@area.drives("INPUT_SEQUENCE_MS")
def _sequence(rig: Rig, limit: int) -> None:
    rig.either_side(limit, lambda ms: _play(rig, [ms // 2, ms - ms // 2], is_taken=ms == limit))


@area.drives("CALLS_WAITING_PER_FEED")
def _waiting(rig: Rig, limit: int) -> None:
    with producing(rig) as producer:
        producer.start()
        wait = {"action": "wait_frames", "feedId": producer.id, "waitMs": PATIENCE_MS}
        start = partial(rig.host.start, "mousecat_feed", **wait)
        waiting = rig.parked(limit, start)
        rig.refused(lambda: start().result(), limit)
        producer.publish()
        expect(all(each.result()["reached"] for each in waiting), "a wait that missed the frame")


@area.drives("MANIFEST_BYTES")
def _observation(rig: Rig, limit: int) -> None:
    with producing(rig) as producer:

        def observe(size: int) -> Json:
            producer.raw.socket.send(json.dumps(observation(type="observation")).ljust(size))
            return producer.verdict()

        expect("scene" in accepted(observe(limit)), "no observation")
        rig.refused(lambda: observe(limit + 1), limit)


@area.drives("PEOPLE_PER_FEED")
def _people(rig: Rig, limit: int) -> None:
    """Those past the limit are cut, and the producer is told."""
    with producing(rig) as producer:
        for count in (limit, limit + 1):
            people = [{"id": id, "label": id, "summary": "Kneading"} for id in numbered(count)]
            producer.raw.send(type="observation", title="Harbour", people=people)
            told = str(accepted(producer.verdict())["diagnostics"])
            expect((f"only the first {limit}" in told.replace(",", "")) == (count > limit), told)
            kept = rig.daemon.get(f"/api/feeds/{producer.id}/observation")
            expect(len(kept["people"]) == limit, len(kept["people"]))
