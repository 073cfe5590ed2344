"""`mousecat_skill`."""

from typing import Any

from mousecat.core.actions import Action, Call, GrantRule, Tool
from mousecat.core.models import Json
from mousecat.questions.ownership import NEEDED_TO_ASK, NEEDED_TO_READ, grant_to_ask, grant_to_read
from mousecat.skills.capability import require_capability
from mousecat.skills.requests import Await, Handoff, Invoke
from mousecat.skills.service import Skills

DESCRIPTION = """\
Put decisions (seams) to the operator through a skill: "crucible" for one hard one, \
"mass-assault" for many, or a registered one. "total-recall" shows what is open, held and lately \
decided, if you lost context. While status is "pending", make the call in `next`; its token is \
given once. Answers name their seam in lineage.threadId. Then carry on, or "handoff" to any skill \
with continuation.framework's resultRef and resultToken. Never send a transcript."""

_INVOKE_EXAMPLE: Json = {
    "skillRef": "crucible",
    "source": {"host": "my-harness", "invocationId": "cache-1"},
    "intake": {"seams": [{"id": "ttl", "prompt": "Cache lifetime?", "options": ["1h", "1d"]}]},
}
_AWAIT_EXAMPLE: Json = {
    "interactionId": "skill-1",
    "continuationToken": "continuation-1",
    "waitMs": 50000,
}
_HANDOFF_EXAMPLE: Json = {
    "skillRef": "total-recall",
    "source": {"host": "my-harness", "invocationId": "cache-2"},
    "previousSkillRef": "crucible",
    "previousResultRef": "skill-1",
    "previousResultToken": "continuation-1",
    "route": {"selectedBy": "agent", "reason": "See what else is open."},
}
_CANCELLED = "request-cancelled"


def skill_tool(skills: Skills) -> Tool:
    def grant_to_await(call: Call, request: Await) -> str:
        """The token is checked first, so that a wrong one raises no approval card."""
        store = skills.questions.store
        capability = require_capability(store, request.interaction_id, request.continuation_token)
        return grant_to_read(call, [capability.interaction])

    actions: dict[str, Action[Any]] = {
        "invoke": Action(
            "Ask seams through a skill, or recall.",
            Invoke,
            skills.invoke,
            _INVOKE_EXAMPLE,
            GrantRule(NEEDED_TO_ASK, _grant_to_invoke),
        ),
        "await": Action(
            "Collect a skill's answers, waiting for them if `waitMs` is given.",
            Await,
            skills.wait,
            _AWAIT_EXAMPLE,
            GrantRule(NEEDED_TO_READ, grant_to_await),
        ),
        "handoff": Action(
            "Invoke a skill as the sequel to another's result.",
            Handoff,
            skills.hand_off,
            _HANDOFF_EXAMPLE,
            GrantRule(NEEDED_TO_ASK, _grant_to_invoke),
        ),
    }
    return Tool(
        "skill",
        "Deliberate with a skill",
        DESCRIPTION,
        actions,
        implied_action=_implied_action,
        failure_fields=_failure_fields,
    )


def _grant_to_invoke(call: Call, request: Invoke) -> str:
    return grant_to_ask(call, request.intake.all_seams())


def _implied_action(arguments: Json) -> str | None:
    if arguments.get("previousResultRef"):
        return "handoff"
    return "await" if arguments.get("interactionId") and not arguments.get("skillRef") else None


def _failure_fields(code: str) -> Json:
    if code != _CANCELLED:
        return {}
    return {"status": "unavailable", "reason": code, "responses": [], "continuation": None}
