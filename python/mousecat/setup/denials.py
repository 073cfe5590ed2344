"""Claude Code's rules that keep its agents from the operator's key."""

import re
from pathlib import PurePath

from mousecat.setup.json_editing import JsonDocument

_DENY = ("permissions", "deny")


def rules_for(key: PurePath) -> list[str]:
    """A rule holds a gitignore pattern. `//` is the root, and `C:` is written `/c`."""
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
