"""A simulation's values as JSON. Simulations are full of numpy values, and of NaN."""

from collections.abc import Mapping

import numpy as np
from pydantic_core import PydanticSerializationError, from_json, to_json

from mousecat.core.errors import Refusal
from mousecat.core.models import Json

_SENTENCE_CHARS = 512


def encoded(values: Json) -> bytes:
    try:
        return to_json(values, inf_nan_mode="null", fallback=_as_json)
    except PydanticSerializationError as error:
        raise Refusal("invalid-input", f"A value cannot be sent. {error}") from None


def plain(values: Json) -> Json:
    """A copy in JSON's types."""
    copy: Json = from_json(encoded(values))
    return copy


def sentence(text: str) -> str:
    """As the protocol takes it. A file's name may hold what UTF-8 cannot, which is spelt out."""
    return text.encode(errors="backslashreplace").decode()[:_SENTENCE_CHARS]


def _as_json(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    return dict(value) if isinstance(value, Mapping) else str(value)
