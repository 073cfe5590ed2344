"""The rules by which Claude Code and Gemini CLI keep their agents from the operator's key."""

import json
import re
from pathlib import PurePath

import tomlkit

from mousecat.setup.json_editing import JsonDocument

_DENY = ("permissions", "deny")


def rules_for(key: PurePath) -> list[str]:
    """Claude Code's rule holds a gitignore pattern. `//` is the root, and `C:` is written `/c`."""
    path = re.sub("^([A-Za-z]):", lambda drive: f"/{drive[1].lower()}", key.as_posix())
    pattern = re.sub(r"[\\*?\[\]()]", r"\\\g<0>", path)
    return [f"{tool}(/{pattern})" for tool in ("Read", "Edit")]


def deny(settings: JsonDocument, key: PurePath) -> None:
    for rule in rules_for(key):
        if rule not in (present := settings.list_at(_DENY)):
            settings.set((*_DENY, len(present)), rule)


def lift(settings: JsonDocument, key: PurePath) -> None:
    for rule in rules_for(key):
        if rule in (present := settings.list_at(_DENY)):
            settings.delete((*_DENY, present.index(rule)))
            settings.prune(_DENY)


def policy_for(key: PurePath) -> str:
    """Gemini CLI searches a call's arguments, as JSON. The path's end also finds `~/` and `../`."""
    folder = json.dumps(key.parent.name, ensure_ascii=False)[1:-1]
    rule = {
        "toolName": "*",
        "argsPattern": rf"{re.escape(folder)}[\\/]+{re.escape(key.name)}",
        "decision": "deny",
        "priority": 999,
        "denyMessage": "Only Mousecat's operator may use this key.",
    }
    return f"# Written by `mousecatd setup`.\n{tomlkit.dumps({'rule': [rule]})}"
