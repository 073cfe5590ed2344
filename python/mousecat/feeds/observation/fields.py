"""The values that producers write. Unlike an agent's input, nothing here is coerced."""

import re
from collections.abc import Iterable
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field

from mousecat.core.clock import unix_ms
from mousecat.core.inputs import without_point
from mousecat.core.models import Model

CLOCK_SKEW_MS = 2_000
SITE_ID = re.compile(r"[a-z][a-z0-9-]{0,47}")

_NO_CONTROLS = r"^[^\x00-\x08\x0b\x0c\x0e-\x1f]*$"


class Part(Model):
    """Fields of later versions are passed over."""

    model_config = ConfigDict(allow_inf_nan=False)


def is_in_the_future(moment: int) -> bool:
    return moment > unix_ms() + CLOCK_SKEW_MS


def _not_in_the_future(moment: int) -> int:
    if is_in_the_future(moment):
        raise ValueError("lies in the future")
    return moment


def check_distinct(what: str, ids: Iterable[object]) -> None:
    seen: set[object] = set()
    for id in ids:
        if id in seen:
            raise ValueError(f"{what} {id!r} is listed twice")
        seen.add(id)


# Producers cut text by code point, so that is how it is counted.
Text = Annotated[str, Field(pattern=_NO_CONTROLS)]
Word = Annotated[Text, Field(min_length=1, max_length=80)]
Id = Annotated[Text, Field(min_length=1, max_length=128)]
Name = Annotated[Text, Field(min_length=1, max_length=160)]
Text128 = Annotated[Text, Field(max_length=128)]
Text160 = Annotated[Text, Field(max_length=160)]
Text384 = Annotated[Text, Field(max_length=384)]
Text512 = Annotated[Text, Field(max_length=512)]
Text1024 = Annotated[Text, Field(max_length=1024)]
Text4096 = Annotated[Text, Field(max_length=4096)]
SiteId = Annotated[str, Field(pattern=f"^{SITE_ID.pattern}$")]
Uuid = Annotated[str, Field(pattern=r"^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$")]

Flag = Annotated[bool, Field(strict=True)]
Count = Annotated[int, Field(strict=True, ge=0, lt=2**53), BeforeValidator(without_point)]
UnixMs = Annotated[Count, AfterValidator(_not_in_the_future)]
Number = Annotated[float, Field(strict=True)]
Hours = Annotated[Number, Field(ge=0)]
Share = Annotated[Number, Field(ge=0, le=1)]
