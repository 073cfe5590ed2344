"""Old interactions and queue items, as asks that only lack a host."""

import uuid
from datetime import datetime
from typing import Annotated, Any

from pydantic import Field

from mousecat.access.model import Project
from mousecat.archive.importing.importer import Reading, Timestamp, client_named, left_out
from mousecat.archive.importing.items import Parent, item_of
from mousecat.archive.importing.skills import invocation_of, with_delegation, with_lineage
from mousecat.core import limits
from mousecat.core.errors import Refusal
from mousecat.core.inputs import FreeObject, Identifier, Input, Label, list_of, parse
from mousecat.core.models import Json, Model, digest
from mousecat.core.redaction import SENSITIVE
from mousecat.questions.model import Item
from mousecat.questions.options import as_text
from mousecat.skills.model import Invocation

_IDENTITY_DIGITS = 12


class OldAsk(Model):
    key: str
    interaction_id: str
    client: str
    session_id: str | None
    project: Project | None
    title: str | None
    source: str
    skill_ref: str | None
    parent_interaction_id: str | None
    constraints: Json
    created_at: str
    items: list[Item] = Field(min_length=1)
    invocation: Invocation | None = None

    def is_stored_as(self, key: str) -> bool:
        return key[-_IDENTITY_DIGITS:] == self.key[-_IDENTITY_DIGITS:]


class _OldInteraction(Input):
    interaction_id: Identifier
    session_id: Identifier | None = None
    parent_interaction_id: Identifier | None = None
    project_ref: Label | None = None
    title: Label | None = None
    source: Any = None
    skill_ref: Label | None = None
    status: Label = "open"
    items: Annotated[list[Json], list_of(limits.ITEMS_PER_ASK)] = []
    constraints: FreeObject = {}
    invocation: Any = None
    created_at: Timestamp | None = None
    updated_at: Timestamp | None = None


def convert_interaction(record: Any, reading: Reading) -> OldAsk:
    old = parse(_OldInteraction, record)
    if not old.items:
        raise left_out("It has no items.")
    created_at = old.created_at or old.updated_at or reading.saved_at
    # Each folder had a file of its own, so two of them may well both hold a question "q1".
    identity = digest([old.interaction_id, old.created_at, old.session_id])
    parent = Parent(
        key=_key(created_at, identity),
        interaction_id=old.interaction_id,
        created_at=created_at,
        updated_at=old.updated_at or created_at,
        is_closed=old.status in ("answered", "held", "withdrawn"),
    )
    items = _items(old.items, parent, reading)
    invocation = None
    if isinstance(old.invocation, dict):
        invocation = invocation_of(old.invocation, old.skill_ref, old.session_id, reading)
    if invocation:
        invocation = with_delegation(invocation, old.items)
        pairs = zip(items, old.items, strict=True)
        items = [with_lineage(item, record, invocation, reading) for item, record in pairs]
    source = old.source.get("host") if isinstance(old.source, dict) else old.source
    return OldAsk(
        key=parent.key,
        interaction_id=old.interaction_id,
        client=_client(source, old.invocation),
        session_id=old.session_id,
        project=Project(ref=ref) if (ref := old.project_ref) and ref != SENSITIVE else None,
        title=old.title,
        source=as_text(source or old.skill_ref or "mousecat.ask"),
        skill_ref=old.skill_ref,
        parent_interaction_id=old.parent_interaction_id,
        constraints=old.constraints,
        created_at=created_at,
        items=items,
        invocation=invocation,
    )


def _items(records: list[Json], parent: Parent, reading: Reading) -> list[Item]:
    items: dict[str, Item] = {}
    for position, record in enumerate(records):
        try:
            item = item_of(record, position, parent, reading)
        except Refusal as refusal:
            raise left_out(f"items[{position}].{refusal.message}") from None
        if items.setdefault(item.id, item) is not item:
            raise left_out(f"items[{position}].id: is the id of an earlier item.")
    return list(items.values())


def _key(created_at: str, identity: str) -> str:
    """It sorts among today's keys by the original date, and its end identifies the question."""
    milliseconds = max(0, round(datetime.fromisoformat(created_at).timestamp() * 1000))
    version_and_variant = 7 << 76 | 2 << 62
    tail = int(identity[:_IDENTITY_DIGITS], 16)
    return f"q-{uuid.UUID(int=milliseconds << 80 | version_and_variant | tail)}"


def _client(source: object, invocation: object) -> str:
    match invocation:
        case {"source": {"host": host}} | {"host": host}:
            source = host
    return client_named(source)
