"""Probes by the limit that they drive, and what they build and judge with."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar

from pydantic_core import to_json

from mousecat.core.models import Json

if TYPE_CHECKING:
    from bench.limits.rig import Rig

# It is given the limit's value, and raises if the limit does not hold.
Probe = Callable[["Rig", int], None]
ValueT = TypeVar("ValueT")


@dataclass
class Area:
    """Its probes run in order, and each meets what the ones before have left."""

    probes: list[tuple[str, Probe]] = field(default_factory=list)

    def drives(self, limit: str) -> Callable[[Probe], Probe]:
        """`limit` is a name in `mousecat.core.limits`, and so a row of the limits page."""

        def add(probe: Probe) -> Probe:
            self.probes.append((limit, probe))
            return probe

        return add


def expect(holds: object, seen: object) -> None:
    if not holds:
        raise RuntimeError(f"unexpected: {str(seen)[:600]}")


def is_accepted(reply: Json) -> bool:
    """A forwarded call has a `code` either way, and a message on a socket has no `ok`."""
    return bool(reply.get("ok", "code" not in reply))


def accepted(reply: Json) -> Json:
    expect(is_accepted(reply), reply)
    return reply


def refusal(message: object) -> Json:
    """For a refusal that comes as something else, such as a fault in a status."""
    return {"code": "refused", "message": str(message)}


def padded(size: int, shape: Callable[[str], ValueT], indent: int | None = None) -> ValueT:
    """`shape` around as much text as makes its JSON `size` bytes long."""
    return shape("x" * (size - len(to_json(shape(""), indent=indent))))


def text_of(size: int) -> Json:
    return padded(size, lambda text: {"text": text})
