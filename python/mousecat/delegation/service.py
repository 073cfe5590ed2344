"""Starting, retrying, awaiting and rejoining."""

from dataclasses import dataclass, replace
from functools import partial

import trio

from mousecat.connectors.passage import Passage
from mousecat.connectors.service import Connectors
from mousecat.core.actions import Call, Reply
from mousecat.core.errors import Refusal
from mousecat.core.records import Expect, unchanged
from mousecat.core.store import Store
from mousecat.delegation.attempts import check_retry, check_same_work, first_attempt, next_attempt
from mousecat.delegation.model import Delegation
from mousecat.delegation.proofs import fingerprint_of, id_of, require_delegation, require_origin
from mousecat.delegation.records import DELEGATIONS, interrupt_those_left
from mousecat.delegation.rejoining import rejoin
from mousecat.delegation.requests import Await, Held, Rejoin, Start
from mousecat.delegation.running import Running
from mousecat.delegation.views import reply_to
from mousecat.skills.capability import new_token
from mousecat.skills.service import Skills


@dataclass(frozen=True)
class Delegations:
    store: Store
    skills: Skills
    connectors: Connectors
    running: Running

    @classmethod
    async def open(
        cls, nursery: trio.Nursery, skills: Skills, connectors: Connectors
    ) -> "Delegations":
        store = skills.questions.store
        await interrupt_those_left(store)
        return cls(store, skills, connectors, Running(nursery, store))

    async def start(self, call: Call, request: Start) -> Reply:
        id = id_of(request, require_origin(self.store, call, request).value)
        is_repeat = request.retry or self.store.sequence_of(DELEGATIONS, id)
        token = (request.delegation_token or "") if is_repeat else new_token()
        fingerprint = await call.compute(lambda: fingerprint_of(request, token))
        if is_repeat:
            earlier = require_delegation(self.store, call, id, token)
            check_same_work(earlier, request, fingerprint)
            if not request.retry:
                replay = self._reply(call, id, token)
                return replace(replay, data={**replay.data, "idempotentReplay": True})

        def with_attempt() -> Delegation:
            if not request.retry and not self.store.sequence_of(DELEGATIONS, id):
                return first_attempt(id, call.host, request, token, fingerprint)
            # Unless this is a retry, another call has won the id, and this one has no token for it.
            earlier = require_delegation(self.store, call, id, token if request.retry else None)
            check_retry(earlier, request)
            return next_attempt(earlier, request, fingerprint)

        def plan() -> list[Expect]:
            origin = require_origin(self.store, call, request)
            current = self.store.get(DELEGATIONS, id)
            return [unchanged(origin), DELEGATIONS.put(id, with_attempt(), current)]

        # Tried beforehand too, so that a start which must fail raises no card and uses no approval.
        with_attempt()
        self.running.check_room(call.host)
        passage = await self._admit(call, request)

        async def save() -> None:
            await self.store.transact(plan)
            if call.cancelled.is_set():
                passage.cancel()

        await self.running.begin(id, call.host, passage, save)
        return self._reply(call, id, token)

    async def wait(self, call: Call, request: Await) -> Reply:
        id = self.held_by(call, request).id
        await self.running.wait(call, id, min(request.wait_ms, call.max_wait_ms) / 1000)
        return self._reply(call, id, request.delegation_token or "")

    async def rejoin(self, call: Call, request: Rejoin) -> Reply:
        return await rejoin(self.skills, call, self.held_by(call, request), request)

    def held_by(self, call: Call, request: Held) -> Delegation:
        return require_delegation(self.store, call, request.delegation_id, request.delegation_token)

    async def _admit(self, call: Call, request: Start) -> Passage:
        """No work starts for a caller that has left, since it would never get the token."""
        target, gate = request.target, self.connectors.gate
        admit = partial(
            gate.admit, call, target.upstream, target.capability, request.payload, via="delegation"
        )
        seconds = min(max(request.wait_ms, 0), call.max_wait_ms) / 1000
        passage = await self.connectors.waiting.for_approval(call, admit, seconds)
        if call.cancelled.is_set():
            raise Refusal("request-cancelled", "The call was cancelled, and nothing was started.")
        return passage

    def _reply(self, call: Call, id: str, token: str) -> Reply:
        delegation = self.store.require(DELEGATIONS, id).value
        return reply_to(call, delegation, token, self.running.results)
