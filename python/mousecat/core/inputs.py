"""Reading what callers really send: JSON inside strings, nulls, and lone values for lists."""

import math
import re
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import (
    AfterValidator,
    AliasChoices,
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails, from_json, to_json

from mousecat.core import limits
from mousecat.core.errors import Refusal
from mousecat.core.models import Model
from mousecat.core.redaction import redact

_CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f]")
_SHA256 = re.compile(r"(?:sha256[:-])?([0-9a-f]{64})")
_LIMIT_ERRORS = {"too_long", "string_too_long"}


class Input(Model):
    model_config = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)

    # The error codes that clients expect for certain fields, in place of `invalid-input`.
    field_codes: ClassVar[dict[str, str]] = {}

    @model_validator(mode="before")
    @classmethod
    def _read_leniently(cls, sent: Any) -> Any:
        fields = cls.as_fields(sent)
        if isinstance(fields, dict):
            # Models fill the fields that they have no use for with null, or with nothing.
            return {key: value for key, value in fields.items() if value not in (None, "")}
        return fields

    @classmethod
    def as_fields(cls, sent: Any) -> Any:
        """Override to accept a shorthand, such as a bare string for an option."""
        return unquoted(sent, "{")


def unquoted(sent: Any, opener: str) -> Any:
    """The array or object inside a string that holds one; anything else as it came."""
    if isinstance(sent, str) and sent.lstrip().startswith(opener):
        try:
            return from_json(sent)
        except ValueError:
            return sent
    return sent


def number_in(text: str) -> int | float | None:
    try:
        number = float(text)
    except ValueError:
        return None
    if not math.isfinite(number):
        return None
    return int(number) if number.is_integer() and abs(number) <= 2**53 else number


def _as_list(sent: Any) -> Any:
    if isinstance(sent, str) and sent.lstrip().startswith("["):
        try:
            sent = from_json(sent)
        except ValueError as error:
            raise ValueError(f"looks like a JSON array but does not parse: {error}") from None
    entries = sent if isinstance(sent, list | tuple) else [sent]
    return [entry for entry in entries if entry is not None]


def check_nesting(value: object, depth: int = 0) -> None:
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError("holds a number that is not finite")
    if isinstance(value, dict | list):
        if depth >= limits.NESTING_DEPTH:
            raise Refusal(
                "limit-exceeded", f"is nested more than {limits.NESTING_DEPTH} levels deep"
            )
        for child in value.values() if isinstance(value, dict) else value:
            check_nesting(child, depth + 1)


def _bounded(value: Any) -> Any:
    if len(to_json(value)) > limits.FREE_JSON_BYTES:
        raise Refusal("limit-exceeded", f"is larger than {limits.FREE_JSON_BYTES} bytes")
    check_nesting(value)
    return value


def _identifier(text: str) -> str:
    if not text.strip():
        raise ValueError("must not be blank")
    if len(text.encode()) > limits.ID_BYTES:
        raise ValueError(f"must be at most {limits.ID_BYTES} bytes")
    if _CONTROL_CHARACTER.search(text):
        raise ValueError("must not hold control characters")
    # An id has to come back as it was sent, so it cannot be redacted.
    if redact(text) != text:
        raise ValueError("looks like a secret, and would be stored")
    return text


def _sha256(text: str) -> str:
    if not (found := _SHA256.fullmatch(text.strip().lower())):
        raise ValueError("must be a SHA-256 digest: 64 hexadecimal digits")
    return found[1]


def _not_a_boolean(sent: object) -> object:
    if isinstance(sent, bool):
        raise ValueError("must be a number")
    return sent


def no_nul(text: str) -> str:
    if "\0" in text:
        raise ValueError("must not hold a NUL character")
    return text


def without_point(sent: Any) -> Any:
    """Some languages write every number with a point."""
    return int(sent) if isinstance(sent, float) and sent.is_integer() else sent


def list_of(most: int) -> Any:
    """Annotates a list that may arrive as a JSON string or as its only entry."""

    def read(sent: Any) -> Any:
        entries = _as_list(sent)
        if len(entries) > most:
            raise Refusal("limit-exceeded", f"has {len(entries)} entries; the limit is {most}")
        return entries

    return BeforeValidator(read)


def everyday(description: str | None = None, *, aliases: tuple[str, ...] = ()) -> Any:
    """Annotates a field that the advertised schema shows; `help` lists the others too."""
    return Field(
        description=description,
        validation_alias=AliasChoices(*aliases) if aliases else None,
        json_schema_extra={"everyday": True},
    )


def accepted(*names: str) -> Any:
    """Annotates a field that callers spell in several ways. The first is the documented one."""
    return Field(validation_alias=AliasChoices(*names))


Identifier = Annotated[str, AfterValidator(_identifier)]
Sha256 = Annotated[str, AfterValidator(_sha256)]
WholeNumber = Annotated[int, BeforeValidator(_not_a_boolean)]
PageCursor = Annotated[str, Field(max_length=900, description="From an earlier page's `next`.")]
Label = Annotated[str, Field(max_length=limits.LABEL_CHARS)]
Text = Annotated[str, Field(max_length=limits.TEXT_CHARS)]
FreeJson = Annotated[JsonValue, BeforeValidator(_bounded)]
FreeObject = Annotated[
    dict[str, JsonValue], BeforeValidator(lambda sent: _bounded(unquoted(sent, "{")))
]

InputT = TypeVar("InputT", bound=Input)


def parse(model: type[InputT], sent: object) -> InputT:
    """Validate `sent`, or refuse it with the path of the first field at fault."""
    try:
        return model.model_validate(sent)
    except ValidationError as invalid:
        first = invalid.errors(include_input=False, include_url=False)[0]
        raise _refusal(model, first) from None


def _refusal(model: type[Input], error: ErrorDetails) -> Refusal:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in error["loc"])
    field = "".join(steps).lstrip(".") or "arguments"
    cause = error.get("ctx", {}).get("error")
    if isinstance(cause, Refusal):
        code = cause.code
    elif field in model.field_codes:
        code = model.field_codes[field]
    elif error["type"] in _LIMIT_ERRORS:
        code = "limit-exceeded"
    else:
        code = "invalid-input"
    reason = "must be an object" if error["type"] == "model_type" else cause or error["msg"]
    return Refusal(code, f"{field}: {reason}.", http_status=400, field=field)
