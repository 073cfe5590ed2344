"""The events of each host that run `mousecatd hook HOST`."""

from typing import NamedTuple

Options = dict[str, int | bool | str]

# Hosts want a number. A prompt left over a long weekend is still waiting.
_WEEK_SECONDS = 7 * 24 * 3600
_WAITING: Options = {"timeout": _WEEK_SECONDS}
_REPORTING: Options = {"timeout": 10, "async": True}


class HookEvent(NamedTuple):
    """`options` go beside `type` and `command` in the host's file. No `matcher` means none."""

    name: str
    options: Options
    matcher: str | None = None


HOOK_EVENTS = {
    "claude-code": (
        HookEvent("PermissionRequest", _WAITING, "*"),
        HookEvent("PostToolUse", _REPORTING, "*"),
        HookEvent("PostToolUseFailure", _REPORTING, "*"),
        HookEvent("Stop", {**_WAITING, "asyncRewake": True}),
        HookEvent("SubagentStop", _REPORTING),
        HookEvent("SessionEnd", {"timeout": 3}),
    ),
    # It withholds its prompt while a hook waits, so none is answered behind a card's back.
    "codex": (
        HookEvent("PermissionRequest", _WAITING, "*"),
        HookEvent("PostToolUse", _REPORTING, "mcp__mousecat__.*"),
        HookEvent("Stop", {**_WAITING, "async": True}),
    ),
}
