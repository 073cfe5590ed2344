"""Responses that no call was waiting for. They ride along on their agent's next result."""

from collections.abc import Iterator
from itertools import islice

from pydantic_core import to_json

from mousecat.access.agents import agent_id
from mousecat.access.model import OPERATOR_INTERACTION
from mousecat.core import limits
from mousecat.core.actions import Call
from mousecat.core.models import Json
from mousecat.questions.collecting import Wanted, await_call
from mousecat.questions.model import Interaction
from mousecat.questions.records import Standing, find_interaction
from mousecat.questions.service import Questions
from mousecat.questions.views import result_view

# The result that carries them has a size of its own.
_RIDING_BYTES = 3 * limits.KIB
_RIDING_INTERACTIONS = 10
_RIDING_ITEMS = 20
_HINT = (
    "The operator has responded to earlier questions of yours. An answer marked corrected "
    "replaces what you read before. The call in `next` collects them in full."
)


def unheard(questions: Questions, agent: str) -> Iterator[Interaction]:
    """The agent's interactions with a response that it has not heard of and is not waiting for."""
    for id in questions.receipts.with_news(agent):
        if not questions.waiting.is_awaited(id):
            yield find_interaction(questions.store, id)


def earlier_answers(questions: Questions, call: Call, session_id: str | None) -> Json:
    """The fields that a result gains.

    An answer rides once. That does not collect it, since the caller may not read these fields.
    """
    conversation = session_id or call.conversation
    if conversation is None or OPERATOR_INTERACTION not in call.grants:
        return {}
    news = list(islice(unheard(questions, agent_id(call, conversation)), _RIDING_INTERACTIONS))
    if not news:
        return {}
    results: list[Json] = []
    for interaction in news:
        if result := _riding(questions, interaction, _RIDING_BYTES - len(to_json(results))):
            results.append(result)
        questions.receipts.note_mention(interaction)
    ids = [interaction.interaction_id for interaction in news]
    collect = await_call(call, Wanted(session_id, as_list=True), ids)
    return {"earlierAnswers": {"hint": _HINT, "results": results, "next": collect}}


def _riding(questions: Questions, interaction: Interaction, room: int) -> Json | None:
    if interaction.item_count > _RIDING_ITEMS:
        return None
    standing = Standing(questions.store, interaction)
    items = [record.value for record in standing.settled()]
    result = result_view(interaction, standing.counts(), items)
    return result if len(to_json(result)) <= room else None
