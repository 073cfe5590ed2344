"""Finding an option by its value or its label."""

import re

from pydantic import JsonValue

from mousecat.core.models import canonical
from mousecat.questions.model import Option

RECOMMENDED_SUFFIX = re.compile(r"[(\[]recommended[)\]]$", re.IGNORECASE)


def as_text(value: JsonValue) -> str:
    return value if isinstance(value, str) else canonical(value)


class OptionNames:
    """An exact value wins over an exact label, and that over a loose spelling of either."""

    def __init__(self, options: list[Option]) -> None:
        self._by_value = {canonical(option.value): at for at, option in enumerate(options)}
        self._by_label: dict[str, list[int]] = {}
        self._by_spelling: dict[str, list[int]] = {}
        for at, option in enumerate(options):
            self._by_label.setdefault(option.label, []).append(at)
            for spelling in {_loosely(option.label), _loosely(as_text(option.value))}:
                self._by_spelling.setdefault(spelling, []).append(at)

    def position(self, name: JsonValue) -> int | None:
        """None when no option has this name, or when several could be meant."""
        if (exact := self._by_value.get(canonical(name))) is not None:
            return exact
        text = as_text(name)
        matches = self._by_label.get(text) or self._by_spelling.get(_loosely(text), [])
        return matches[0] if len(matches) == 1 else None


def _loosely(text: str) -> str:
    return RECOMMENDED_SUFFIX.sub("", text.strip()).strip().casefold()
