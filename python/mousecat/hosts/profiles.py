"""How each known MCP client is shown, and how long one of its calls may wait."""

from typing import NamedTuple

from mousecat.core.redaction import redact

# Under the 60 s after which most clients give up on a call.
UNKNOWN_WAIT_MS = 50_000
UNDER_FIVE_MINUTES_MS = 280_000


class Profile(NamedTuple):
    label: str
    max_wait_ms: int = UNKNOWN_WAIT_MS
    # For a client whose idle limit is reset by progress, when the call asked for progress.
    max_wait_with_progress_ms: int | None = None

    def ceiling_ms(self, *, has_progress: bool) -> int:
        return (self.max_wait_with_progress_ms if has_progress else None) or self.max_wait_ms


# By the start of the client's own name, in lower case.
PROFILES = {
    "claude-code": Profile("Claude Code", UNDER_FIVE_MINUTES_MS, 3_600_000),
    "claude-ai": Profile("Claude Desktop"),
    "cline": Profile("Cline"),
    # Its limit is 60 s or 300 s, by version.
    "codex": Profile("Codex"),
    "cursor": Profile("Cursor"),
    "gemini-cli": Profile("Gemini CLI", 570_000),
    "visual studio code": Profile("VS Code", UNDER_FIVE_MINUTES_MS),
}


def profile_of(client_name: str) -> Profile:
    for prefix, profile in PROFILES.items():
        if client_name.lower().startswith(prefix):
            return profile
    return Profile(redact(client_name)[:80])
