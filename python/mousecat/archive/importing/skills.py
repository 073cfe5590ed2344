"""Skills in a state file: the invocations of interactions, lineages, and results of recalls.

A token's hash is taken as the SHA-256 of its text. One made another way matches no token.
"""

from typing import Annotated, Any, get_args

from mousecat.archive.importing.importer import (
    Destination,
    Importer,
    Outcome,
    Reading,
    id_in,
    left_out,
    token_hash_in,
)
from mousecat.core.errors import Refusal
from mousecat.core.inputs import Identifier, Input, Label, accepted, parse
from mousecat.core.models import Json, Model
from mousecat.core.records import Write
from mousecat.questions.model import Item, Lineage
from mousecat.questions.records import INTERACTIONS, concealed_item
from mousecat.registry.model import RECURSIVE_DELIBERATION
from mousecat.skills.model import Invocation, Ordering
from mousecat.skills.records import INVOCATIONS
from mousecat.skills.requests import Source


class _OldInvocation(Input):
    skill_ref: Label | None = None
    framework_ref: Label = RECURSIVE_DELIBERATION
    source: Source = Source()
    session_ids: list[Identifier] = []
    ordering: Label | None = None
    hash: Annotated[
        Label, accepted("continuationHash", "resultTokenHash", "tokenHash", "capabilityHash")
    ] = ""


class _OldLineage(Input):
    host: Identifier | None = None
    session_id: Identifier | None = None
    thread_id: Identifier
    parent_thread_id: Identifier | None = None
    evidence_ref: Label | None = None
    origin_interaction_id: Identifier | None = None
    origin_item_id: Identifier | None = None
    occurred_at: Label | None = None
    ordinal: int | None = None
    source_index: int | None = None
    sequence: int | None = None


class _OldRejoining(Input):
    delegation_id: Identifier
    delegation_attempt: int | None = None


class _OldResult(Input):
    id: Identifier


class SkillResult(Model):
    ref: str
    invocation: Invocation


def invocation_of(
    record: Json, skill_ref: str | None, session_id: str | None, reading: Reading
) -> Invocation | None:
    """The questions are worth taking even where this is not."""
    try:
        invocation = _invocation(record, skill_ref, session_id)
    except Refusal:
        reading.lose("A skill's invocation cannot be read. Await it with mousecat_widget.")
        return None
    if not invocation.continuation_hash:
        reading.lose("A skill's token has no hash in the file. Await it with mousecat_widget.")
    return invocation


def _invocation(record: Json, skill_ref: str | None, session_id: str | None) -> Invocation:
    old = parse(_OldInvocation, {"source": record, **record})
    skill_ref = skill_ref or old.skill_ref
    if skill_ref is None:
        raise left_out("It names no skill.")
    session_id = session_id or old.source.session_id
    return Invocation(
        skill_ref=skill_ref,
        framework_ref=old.framework_ref,
        continuation_hash=token_hash_in(old.hash) or "",
        host=old.source.host,
        invocation_id=old.source.invocation_id,
        session_id=session_id,
        thread_id=old.source.thread_id,
        session_ids=old.session_ids or ([session_id] if session_id else []),
        ordering=next((each for each in get_args(Ordering) if each == old.ordering), "input"),
    )


def with_delegation(invocation: Invocation, items: list[Any]) -> Invocation:
    """The lineage of a Crucible's one seam says whether a delegation rejoined in it."""
    try:
        old = parse(_OldRejoining, _lineage_in(items[0]))
    except Refusal:
        return invocation
    return invocation.model_copy(update=dict(old))


def _lineage_in(record: Json) -> Any:
    """It lies on the item or in its metadata."""
    metadata = record.get("metadata")
    return record.get("lineage") or (isinstance(metadata, dict) and metadata.get("lineage"))


def with_lineage(item: Item, record: Json, invocation: Invocation, reading: Reading) -> Item:
    sent = _lineage_in(record)
    if not sent:
        return item
    try:
        old = parse(_OldLineage, sent)
    except Refusal:
        reading.lose("A seam's lineage cannot be read.")
        return item
    fields = {
        "host": invocation.host or "imported",
        "sourceIndex": item.position,
        "sequence": item.position + 1,
        **old.model_dump(exclude_none=True),
    }
    if old.session_id == invocation.session_id:
        fields["sessionId"] = None
    others = {key: value for key, value in item.question.metadata.items() if key != "lineage"}
    question = item.question.model_copy(update={"metadata": others})
    item = item.model_copy(update={"lineage": Lineage.model_validate(fields), "question": question})
    return concealed_item(item) or item


def _convert_result(record: Any, reading: Reading) -> SkillResult:
    ref = parse(_OldResult, record).id
    invocation = _invocation(record, None, None)
    if not invocation.continuation_hash:
        raise left_out("It has no hash of a token, so nothing could be handed on from it.")
    return SkillResult(ref=ref, invocation=invocation)


async def _store_result(destination: Destination, result: SkillResult) -> Outcome:
    store = destination.questions.store

    def plan() -> list[Write]:
        here = store.get(INVOCATIONS, result.ref)
        if here and here.value.continuation_hash == result.invocation.continuation_hash:
            return []
        # Its token must not come to open an interaction that it was not issued for.
        if here or store.sequence_of(INTERACTIONS, result.ref):
            raise left_out("Another result or question here has its id.")
        return [INVOCATIONS.create(result.ref, result.invocation)]

    return "imported" if await store.transact(plan) else "unchanged"


IMPORTERS: list[Importer[Any]] = [
    Importer(
        "skillResults", ("skillResults",), id_in("id"), SkillResult, _convert_result, _store_result
    )
]
