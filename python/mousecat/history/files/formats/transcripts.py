"""A session's turns as Markdown, in parts that stay as they are while the session goes on."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from mousecat.core.redaction import redact
from mousecat.history.files.formats.parts import (
    PART_CHARS,
    Document,
    Part,
    as_title,
    continued,
    cut,
    runs,
    uncoloured,
)
from mousecat.history.files.formats.sessions import USER, Turn

# Leaves room for the speaker's name.
_TURN_CHARS = PART_CHARS - 100


def transcript_of(turns: Iterable[Turn], host: str) -> Document:
    """Each part is headed by its first prompt, or else by the one that is being answered."""
    pieces = list(_pieces(turns))
    parts = []
    latest: list[str] = []
    for number, run in enumerate(runs((len(piece.text) for piece in pieces), _TURN_CHARS), 1):
        said = pieces[run]
        prompts = [turn.text for turn in said if turn.speaker == USER]
        headings = [as_title(prompt) for prompt in prompts[:1] or latest]
        line, date = (said[0].line, said[0].at) if said else (None, None)
        parts.append(Part(continued("", number), _spoken(said), headings, line=line, date=date))
        latest = prompts[-1:] or latest
    began = f" of {parts[0].date[:10]}" if parts[0].date else ""
    return Document(parts, "markdown", f"{host} session{began}")


def _pieces(turns: Iterable[Turn]) -> Iterator[Turn]:
    for turn in turns:
        for text in cut(redact(uncoloured(turn.text)), _TURN_CHARS):
            yield replace(turn, text=text)


def _spoken(turns: list[Turn]) -> str:
    paragraphs = []
    speaker = None
    for turn in turns:
        if turn.speaker != speaker:
            speaker = turn.speaker
            paragraphs.append(f"**{speaker}**")
        paragraphs.append(turn.text.strip("\n"))
    return "\n\n".join(paragraphs)
