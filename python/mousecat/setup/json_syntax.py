"""Where each value lies in JSON that may have comments.

Comments and trailing commas are overwritten with spaces. That moves nothing, so the standard
library's parser does the reading and its offsets hold for the original.
"""

import json
import re
from typing import Any, NamedTuple

from mousecat.setup.documents import DocumentError

_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_COMMENT = re.compile(rf"{_STRING}|(//[^\r\n]*|/\*.*?\*/)|/\*.*", re.DOTALL)
_TRAILING_COMMA = re.compile(rf"{_STRING}|[\[{{]\s*+,|(,)(?=\s*+[\]}}])", re.DOTALL)
_SEPARATORS = re.compile(r"[\s,:]*")
_DECODER = json.JSONDecoder()


class Dialect(NamedTuple):
    comments: bool = False
    trailing_commas: bool = False


class Member(NamedTuple):
    """In an object it starts at its key. In a list, `key` is its position."""

    key: str | int
    start: int
    value_start: int
    end: int


class Container(NamedTuple):
    """`opening` and `closing` are the offsets of its brackets."""

    opening: int
    members: list[Member]
    closing: int

    def find(self, key: str | int) -> Member | None:
        """Of two with the same key, hosts read the last."""
        return next((member for member in reversed(self.members) if member.key == key), None)


class Syntax:
    def __init__(self, text: str, dialect: Dialect) -> None:
        self.uncommented = _COMMENT.sub(_blank, text)
        self._plain = _TRAILING_COMMA.sub(_blank, self.uncommented)
        if not dialect.comments:
            _refuse_difference(text, self.uncommented, "a comment")
        if not dialect.trailing_commas:
            _refuse_difference(self.uncommented, self._plain, "a trailing comma")
        self.is_blank = not self._plain.strip()

    def data(self) -> dict[str, Any]:
        try:
            data = {} if self.is_blank else json.loads(self._plain, parse_constant=_refuse_constant)
        except (ValueError, RecursionError) as error:
            raise DocumentError(f"it is not valid JSON ({error})") from None
        if not isinstance(data, dict):
            raise DocumentError("it must hold one JSON object")
        return data

    def container_at(self, offset: int) -> Container:
        opening = self._next_token(offset)
        members: list[Member] = []
        start = self._next_token(opening + 1)
        while self._plain[start] not in "]}":
            key, value_start = len(members), start
            if self._plain[opening] == "{":
                key, key_end = _DECODER.raw_decode(self._plain, start)
                value_start = self._next_token(key_end)
            _, end = _DECODER.raw_decode(self._plain, value_start)
            members.append(Member(key, start, value_start, end))
            start = self._next_token(end)
        return Container(opening, members, start)

    def comma_after(self, member: Member) -> int | None:
        comma = re.compile(r"\s*,").match(self.uncommented, member.end)
        return comma.end() - 1 if comma else None

    def _next_token(self, offset: int) -> int:
        separators = _SEPARATORS.match(self._plain, offset)
        return separators.end() if separators else offset


def _blank(match: re.Match[str]) -> str:
    return re.sub(r"[^\r\n]", " ", match[0]) if match[1] else match[0]


def _refuse_difference(text: str, blanked: str, what: str) -> None:
    if text != blanked:
        lines = zip(text.split("\n"), blanked.split("\n"), strict=True)
        number = next(number for number, (one, other) in enumerate(lines, 1) if one != other)
        raise DocumentError(f"line {number} has {what}, which this host does not allow")


def _refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not JSON")
