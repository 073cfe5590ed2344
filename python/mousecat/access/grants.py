"""The narrow forms of `tool-invocation`: their names, what covers them, and what they allow."""

from mousecat.access.model import GRANTS, TOOL_INVOCATION
from mousecat.core.errors import Refusal


def upstream_grant(upstream: str) -> str:
    return f"{TOOL_INVOCATION}:upstream:{upstream}"


def capability_grant(upstream: str, capability: str) -> str:
    return f"{TOOL_INVOCATION}:capability:{upstream}/{capability}"


def upstream_of(grant: str) -> str | None:
    """The upstream that a grant is confined to, if any."""
    kind, subject = _narrowing(grant)
    if kind == "capability":
        return subject.partition("/")[0]
    return subject if kind == "upstream" else None


def covers(wide: str, narrow: str) -> bool:
    """Whether whoever holds `wide` may do all that `narrow` allows."""
    if wide == narrow:
        return True
    if wide == TOOL_INVOCATION:
        return narrow.startswith(f"{TOOL_INVOCATION}:")
    upstream = upstream_of(narrow)
    return upstream is not None and wide == upstream_grant(upstream)


def check_permit(permit: str | None, needed: str, code: str = "permit-required") -> None:
    if permit and not covers(permit, needed):
        message = f"permit: narrows this call to another grant than {needed}, which it needs."
        raise Refusal(code, message, grant=needed)


def allows(grant: str) -> str:
    """In words that follow "may" or "wants to"."""
    match _narrowing(grant):
        case "upstream", upstream:
            return f"use every tool of {upstream}"
        case "capability", subject:
            upstream, _, capability = subject.partition("/")
            return f"use {capability} of {upstream}"
        case "feed", feed:
            return f"steer the feed {feed}"
        case "project", project:
            return f"run the operations of {project}"
        case "checks", project:
            return f"run its code in {project}, as you and outside its sandbox"
        case _:
            return GRANTS[grant]


def _narrowing(grant: str) -> tuple[str, str]:
    kind, _, subject = grant.partition(":")[2].partition(":")
    return kind, subject
