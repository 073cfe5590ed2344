"""Who a host adapter speaks as, and how that is written over whatever a call says."""

from collections.abc import Mapping
from dataclasses import dataclass

from mousecat.sdk.harness.fields import Fields, Json, as_arguments

# The daemon reads both spellings.
_CLAIMS = {
    *("host", "provider", "model"),
    *("profileId", "sessionId", "threadId", "profile_id", "session_id", "thread_id"),
}


@dataclass(frozen=True)
class Identity:
    profile_id: str
    session_id: str
    host: str
    thread_id: str | None
    provider: str | None
    model: str | None

    def __post_init__(self) -> None:
        for name in ("profile_id", "session_id", "host"):
            if not (getattr(self, name) or "").strip():
                raise ValueError(f"{name}: must not be blank.")

    def signed(self, tool: str, arguments: Fields) -> Json:
        """A part of the identity that is not set cannot be claimed either."""
        own = as_arguments(vars(self))
        signed = {**_without_claims(arguments), "sessionId": self.session_id}
        kind = tool.removeprefix("mousecat").lstrip("._")
        if kind == "skill" and "skillRef" in arguments and "sessionId" not in arguments:
            # There it would narrow a Total Recall to this session.
            del signed["sessionId"]
        if kind in ("ask", "widget", "skill"):
            signed["source"] = {**_without_claims(arguments.get("source")), **own}
        if kind in ("ask", "widget") and "request" in arguments:
            signed["request"] = _without_claims(arguments["request"]) | {"source": None}
        if kind == "session":
            signed["facts"] = {**_without_claims(arguments.get("facts")), **own}
        if kind == "workbench":
            signed["hostSessionRef"] = self.session_id
        if kind in ("host_state", "host-state"):
            signed["profileId"] = self.profile_id
        return signed


def _without_claims(fields: object) -> Json:
    if not isinstance(fields, Mapping):
        return {}
    return {name: value for name, value in fields.items() if name not in _CLAIMS}
