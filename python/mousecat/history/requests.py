"""What callers send to the history."""

import re
from datetime import UTC, date, datetime
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    StringConstraints,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    field_validator,
    model_validator,
)
from pydantic_core import to_json

from mousecat.access.model import OPERATOR_INTERACTION
from mousecat.core import limits
from mousecat.core.actions import ActionInput, Permit
from mousecat.core.errors import Refusal
from mousecat.core.inputs import Input, Label, accepted, everyday, list_of
from mousecat.core.redaction import redact
from mousecat.history.model import Kind, Relation

Part = Literal["body", "items", "links", "backlinks", "revisions"]

NOTE_REF = re.compile("note:[a-z0-9][a-z0-9._:/-]{0,199}")
_MOST_ALIASES = 20
_MOST_HITS = 100
_TITLE_CHARS = 240


def _refused_as(code: str) -> WrapValidator:
    """Gives every fault inside a field the code that clients expect for it."""

    def validate(sent: Any, handler: ValidatorFunctionWrapHandler) -> Any:
        try:
            return handler(sent)
        except ValidationError as invalid:
            first = invalid.errors(include_input=False, include_url=False)[0]
            cause = first.get("ctx", {}).get("error") or first["msg"]
            where = ".".join(map(str, first["loc"]))
            raise Refusal(code, f"{where}: {cause}" if where else str(cause)) from None

    return WrapValidator(validate)


def _note_ref(ref: str) -> str:
    if not NOTE_REF.fullmatch(ref):
        raise ValueError("must be note: and up to 200 of a-z0-9._:/-, as in note:kiln/firing-7")
    if redact(ref) != ref:
        raise ValueError("looks like a secret, and would be stored")
    return ref


def _iso_date(text: str) -> str:
    """A day stays as it is. A moment is put in UTC, as the filters take it."""
    moment = datetime.fromisoformat(text)
    if len(text) <= len("2026-01-31"):
        return moment.date().isoformat()
    try:
        in_utc = moment.astimezone(UTC) if moment.tzinfo else moment
    except OverflowError:
        raise ValueError("is out of range") from None
    return f"{in_utc.replace(tzinfo=None).isoformat(timespec='milliseconds')}Z"


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("must not be blank")
    return text


def _day(sent: object) -> date:
    try:
        return date.fromisoformat(str(sent).partition("T")[0])
    except ValueError:
        raise ValueError("must be a day as YYYY-MM-DD, such as 2026-01-31") from None


Day = Annotated[date, BeforeValidator(_day)]
Choice = Annotated[Label, StringConstraints(strip_whitespace=True, to_lower=True)]
Ref = Annotated[Label, StringConstraints(strip_whitespace=True, min_length=1)]
Prose = Annotated[str, AfterValidator(_not_blank), AfterValidator(redact)]
Name = Annotated[Ref, AfterValidator(redact)]
CommitId = Annotated[str, StringConstraints(pattern="^[0-9a-fA-F]{40}$", to_lower=True)]


class Search(ActionInput):
    query: Annotated[
        str,
        StringConstraints(strip_whitespace=True, max_length=limits.QUERY_CHARS),
        everyday('Words, "a phrase" or a prefix*.'),
    ] = ""
    project: Annotated[Label | None, everyday(aliases=("project", "projectRef"))] = None
    kind: Choice | None = Field(None, description="As in `facets.kinds`.")
    standing: Annotated[Choice | None, everyday('"answered" for rulings only.')] = None
    since: Day | None = Field(None, alias="from", description="YYYY-MM-DD in UTC, inclusive.")
    until: Day | None = Field(None, alias="to", description="YYYY-MM-DD in UTC, inclusive.")
    offset: int = Field(0, ge=0)
    limit: Annotated[
        int,
        Field(ge=1, description=f"At most {_MOST_HITS}."),
        AfterValidator(lambda limit: min(limit, _MOST_HITS)),
    ] = 10


class Query(Search):
    """A search, unless it names a record."""

    ref: Annotated[Ref | None, everyday("Read this record.")] = None
    revision: Ref | None = Field(None, description="With `ref`: one of its `revisions`.")
    part: Part | None = Field(None, description="With `ref`: only this part, from `offset`.")

    @field_validator("permit")
    @classmethod
    def _let_a_writer_read(cls, permit: Permit | None) -> Permit | None:
        """In the protocol a permit to write also reads. The host must still hold `observer`."""
        return None if permit and permit.profile_id == OPERATOR_INTERACTION else permit


class LinkInput(Input):
    relation: Relation
    target: Name
    basis: Name


class MethodInput(Input):
    purpose: Prose
    applicability: Prose
    procedure: Prose
    failures: Prose


class SourceInput(Input):
    kind: Literal["host"] = "host"
    host: Annotated[Name, everyday()]
    session_id: Annotated[Name, everyday()]
    label: Name | None = None


class RecordInput(Input):
    ref: Annotated[str, AfterValidator(_note_ref), everyday("note:project/name")]
    kind: Annotated[Kind, everyday()]
    title: Annotated[
        str,
        StringConstraints(strip_whitespace=True, min_length=1, max_length=_TITLE_CHARS),
        AfterValidator(redact),
        everyday(),
    ]
    body: Annotated[Prose, everyday()]
    source: Annotated[SourceInput, _refused_as("history-provenance-required"), everyday()]
    project: Annotated[Name | None, everyday(), accepted("project", "projectRef")] = None
    date: Annotated[str, AfterValidator(_iso_date)] | None = Field(None, description="ISO 8601.")
    standing: Literal["proposed", "reported"] = "proposed"
    aliases: Annotated[
        list[CommitId],
        list_of(_MOST_ALIASES),
        _refused_as("history-record-invalid"),
        Field(description="Whole commit ids, which then lead here."),
    ] = []
    links: Annotated[
        list[LinkInput],
        _refused_as("history-link-provenance-required"),
        list_of(limits.LINKS_PER_RECORD),
    ] = []
    method: Annotated[MethodInput | None, _refused_as("history-method-evidence-required")] = None

    @classmethod
    def as_fields(cls, sent: Any) -> Any:
        fields = super().as_fields(sent)
        if len(to_json(fields)) > limits.HISTORY_RECORD_BYTES:
            reason = f"is larger than {limits.HISTORY_RECORD_BYTES} bytes"
            raise Refusal("history-record-too-large", reason)
        return fields

    @model_validator(mode="after")
    def _check_method(self) -> "RecordInput":
        if self.kind == "method" and not (self.method and self.links):
            raise Refusal(
                "history-method-evidence-required",
                "a method needs method{purpose, applicability, procedure, failures}, "
                "and a link to its source",
            )
        return self


class Register(ActionInput):
    field_codes = {
        **dict.fromkeys(
            ("record", "record.ref", "record.kind", "record.project", "record.date"),
            "history-record-invalid",
        ),
        **dict.fromkeys(("record.title", "record.body"), "history-content-invalid"),
        "record.source": "history-provenance-required",
        "record.standing": "history-standing-not-operator-ruling",
    }

    record: Annotated[RecordInput, everyday()]


class Named(Input):
    ref: Ref
    revision: Ref | None = None
