"""Our hooks among the user's own. Claude Code and Codex nest them alike."""

import sys
from pathlib import Path
from typing import Any, NamedTuple

from mousecat.core.home import Home
from mousecat.hosts.hook_events import HOOK_EVENTS
from mousecat.setup.invocations import (
    Invocation,
    default_home,
    home_arguments,
    is_other_home,
    mousecatd,
    shell_line,
    words_of,
)
from mousecat.setup.json_editing import JsonDocument

# A matcher, and the handlers that run when it matches.
Group = dict[str, Any]

# The daemon serves it, but only the user registers it.
_USERS_EVENT = "PreToolUse"


class OwnHook(NamedTuple):
    event: str
    group: int
    position: int


def wanted_groups(host: str, home: Home) -> dict[str, list[Group]]:
    words = mousecatd("hook", host, *home_arguments(home))
    command: dict[str, Any] = {"command": shell_line(words)}
    if sys.platform == "win32" and host == "claude-code":
        # Its shell there is Git Bash or PowerShell, as installed. With `args` it uses none.
        command = {"command": words[0], "args": words[1:]}
    groups: dict[str, list[Group]] = {}
    for event in HOOK_EVENTS[host]:
        matcher = {} if event.matcher is None else {"matcher": event.matcher}
        handler = {"type": "command", **command, **event.options}
        groups.setdefault(event.name, []).append({**matcher, "hooks": [handler]})
    return groups


def managed_hooks(settings: JsonDocument, home: Home) -> list[OwnHook]:
    """Those that `setup` keeps current."""
    return [hook for hook in _own_hooks(settings, home) if hook.event != _USERS_EVENT]


def were_installed(home: Home, host: str) -> bool:
    """Whether the last `setup` left hooks, which a host's files forget when they are deleted."""
    return _note(home, host).exists()


def note_installed(home: Home, host: str, *, has_hooks: bool) -> None:
    if has_hooks:
        _note(home, host).touch()
    else:
        _note(home, host).unlink(missing_ok=True)


def _note(home: Home, host: str) -> Path:
    return home.host_token(host).with_name(f"{host}.hooks")


def are_all_disabled(settings: JsonDocument) -> bool:
    return settings.get(("disableAllHooks",)) is True


def remove_hooks(settings: JsonDocument, home: Home) -> None:
    for hook in reversed(_own_hooks(settings, home)):
        _remove(settings, hook)


def _own_hooks(settings: JsonDocument, home: Home) -> list[OwnHook]:
    found = []
    for event, groups in settings.object_at(("hooks",)).items():
        for group in range(len(groups) if isinstance(groups, list) else 0):
            handlers = settings.get(("hooks", event, group, "hooks"))
            for position, handler in enumerate(handlers if isinstance(handlers, list) else []):
                if _is_ours(handler, home):
                    found.append(OwnHook(event, group, position))
    return found


def set_hooks(settings: JsonDocument, home: Home, wanted: dict[str, list[Group]]) -> None:
    """Ours change where they stand, because Codex remembers its trust in a hook by position."""
    unplaced = {event: list(groups) for event, groups in wanted.items()}
    surplus = []
    for hook in managed_hooks(settings, home):
        group = ("hooks", hook.event, hook.group)
        if unplaced.get(hook.event) and len(settings.get((*group, "hooks"))) == 1:
            settings.update(group, unplaced[hook.event].pop(0))
        else:
            surplus.append(hook)
    for event, groups in unplaced.items():
        for each in groups:
            settings.set(("hooks", event, len(settings.list_at(("hooks", event)))), each)
    for hook in reversed(surplus):
        _remove(settings, hook)


def _remove(settings: JsonDocument, hook: OwnHook) -> None:
    group = ("hooks", hook.event, hook.group)
    if len(settings.get((*group, "hooks"))) > 1:
        settings.delete((*group, "hooks", hook.position))
    else:
        settings.delete(group)
        settings.prune(("hooks", hook.event))


def _is_ours(handler: object, home: Home) -> bool:
    match handler:
        case {"command": str(program), "args": list(arguments)}:
            invocation = Invocation.among([program, *arguments], "hook")
        case {"command": str(line)}:
            invocation = Invocation.among(words_of(line), "hook")
        case _:
            return False
    match invocation:
        case Invocation(arguments=[_]):
            return not is_other_home(default_home(), home)
        case Invocation(arguments=[_, "--home", named]):
            return not is_other_home(Path(named), home)
    # With anything more on the line, it is the user's own.
    return False
