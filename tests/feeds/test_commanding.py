"""Commands: who may send them, and that each is sent at most once."""

from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
import trio

from mousecat.core.actions import Call
from mousecat.core.errors import Refusal
from mousecat.core.inputs import parse
from mousecat.core.store import Store
from mousecat.feeds.declarations import Hello
from mousecat.feeds.operations import Operations
from mousecat.feeds.service import Feeds
from mousecat.feeds.tools import feed_tool
from support.feeds import RawProducer, until_connection
from support.hosts import HANDSHAKE, STATELESS
from support.one_call import call_tool

FASTER = {"operationId": "op-1", "command": "speed", "arguments": {"value": 2}}
HOLD_LEFT = {"operationId": "op-1", "command": "input", "steps": [{"hold": "left", "ms": 9000}]}


def next_heard(daemon, producer):
    """The name of the next command to reach the producer, once the operator has sent `resume`."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(daemon.post, "/api/feeds/sim/command", command="resume")
        return producer.apply_next()["name"]


def test_a_retry_returns_the_first_outcome_even_after_a_restart(daemon, pilot, producer):
    first = pilot.start("command", **FASTER)
    assert producer.apply_next(status="rejected", message="Too hot")["arguments"] == {"value": 2}
    assert (first.result()["status"], first.result()["message"]) == ("rejected", "Too hot")

    assert pilot.call("command", **FASTER) == {**first.result(), "idempotentReplay": True}
    assert next_heard(daemon, producer) == "resume"
    daemon.restart()
    assert pilot.call("command", **FASTER)["message"] == "Too hot"


def test_a_command_meant_for_another_run_is_not_sent(daemon, producer):
    refused = daemon.post("/api/feeds/sim/command", command="pause", sessionId="run-0")
    assert refused["code"] == "feed-session-replaced"
    assert next_heard(daemon, producer) == "resume"


def test_retries_that_overlap_share_one_command(daemon, pilot, producer):
    calls = [pilot.start("command", **FASTER) for _ in range(5)]
    producer.apply_next()
    assert [call.result()["status"] for call in calls] == ["applied"] * 5
    assert sum(not call.result()["idempotentReplay"] for call in calls) == 1
    assert next_heard(daemon, producer) == "resume"


def test_a_changed_request_under_the_same_id_fails(daemon, pilot, producer):
    first = pilot.start("command", **FASTER)
    producer.apply_next()
    first.result()
    changed = pilot.call("command", **{**FASTER, "arguments": {"value": 3}})
    assert changed["code"] == "operation-id-reused"
    assert next_heard(daemon, producer) == "resume"


def test_after_a_crash_the_outcome_is_unknown_and_nothing_is_sent_again(process):
    process.post("/api/hosts", action="grant", name="local", grant="tool-invocation")
    call = (process.home, "mousecat_feed", {"action": "command", "feedId": "sim", **FASTER})
    with RawProducer(process, commands=["speed"]) as producer, ThreadPoolExecutor(1) as thread:
        thread.submit(call_tool, *call)
        producer.receive("command")
        process.kill()
    process.start()
    with RawProducer(process, commands=["speed", "resume"]) as producer:
        assert call_tool(*call)[0]["status"] == "unknown"
        assert next_heard(process, producer) == "resume"


def test_a_command_needs_a_grant_and_one_approval_covers_its_retries(daemon, agent, producer):
    assert agent.call("command", **FASTER)["grant"] == "tool-invocation:feed:sim"
    (card,) = daemon.get("/api/approvals")["records"]
    daemon.post("/api/approvals", id=card["id"], revision=card["revision"], decision="once")
    allowed = agent.start("command", **FASTER)
    producer.apply_next()
    assert allowed.result()["status"] == "applied"
    assert agent.call("command", **FASTER)["status"] == "applied"
    assert agent.call("command", **{**FASTER, "operationId": "2"})["code"] == "permit-required"


def test_a_grant_for_one_feed_covers_no_other(daemon, pilot):
    with RawProducer(daemon, "other", commands=["speed"]):
        assert pilot.call("command", **FASTER, feedId="other")["code"] == "permit-required"


def test_hosts_do_not_share_operation_ids(pilot, agent, producer):
    first = pilot.start("command", **FASTER)
    producer.apply_next()
    first.result()
    assert agent.call("command", **FASTER)["code"] == "permit-required"


@pytest.mark.parametrize(
    ("order", "explanation"),
    [
        ({"command": "stop"}, "declares pause, resume, speed, pan, zoom, input"),
        ({"command": "speed"}, "arguments.value: is required"),
        ({"command": "speed", "arguments": {"value": 9}}, "one of 1, 2, 3"),
        ({"command": "speed", "arguments": {"value": True}}, "of type number"),
        ({"command": "pause", "arguments": {"hard": 1}}, "arguments.hard: is not a parameter"),
        ({"command": "zoom", "arguments": {"value": 1}}, "camera: must be one of left, right"),
        ({"command": "pan", "camera": "left", "arguments": {"dx": 9, "dy": 0}}, "at most 8"),
        ({"command": "input"}, "steps: is required"),
        ({"command": "input", "steps": [{"hold": "jump", "ms": 1}]}, "declares left, fire"),
        ({"command": "input", "steps": [{"ms": 6000}] * 2}, "the limit is 10000"),
        ({"command": "input", "steps": [{"ms": 1}] * 101}, "the limit is 100"),
    ],
)
def test_only_what_is_declared_reaches_the_producer(daemon, pilot, producer, order, explanation):
    producer.play(1)
    assert explanation in pilot.call("command", operationId="op-1", **order)["message"]
    assert explanation in daemon.post("/api/feeds/sim/command", **order)["message"]
    # The refusal did not use the id up.
    accepted = pilot.start("command", **FASTER)
    assert producer.apply_next()["name"] == "speed"
    assert accepted.result()["status"] == "applied"


def test_arguments_as_models_send_them_arrive_as_declared(pilot, producer):
    producer.play(1)
    order = {"command": "pan", "camera": "left", "arguments": '{"dx": "2.5", "dy": -1.0}'}
    sent = pilot.start("command", operationId=7, **order)
    heard = producer.apply_next()
    assert (heard["camera"], repr(heard["arguments"])) == ("left", "{'dx': 2.5, 'dy': -1}")
    assert sent.result()["status"] == "applied"


def test_a_producer_that_leaves_gives_an_unknown_outcome_and_takes_no_more(daemon, pilot, producer):
    sent = pilot.start("command", **FASTER)
    producer.receive("command")
    producer.close()
    assert sent.result()["status"] == "unknown"
    until_connection(daemon, "disconnected")
    assert pilot.call("command", **{**FASTER, "operationId": "2"})["code"] == "feed-not-live"


async def test_a_call_that_is_cancelled_while_it_is_recorded_sends_nothing(tmp_path):
    call = Call("pilot", frozenset(), client="test", max_wait_ms=0)
    async with Store.open(tmp_path / "store") as store:
        store.subscribe(lambda changes: call.cancel())
        operations = Operations(store)
        with pytest.raises(Refusal, match="Nothing was sent"):
            await operations.once(call, "op-1", "digest", lambda: pytest.fail)
        assert not operations.exists("pilot", "op-1")


@pytest.mark.parametrize("mode", [STATELESS, HANDSHAKE])
def test_cancelling_a_call_releases_what_it_holds(daemon, connect, producer, mode):
    host = connect(daemon, token=daemon.add_host("pilot", grants=["tool-invocation"]), mode=mode)
    call = {"action": "command", "feedId": "sim", **HOLD_LEFT}
    sent = host.start("mousecat_feed", **call)
    assert producer.apply_next("hold")["controls"] == ["left"]
    sent.cancel()
    assert producer.receive("hold") == {"type": "hold", "controls": [], "forMs": 0, "id": 0}
    assert host.call("mousecat_feed", **call)["status"] == "interrupted"


def test_revoking_a_host_releases_what_it_holds(daemon, pilot, producer):
    sent = pilot.start("command", **HOLD_LEFT)
    assert producer.apply_next("hold")["controls"] == ["left"]
    daemon.post("/api/hosts", action="revoke", name="pilot")
    assert producer.receive("hold")["controls"] == []
    assert sent.result(5)["status"] == "interrupted"


@pytest.fixture
async def bench(tmp_path):
    """The action `command` and a feed for it, with no daemon around them."""
    async with Store.open(tmp_path / "store") as store, trio.open_nursery() as nursery:
        feeds, operations = Feeds(nursery), Operations(store)
        action = feed_tool(feeds, operations).actions["command"]
        yield SimpleNamespace(
            action=action,
            operations=operations,
            feed=feeds.connect(Hello(feed_id="sim", session_id="run", commands=["speed"]), "local"),
            call=Call("pilot", frozenset(), client="test", max_wait_ms=0),
            request=parse(action.input, {"feedId": "sim", **FASTER}),
        )


async def test_a_call_that_is_cancelled_while_its_feed_is_read_sends_nothing(bench):
    async def read_as_a_folder_is():
        await trio.lowlevel.checkpoint()
        bench.call.cancel()

    bench.feed.catch_up = read_as_a_folder_is
    with pytest.raises(Refusal, match="Nothing was sent"):
        await bench.action.handler(bench.call, bench.request)
    assert bench.feed.command_log.entries == []
    assert not bench.operations.exists("pilot", "op-1")


async def test_a_call_let_through_as_a_retry_never_becomes_a_first_try(bench, nursery):
    is_recorded, is_retried, is_refused = trio.Event(), trio.Event(), trio.Event()

    async def refuse():
        is_recorded.set()
        await is_retried.wait()
        raise Refusal("feed-busy", "Nothing was sent.")

    async def first_try():
        with pytest.raises(Refusal):
            await bench.operations.once(bench.call, "op-1", "of another request", lambda: refuse)
        is_refused.set()

    nursery.start_soon(first_try)
    await is_recorded.wait()
    assert bench.action.grant_for(bench.call, bench.request) is None
    is_retried.set()
    bench.feed.catch_up = is_refused.wait
    with pytest.raises(Refusal, match="The first try was refused"):
        await bench.action.handler(bench.call, bench.request)
    assert bench.feed.command_log.entries == []
