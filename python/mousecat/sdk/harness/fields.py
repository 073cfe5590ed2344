"""The keyword arguments of a call: the protocol's fields, spelled as Python spells names."""

import os
import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

Json = dict[str, Any]
Fields = Mapping[str, Any]


class AskFields(TypedDict, total=False):
    """`docs/tools.md` describes each. What is nested keeps the protocol's spelling."""

    options: Sequence[str | int | float | Fields]
    shape: Literal[
        "decision", "checklist", "ranking", "parameter", "ratification", "review", "freeform"
    ]
    title: str
    description: str
    notes: str
    recommended_default: Any
    multiple: bool
    selection_mode: Literal["single", "multiple"]
    parameter: Fields
    sources: Sequence[str | Fields]
    images: Sequence[str | os.PathLike[str] | Fields]
    receipts: Sequence[str]
    required: bool
    allow_freeform: bool
    sensitive: bool
    metadata: Fields
    ml_review: Fields
    constraints: Fields
    source: str | Fields
    skill_ref: str
    item_id: str
    permit: Fields
    cwd: str | os.PathLike[str]
    project_ref: str
    session_id: str
    interaction_id: str
    parent_interaction_id: str


class SkillFields(TypedDict, total=False):
    title: str
    intake: Fields
    cwd: str | os.PathLike[str]
    project_ref: str
    framework_ref: str
    constraints: Fields
    invocation_id: str
    interaction_id: str
    parent_interaction_id: str
    continuation_token: str
    permit: Fields
    # For a Total Recall, which otherwise covers all that the host may read.
    only_this_session: bool


class WorkbenchFields(TypedDict, total=False):
    adapter_revision: int
    subject_refs: Sequence[str]
    operator_ref: str
    workbench_id: str


def checked(fields: Fields, kind: type[AskFields | SkillFields | WorkbenchFields]) -> Fields:
    """The daemon ignores what it does not know, so a misspelt `sensitive` would reach the disk."""
    if unknown := sorted(fields.keys() - kind.__annotations__.keys()):
        known = ", ".join(sorted(kind.__annotations__))
        raise TypeError(f"Unexpected keyword argument {unknown[0]!r}. The fields are {known}.")
    return fields


def as_arguments(fields: Fields) -> Json:
    return {
        re.sub(r"_([a-z])", lambda match: match[1].upper(), name): value
        for name, value in fields.items()
        if value is not None
    }
