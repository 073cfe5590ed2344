"""The events of each host that run `mousecatd hook HOST`."""

from typing import NamedTuple

# Hosts want a number. A prompt left over a long weekend is still waiting.
_WEEK_SECONDS = 7 * 24 * 3600
_REPORT_SECONDS = 10


class HookEvent(NamedTuple):
    """`options` go beside `type` and `command` in the host's file. No `matcher` means none."""

    name: str
    options: dict[str, int | bool | str]
    matcher: str | None = None


HOOK_EVENTS = {
    "claude-code": (
        HookEvent("PermissionRequest", {"timeout": _WEEK_SECONDS}, "*"),
        HookEvent("PostToolUse", {"timeout": _REPORT_SECONDS, "async": True}, "*"),
        HookEvent("Stop", {"timeout": _WEEK_SECONDS, "asyncRewake": True}),
    ),
    "codex": (HookEvent("PermissionRequest", {"timeout": _WEEK_SECONDS}, "*"),),
}
