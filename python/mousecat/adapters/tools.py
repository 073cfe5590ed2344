"""`mousecat_host_state`."""

from mousecat.access.rules import AS_MUCH_AS_HELD
from mousecat.adapters.host_state import HostState, Wanted
from mousecat.core.actions import Action, Call, Reply, Tool
from mousecat.questions.service import Questions
from mousecat.queue.service import Queue
from mousecat.registry.service import Registry

_DESCRIPTION = "A short, redacted view of what waits for the operator, and the calls you may make."


def host_state_tool(
    questions: Questions, registry: Registry, queue: Queue, default_profile: str
) -> Tool:
    state = HostState(questions, registry, queue, default_profile)

    async def read(call: Call, request: Wanted) -> Reply:
        return Reply(await state.read(call, request))

    action = Action(
        "What waits, for a host to draw: every host's for an observer, else your host's.",
        Wanted,
        read,
        {"profileId": "codex", "limit": 10},
        AS_MUCH_AS_HELD,
    )
    return Tool("host_state", "Host state", _DESCRIPTION, {"read": action}, read_only=True)
