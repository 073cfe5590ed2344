"""What every format gives, and how long text is cut."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

Format = Literal["markdown", "json", "jsonl", "text"]

# With its links and source, a part of this size about fills one tool result.
PART_CHARS = 8_000
_TITLE_CHARS = 100
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*+m")


class UnreadableError(ValueError):
    """The message is shown as the file's reason, so it must not quote the file."""


@dataclass(frozen=True)
class Part:
    """The part with no `slug` is the file's own record. `links` are `path` or `path#slug`."""

    slug: str
    body: str
    headings: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    line: int | None = None
    date: str | None = None


@dataclass(frozen=True)
class Document:
    """`shown_as` is the format of the parts' bodies, which for a transcript is not the file's."""

    parts: list[Part]
    shown_as: Literal["markdown", "json", "text"]
    title: str | None = None
    kind: Literal["document", "evidence", "plan"] = "document"
    # What was left out, for the coverage.
    remark: str | None = None


def continued(slug: str, number: int) -> str:
    """No heading's slug holds a full stop, so none can collide with these."""
    return slug if number == 1 else f"{slug or 'part'}.{number}"


def cut(text: str, most: int) -> Iterator[str]:
    """Pieces that join to `text`. Adding to its end changes none but the last."""
    start = 0
    while len(text) - start > most:
        limit = start + most
        breaks = (text.rfind(gap, start + most // 2, limit) for gap in ("\n\n", "\n", " "))
        end = next((found + 1 for found in breaks if found >= 0), limit)
        yield text[start:end]
        start = end
    yield text[start:]


def by_size(text: str, most: int) -> list[Part]:
    parts = []
    line = 1
    for number, piece in enumerate(cut(text, most), 1):
        body = piece.lstrip("\n")
        first_line = line + len(piece) - len(body)
        parts.append(Part(continued("", number), body.rstrip(), line=first_line))
        line += piece.count("\n")
    return parts


def runs(sizes: Iterable[int], most: int) -> Iterator[slice]:
    """Group neighbours while their sizes add up to no more than `most`. There is always a run."""
    start = end = total = 0
    for size in sizes:
        if total and total + size > most:
            yield slice(start, end)
            start, total = end, 0
        end += 1
        total += size
    yield slice(start, end)


def uncoloured(text: str) -> str:
    """A terminal's code would become part of the next word, and hide it from searches."""
    return _COLOUR_CODE.sub("", text)


def as_title(text: str) -> str:
    line = " ".join(text[: 10 * _TITLE_CHARS].split())
    return line if len(line) <= _TITLE_CHARS else next(cut(line, _TITLE_CHARS)).rstrip() + "…"
