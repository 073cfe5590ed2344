"""JSON, and JSON Lines."""

import io
import json
from collections.abc import Container
from contextlib import suppress
from dataclasses import replace
from typing import Any

from mousecat.core.redaction import redact, redact_json
from mousecat.history.files.formats.parts import (
    PART_CHARS,
    Document,
    UnreadableError,
    as_title,
    by_size,
)
from mousecat.history.files.formats.sessions import host_of, turns_in
from mousecat.history.files.formats.transcripts import transcript_of

_PLAN_SCHEMAS = ("field-test.work-plan/1", "mousecat.field-test.work-plan/1")
# A piece of JSON is not JSON, so most files should stay whole.
_JSON_CHARS = 8 * PART_CHARS
_LINE_CHARS = 100
_MOST_GROWTH = 3


def read_json(text: str) -> Document:
    try:
        shown, value = _redacted(text, indent=2)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise UnreadableError(f"It is not JSON: {error.msg} ({place}).") from None
    except (RecursionError, ValueError):
        raise UnreadableError("Its JSON is nested too deeply, or has too long a number.") from None
    fields = value if isinstance(value, dict) else {}
    title = as_title(fields["title"]) if isinstance(fields.get("title"), str) else None
    is_plan = fields.get("schema") in _PLAN_SCHEMAS
    return Document(by_size(shown, _JSON_CHARS), "json", title, "plan" if is_plan else "evidence")


def read_json_lines(text: str) -> Document:
    """A line that does not parse, such as one still being written, never fails the file."""
    lines = text.split("\n")
    rows = {number: row for number, line in enumerate(lines, 1) if (row := _row(line))}
    if host := host_of(rows.values()):
        return replace(transcript_of(turns_in(rows, host), host), remark=_damage(lines, rows))
    shown = "\n".join(map(_redacted_line, lines))
    return Document(by_size(shown, PART_CHARS), "text", kind="evidence")


def _damage(lines: list[str], rows: Container[int]) -> str | None:
    # The last line has no end yet.
    lost = [n for n, line in enumerate(lines[:-1], 1) if n not in rows and line.strip()]
    others = f" and {len(lost) - 1:,} more" if len(lost) > 1 else ""
    return f"Left out for not being a JSON object: line {lost[0]}{others}." if lost else None


def _row(line: str) -> dict[str, Any] | None:
    with suppress(RecursionError, ValueError):
        if line.lstrip().startswith("{"):
            return dict(json.loads(line))
    return None


def _redacted_line(line: str) -> str:
    with suppress(RecursionError, ValueError):
        if '"' in line:
            return _redacted(line, indent=None)[0]
    return redact(line)


def _redacted(text: str, indent: int | None) -> tuple[str, object]:
    """The text is kept as written, unless it holds a secret or would be hard to read or find."""
    value = json.loads(text)
    safe = redact_json(value)
    is_minified = indent and len(text) > _LINE_CHARS * (text.count("\n") + 1)
    if safe != value or is_minified or "\\u" in text:
        return _laid_out(safe, indent, _MOST_GROWTH * len(text) + PART_CHARS), safe
    return redact(text), safe


def _laid_out(value: object, indent: int | None, most_chars: int) -> str:
    """Indenting deeply nested values could multiply their size by hundreds."""
    text = io.StringIO()
    for piece in json.JSONEncoder(ensure_ascii=False, indent=indent).iterencode(value):
        text.write(piece)
        if text.tell() > most_chars:
            return json.dumps(value, ensure_ascii=False)
    return text.getvalue()
