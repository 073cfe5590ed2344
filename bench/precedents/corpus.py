"""One project with very many rulings, whose words are as unevenly common as real ones."""

import random
from itertools import accumulate, product

import trio

from mousecat.core.actions import Call
from mousecat.core.home import Home
from mousecat.core.inputs import parse
from mousecat.core.models import Json
from mousecat.daemon.config import Config
from mousecat.daemon.workspace import open_workspace
from mousecat.questions.collecting import Wanted, collect
from mousecat.questions.commands import CommandValues
from mousecat.questions.requests import Ask

PROJECT = "kiln"

_ITEMS_PER_ASK = 100
_SYLLABLES = ["".join(letters) for letters in product("bdfgklmprtvz", "aiou")]
_WORDS = random.Random(0).sample(["".join(each) for each in product(_SYLLABLES, repeat=3)], 20_000)
# Zipf's law, less the commonest words, which are the grammar that the frames supply.
_WEIGHTS = list(accumulate(1 / (rank + 20) for rank in range(len(_WORDS))))
_FRAMES = (
    "Which {} should the {} {} use for {} {}?",
    "How should {} {} be {} when the {} is {}?",
    "The {} {} has a {} {} in its {}. What should I do with the {} {}?",
    "Where should the {} of each {} {} be {}?",
    "I am {} the {} {}, and {} {} is {}. Which {} do you want for the {} {}?",
)


def question(number: int) -> Json:
    """The same number always gives the same question."""
    chance = random.Random(number)
    words = chance.choices(_WORDS, cum_weights=_WEIGHTS, k=15)
    options = dict.fromkeys(f"{words[-at]} {words[-at - 3]}" for at in (1, 2, 3))
    return {"prompt": chance.choice(_FRAMES).format(*words), "options": list(options)}


def add_rulings(home: Home, numbers: range) -> None:
    with home.own():
        trio.run(_add, home, numbers)


async def _add(home: Home, numbers: range) -> None:
    call = Call("anonymous", frozenset(), "Claude Code", 0, conversation="filler")
    async with open_workspace(home, Config()) as workspace:
        questions = workspace.questions
        for start in range(0, len(numbers), _ITEMS_PER_ASK):
            items = [question(number) for number in numbers[start : start + _ITEMS_PER_ASK]]
            ask = parse(Ask, {"items": items, "projectRef": PROJECT})
            asked = await questions.asking.ask(call, ask)
            responses = [{"itemId": item.id, "choices": [0]} for item in asked.items]
            values = {"interactionId": asked.interaction.interaction_id, "responses": responses}
            await questions.answering.command("respond", parse(CommandValues, values))
            await collect(questions, call, [asked.interaction], Wanted())
        # Reading an index lets it catch up.
        for index in (workspace.precedents.finding.index, workspace.history.index):
            await index.read(lambda searcher: None)
