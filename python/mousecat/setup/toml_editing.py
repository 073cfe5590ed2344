"""Editing TOML one statement at a time.

Given a whole file, tomlkit counts the comments above a table as the end of the table before: it
deletes them with that table, and adds keys below them. So it gets one statement at a time.
"""

import re
import tomllib
from collections.abc import Iterator
from typing import Any, NamedTuple

import tomlkit

from mousecat.setup.documents import Document, DocumentError, Keys, nested

_KEY = re.compile(r"""(?:"(?:[^"\\]|\\.)*"|'[^']*'|[^"'=])*""")
_MAY_END_A_VALUE = re.compile(r"""[\]}]|"{3}|'{3}""")


class _Statement(NamedTuple):
    """A header has only `table`, an assignment also `key`, and a comment or blank line neither."""

    text: str
    table: Keys = ()
    key: Keys = ()

    @property
    def keys(self) -> Keys:
        return self.table + self.key


class TomlDocument(Document):
    def __init__(self, text: str) -> None:
        self._read(text)

    def set(self, keys: Keys, value: Any) -> None:
        if self._edit_assignment(keys, value):
            return
        texts = [statement.text for statement in self._statements]
        parent = keys[:-1]
        siblings = [
            (index, statement)
            for index, statement in enumerate(self._statements)
            if _starts_with(statement.keys, parent) and _starts_with(parent, statement.table)
        ]
        if isinstance(value, dict) and len(keys) <= 2:
            texts = [_ended(self.text), "\n" if self.text else "", _table(keys, value)]
        elif siblings:
            index, sibling = siblings[-1]
            texts[index] = _ended(sibling.text) + _assignment(keys[len(sibling.table) :], value)
        else:
            texts = [_ended(self.text), "\n", _table(parent, {keys[-1]: value})]
        self._read("".join(texts))

    def delete(self, keys: Keys) -> None:
        kept: list[str] = []
        for statement in self._statements:
            if not _starts_with(statement.keys, keys):
                kept.append(statement.text)
            elif not statement.key and kept and not kept[-1].strip():
                # The blank line that set this table apart.
                kept.pop()
        self._read("".join(kept))
        self._edit_assignment(keys, None)

    def _read(self, text: str) -> None:
        try:
            self.text, self.data = text, tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            raise DocumentError(f"it is not valid TOML: {error}") from None
        self._statements = list(_statements_in(text))

    def _edit_assignment(self, keys: Keys, value: Any) -> bool:
        """Change the one assignment that holds `keys`, if there is one. None deletes."""
        texts = [statement.text for statement in self._statements]
        for index, statement in enumerate(self._statements):
            if statement.key and _starts_with(keys, statement.keys):
                texts[index] = _edited(statement.text, keys[len(statement.table) :], value)
                self._read("".join(texts))
                return True
        return False


def _statements_in(text: str) -> Iterator[_Statement]:
    """In a valid file, a statement is the shortest run of lines that is valid by itself."""
    table: Keys = ()
    pending = ""
    for line in re.findall(r"[^\n]*\n|[^\n]+", text):
        may_end = not pending or _MAY_END_A_VALUE.search(line)
        pending += line
        if not may_end:
            continue
        try:
            data = tomllib.loads(pending)
        except tomllib.TOMLDecodeError:
            continue
        if not data:
            yield _Statement(pending)
        elif pending.lstrip().startswith("["):
            table = _only_keys(data)
            yield _Statement(pending, table)
        else:
            key = _KEY.findall(pending)[0]
            yield _Statement(pending, table, _only_keys(tomllib.loads(f"{key}= 0")))
        pending = ""


def _only_keys(data: Any) -> Keys:
    keys = []
    while isinstance(data, dict) and data:
        ((key, data),) = data.items()
        keys.append(key)
    return tuple(keys)


def _edited(assignment: str, keys: Keys, value: Any) -> str:
    parsed = tomlkit.parse(assignment)
    holder: Any = parsed
    while len(keys) > 1 and keys[0] in holder:
        holder, keys = holder[keys[0]], keys[1:]
    if value is None:
        del holder[keys[0]]
    else:
        holder[keys[0]] = _inline(nested(keys[1:], value))
    return parsed.as_string()


def _inline(value: Any) -> Any:
    if not isinstance(value, dict):
        return tomlkit.item(value)
    table = tomlkit.inline_table()
    table.update({key: _inline(each) for key, each in value.items()})
    return table


def _assignment(keys: Keys, value: Any) -> str:
    return f"{tomlkit.key(keys).as_string()} = {_inline(value).as_string()}\n"


def _table(keys: Keys, values: dict[str, Any]) -> str:
    assignments = "".join(_assignment((key,), value) for key, value in values.items())
    return f"[{tomlkit.key(keys).as_string()}]\n{assignments}"


def _ended(text: str) -> str:
    return text if text.endswith("\n") or not text else f"{text}\n"


def _starts_with(keys: Keys, prefix: Keys) -> bool:
    return keys[: len(prefix)] == prefix
