"""Which requests can be sent again when the daemon died before it answered, and in what form."""

import uuid
from typing import Any

Message = dict[str, Any]

# Their actions only read, or carry an id by which the daemon knows a repeat.
_REPEATABLE_TOOLS = ("ask", "widget", "status", "feed")


def made_repeatable(request: Message) -> Message:
    """An ask gets an id of its own, so that a repeat finds it instead of asking twice."""
    arguments = _arguments(request)
    is_plain_ask = _tool(request) == "ask" and arguments.get("action") in (None, "", "ask")
    if is_plain_ask and not arguments.get("interactionId"):
        return _with(request, interactionId=f"q-{uuid.uuid4()}")
    return request


def repeat_of(request: Message) -> Message | None:
    """None if a repeat could act twice. It does not wait: the host's time limit is running."""
    if request["method"] != "tools/call":
        return request
    arguments = _arguments(request)
    may_ask_twice = arguments.get("action") == "ask" and not arguments.get("interactionId")
    if _tool(request) not in _REPEATABLE_TOOLS or may_ask_twice:
        return None
    return _with(request, waitMs=0)


def params_of(request: Message) -> Message:
    params = request.get("params")
    return params if isinstance(params, dict) else {}


def _tool(request: Message) -> str | None:
    """Without its prefix, whether it was named with a dot or an underscore."""
    name = str(params_of(request).get("name")).replace(".", "_")
    return name.removeprefix("mousecat_") if request["method"] == "tools/call" else None


def _arguments(request: Message) -> Message:
    arguments = params_of(request).get("arguments")
    return arguments if isinstance(arguments, dict) else {}


def _with(request: Message, **changes: object) -> Message:
    arguments = {**_arguments(request), **changes}
    return {**request, "params": {**params_of(request), "arguments": arguments}}
