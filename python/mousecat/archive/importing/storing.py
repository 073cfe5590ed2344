"""Storing one batch of converted records, wherever the store is open."""

from collections.abc import Awaitable, Callable
from typing import Annotated

import trio
from pydantic import ValidationError

from mousecat.access.hosts import Hosts
from mousecat.archive.importing.importer import Destination
from mousecat.archive.importing.table import IMPORTERS
from mousecat.bulletin.ledger import Ledger
from mousecat.core.damage import UNREADABLE
from mousecat.core.errors import Refusal
from mousecat.core.inputs import Identifier, Input, list_of
from mousecat.core.models import Json
from mousecat.questions.service import Questions

# Takes a `Batch` to wherever the store is open.
Deliver = Callable[[Json], Awaitable[Json]]

# An operator's answer may have to share a commit with a batch, so a batch is small.
RECORDS_PER_BATCH = 50

_CAUSES = {
    "too-many-open-questions": (
        "Its host has too many open questions. Raise limits.openQuestionsPerHost in the config."
    )
}


class Batch(Input):
    kind: Identifier
    host: Identifier
    records: Annotated[list[Json], list_of(RECORDS_PER_BATCH)]


async def store_batch(questions: Questions, ideas: Ledger, batch: Batch) -> Json:
    """Each record is a transaction of its own, and gets an outcome or a cause."""
    importer = IMPORTERS.get(batch.kind)
    if importer is None:
        message = f"kind: this daemon does not import {batch.kind}. Restart it, if it is outdated."
        raise Refusal("invalid-input", message, http_status=400)
    destination = Destination(questions, ideas, Hosts(questions.store).find(batch.host).id)
    results: list[Json] = [{} for _ in batch.records]
    failures: list[Refusal] = []

    async def store_one(record: Json, result: Json) -> None:
        try:
            value = importer.model.model_validate(record)
            result["outcome"] = await importer.store(destination, value)
        except ValidationError:
            result["cause"] = "The daemon is of another version than this command. Restart it."
        except Refusal as refusal:
            result["cause"] = _CAUSES.get(refusal.code, refusal.message)
            if refusal.code in ("write-failed", UNREADABLE):
                failures.append(refusal)

    async with trio.open_nursery() as nursery:
        for record, result in zip(batch.records, results, strict=True):
            if importer.is_limited:
                await store_one(record, result)
            else:
                nursery.start_soon(store_one, record, result)
            await trio.lowlevel.checkpoint()
    if failures:
        raise failures[0]
    return {"ok": True, "results": results}
