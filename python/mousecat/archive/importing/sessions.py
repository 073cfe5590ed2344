"""Sessions, from a state file."""

from typing import Any, Literal

from mousecat.access.agents import agent_id
from mousecat.archive.importing.importer import (
    Destination,
    Importer,
    Outcome,
    Reading,
    Timestamp,
    client_named,
    id_in,
)
from mousecat.core.actions import Call
from mousecat.core.errors import Refusal
from mousecat.core.inputs import FreeObject, Identifier, Input, parse
from mousecat.core.records import Write
from mousecat.sessions.model import Session
from mousecat.sessions.records import WORK_SESSIONS
from mousecat.sessions.service import bounded_facts


class _OldSession(Input):
    id: Identifier
    status: Literal["active", "closed"] = "active"
    started_at: Timestamp | None = None
    updated_at: Timestamp | None = None
    closed_at: Timestamp | None = None


class _OldFacts(Input):
    facts: FreeObject = {}


def _convert(record: Any, reading: Reading) -> Session:
    """It has no host or agent until it is stored."""
    old = parse(_OldSession, record)
    try:
        facts = bounded_facts(parse(_OldFacts, record).facts)
    except Refusal:
        facts = {}
        reading.lose("Facts that are too large, or are not an object, are left out.")
    updated_at = old.updated_at or old.closed_at or old.started_at or reading.saved_at
    return Session(
        id=old.id,
        host="",
        agent_id="",
        status=old.status,
        facts=facts,
        started_at=old.started_at or updated_at,
        updated_at=updated_at,
        closed_at=(old.closed_at or updated_at) if old.status == "closed" else None,
    )


async def _store(destination: Destination, old: Session) -> Outcome:
    """Of two sessions with one id, the one that was heard from last stays."""
    store, agents = destination.questions.store, destination.questions.agents
    client = client_named(old.facts.get("profileId") or old.facts.get("host"))
    call = Call(destination.host, frozenset(), client, max_wait_ms=0)
    key = agent_id(call, old.id)
    session = old.model_copy(update={"host": call.host, "agent_id": key})
    is_new = store.get(WORK_SESSIONS, key) is None

    def plan() -> list[Write]:
        here = store.get(WORK_SESSIONS, key)
        if here and here.value.updated_at >= session.updated_at:
            return []
        return [*agents.enrol(call, old.id, None)[1], WORK_SESSIONS.put(key, session, here)]

    if not await store.transact(plan):
        return "unchanged"
    return "imported" if is_new else "updated"


IMPORTERS: list[Importer[Any]] = [
    Importer("sessions", ("sessions",), id_in("id"), Session, _convert, _store)
]
