"""A call may be cancelled while it is parsed or stored, before it has begun to wait."""

import pytest

from mousecat.daemon.toolbox import Toolbox
from support.feeds import RawProducer

LONG = {"waitMs": 50_000}


@pytest.fixture
def cancel_on_arrival(monkeypatch):
    serve = Toolbox.call

    async def cancelled_first(toolbox, call, name, arguments):
        if arguments.items() >= LONG.items():
            call.cancel()
        return await serve(toolbox, call, name, arguments)

    monkeypatch.setattr(Toolbox, "call", cancelled_first)


@pytest.fixture
def agent(daemon, connect, cancel_on_arrival):
    return connect(daemon, token=daemon.add_host("named"))


def test_an_ask_is_kept_and_does_not_wait(daemon, agent):
    asked = agent.start("mousecat_ask", prompt="?", **LONG)
    assert asked.result(10)["code"] == "request-cancelled"
    assert daemon.counts()["openQuestions"] == 1


def test_an_answer_is_not_waited_for(agent):
    waiting = agent.start("mousecat_widget", action="await", interactionId=agent.ask("?"), **LONG)
    assert waiting.result(10)["code"] == "request-cancelled"


def test_frames_are_not_waited_for(daemon, agent):
    with RawProducer(daemon) as producer:
        producer.start()
        waiting = agent.start("mousecat_feed", action="wait_frames", feedId="sim", **LONG)
        assert waiting.result(10)["reached"] is False
