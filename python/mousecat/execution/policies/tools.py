"""The actions of `mousecat_execute` that read and change policies."""

from dataclasses import dataclass
from typing import Any

from mousecat.access.model import OBSERVER
from mousecat.checks.places import locate
from mousecat.checks.requests import InWorkspace
from mousecat.checks.rules import AS_NAMED_HOST
from mousecat.checks.service import Verifier
from mousecat.checks.setups import Setup, require_setup
from mousecat.checks.tools import EXAMPLE_WORKSPACE
from mousecat.core.actions import Action, Call, Reply
from mousecat.core.clock import timestamp
from mousecat.core.errors import Refusal
from mousecat.core.models import Json, digest
from mousecat.core.redaction import redact
from mousecat.execution.policies.model import Book, PolicyCandidate, in_snake_case
from mousecat.execution.policies.requests import (
    InScope,
    OnCandidate,
    Preview,
    Propose,
    Rollback,
    Route,
    WithScaling,
)
from mousecat.execution.policies.routing import ROUTINGS, Routing, mode_for
from mousecat.execution.policies.service import Policies, trial_of


@dataclass(frozen=True)
class _Handlers:
    policies: Policies
    verifier: Verifier

    async def route(self, call: Call, request: Route) -> Reply:
        setup, store = await self._setup(call, request), self.verifier.store
        mode, reason = mode_for(request)
        book = self.policies.book_for(setup, mode, request.task_category)
        selection, handoff = book.selection(), request.hybrid_handoff
        routing = Routing(
            host=call.host,
            mode=mode,
            reason=reason,
            policy_id=selection.policy_id,
            handoff_hash=digest(handoff.to_json()) if handoff else None,
            at=timestamp(),
        )
        id = book.scope.id
        await store.transact(lambda: [ROUTINGS.put(id, routing, store.get(ROUTINGS, id))])
        return _reply(
            book,
            mode=mode,
            routing_reason=reason,
            selection=selection.to_json(),
            execute_with="agent_execute" if mode == "coding" else "swarm_execute",
            handoff_record_hash=routing.handoff_hash,
            routing_record_hash=digest(routing.to_json()),
        )

    async def status(self, call: Call, request: InScope) -> Reply:
        book = await self._book(call, request)
        champion, selection = book.candidate(book.champion), book.selection()
        others = [each for each in book.candidates if each != champion and not each.banned]
        routing = self.verifier.store.get(ROUTINGS, book.scope.id)
        return _reply(
            book,
            model_identity={"name": book.model_name, "digest": f"sha256:{book.scope.model_digest}"},
            execution_profile=book.scope.profile_id,
            selection=selection.to_json(),
            routing=in_snake_case(routing.value) if routing else None,
            champion=self._described(champion) if champion else None,
            eligible_successors=[self._described(each) for each in others],
            history=[in_snake_case(change) for change in self.policies.history(book)],
            signals={
                "baseline": self._record(book.baseline_id),
                "selection": self._record(selection.record_id),
            },
        )

    async def propose(self, call: Call, request: Propose) -> Reply:
        rationale = request.rationale and redact(request.rationale)
        book = await self._book(call, request)
        book = await self.policies.propose(book, call.host, request.policy, rationale)
        proposed = next(each for each in book.candidates if each.policy == request.policy)
        return _reply(book, **self._described(proposed))

    async def preview(self, call: Call, request: Preview) -> Reply:
        book = await self._book(call, request)
        selection = book.selection(trial_of(book, request.candidate_id))
        evidence = self._evidence_id(request.candidate_id)
        if request.evidence_bundle_id not in (None, evidence):
            message = f"evidence_bundle_id: this candidate's record is now {evidence}."
            raise Refusal("policy-evidence-stale", message)
        return _reply(
            book,
            preview_id=digest([selection.to_json(), evidence])[:16],
            evidence_bundle_id=evidence,
            selection=selection.to_json(),
            record=self._record(request.candidate_id),
            current_selection=book.selection().to_json(),
        )

    async def pin(self, call: Call, request: OnCandidate) -> Reply:
        id = request.candidate_id
        book = await self.policies.pin(await self._book(call, request), call.host, id)
        pin_id = digest([book.scope.id, id])[:16]
        return _reply(book, pin_id=pin_id, candidate_id=id, record_hash=digest(book.to_json()))

    async def roll_back(self, call: Call, request: Rollback) -> Reply:
        book = await self._book(call, request)
        book = await self.policies.roll_back(book, call.host, request.reason, bans=request.bans)
        assert book.change
        return _reply(
            book,
            action="rollback",
            candidate_id=book.change.candidate_id,
            reason=request.reason,
            security_breach=request.bans,
            selection=book.selection().to_json(),
            inspect_command=f"mousecatd policy list {book.scope.project}",
        )

    async def scaling_status(self, call: Call, request: InScope) -> Reply:
        return _scaling_of(await self._book(call, request))

    async def scaling_preview(self, call: Call, request: WithScaling) -> Reply:
        book, scaling = await self._book(call, request), request.scaling
        shown = in_snake_case(scaling)
        return _reply(book, preview_scaling_policy=shown, temperatures=scaling.temperatures)

    async def scaling_pin(self, call: Call, request: WithScaling) -> Reply:
        book = await self._book(call, request)
        return _scaling_of(await self.policies.pin_scaling(book, call.host, request.scaling))

    async def _setup(self, call: Call, request: InWorkspace) -> Setup:
        place = await locate(self.verifier.projects, request.workspace)
        return await require_setup(self.verifier.store, call.host, place.project)

    async def _book(self, call: Call, request: InScope) -> Book:
        setup = await self._setup(call, request)
        return self.policies.book_for(setup, request.mode, request.task_category)

    def _described(self, candidate: PolicyCandidate) -> Json:
        return {
            "candidate_id": candidate.id,
            "policy": in_snake_case(candidate.policy),
            "proposed_by": candidate.proposed_by,
            "record": self._record(candidate.id),
            "evidence_bundle_id": self._evidence_id(candidate.id),
        }

    def _record(self, policy_id: str) -> Json:
        tally = self.verifier.receipts.of_policy(policy_id)
        return {"runs": tally.runs, "passed": tally.passed, "retries": tally.total_retries}

    def _evidence_id(self, policy_id: str) -> str:
        return digest([policy_id, self._record(policy_id)])[:16]


