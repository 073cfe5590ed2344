"""Running a tool call: find the action, read its input, check the grant, call the handler."""

import json
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from mousecat.access.grants import check_permit, covers
from mousecat.access.model import OBSERVER, OPERATOR_INTERACTION
from mousecat.approvals.service import Approvals
from mousecat.core.actions import Action, ActionInput, Call, Reply, Tool
from mousecat.core.errors import Refusal
from mousecat.core.inputs import parse
from mousecat.core.models import Json
from mousecat.core.schemas import fields_of

# The fields that ride along on a result, given the call and the `sessionId` that it named.
Riders = Callable[[Call, str | None], Json]
# Hears of each call that succeeded, likewise.
OnCall = Callable[[Call, str | None], None]


class Toolbox:
    def __init__(
        self, tools: Iterable[Tool], approvals: Approvals, riders: Riders, on_call: OnCall
    ) -> None:
        self._on_call = on_call
        self._riders = riders
        self.tools = list(tools)
        self._approvals = approvals
        self._by_name = {
            name: tool for tool in self.tools for name in (tool.listed_name, tool.dotted_name)
        }

    async def call(self, call: Call, name: str, arguments: Json) -> Reply:
        """A refusal comes back as a reply whose `ok` is false."""
        tool = self._by_name.get(name)
        if tool is None:
            names = ", ".join(each.listed_name for each in self.tools)
            return Reply(Refusal("unknown-tool", f"name: must be one of {names}.").to_json())
        named = arguments.get("action") or tool.implied_action(arguments)
        action_name = str(named or next(iter(tool.actions)))
        if action_name == "help":
            return Reply(help_for(tool))
        try:
            action = _find_action(tool, action_name)
            request = await call.compute(lambda: parse(action.input, arguments))
            if _overclaims(call, action, request):
                request = request.model_copy(update={"permit": None})
            held = call.grants
            if request.permit:
                call = _narrowed(call, request.permit.profile_id)
            if grant := _lacking(call, held, action, request):
                shown = request.for_a_card(arguments)
                await self._approvals.consent(
                    call, grant, tool.listed_name, shown, sensitive=request.is_sensitive
                )
            reply = await action.handler(call, request)
        except Refusal as refusal:
            return Reply(_failure(tool, action_name, refusal))
        session_id = getattr(request, "session_id", None)
        self._on_call(call, session_id)
        riding = self._riders(call, session_id)
        return replace(reply, data={**reply.data, **riding}) if riding else reply


def help_for(tool: Tool) -> Json:
    actions = {
        name: {
            "summary": action.summary,
            "fields": fields_of(action.input, everyday_only=False),
            "example": example_call(tool, name),
        }
        for name, action in tool.actions.items()
    }
    return {"schema": "mousecat.help/1", "tool": tool.listed_name, "actions": actions}


def example_call(tool: Tool, action_name: str) -> Json:
    selector = {"action": action_name} if len(tool.actions) > 1 else {}
    return {**selector, **tool.actions[action_name].example}


def _narrowed(call: Call, permit: str) -> Call:
    """A permit of `tool-invocation` keeps the narrow forms that the host holds."""
    kept = frozenset(grant for grant in call.grants if covers(permit, grant))
    return replace(call, grants=kept, permit=permit)


def _lacking(
    call: Call, held: frozenset[str], action: Action[Any], request: ActionInput
) -> str | None:
    """The grant to ask the operator for. One card lets the whole request through."""
    grant = action.grant_for(call, request)
    if grant and request.permit:
        check_permit(request.permit.profile_id, grant)
    needed = filter(None, (action.also_needs, grant))
    return next((each for each in needed if not any(covers(own, each) for own in held)), None)


def _overclaims(call: Call, action: Action[Any], request: ActionInput) -> bool:
    """Whether it declares `observer`, without holding it, on a read that any host may make.

    Older harnesses declare it on every such read. They get their own host's part.
    """
    if not request.permit or request.permit.profile_id != OBSERVER or OBSERVER in call.grants:
        return False
    as_observer = replace(call, grants=frozenset({OBSERVER}))
    is_open_to_all = action.grant_for(call, request) == OPERATOR_INTERACTION
    return is_open_to_all and action.grant_for(as_observer, request) == OBSERVER


def _find_action(tool: Tool, name: str) -> Action[Any]:
    if name in tool.refused:
        raise Refusal(*tool.refused[name])
    if name not in tool.actions:
        message = f"action: must be one of {', '.join(tool.actions)} or help."
        raise Refusal(f"unknown-{tool.name}-action", message, http_status=400, field="action")
    return tool.actions[name]


def _failure(tool: Tool, action_name: str, refusal: Refusal) -> Json:
    failure: Json = {**refusal.to_json(), **tool.failure_fields(refusal.code), **refusal.details}
    if "field" in refusal.details:
        shown = action_name if action_name in tool.actions else next(iter(tool.actions))
        failure["message"] += f" A valid call: {json.dumps(example_call(tool, shown))}"
    return failure
