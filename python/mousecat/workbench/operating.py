"""Running an operation: the operator's grant, then the project's own word, then the call."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import trio

from mousecat.access.hosts import HOSTS
from mousecat.connectors.model import Capability, ConnectorError, Forwarded
from mousecat.connectors.passage import Passage
from mousecat.connectors.service import Connectors
from mousecat.core.actions import Call
from mousecat.core.attachments import Attachments
from mousecat.core.errors import Refusal
from mousecat.core.models import Json, digest
from mousecat.registry.adapters import AdapterOperation, ProjectAdapter
from mousecat.workbench import admission, preconditions
from mousecat.workbench.attempt import Attempt
from mousecat.workbench.model import OperationReceipt, Workbench
from mousecat.workbench.outputs import read_output, read_verdict
from mousecat.workbench.requests import Operate
from mousecat.workbench.service import Workbenches
from mousecat.workbench.sources import revisions


class Operating:
    def __init__(
        self, workbenches: Workbenches, connectors: Connectors, attachments: Attachments
    ) -> None:
        self._workbenches = workbenches
        self._connectors = connectors
        self._attachments = attachments
        self._busy: set[str] = set()
        # By connector, so that no write comes between another's source check and its call.
        self._writing = defaultdict[str, trio.Lock](trio.Lock)

    async def run(self, call: Call, request: Operate) -> tuple[Attempt, OperationReceipt]:
        """It refuses until the gate has admitted the call. From then on, there is a receipt."""
        workbench = self._workbenches.held_by(call.host, request)
        adapter = self._workbenches.ledger.adapter_of(workbench)
        preconditions.check_active(workbench, adapter)
        operation = preconditions.operation_named(adapter, request.operation_id)
        admission.check_permit(call, self._grants_of(call), operation)
        await call.compute(lambda: preconditions.check_input(request.input))
        with self._one_at_a_time(workbench):
            gate = self._connectors.gate
            if operation.writes:
                await self._authorizer_of(call, adapter, operation)
            capability = await gate.capability(call, adapter.connector_ref, operation.capability)
            input_digest = f"sha256:{await call.compute(lambda: digest(request.input))}"
            attempt = Attempt(workbench, adapter, operation, capability, input_digest)
            passage = await self._admit(call, attempt, request)
            # Unless it is replaced below, the caller hung up.
            attempt.failure = Refusal("connector-interrupted", "The call was cancelled.")
            try:
                await self._perform(call, attempt, request, passage)
                attempt.failure = None
            except Refusal as refusal:
                attempt.failure = refusal
            finally:
                receipt = await self._record(attempt)
        return attempt, receipt

    @contextmanager
    def _one_at_a_time(self, workbench: Workbench) -> Iterator[None]:
        if workbench.workbench_id in self._busy:
            message = "Another operation is running on this workbench. Wait for it to end."
            raise Refusal("project-workbench-operation-active", message)
        self._busy.add(workbench.workbench_id)
        try:
            yield
        finally:
            self._busy.remove(workbench.workbench_id)

    def _grants_of(self, call: Call) -> list[str]:
        return self._workbenches.store.require(HOSTS, call.host).value.grants

    async def _admit(self, call: Call, attempt: Attempt, request: Operate) -> Passage:
        adapter, capability = attempt.adapter, attempt.capability
        payload = request.input | _asked_for(capability, _context_of(attempt.workbench))

        async def admit() -> Passage:
            held = self._grants_of(call)
            return await admission.admit(
                self._connectors, call, held, adapter, attempt.operation, capability, payload
            )

        # The host must still be listening when the upstream answers.
        seconds = min(max(request.wait_ms, 0), call.max_wait_ms / 2) / 1000
        note_card = partial(self._workbenches.note_card, request.workbench_id)
        return await self._connectors.waiting.for_approval(call, admit, seconds, note_card)

    async def _perform(
        self, call: Call, attempt: Attempt, request: Operate, passage: Passage
    ) -> None:
        if not attempt.operation.writes:
            await self._forward(call, attempt, passage)
            return
        async with self._writing[attempt.adapter.connector_ref]:
            self._check_still_active(attempt)
            await self._ask_project(call, attempt, request.input)
            await self._forward(call, attempt, passage)

    def _check_still_active(self, attempt: Attempt) -> None:
        workbench = self._workbenches.current(attempt.workbench.workbench_id)
        preconditions.check_active(workbench, self._workbenches.ledger.adapter_of(workbench))

    async def _authorizer_of(
        self, call: Call, adapter: ProjectAdapter, write: AdapterOperation
    ) -> tuple[AdapterOperation, Capability]:
        authorizer = preconditions.authorizer_of(adapter, write)
        gate = self._connectors.gate
        capability = await gate.capability(call, adapter.connector_ref, authorizer.capability)
        if capability.access != "read":
            raise preconditions.write_closed(write, f"{capability.id} is not marked as read-only")
        return authorizer, capability

    async def _ask_project(self, call: Call, attempt: Attempt, input: Json) -> None:
        """The operator's consent to the write covers this read, which Mousecat composes."""
        adapter, write = attempt.adapter, attempt.operation
        authorizer, capability = await self._authorizer_of(call, adapter, write)
        question = {
            **_context_of(attempt.workbench),
            "operationId": write.operation_id,
            "effect": write.effect,
            # Whoever registered the adapter chose those two. This is what will really be called.
            "capability": attempt.capability.id,
            "input": input,
            "inputDigest": attempt.input_digest,
        }
        if capability.input_schema.get("additionalProperties") is False:
            question = _asked_for(capability, question)
        passage = await self._connectors.gate.admit(
            call, adapter.connector_ref, capability.id, question, via="workbench", granted=True
        )
        if passage.capability.access != "read":
            raise preconditions.write_closed(write, f"{capability.id} is no longer read-only")
        verdict = await trio.to_thread.run_sync(
            read_verdict, await _send(call, passage), adapter, authorizer
        )
        attempt.expect_unchanged(verdict.vector)
        preconditions.check_verdict(verdict, attempt.workbench, authorizer)
        attempt.authorized_by = authorizer.operation_id

    async def _forward(self, call: Call, attempt: Attempt, passage: Passage) -> None:
        self._check_still_active(attempt)
        attempt.phase = "request-sent"
        try:
            forwarded = await _send(call, passage)
        except Refusal as refusal:
            attempt.phase = (
                refusal.phase if isinstance(refusal, ConnectorError) else "not-dispatched"
            )
            raise
        attempt.phase = "terminal-observed"
        # What has happened is recorded, even if the caller has gone.
        with trio.CancelScope(shield=True):
            read = partial(read_output, forwarded, attempt.workbench, attempt.adapter)
            output = await trio.to_thread.run_sync(read, attempt.operation)
            attempt.accept(output)
            await self._attachments.save(output.uploads, attempt.workbench.workbench_id)

    async def _record(self, attempt: Attempt) -> OperationReceipt:
        receipt, ledger = attempt.receipt(), self._workbenches.ledger
        try:
            with trio.CancelScope(shield=True):
                await ledger.store.transact(lambda: attempt.writes(ledger, receipt))
        except Refusal as refusal:
            refusal.details["dispatchPhase"] = attempt.phase
            raise
        return receipt


def _context_of(workbench: Workbench) -> Json:
    return {
        "workbenchId": workbench.workbench_id,
        "sourceRevisions": revisions(workbench.source_vector),
    }


def _asked_for(capability: Capability, fields: Json) -> Json:
    """Those that the tool's own schema names."""
    named = capability.input_schema.get("properties")
    return {key: value for key, value in fields.items() if isinstance(named, dict) and key in named}


async def _send(call: Call, passage: Passage) -> Forwarded:
    call.when_cancelled(passage.cancel)
    return await passage.send()
