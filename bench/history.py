"""Filling a home with records, through the same services that the daemon runs."""

from collections.abc import Awaitable, Callable

import trio

from bench.clients import QUESTION
from bench.corpus import Corpus
from mousecat.core.actions import Call
from mousecat.core.home import Home
from mousecat.core.inputs import parse
from mousecat.core.models import Json
from mousecat.daemon.config import Config
from mousecat.daemon.workspace import Workspace, open_workspace
from mousecat.history.requests import RecordInput, Search
from mousecat.questions.collecting import Wanted, collect
from mousecat.questions.commands import CommandValues
from mousecat.questions.requests import Ask
from mousecat.questions.service import Questions

_ITEMS_PER_ASK = 5
_AGENTS = 50

# What one agent does, given its number.
Work = Callable[[Workspace, int], Awaitable[None]]


def fill_with_answers(home: Home, answers: int) -> None:
    """All to the same question."""

    async def work(workspace: Workspace, agent: int) -> None:
        for _ in range(answers // _ITEMS_PER_ASK // _AGENTS):
            ask = {"items": [QUESTION] * _ITEMS_PER_ASK, "projectRef": "kiln"}
            await _converse(workspace.questions, agent, ask)

    _fill(home, work)


def fill_with_prose(home: Home, corpus: Corpus, records: int) -> None:
    """Half are answered questions, and half are hosts' records."""
    rounds = records // 2 // _ITEMS_PER_ASK // _AGENTS
    numbers = iter(range(records))

    async def work(workspace: Workspace, agent: int) -> None:
        for _ in range(rounds):
            await _converse(workspace.questions, agent, corpus.ask(_ITEMS_PER_ASK))
            for _ in range(_ITEMS_PER_ASK):
                record = parse(RecordInput, corpus.record(next(numbers)))
                await workspace.history.register("local", record)

    _fill(home, work)


def _fill(home: Home, work: Work) -> None:
    with home.own():
        trio.run(_work_until_indexed, home, work)


async def _work_until_indexed(home: Home, work: Work) -> None:
    async with open_workspace(home, Config()) as workspace:
        async with trio.open_nursery() as nursery:
            for agent in range(_AGENTS):
                nursery.start_soon(work, workspace, agent)
        await workspace.history.search(parse(Search, {}))


async def _converse(questions: Questions, agent: int, ask: Json) -> None:
    call = Call("anonymous", frozenset(), "Claude Code", 0, conversation=f"agent-{agent}")
    interaction = (await questions.asking.ask(call, parse(Ask, ask))).interaction
    responses = [{"itemId": f"item-{at + 1}", "choices": [0]} for at in range(_ITEMS_PER_ASK)]
    values = {"interactionId": interaction.interaction_id, "responses": responses}
    await questions.answering.command("respond", parse(CommandValues, values))
    await collect(questions, call, [interaction], Wanted())
