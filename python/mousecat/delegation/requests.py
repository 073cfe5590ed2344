"""What a host sends to start a delegation, wait for it and rejoin."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field, model_validator
from pydantic_core import to_json

from mousecat.core import limits
from mousecat.core.actions import ActionInput
from mousecat.core.errors import Refusal
from mousecat.core.inputs import Identifier, Input, Label, check_nesting, everyday, unquoted
from mousecat.core.models import Json
from mousecat.core.redaction import SECRET_FIELD
from mousecat.skills.requests import Seam, Source
from mousecat.skills.transcripts import refuse_transcripts


def _payload(sent: Any) -> Any:
    payload = unquoted(sent, "{")
    check_nesting(payload)
    if len(to_json(payload)) > limits.PAYLOAD_BYTES:
        raise Refusal("limit-exceeded", f"is larger than {limits.PAYLOAD_BYTES} bytes")
    refuse_transcripts(payload)
    _refuse_secrets(payload)
    return payload


def _refuse_secrets(value: Any) -> None:
    if isinstance(value, list):
        for entry in value:
            _refuse_secrets(entry)
    elif isinstance(value, dict):
        for key, entry in value.items():
            if named := SECRET_FIELD.search(key):
                raise Refusal(
                    "secret-values-not-accepted",
                    f"holds a key that ends in {named[0]!r}. "
                    "An upstream takes its secrets from the daemon's environment",
                )
            _refuse_secrets(entry)


class Origin(Input):
    interaction_id: Annotated[Identifier, everyday()]
    item_id: Annotated[Identifier, everyday()]


class Target(Input):
    upstream: Annotated[Identifier, everyday()]
    capability: Annotated[Identifier, everyday()]


class Start(ActionInput):
    field_codes = {"delegationToken": "delegation-token-invalid"}

    origin: Annotated[Origin, everyday()]
    origin_continuation_token: Annotated[Label | None, everyday()] = None
    target: Annotated[Target, everyday()]
    payload: Annotated[Json, BeforeValidator(_payload), everyday()] = {}
    source: Source = Field(
        Source(),
        description="The origin's host and session. A new `invocationId` starts separate work.",
    )
    timeout_ms: int = Field(
        120_000, ge=1000, le=limits.DELEGATION_SECONDS * 1000, description="The call's deadline."
    )
    wait_ms: float = Field(0, description="How long to wait for an approval.")
    delegation_id: Identifier | None = None
    delegation_token: Label | None = Field(None, description="To repeat a start, or to retry.")
    retry: bool = Field(False, description="Call again, after an attempt that did not complete.")
    duplicate_side_effect_acknowledged: bool = Field(
        False, description="Retry though the upstream may have acted already."
    )


class Held(ActionInput):
    field_codes = Start.field_codes

    delegation_id: Annotated[Identifier, everyday()]
    delegation_token: Annotated[Label | None, everyday()] = None


class Await(Held):
    wait_ms: Annotated[float, everyday()] = 0


class Rejoin(Held):
    seam: Annotated[Seam, everyday()]
    title: Label | None = None
    wait_ms: float = Field(0, description="How long to wait for the operator's answer.")

    @model_validator(mode="before")
    @classmethod
    def _without_a_transcript(cls, sent: Any) -> Any:
        if isinstance(sent, dict):
            refuse_transcripts(unquoted(sent.get("seam"), "{"))
        return sent

    @property
    def is_sensitive(self) -> bool:
        return self.seam.sensitive