def _scaling_of(book: Book) -> Reply:
    pinned = book.pinned_scaling
    return _reply(
        book,
        is_pinned=pinned is not None,
        pin_id=digest([book.scope.id, pinned.to_json()])[:16] if pinned else None,
        record_hash=digest(book.to_json()),
        scaling_policy=in_snake_case(book.selection().policy.scaling),
    )


def _reply(book: Book, **fields: object) -> Reply:
    scope = {"project": book.scope.project, "mode": book.scope.mode}
    scope["task_category"] = book.scope.task_category
    return Reply({"schema": "mousecat.policy/1", "ok": True, "scope": scope, **fields})


def policy_actions(policies: Policies, verifier: Verifier) -> dict[str, Action[Any]]:
    handlers = _Handlers(policies, verifier)
    here = EXAMPLE_WORKSPACE
    candidate = {**here, "candidate_id": "3fa9c2d1e0.1"}
    scaling = {**here, "variations": 2, "temperature_schedule": [0, 0.5]}
    return {
        "run": Action(
            "Choose a mode and policy for a task, and say why. It runs nothing.",
            Route,
            handlers.route,
            {**here, "task_category": "feature", "confidence_percent": 90},
            AS_NAMED_HOST,
        ),
        "policy_status": Action(
            "The selected policy, the Champion, and each candidate's record from receipts.",
            InScope,
            handlers.status,
            here,
            OBSERVER,
        ),
        "policy_propose": Action(
            "Add a candidate. Try it with `candidate_id`; only the operator promotes it.",
            Propose,
            handlers.propose,
            {**here, "rounds": 2, "rationale": "A third round has never helped."},
            AS_NAMED_HOST,
        ),
        "policy_preview": Action(
            "What a candidate would select. It changes nothing.",
            Preview,
            handlers.preview,
            candidate,
            OBSERVER,
        ),
        "policy_pin": Action(
            "Hold the selection on a promoted candidate, until the operator unpins it.",
            OnCandidate,
            handlers.pin,
            candidate,
            AS_NAMED_HOST,
        ),
        "policy_rollback": Action(
            "Revoke the latest promotion. A security reason also bans that candidate.",
            Rollback,
            handlers.roll_back,
            {**here, "reason": "quality_guard_failed"},
            AS_NAMED_HOST,
        ),
        "compute_scaling_status": Action(
            "The scaling that executions use.", InScope, handlers.scaling_status, here, OBSERVER
        ),
        "compute_scaling_preview": Action(
            "Validate a scaling. It changes nothing.",
            WithScaling,
            handlers.scaling_preview,
            scaling,
            OBSERVER,
        ),
        "compute_scaling_pin": Action(
            "Use this scaling in place of the policy's. The newest pin wins.",
            WithScaling,
            handlers.scaling_pin,
            scaling,
            AS_NAMED_HOST,
        ),
    }
