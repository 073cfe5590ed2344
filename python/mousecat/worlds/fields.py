"""The values that a world is made of, and how one that is wrong is reported."""

from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, ValidationError

from mousecat.core.errors import Refusal
from mousecat.core.inputs import without_point
from mousecat.core.models import Model
from mousecat.core.redaction import redact

# Further out, a 32-bit float no longer tells centimetres apart.
FARTHEST_METERS = 100_000


class BadWorld(Refusal):
    """`path` is the JSON path of the value at fault, if one is."""

    def __init__(self, cause: str, path: str | None = None, code: str = "invalid-world") -> None:
        message = f"{path}: {cause}." if path else f"{cause}."
        super().__init__(code, message, http_status=422, path=path, cause=cause)


class Bounds(NamedTuple):
    min_x: float
    min_z: float
    max_x: float
    max_z: float

    def holds(self, x: float, z: float) -> bool:
        return self.min_x <= x <= self.max_x and self.min_z <= z <= self.max_z

    def overlaps(self, other: "Bounds") -> bool:
        """Touching is not overlapping."""
        along_x = self.min_x < other.max_x and other.min_x < self.max_x
        return along_x and self.min_z < other.max_z and other.min_z < self.max_z


class WorldPart(Model):
    model_config = ConfigDict(allow_inf_nan=False, strict=True)


PartT = TypeVar("PartT", bound=WorldPart)


def read_as(model: type[PartT], written: Any, path: str) -> PartT:
    try:
        return model.model_validate(written, by_name=False)
    except ValidationError as invalid:
        first = invalid.errors(include_input=False, include_url=False)[0]
        steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in first["loc"])
        cause = first.get("ctx", {}).get("error") or first["msg"]
        cause = "must be an object" if first["type"] == "model_type" else cause
        raise BadWorld(str(cause), path + "".join(steps)) from None


Whole = Annotated[int, BeforeValidator(without_point)]
Name = Annotated[str, Field(min_length=1, max_length=500), AfterValidator(redact)]
Id = Annotated[str, Field(min_length=1, max_length=200)]
Color = Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]
Meters = Annotated[float, Field(ge=-FARTHEST_METERS, le=FARTHEST_METERS)]
Length = Annotated[float, Field(gt=0, le=FARTHEST_METERS)]
Extent = Annotated[float, Field(ge=0, le=FARTHEST_METERS)]
Seed = Annotated[Whole, AfterValidator(lambda seed: seed % 2**32)]
# Everything stands on the ground, so of [x, y, z] only [x, z] is kept.
Spot = Annotated[
    list[Meters],
    Field(min_length=2, max_length=3),
    AfterValidator(lambda position: [position[0], position[-1]]),
]
