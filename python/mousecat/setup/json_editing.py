"""Editing JSON in place, in the layout that the file already has."""

import json
import re
from typing import Any

from mousecat.setup.documents import Document, Keys, nested
from mousecat.setup.json_syntax import Container, Dialect, Member, Syntax


class JsonDocument(Document):
    def __init__(self, text: str, dialect: Dialect) -> None:
        self._dialect = dialect
        self._read(text)

    def set(self, keys: Keys, value: Any) -> None:
        if self._syntax.is_blank:
            comments = self.text.rstrip()
            self._read(f"{comments}\n{{}}\n" if comments else "{}\n")
        container = self._syntax.container_at(0)
        for depth, key in enumerate(keys, 1):
            member = container.find(key)
            if member is None:
                self._insert(container, key, nested(keys[depth:], value))
                return
            if depth == len(keys) or self.get(keys[:depth]) is None:
                rendered = self._render(nested(keys[depth:], value), self._indent_of(member))
                self._read(self.text[: member.value_start] + rendered + self.text[member.end :])
                return
            container = self._syntax.container_at(member.value_start)

    def delete(self, keys: Keys) -> None:
        container = self._container(keys[:-1])
        # A namesake that the last one hid would take its place.
        for _ in [member for member in container.members if member.key == keys[-1]]:
            self._remove(container, keys[-1])
            container = self._container(keys[:-1])
        if not self._inside(container).strip():
            self._read(self.text[: container.opening + 1] + self.text[container.closing :])

    def prune(self, keys: Keys) -> None:
        """Delete this container and those around it while they are empty, even of comments."""
        while keys and not self._inside(self._container(keys)).strip():
            self.delete(keys)
            keys = keys[:-1]

    def _read(self, text: str) -> None:
        self._syntax = Syntax(text, self._dialect)
        self.text, self.data = text, self._syntax.data()

    def _container(self, keys: Keys) -> Container:
        container = self._syntax.container_at(0)
        for key in keys:
            member = container.find(key)
            if member is None:
                raise KeyError(key)
            container = self._syntax.container_at(member.value_start)
        return container

    def _inside(self, container: Container) -> str:
        return self.text[container.opening + 1 : container.closing]

    def _insert(self, container: Container, key: str | int, value: Any) -> None:
        label = f"{json.dumps(key)}: " if isinstance(key, str) else ""
        text = self.text
        # After any comment that follows the last member.
        after = len(text[: container.closing].rstrip())
        if not container.members:
            outer = self._line_indent(container.opening)
            indent = outer + self._indent_step()
            added = f"\n{indent}{label}{self._render(value, indent)}\n{outer}"
            self._read(text[:after] + added + text[container.closing :])
            return
        last = container.members[-1]
        own_indent = self._indent_of(last)
        added = label + self._render(value, own_indent)
        if own_indent is None:
            self._read(f"{text[: last.end]}, {added}{text[last.end :]}")
        elif self._syntax.comma_after(last) is None:
            comments = text[last.end : after]
            self._read(f"{text[: last.end]},{comments}\n{own_indent}{added}{text[after:]}")
        else:
            self._read(f"{text[:after]}\n{own_indent}{added},{text[after:]}")

    def _remove(self, container: Container, key: str | int) -> None:
        member = container.find(key)
        assert member is not None
        before, after = self.text[: member.start], self.text[member.end :]
        if (comma := self._syntax.comma_after(member)) is not None:
            after = self.text[member.end : comma] + self.text[comma + 1 :].lstrip(" \t")
        elif len(container.members) > 1:
            comma = self._syntax.comma_after(container.members[-2])
            assert comma is not None
            before = (before[:comma] + before[comma + 1 :]).rstrip(" \t")
        if self._indent_of(member) is not None and re.match(r"[ \t]*\r?\n", after):
            before = before.rstrip(" \t").removesuffix("\n").removesuffix("\r")
        self._read(before + after)

    def _render(self, value: Any, indent: str | None) -> str:
        """On one line, if it has no line of its own to indent from."""
        if indent is None:
            return json.dumps(value, ensure_ascii=False)
        lines = json.dumps(value, ensure_ascii=False, indent=self._indent_step())
        return lines.replace("\n", f"\n{indent}")

    def _indent_step(self) -> str:
        first = re.search(r'^[ \t]+(?=")', self._syntax.uncommented, re.MULTILINE)
        return self._line_indent(first.end()) or "  " if first else "  "

    def _indent_of(self, member: Member) -> str | None:
        """None unless the member begins its line."""
        lead = self._line_before(member.start)
        return None if lead.strip() else lead

    def _line_indent(self, offset: int) -> str:
        lead = self._line_before(offset)
        return lead.removesuffix(lead.lstrip())

    def _line_before(self, offset: int) -> str:
        return self.text[self.text.rfind("\n", 0, offset) + 1 : offset]
