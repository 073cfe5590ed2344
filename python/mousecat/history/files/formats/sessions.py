"""What people and agents said, in the session logs of Claude Code and Codex.

Neither log is a published format, so a row of an unknown shape is passed over.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from mousecat.core.clock import timestamp_of

USER = "User"

# Hosts put their own context into the user's messages, in tags such as <system-reminder>.
_INJECTED = re.compile(r"<([a-z]++[-_][a-z_-]++)(?: [^<>\n]*+)?>")
_NOT_TYPED = ("# AGENTS.md instructions", "[Request interrupted", "<permissions instructions>")
_COMMAND = re.compile(r"<command-name>([^<]*+)</command-name>")
_COMMAND_ARGUMENTS = re.compile(r"<command-args>([^<]++)</command-args>")
_TEXT_BLOCKS = ("text", "input_text", "output_text")

Row = dict[str, Any]


@dataclass(frozen=True)
class Turn:
    speaker: str
    text: str
    line: int
    at: str | None


def host_of(rows: Iterable[Row]) -> str | None:
    """Which host wrote these rows, if they are a session log at all."""
    for row in rows:
        match row:
            case {"type": "user" | "assistant", "message": {"content": _}}:
                return "Claude Code"
            case {"type": "session_meta" | "response_item" | "event_msg", "payload": dict()}:
                return "Codex"
            case {"type": "message", "role": "user" | "assistant", "content": list()}:
                return "Codex"
    return None


def turns_in(rows: dict[int, Row], host: str) -> Iterator[Turn]:
    """`rows` are by line number."""
    # Codex logs a message as the model saw it and as the user did. Only the first holds context.
    has_shown = any(map(_shown_by_codex, rows.values()))
    said_in = _shown_by_codex if has_shown else _sent
    for line, row in rows.items():
        if said := said_in(row):
            role, content = said
            texts = map(_typed, _texts(content)) if role == "user" else _texts(content)
            if text := "\n\n".join(filter(None, texts)).strip():
                yield Turn(USER if role == "user" else host, text, line, _time_of(row))


def _shown_by_codex(row: Row) -> tuple[str, object] | None:
    match row.get("payload"):
        case {"type": "user_message", "message": text}:
            return "user", text
        case {"type": "agent_message", "message": text}:
            return "assistant", text
        case {"type": "item_completed", "item": {"type": "UserMessage", "content": content}}:
            return "user", content
        case {"type": "item_completed", "item": {"type": "AgentMessage", "content": content}}:
            return "assistant", content
        case {"type": "item_completed", "item": {"type": "Plan", "text": text}}:
            return "assistant", text
    return None


def _sent(row: Row) -> tuple[str, object] | None:
    if row.get("isMeta") or row.get("isCompactSummary") or row.get("isApiErrorMessage"):
        return None
    match row.get("payload", row):
        # The user's replies to Claude Code's own questions come as a tool's result.
        case {"toolUseResult": {"questions": list(), "answers": dict(answers)}}:
            return "user", [f"{question} {answer}" for question, answer in answers.items()]
        case {"type": "user" | "assistant" as role, "message": {"content": content}}:
            return role, content
        case {"type": "message", "role": "user" | "assistant" as role, "content": content}:
            return role, content
        # What was typed while Claude Code worked.
        case {"type": "attachment", "attachment": {"type": "queued_command", "prompt": content}}:
            return "user", content
    return None


def _texts(content: object) -> Iterator[str]:
    for block in content if isinstance(content, list) else [content]:
        match block:
            case str():
                yield block
            case {"type": str(kind), "text": str(text)} if kind.lower() in _TEXT_BLOCKS:
                yield text
            case {"type": "tool_use", "name": "ExitPlanMode", "input": {"plan": str(plan)}}:
                yield plan


def _typed(text: str) -> str:
    """A user's text, without what the host put ahead of it."""
    text = text.strip()
    if text.startswith("<command-") and (command := _COMMAND.search(text)):
        arguments = _COMMAND_ARGUMENTS.search(text)
        return f"{command[1]} {arguments[1]}" if arguments else ""
    start = 0
    while tag := _INJECTED.search(text, start):
        end = text.find(closing := f"</{tag[1]}>", tag.end())
        if end < 0 or text[start : tag.start()].strip():
            break
        start = end + len(closing)
    return "" if text.startswith(_NOT_TYPED) else text[start:].strip()


def _time_of(row: Row) -> str | None:
    try:
        return timestamp_of(datetime.fromisoformat(row["timestamp"]).timestamp())
    except (LookupError, TypeError, ValueError, OverflowError, OSError):
        return None
