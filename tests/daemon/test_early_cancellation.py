"""A call may be cancelled while it is parsed or stored, before it has begun to wait or send."""

from contextlib import contextmanager

import pytest

from mousecat.daemon.config import Config
from mousecat.daemon.mcp_endpoint import McpEndpoint
from mousecat.daemon.toolbox import Toolbox
from mousecat.delegation.running import Running
from support import delegations
from support.daemons import ThreadedDaemon
from support.feeds import RawProducer
from support.gate import KILN, cards, decide
from support.upstreams import StdioUpstream

LONG = {"waitMs": 50_000}
DESTROY = {"upstream": "kiln", "capability": "destroy", "payload": {"confirm": True}}


@pytest.fixture
def kiln(tmp_path):
    return StdioUpstream(tmp_path)


@pytest.fixture
def daemon(home, kiln):
    with ThreadedDaemon(home, Config(connectors={"kiln": kiln.config()})) as running:
        yield running


@pytest.fixture
def potter(daemon, connect):
    return connect(daemon, token=daemon.add_host("potter", grants=[KILN]))


@contextmanager
def on_arrival(act):
    serve = Toolbox.call

    async def acting_first(toolbox, call, name, arguments):
        act(call)
        return await serve(toolbox, call, name, arguments)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Toolbox, "call", acting_first)
        yield


def cancelled(host, tool, **arguments):
    with on_arrival(lambda call: call.cancel()):
        return host.start(tool, **arguments).result(10)


def test_an_ask_is_kept_and_does_not_wait(daemon, potter):
    assert cancelled(potter, "mousecat_ask", prompt="?", **LONG)["code"] == "request-cancelled"
    assert daemon.counts()["openQuestions"] == 1


def test_an_answer_is_not_waited_for(potter):
    waits_on = {"action": "await", "interactionId": potter.ask("?")}
    assert cancelled(potter, "mousecat_widget", **waits_on, **LONG)["code"] == "request-cancelled"


def test_frames_are_not_waited_for(daemon, potter):
    with RawProducer(daemon) as producer:
        producer.start()
        waited = cancelled(potter, "mousecat_feed", action="wait_frames", feedId="sim", **LONG)
    assert waited["reached"] is False


def test_a_contract_is_not_read(potter, kiln):
    assert cancelled(potter, "mousecat_bridge", upstream="kiln")["code"] == "connector-interrupted"
    assert kiln.received("resources/read") == []


def test_no_card_is_raised_and_no_approval_is_spent(daemon, potter, kiln):
    assert cancelled(potter, "mousecat_invoke", **DESTROY)["code"] == "request-cancelled"
    assert cards(daemon) == []

    potter.call("mousecat_invoke", **DESTROY, waitMs=0)
    decide(daemon, "once")
    cancelled(potter, "mousecat_invoke", **DESTROY)
    assert kiln.calls() == []
    assert potter.call("mousecat_invoke", **DESTROY, waitMs=0)["ok"]


def test_work_is_not_delegated_if_its_caller_leaves_during_the_commit(
    daemon, potter, kiln, monkeypatch
):
    origin = delegations.held_origin(daemon, potter, projectRef="studio")
    calls, begin = [], Running.begin

    async def cancelling(running, *work):
        calls[-1].cancel()
        await begin(running, *work)

    monkeypatch.setattr(Running, "begin", cancelling)
    with on_arrival(calls.append):
        started = delegations.start(potter, origin)
    assert delegations.finish(potter, started)["status"] == "failed"
    assert kiln.calls() == []


def test_a_host_that_is_revoked_just_after_it_is_let_in_does_not_wait(potter, monkeypatch):
    waits_on = {"action": "await", "interactionId": potter.ask("?")}
    reply = McpEndpoint._reply

    async def revoking(endpoint, *request):
        await endpoint._hosts.revoke("potter")
        await reply(endpoint, *request)

    monkeypatch.setattr(McpEndpoint, "_reply", revoking)
    waiting = potter.start("mousecat_widget", **waits_on, **LONG)
    assert waiting.result(10)["code"] == "request-cancelled"
