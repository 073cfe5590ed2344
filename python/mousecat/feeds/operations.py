"""A host's command runs at most once, however often the host retries and the daemon restarts.

The operation is on disk before the command is sent. If it has no outcome there and is not
running, the daemon died in between, and no one knows whether the producer acted.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import trio

from mousecat.core.actions import Call
from mousecat.core.clock import timestamp
from mousecat.core.errors import Refusal
from mousecat.core.models import Model
from mousecat.core.records import Collection, Record
from mousecat.core.redaction import redact
from mousecat.core.store import Store
from mousecat.feeds.model import Outcome

Work = Callable[[], Awaitable[Outcome]]

_LOST = Outcome(status="unknown", message="Mousecat stopped before the producer answered.")
_CANCELLED = Outcome(
    status="interrupted",
    message="The call was cancelled after the command was sent. Held controls were released.",
)


class Operation(Model):
    """`fingerprint` is the digest of the request, which is not kept."""

    fingerprint: str
    outcome: Outcome | None = None
    created_at: str


OPERATIONS = Collection("feed-operations", Operation, keeps_history=False)


@dataclass(frozen=True)
class Settled:
    outcome: Outcome
    is_replay: bool


class Operations:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._running: dict[str, trio.Event] = {}

    def exists(self, host: str, operation_id: str) -> bool:
        return self._store.get(OPERATIONS, _key(host, operation_id)) is not None

    async def once(
        self, call: Call, operation_id: str, fingerprint: str, prepare: Callable[[], Work]
    ) -> Settled:
        """`prepare` and its work may refuse while nothing is sent; the id then stays free."""
        key = _key(call.host, operation_id)
        was_known = key in self._running or self.exists(call.host, operation_id)
        while key in self._running:
            await self._running[key].wait()
        if record := self._store.get(OPERATIONS, key):
            return Settled(_first_outcome(record, fingerprint), is_replay=True)
        if was_known:
            # This call was let through as a retry, so it may hold no grant.
            raise Refusal("feed-busy", "The first try was refused and sent nothing. Try again.")

        work = prepare()
        self._running[key] = trio.Event()
        try:
            return Settled(await self._run(call, key, fingerprint, work), is_replay=False)
        finally:
            self._running.pop(key).set()

    async def _run(self, call: Call, key: str, fingerprint: str, work: Work) -> Outcome:
        operation = Operation(fingerprint=fingerprint, created_at=timestamp())
        await self._store.transact(lambda: [OPERATIONS.create(key, operation)])
        record = self._store.require(OPERATIONS, key)
        outcome: Outcome | None = _CANCELLED
        try:
            if call.cancelled.is_set():
                raise cancelled_unsent()
            with trio.CancelScope() as scope:
                call.when_cancelled(scope.cancel)
                outcome = _redacted(await work())
            return outcome or _CANCELLED
        except Refusal:
            outcome = None
            raise
        finally:
            settle = OPERATIONS.update(record, outcome=outcome)
            with trio.CancelScope(shield=True):
                await self._store.transact(
                    lambda: [settle if outcome else OPERATIONS.discard(key, record)]
                )


def cancelled_unsent() -> Refusal:
    return Refusal("cancelled", "The call was cancelled. Nothing was sent.")


def _key(host: str, operation_id: str) -> str:
    return f"{host}/{operation_id}"


def _first_outcome(record: Record[Operation], fingerprint: str) -> Outcome:
    if record.value.fingerprint != fingerprint:
        message = "operationId: was used for a different request. Choose a new one."
        raise Refusal("operation-id-reused", message)
    return record.value.outcome or _LOST


def _redacted(outcome: Outcome) -> Outcome:
    return Outcome(status=outcome.status, message=outcome.message and redact(outcome.message))
