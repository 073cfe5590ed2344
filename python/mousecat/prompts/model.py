"""What a hook reports, and the exact replies that its host reads."""

from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, Field

from mousecat.core import limits
from mousecat.core.models import Json, Model, digest

QUESTION_TOOL = "AskUserQuestion"
PLAN_TOOL = "ExitPlanMode"


class Event(BaseModel):
    """Claude Code and Codex send the same fields. Only a subagent's events have an `agent_id`."""

    name: str = Field(alias="hook_event_name")
    session_id: str = Field(min_length=1, max_length=limits.LABEL_CHARS)
    agent_id: str | None = None
    cwd: str | None = Field(None, max_length=limits.LABEL_CHARS)
    tool_name: str = Field("", max_length=limits.LABEL_CHARS)
    tool_input: dict[str, Any] = {}
    tool_response: Any = None

    @property
    def is_question(self) -> bool:
        return self.tool_name in (QUESTION_TOOL, PLAN_TOOL)

    def tool_use(self) -> str:
        """The same before and after the tool runs. A permission request has no id of its own."""
        # These gain answers or edits on the way, so only their questions tell them apart.
        asked = self.tool_input.get("questions") if self.is_question else self.tool_input
        return digest([self.tool_name, asked])


class Session(Model):
    """A host's session: the names under which it has called Mousecat's tools, newest first."""

    conversations: list[str] = []
    rejected_plan_id: str | None = None


@dataclass(frozen=True)
class Allowed:
    updated_input: Json | None = None


@dataclass(frozen=True)
class Denied:
    reason: str


Verdict = Allowed | Denied


def host_reply(event: Event, verdict: Verdict) -> Json:
    if isinstance(verdict, Denied):
        behavior, reason, updated_input = "deny", verdict.reason, None
    else:
        behavior, reason, updated_input = "allow", None, verdict.updated_input
    if event.name == "PreToolUse":
        fields = _given(
            permissionDecision=behavior, permissionDecisionReason=reason, updatedInput=updated_input
        )
    else:
        # Codex refuses a decision that has any key but these first two.
        fields = {"decision": _given(behavior=behavior, message=reason, updatedInput=updated_input)}
    return {"hookSpecificOutput": {"hookEventName": event.name, **fields}}


def _given(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value is not None}
