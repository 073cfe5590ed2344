"""The base of everything that is stored or sent: immutable, and camelCase outside Python."""

import json
from typing import Any

from pydantic import BaseModel, ConfigDict, JsonValue
from pydantic.alias_generators import to_camel

from mousecat import _media

Json = dict[str, Any]


class Model(BaseModel):
    model_config = ConfigDict(
        alias_generator=to_camel,
        validate_by_name=True,
        serialize_by_alias=True,
        frozen=True,
        # Of several hundred models, a run of the daemon uses few.
        defer_build=True,
        json_schema_serialization_defaults_required=True,
    )

    def to_json(self) -> Json:
        return self.model_dump(mode="json")


def without_nulls(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def canonical(value: object) -> str:
    """The same text for equal JSON values, whatever the order of their keys."""
    return json.dumps(value, sort_keys=True, separators=(",", ":"))


def digest(value: object) -> str:
    return _media.sha256(canonical(value).encode())


class Origin(Model):
    """What an image was taken from. The `details` differ by `kind`."""

    kind: str
    id: str
    details: dict[str, JsonValue]


class Image(Model):
    """A verified PNG, named by its content."""

    sha256: str
    width: int
    height: int
    size: int
    name: str | None = None
    origin: Origin | None = None
