"""Starting an execution for a host, and finding it again."""

from collections import defaultdict
from pathlib import Path

import trio

from mousecat.approvals.awaited import AwaitedCards
from mousecat.checks.detection import plan_for
from mousecat.checks.jobs import Job, deadline_of, patience_for_a_card, seconds_until, still_running
from mousecat.checks.permission import Intent
from mousecat.checks.places import Place, locate
from mousecat.checks.service import Verifier
from mousecat.checks.setups import require_setup
from mousecat.core.actions import Call
from mousecat.core.clock import ordered_uuid, timestamp
from mousecat.core.errors import Refusal
from mousecat.core.models import Json, digest
from mousecat.execution.engine import Order
from mousecat.execution.ollama import Ollama
from mousecat.execution.plans import Plans
from mousecat.execution.policies.service import Policies, trial_of
from mousecat.execution.records import EXECUTIONS, Execution
from mousecat.execution.reports import report_of_order
from mousecat.execution.requests import Execute
from mousecat.execution.run import Run
from mousecat.execution.settings import ExecutionSettings
from mousecat.execution.snapshot import template_at

TOOL = "mousecat_execute"

_ID_PREFIX = "execute-"


class Executions:
    def __init__(
        self, verifier: Verifier, reviews: AwaitedCards, settings: ExecutionSettings, scratch: Path
    ) -> None:
        self.verifier = verifier
        self.policies = Policies(verifier.store)
        self._reviews = reviews
        self._settings = settings
        self._scratch = scratch
        self._plans = Plans()
        self._landings: defaultdict[Path, trio.Lock] = defaultdict(trio.Lock)

    async def execute(self, call: Call, request: Execute) -> Json:
        jobs, deadline = self.verifier.jobs, deadline_of(call, request.wait_ms)
        place = await locate(self.verifier.projects, request.workspace)
        id = _id_of(call, place, request)
        if not self._stands(call, id):
            jobs.check_room(call)
            order = await self._order(call, place, request)
            intent = _intent_of(order)
            permission = await self.verifier.permissions.obtain(
                call, intent, patience_for_a_card(request.wait_ms, deadline)
            )
            # The same call may have got in meanwhile.
            if not self._stands(call, id):
                job = Job(id, permission)
                jobs.start(call, job, self._run_of(call, id, order))
                await jobs.wait_as_starter(call, job, seconds_until(deadline))
                return self._standing(call, id)
        return {**await self.wait(call, id, deadline), "replayed": True}

    async def wait(self, call: Call, id: str, deadline: float) -> Json:
        if job := self._job(call, id):
            await self.verifier.jobs.wait(call, job, seconds_until(deadline))
        return self._standing(call, id)

    async def cancel(self, call: Call, id: str) -> Json:
        if job := self._job(call, id):
            await self.verifier.jobs.cancel(job)
        return self._standing(call, id)

    async def _order(self, call: Call, place: Place, request: Execute) -> Order:
        projects = self.verifier.projects
        setup = await require_setup(self.verifier.store, call.host, place.project)
        if setup.ollama_model is None:
            message = "Only a local Ollama model executes. Set the workspace up with ollama_model."
            raise Refusal("model-unavailable", message)
        ollama = Ollama(self._settings.local_ollama(), setup)
        book = self.policies.book_for(setup, request.mode, request.task_category)
        selection = book.selection(trial_of(book, request.candidate_id))
        template = None
        if request.verification_workspace:
            template = await projects.from_disk(template_at, request.verification_workspace, place)
        plan = await projects.from_disk(plan_for, template or place.folder, request)
        if plan.faults:
            raise Refusal("no-checks", f"Nothing could ever pass. {plan.faults[0].output}")
        await ollama.check_identity()
        for folder in filter(None, (place.folder, Path(request.workspace), template)):
            plan = plan.relative_to(folder)
            if plan.mentions(folder):
                message = f"A command names {folder}, but must check a copy. Use relative paths."
                raise Refusal("invalid-input", message, http_status=400)
        return Order(request, place, plan, template, selection, ollama)

    def _run_of(self, call: Call, id: str, order: Order) -> Run:
        project = order.place.project
        execution = Execution(
            id=id,
            host=call.host,
            project=project,
            task_id=order.request.task.id,
            started_at=timestamp(),
            report=report_of_order(order),
        )
        return Run(
            verifier=self.verifier,
            reviews=None if project in self._settings.unreviewed else self._reviews,
            plans=self._plans,
            turn_to_land=self._landings[order.place.checkout],
            order=order,
            client=call.client,
            scratch=self._scratch / id,
            execution=execution,
        )

    def _job(self, call: Call, id: str) -> Job | None:
        return self.verifier.jobs.find(call, id) if id.startswith(_ID_PREFIX) else None

    def _stands(self, call: Call, id: str) -> bool:
        """Whether it is under way or applied, so that a repeat must not run it again."""
        job, record = self._job(call, id), self.verifier.store.get(EXECUTIONS, id)
        if job and not job.has_ended:
            return True
        return record is not None and record.value.status in ("applying", "applied")

    def _standing(self, call: Call, id: str) -> Json:
        job, record = self._job(call, id), self.verifier.store.get(EXECUTIONS, id)
        if job and not job.has_ended:
            return {"job_id": id, "status": "running", **still_running(TOOL, job)}
        if job and job.result:
            return job.result
        if record is None or record.value.host != call.host:
            raise Refusal("unknown-job", "job_id: this host has no such execution.")
        return record.value.to_result()


def _id_of(call: Call, place: Place, request: Execute) -> str:
    if request.task.id is None:
        return f"{_ID_PREFIX}{ordered_uuid()}"
    sent = request.model_dump(mode="json", exclude={"workspace", "wait_ms", "permit"})
    return _ID_PREFIX + digest([call.host, str(place.folder), sent])[:32]


def _intent_of(order: Order) -> Intent:
    more = {"task": order.request.task.model_dump(exclude_defaults=True, by_alias=False)}
    return Intent(
        TOOL,
        order.place,
        order.plan,
        order.ollama.setup.ollama_model,
        more | ({"template": str(order.template)} if order.template else {}),
    )
