"""Whether a caller is the agent that asked.

Only the asker collects, withdraws, and reads what is sensitive. A caller that names no conversation
cannot be told from its client's other agents, so for it the interaction's id is the proof. That is
why a list gives the id of a sensitive interaction only to an agent that is known to have asked it.
"""

from collections.abc import Iterable

from mousecat.access.agents import agent_id
from mousecat.access.model import OBSERVER, OPERATOR_INTERACTION
from mousecat.core.actions import Call
from mousecat.questions.model import Interaction
from mousecat.questions.requests import QuestionInput

# What `grant_to_ask` and `grant_to_read` decide, in the words of the reference.
NEEDED_TO_ASK = f"`{OPERATOR_INTERACTION}`, and `{OBSERVER}` to attach a feed's frame"
NEEDED_TO_READ = f"`{OPERATOR_INTERACTION}`, or `{OBSERVER}` for another host's questions"


def is_known_asker(call: Call, session_id: str | None, interaction: Interaction) -> bool:
    conversation = session_id or call.conversation
    if conversation is None:
        return False
    return agent_id(call, conversation) in (interaction.agent.id, interaction.connection)


def is_asker(call: Call, session_id: str | None, interaction: Interaction) -> bool:
    """For a caller that has given the interaction's id."""
    if session_id or call.conversation:
        return is_known_asker(call, session_id, interaction)
    return (interaction.agent.host, interaction.agent.client) == (call.host, call.client)


def grant_to_ask(call: Call, questions: Iterable[QuestionInput]) -> str:
    """To attach what another feature holds is also to read it."""
    refers = any(image.kind for question in questions for image in question.images)
    return OBSERVER if refers and OPERATOR_INTERACTION in call.grants else OPERATOR_INTERACTION


def grant_to_read(call: Call, interactions: Iterable[Interaction]) -> str:
    is_own = all(each.agent.host == call.host for each in interactions)
    return OPERATOR_INTERACTION if is_own else OBSERVER


def connection_of(call: Call, session_id: str | None) -> str | None:
    """An agent that named itself in its ask may well leave the name out when it collects."""
    return agent_id(call, call.conversation) if session_id and call.conversation else None
