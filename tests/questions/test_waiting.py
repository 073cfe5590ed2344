"""How a wait spends its time, on a virtual clock."""

import pytest
import trio
import trio.testing

from mousecat.core.actions import Call
from mousecat.daemon.config import Config
from mousecat.daemon.workspace import open_workspace
from mousecat.questions.collecting import Wanted, collect
from mousecat.questions.requests import Ask
from mousecat.questions.waiting import LINGER_SECONDS


@pytest.fixture
async def questions(home):
    with home.own():
        async with open_workspace(home, Config()) as workspace:
            yield workspace.questions


def call_from(host, **others):
    return Call(host=host, grants=frozenset(), client="client", max_wait_ms=50_000, **others)


async def ask(questions):
    asked = await questions.asking.ask(call_from("asker"), Ask(prompt="?", interaction_id="i"))
    return [asked.interaction]


async def test_a_wait_reports_rising_progress_and_ends_at_the_ceiling(questions, autojump_clock):
    progress = []

    async def report(done, total, message):
        progress.append(done)

    interactions = await ask(questions)
    started = trio.current_time()
    call = call_from("asker", report_progress=report)
    reply = await collect(questions, call, interactions, Wanted(wait_ms=3_600_000))
    assert (reply.data["status"], trio.current_time() - started) == ("pending", 50)
    assert progress == list(range(1, 50, 5))


async def test_progress_slows_when_very_many_wait(questions, nursery, autojump_clock, monkeypatch):
    monkeypatch.setattr("mousecat.questions.waiting._REPORTS_PER_SECOND", 0.1)
    progress = []

    async def report(done, total, message):
        progress.append(done)

    interactions, wanted = await ask(questions), Wanted(wait_ms=50_000)
    nursery.start_soon(collect, questions, call_from("asker"), interactions, wanted)
    await collect(questions, call_from("asker", report_progress=report), interactions, wanted)
    assert progress == [1, 21, 41]


async def test_a_host_counts_as_waiting_between_two_polls(questions, autojump_clock):
    await questions.waiting.park(call_from("asker"), await ask(questions), 50, None)
    await trio.sleep(LINGER_SECONDS - 1)
    assert questions.waiting.awaited_ids() == ["i"]
    await trio.sleep(1)
    assert questions.waiting.awaited_ids() == []


async def test_an_observer_does_not_make_a_question_look_urgent(questions, nursery):
    interactions = await ask(questions)
    nursery.start_soon(questions.waiting.park, call_from("observer"), interactions, 50, None)
    await trio.testing.wait_all_tasks_blocked()
    assert (len(questions.waiting), questions.waiting.awaited_ids()) == (1, [])
