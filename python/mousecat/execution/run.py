"""One execution, from its first copy to its stored ending."""

import logging
from dataclasses import dataclass, replace
from pathlib import Path

import trio

from mousecat.approvals.awaited import AwaitedCards
from mousecat.checks.jobs import Job, refusal_of
from mousecat.checks.model import Check, Verification
from mousecat.checks.receipts import Work, receipt_for
from mousecat.checks.service import Verifier
from mousecat.checks.tree import digest_of
from mousecat.core.errors import Refusal
from mousecat.core.models import Json
from mousecat.execution import landing
from mousecat.execution.edits import tree_after
from mousecat.execution.engine import Candidate, Engine, Order
from mousecat.execution.plans import Plans
from mousecat.execution.records import EXECUTIONS, Execution, Status
from mousecat.execution.reports import report_of_rounds
from mousecat.execution.requests import AgentExecute
from mousecat.execution.snapshot import remove

log = logging.getLogger(__name__)

JOURNAL = "journal.json"

_CANCELLED = "It was cancelled, its permission was taken away, or Mousecat stopped."
_UNSETTLED = "Part of the change may be in place. Mousecat settles that when it next starts."


@dataclass
class Run:
    """With no `reviews`, a winner is applied without asking."""

    verifier: Verifier
    reviews: AwaitedCards | None
    plans: Plans
    turn_to_land: trio.Lock
    order: Order
    client: str
    scratch: Path
    execution: Execution
    _approved_card_id: str | None = None

    async def __call__(self, job: Job) -> Json:
        started = trio.current_time()
        try:
            await self._save()
            await self._work(job)
        except landing.StaleError as error:
            self._end("stale", str(error))
        except Exception as error:
            refusal = refusal_of(error)
            self._end("failed", refusal.message, refusal.code)
        finally:
            if self.execution.is_under_way:
                self._end("cancelled", _CANCELLED)
            self._note({"elapsed_sec": round(trio.current_time() - started, 1)})
            with trio.CancelScope(shield=True):
                await self._close()
                await self._tell_operator_if_unlanded()
            job.result = self.execution.to_result()
        return job.result

    async def _work(self, job: Job) -> None:
        request = self.order.request
        engine = await self._start_engine(job)
        plan = await self.plans.plan_for(engine)
        if isinstance(request, AgentExecute) and request.stage == "planner":
            self._end("planned", 'Call again with stage "coder" and the same task id.')
            return

        winner = await engine.find_winner(plan)
        self._note(report_of_rounds(engine, winner))
        await self._keep_receipt(engine, winner)
        if winner is None:
            self._end("failed", engine.every_obstacle)
        elif objection := await self._objection_to(job, engine, winner):
            self._end("rejected", objection)
        else:
            if self.turn_to_land.locked():
                job.report("Waiting for another change to land")
            # Two changes that each pass on the same tree may fail together.
            async with self.turn_to_land:
                await self._land(job, engine, winner)

    async def _objection_to(self, job: Job, engine: Engine, winner: Candidate) -> str | None:
        if self.reviews is None:
            return None
        job.report("Waiting for the operator to approve the diff")
        card = await self.reviews.until_decided(await landing.card_for(engine, winner, self.client))
        if card.status != "once":
            return card.note or "The operator rejected the diff."
        self._approved_card_id = card.id
        return None

    async def _tell_operator_if_unlanded(self) -> None:
        if not (self.reviews and self._approved_card_id) or self.execution.status == "applied":
            return
        try:
            await self.reviews.note_unlanded(self._approved_card_id, self.execution.reason or "")
        except Refusal as refusal:
            log.error("The operator was not told that a change did not land: %s", refusal.message)

    async def _land(self, job: Job, first: Engine, winner: Candidate) -> None:
        engine, winner = await landing.confirmed(first, winner, lambda: self._start_engine(job))
        if engine is not first:
            engine.rounds = first.rounds
            await self._keep_receipt(engine, winner, is_repeat=True)
        self._end("applying", None)
        await self._save()
        await trio.lowlevel.checkpoint()
        with trio.CancelScope(shield=True):
            await landing.apply(self.scratch / JOURNAL, self.order.place.folder, winner)
            self._end("applied", winner.verdict)

    async def _start_engine(self, job: Job) -> Engine:
        return await Engine.start(self.verifier, job, self.order, self.scratch)

    async def _keep_receipt(
        self, engine: Engine, winner: Candidate | None, *, is_repeat: bool = False
    ) -> None:
        """It is of the tree with the change made, so it is current once that has been applied."""
        order, best = self.order, winner or engine.closest
        seen = best.verification or Verification(order.plan, [])
        if best.passed and not winner:
            seen = replace(seen, checks=[*seen.checks, Check("consensus", "scope", passed=False)])
        tree = tree_after(engine.snapshot.checkout_tree, order.place.prefix, best.edits)
        work = Work(
            mode=order.request.mode,
            task_category=order.request.task_category,
            retry_count=len(engine.rounds) - 1,
            policy_id=order.selection.record_id,
        )
        setup, tree_digest = order.ollama.setup, await trio.to_thread.run_sync(digest_of, tree)
        receipt = receipt_for(self.execution.host, order.place, setup, work, seen, tree_digest)
        receipts = self.verifier.receipts
        hash = await receipts.add(receipt, seen, setup.ollama_model, is_counted=not is_repeat)
        self._note({"receipt_hash": hash})

    def _note(self, report: Json) -> None:
        self.execution = self.execution.model_copy(
            update={"report": self.execution.report | report}
        )

    def _end(self, status: Status, reason: str | None, code: str | None = None) -> None:
        ending = {"status": status, "reason": reason, "code": code}
        self.execution = self.execution.model_copy(update=ending)

    async def _save(self) -> None:
        store, id = self.verifier.store, self.execution.id
        await store.transact(
            lambda: [EXECUTIONS.put(id, self.execution, store.get(EXECUTIONS, id))]
        )

    async def _close(self) -> None:
        if self.execution.status != "applied" and await trio.Path(self.scratch / JOURNAL).exists():
            self._end("failed", f"{self.execution.reason} {_UNSETTLED}", "apply-unsettled")
            return
        try:
            await self._save()
        except Refusal as refusal:
            # The journal stays, and tells the next start what happened.
            log.error("The end of an execution was not saved: %s", refusal.message)
        else:
            await remove(self.scratch)
