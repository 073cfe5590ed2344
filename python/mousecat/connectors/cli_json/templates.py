"""Argument templates. A template always makes one argument, and a value never makes an option."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from string import Formatter
from typing import Any, Self
from urllib.parse import quote

_PLACEHOLDER = re.compile(r"(?P<name>[\w.-]+)(?:\|(?P<encoding>url|json))?", re.ASCII)
_ASSIGNMENT = re.compile(r"-{0,2}([^=]+)=")
# Many programs read further arguments from the file that follows an `@`.
_OPTION_MARKS = ("-", "@")


class UnfitValueError(ValueError):
    def __init__(self, field: str, reason: str) -> None:
        super().__init__(f"{field}: {reason}")


@dataclass(frozen=True)
class Placeholder:
    name: str
    encoding: str | None

    def fill(self, value: Any) -> str:
        if self.encoding == "json":
            return json.dumps(value, separators=(",", ":"))
        if isinstance(value, dict | list):
            raise UnfitValueError(self.name, "must be text, a number or a flag")
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        text = value if isinstance(value, str) else json.dumps(value)
        if "\0" in text:
            raise UnfitValueError(self.name, "must not hold a NUL character")
        if self.encoding != "url":
            return text
        if text in ("", ".", ".."):
            raise UnfitValueError(self.name, "must be a name, since it becomes part of a path")
        return quote(text, safe="")


@dataclass(frozen=True)
class Template:
    parts: tuple[str | Placeholder, ...]

    @classmethod
    def read(cls, text: object) -> Self:
        if isinstance(text, int | float) and not isinstance(text, bool):
            text = str(text)
        if not isinstance(text, str) or "\0" in text:
            raise ValueError("an argument must be text, with no NUL character")
        template = cls(tuple(_parts(text)))
        lead = template._lead
        if template.placeholders and lead.startswith(_OPTION_MARKS) and "=" not in lead:
            raise ValueError(
                f"{text!r} lets a value name an option or a file; use --name={{field}}"
            )
        return template

    @property
    def placeholders(self) -> list[Placeholder]:
        return [part for part in self.parts if isinstance(part, Placeholder)]

    @property
    def field_names(self) -> list[str]:
        """What it sends: `state` for `state={x}` and `--state={x}`, or else its placeholders."""
        assignment = _ASSIGNMENT.match(self._lead)
        if assignment and self.placeholders:
            return [assignment[1]]
        return [each.name for each in self.placeholders]

    def fill(self, values: Mapping[str, Any]) -> str:
        pieces = [p if isinstance(p, str) else p.fill(values[p.name]) for p in self.parts]
        argument = "".join(pieces)
        if not self._lead and argument.startswith(_OPTION_MARKS):
            reason = f"must not start an argument with {argument[0]}, as an option does"
            raise UnfitValueError(self.placeholders[0].name, reason)
        return argument

    @property
    def _lead(self) -> str:
        """The text before the first placeholder."""
        return self.parts[0] if self.parts and isinstance(self.parts[0], str) else ""


@dataclass(frozen=True)
class Group:
    """Arguments that are passed together. An optional group is left out if it lacks a value."""

    templates: tuple[Template, ...]
    is_optional: bool
    condition: str | None = None

    @classmethod
    def read(cls, written: object) -> Self:
        match written:
            case list(texts):
                return cls(tuple(map(Template.read, texts)), is_optional=True)
            case {"if": str(condition), "then": list(texts), **rest} if not rest:
                return cls(tuple(map(Template.read, texts)), True, condition)
            case dict():
                raise ValueError('must have the form {"if": FIELD, "then": [ARGUMENT, ...]}')
        return cls((Template.read(written),), is_optional=False)

    @property
    def names(self) -> list[str]:
        used = [each.name for template in self.templates for each in template.placeholders]
        return [*used, self.condition] if self.condition else used

    @property
    def field_names(self) -> list[str]:
        """A group that holds no value sends its condition, as a flag."""
        sent = [name for template in self.templates for name in template.field_names]
        return sent or self.names

    def bindings(self, values: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
        """The values for each time that it is passed: a list repeats it."""
        if self.condition and not values.get(self.condition):
            return
        if any(name not in values for name in self.names):
            return
        spread = (
            each for t in self.templates for each in t.placeholders if each.encoding != "json"
        )
        listed = next((each.name for each in spread if isinstance(values[each.name], list)), None)
        if listed is None:
            yield values
        else:
            yield from ({**values, listed: entry} for entry in values[listed])


def _parts(text: str) -> Iterator[str | Placeholder]:
    advice = "write {field}, {field|url} or {field|json}, and {{ or }} for a brace"
    try:
        pieces = list(Formatter().parse(text))
    except ValueError:
        raise ValueError(f"{text!r} has a lone brace; {advice}") from None
    literal = ""
    for before, inside, form, conversion in pieces:
        literal += before
        if inside is None:
            continue
        if form or conversion or not (found := _PLACEHOLDER.fullmatch(inside)):
            raise ValueError(f"{text!r} has an unknown placeholder; {advice}")
        if literal:
            yield literal
        literal = ""
        yield Placeholder(found["name"], found["encoding"])
    if literal:
        yield literal
