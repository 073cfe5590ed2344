"""JSON Schemas that every host accepts: no `$ref`, unions or type arrays."""

from collections.abc import Callable
from functools import cache

from pydantic import BaseModel

from mousecat.core.actions import Tool
from mousecat.core.models import Json

_KEPT_KEYWORDS = ("type", "enum", "description")


_schema_of: Callable[[type[BaseModel]], Json] = cache(lambda model: model.model_json_schema())


def fields_of(model: type[BaseModel], *, everyday_only: bool) -> Json:
    schema = _schema_of(model)
    return _flatten(schema, schema.get("$defs", {}), everyday_only).get("properties") or {}


def advertised_schema(tool: Tool) -> Json:
    """One object holding the everyday fields of all the tool's actions."""
    properties: Json = {"action": {"type": "string", "enum": [*tool.actions, "help"]}}
    for action in tool.actions.values():
        if not action.advertised:
            continue
        for name, schema in fields_of(action.input, everyday_only=True).items():
            properties.setdefault(name, schema)
    return {"type": "object", "properties": properties}


def _flatten(schema: Json, definitions: Json, everyday_only: bool) -> Json:
    if "anyOf" in schema:
        # The first alternative is the documented one; the others are null or merely tolerated.
        schema = {**schema["anyOf"][0], **schema}
    if "$ref" in schema:
        target = definitions[schema["$ref"].rpartition("/")[2]]
        schema = {**target, "description": None, **schema}

    # A field that takes any JSON is offered as text, since some hosts refuse an untyped one.
    flat: Json = {"type": "string"}
    flat |= {key: schema[key] for key in _KEPT_KEYWORDS if schema.get(key)}
    if flat["type"] == "array":
        flat["items"] = _flatten(schema["items"], definitions, everyday_only)
    if "properties" in schema:
        flat["properties"] = {
            name: _flatten(child, definitions, everyday_only)
            for name, child in schema["properties"].items()
            if child.get("everyday") or not everyday_only
        }
    return flat
