"""The passage of a text that best shows why it was found.

Tantivy's own snippets analyse the whole text, and take longer than the search. Here `str.find`
proposes places, and only the words there are stemmed.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice
from typing import NamedTuple

from mousecat.search.queries import Phrase
from mousecat.search.words import INSIDE_WORD, WORD, composed, fold, fold_character, stem

_CHARS = 180
_LEAD_CHARS = 40
_PLACES_PER_PHRASE = 4

# Parsing Markdown would take many times as long as indexing it, so only plain cases are caught.
_RULE_OR_FENCE = re.compile(r"[-=*_|: \t]*+|(?:```|~~~)\S*+")
_LINE_START = re.compile(r"^(?:> ?)*+(?:(?:#{1,6}|[-*+]) ++)?")
_CELL_BORDER = re.compile(r"(?<!\\)\|")
# Each branch starts with a literal, which lets the search skip ahead.
_WRAPPED = re.compile(
    r"""`([^`]++)`
    | \*\*(?=\w)([^*]++)(?<=\S)\*\*(?!\w)
    | !\[([^\[\]]++)\]\([^()\s]++\)
    | \[(?<!\w\[)([^\[\]]++)\]\([^()\s]++\)""",
    re.VERBOSE,
)

# A piece of a snippet, and whether it matched.
Piece = tuple[str, bool]


class _Match(NamedTuple):
    start: int
    end: int
    phrase: int


def snippet_source(text: str) -> str:
    """What to keep of a text in order to make its snippets."""
    return " ".join(composed(text).split())


def without_markup(markdown: str) -> str:
    lines = (line.strip() for line in markdown.split("\n"))
    return "\n".join(_unmarked(line) for line in lines if not _RULE_OR_FENCE.fullmatch(line))


def _unmarked(line: str) -> str:
    line = _LINE_START.sub("", line)
    if line.startswith("|"):
        line = " · ".join(filter(None, map(str.strip, _CELL_BORDER.split(line))))
    return _WRAPPED.sub(lambda wrapped: wrapped[wrapped.lastindex or 0], line)


class Highlighter:
    def __init__(self, phrases: Sequence[Phrase]) -> None:
        self._sought = [(phrase, _probe(phrase.words[0])) for phrase in phrases]

    def snippet(self, source: str) -> list[Piece]:
        """The start of the text, if nothing in it matches."""
        matches = self._matches(source)
        start, end = _window(source, matches)
        pieces = [("…", False)] if start else []
        at = start
        for match in matches:
            if at <= match.start < end:
                pieces.append((source[at : match.start], False))
                at = min(match.end, end)
                pieces.append((source[match.start : at], True))
        pieces.append((source[at:end] + ("…" if end < len(source) else ""), False))
        return [piece for piece in pieces if piece[0]]

    def _matches(self, source: str) -> list[_Match]:
        folded = fold(source)
        matches = sorted(
            _Match(start, end, number)
            for number, (phrase, probe) in enumerate(self._sought)
            for start, end in islice(_places(folded, phrase, probe), _PLACES_PER_PHRASE)
        )
        if len(folded) == len(source) or not matches:
            return matches
        ends = list(accumulate(map(len, map(fold_character, source))))
        return [
            _Match(bisect_right(ends, start), bisect_right(ends, end - 1) + 1, number)
            for start, end, number in matches
        ]


def _probe(word: str) -> str:
    """How every form of a word starts. A stem's last letter may be its own: fire, firing."""
    shared = stem(word)
    while not word.startswith(shared):
        shared = shared[:-1]
    return shared[:-1] if len(shared) > 2 and shared[-1] in "eiy" else shared


def _places(folded: str, phrase: Phrase, probe: str) -> Iterator[tuple[int, int]]:
    start = folded.find(probe)
    while start >= 0:
        if not INSIDE_WORD.match(folded, start) and (end := _end_of(phrase, folded, start)):
            yield start, end
        start = folded.find(probe, start + 1)


def _end_of(phrase: Phrase, folded: str, at: int) -> int | None:
    for number, word in enumerate(phrase.words, start=1):
        found = WORD.search(folded, at)
        if found is None:
            return None
        is_begun = phrase.is_open and number == len(phrase.words) and found[0].startswith(word)
        if not (is_begun or found[0] == word or stem(found[0]) == stem(word)):
            return None
        at = found.end()
    return at


def _window(source: str, matches: list[_Match]) -> tuple[int, int]:
    """It shows as many different phrases as can be, and cuts no word if it can help it."""
    starts = [match.start for match in matches]

    def phrases_shown(anchor: int) -> int:
        reach = anchor + _CHARS - _LEAD_CHARS
        shown = matches[bisect_left(starts, anchor) : bisect_left(starts, reach)]
        return len({each.phrase for each in shown})

    anchor = max(starts, key=phrases_shown, default=0)
    start = max(0, min(anchor - _LEAD_CHARS, len(source) - _CHARS))
    if start and (space := source.find(" ", start, anchor)) >= 0:
        start = space + 1
    end = start + _CHARS
    if end < len(source) and (space := source.rfind(" ", end - _LEAD_CHARS, end)) > anchor:
        end = space
    return start, end
