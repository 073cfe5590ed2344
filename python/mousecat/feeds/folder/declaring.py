"""A folder's commands: the format declares them, and says exactly what each one carries.

An action is a command as its file spells it, without the schema, the session and the number.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any

from mousecat.core.errors import Refusal
from mousecat.core.inputs import without_point
from mousecat.core.models import Json
from mousecat.feeds.declarations import DeclaredCommand
from mousecat.feeds.observation.commands import OBSERVATORY_COMMANDS, declaration
from mousecat.feeds.observation.fields import SITE_ID
from mousecat.feeds.observation.model import Scene
from mousecat.feeds.speech import SPEAK, check_speech

_LONGEST_PAN = 8
_PAN_STEP = {"type": "integer", "min": -_LONGEST_PAN, "max": _LONGEST_PAN}
_PAN = {
    "name": "pan",
    "description": "Move the camera right and down, as seen on the screen.",
    "parameters": {"dx": _PAN_STEP, "dy": _PAN_STEP},
    "perCamera": True,
}


@cache
def _commands() -> dict[str, DeclaredCommand]:
    standard = ["pause", "resume", "speed", _PAN, "zoom", "auto"]
    every = [*standard, *map(declaration, OBSERVATORY_COMMANDS), {"name": "speak", **SPEAK}]
    return {command.name: command for command in map(DeclaredCommand.model_validate, every)}


def commands_of(scene: Scene) -> list[DeclaredCommand]:
    """A producer that lists no `commandActions` knows the base format, which has no `speak`."""
    names = set(_commands() if scene.command_actions is None else scene.command_actions)
    if scene.command_actions is None or not scene.communication_binding_epoch:
        names.discard("speak")
    return [command for name, command in _commands().items() if name in names]


def action_of(message: Json, scene: Scene) -> Json:
    """`message` is the command as a pushed producer would get it."""
    action = {"action": message["name"], **message["arguments"]}
    if message["name"] == "pan":
        action["dx"], action["dy"] = on_world_axes(action["dx"], action["dy"])
    if (site := scene.site(message["camera"])) and site.site_id:
        action["siteId"] = site.site_id
    return exact_action(action)


def on_world_axes(right: int, down: int) -> tuple[int, int]:
    """The world is isometric. A diagonal that is too long for one command keeps its direction."""
    dx, dy = down + right, down - right
    scale = _LONGEST_PAN / max(abs(dx), abs(dy), _LONGEST_PAN)
    return round(dx * scale), round(dy * scale)


def exact_action(sent: Mapping[str, Any]) -> Json:
    """Just the fields that the action has, or a refusal. Producers reject any other."""
    name = sent.get("action")
    command = _commands().get(name) if isinstance(name, str) else None
    if command is None:
        raise _invalid("action", f"must be one of {', '.join(_commands())}")
    action: Json = {"action": command.name}
    for field, parameter in command.parameters.items():
        value = action[field] = without_point(sent.get(field))
        if fault := ("is required" if value is None else parameter.fault_in(value)):
            raise _invalid(field, fault)
    if command.per_camera and "siteId" in sent:
        action["siteId"] = _site_id(sent["siteId"])
    if command.name == "pan" and action["dx"] == action["dy"] == 0:
        raise _invalid("dx", "and dy must not both be 0")
    if command.name == "speak":
        check_speech(action["text"])
        if "bindingEpoch" in sent:
            action["bindingEpoch"] = _epoch(without_point(sent["bindingEpoch"]))
    return action


def _site_id(sent: object) -> str:
    if not (isinstance(sent, str) and SITE_ID.fullmatch(sent)):
        raise _invalid("siteId", f"must match {SITE_ID.pattern}")
    return sent


def _epoch(sent: object) -> int:
    if type(sent) is not int or sent < 1:
        raise _invalid("bindingEpoch", "must be an integer from 1")
    return sent


def _invalid(field: str, fault: str) -> Refusal:
    return Refusal("invalid-input", f"{field}: {fault}.", http_status=400)
