"""Filling a home with answered questions, through the same services that the daemon runs."""

import trio

from bench.clients import QUESTION
from mousecat.core.actions import Call
from mousecat.core.home import Home
from mousecat.core.inputs import parse
from mousecat.daemon.config import Config
from mousecat.daemon.workspace import open_workspace
from mousecat.questions.collecting import Wanted, collect
from mousecat.questions.commands import CommandValues
from mousecat.questions.requests import Ask
from mousecat.questions.service import Questions

_ITEMS_PER_ASK = 5
_AGENTS = 50


def fill_with_answers(home: Home, answers: int) -> None:
    with home.own():
        trio.run(_fill, home, answers // _ITEMS_PER_ASK // _AGENTS)


async def _fill(home: Home, asks_per_agent: int) -> None:
    async with open_workspace(home, Config()) as workspace, trio.open_nursery() as nursery:
        for agent in range(_AGENTS):
            call = Call("anonymous", frozenset(), "Claude Code", 0, conversation=f"agent-{agent}")
            nursery.start_soon(_converse, workspace.questions, call, asks_per_agent)


async def _converse(questions: Questions, call: Call, asks: int) -> None:
    ask = parse(Ask, {"items": [QUESTION] * _ITEMS_PER_ASK, "projectRef": "kiln"})
    responses = [{"itemId": f"item-{at + 1}", "choices": [0]} for at in range(_ITEMS_PER_ASK)]
    for _ in range(asks):
        interaction = (await questions.asking.ask(call, ask)).interaction
        values = {"interactionId": interaction.interaction_id, "responses": responses}
        await questions.answering.command("respond", parse(CommandValues, values))
        await collect(questions, call, [interaction], Wanted())
