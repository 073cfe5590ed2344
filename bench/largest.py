"""Calls of a given size, and calls that are far too large."""

from collections.abc import Callable, Iterator
from functools import reduce
from typing import Any

from bench.clients import Host
from mousecat.core import limits
from mousecat.core.models import Json
from tests.support.images import encoded, png

Call = tuple[str, Json]

_OVERSIZED = ("word " * 400_000, ["word"] * 200_000)
_IMAGE = encoded(png())


def with_a_field_oversized(host: Host) -> Iterator[Call]:
    """Every field of every action, as the daemon's own help lists them."""
    for tool in host.tool_names():
        for action in host.call(tool, {"action": "help"})["actions"].values():
            example = {**action["example"], "waitMs": 0}
            for field in action["fields"].keys() - {"action"}:
                for value in _OVERSIZED:
                    yield tool, {**example, field: value}


def _ask(**fields: Any) -> Call:
    return "mousecat_ask", {"prompt": "Which?", **fields}


def _note(**fields: Any) -> Call:
    source = {"host": "bench", "sessionId": "bench"}
    record = {"ref": "note:large", "kind": "note", "title": "A", "body": "B", "source": source}
    return "mousecat_history", {"action": "register", "record": record | fields}


def numbered(count: int) -> list[str]:
    return [f"n{number}" for number in range(count)]


def _with_options(count: int) -> Call:
    whole, rest = divmod(count, limits.OPTIONS_PER_ITEM)
    sizes = [limits.OPTIONS_PER_ITEM] * whole + [rest] * bool(rest)
    return _ask(items=[{"options": numbered(size)} for size in sizes])


def _nested(depth: int) -> Json:
    return reduce(lambda inner, _: {"in": inner}, range(depth - 1), {"in": 1})


def _links(count: int) -> list[Json]:
    return [{"relation": "based-on", "target": f"note:{n}", "basis": "Used"} for n in range(count)]


# By the name of the limit that each is measured against.
CALLS: dict[str, Callable[[int], Call]] = {
    "ITEMS_PER_ASK": lambda count: _ask(items=numbered(count)),
    "OPTIONS_PER_ITEM": lambda count: _ask(options=numbered(count)),
    "OPTIONS_PER_ASK": _with_options,
    "ID_BYTES": lambda size: _ask(interactionId="x" * size),
    "LABEL_CHARS": lambda size: _ask(title="x" * size),
    "PROMPT_CHARS": lambda size: _ask(prompt="x" * size),
    "TEXT_CHARS": lambda size: _ask(description="x" * size),
    "NESTING_DEPTH": lambda depth: _ask(metadata=_nested(depth)),
    "FREE_JSON_BYTES": lambda size: _ask(metadata={"": "x" * (size - 7)}),
    "SOURCES_PER_ITEM": lambda count: _ask(sources=numbered(count)),
    "IMAGES_PER_ITEM": lambda count: _ask(images=[_IMAGE] * count),
    "IMAGES_PER_ASK": lambda count: _ask(items=[{"images": [_IMAGE]}] * count),
    "LINKS_PER_RECORD": lambda count: _note(links=_links(count)),
    "QUERY_CHARS": lambda size: ("mousecat_history", {"query": "x" * size}),
}
