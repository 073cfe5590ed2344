"""Work that may outlast its call. Each job is a task of the daemon, which calls wait for."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

import trio

from mousecat.access.hosts import HOSTS
from mousecat.checks.permission import Permission
from mousecat.core import limits
from mousecat.core.actions import Call
from mousecat.core.errors import Refusal, innermost
from mousecat.core.models import Json
from mousecat.core.pulse import Pulse
from mousecat.core.records import Change
from mousecat.core.store import Store
from mousecat.core.waits import PROGRESS_SECONDS, Waits, is_set_within
from mousecat.projects.records import SURFACES

log = logging.getLogger(__name__)

_ENDED_JOBS_KEPT = 200


@dataclass(eq=False)
class Job:
    """It has ended with a `result` or a `failure`, or with neither if it was cancelled."""

    id: str
    permission: Permission
    stage: str = "Starting"
    has_ended: bool = False
    result: Json | None = None
    failure: Refusal | None = None
    scope: trio.CancelScope = field(default_factory=trio.CancelScope)
    news: Pulse = field(default_factory=Pulse)

    def report(self, stage: str) -> None:
        self.stage = stage
        self.news.fire()


class Jobs:
    def __init__(self, nursery: trio.Nursery, store: Store) -> None:
        self._nursery = nursery
        self._jobs: dict[str, Job] = {}
        self.waits = Waits()
        store.subscribe(self._stop_withdrawn)

    def find(self, call: Call, id: str) -> Job | None:
        job = self._jobs.get(id)
        return job if job and job.permission.host.name == call.host else None

    def check_room(self, call: Call) -> None:
        running = (job for job in self._jobs.values() if not job.has_ended)
        if sum(job.permission.host.name == call.host for job in running) >= limits.JOBS_PER_HOST:
            message = f"{call.host} has {limits.JOBS_PER_HOST} jobs under way. Await or cancel one."
            raise Refusal("limit-exceeded", message)

    def start(self, call: Call, job: Job, work: Callable[[Job], Awaitable[Json | None]]) -> None:
        self.check_room(call)
        ended = [id for id, each in self._jobs.items() if each.has_ended]
        for id in (*ended[:-_ENDED_JOBS_KEPT], job.id):
            self._jobs.pop(id, None)
        self._jobs[job.id] = job
        self._nursery.start_soon(self._run, job, work)

    async def wait_as_starter(self, call: Call, job: Job, seconds: float) -> None:
        """A caller that gives up now never learns the job's id, so the job ends too."""
        call.when_cancelled(job.scope.cancel)
        try:
            await self.wait(call, job, seconds)
        except BaseException:
            job.scope.cancel()
            raise
        finally:
            call.on_cancel.remove(job.scope.cancel)

    async def wait(self, call: Call, job: Job, seconds: float) -> None:
        if self.waits.is_closed or len(self.waits) >= limits.CALLS_AWAITING_JOBS:
            return
        started = trio.current_time()
        with self.waits.up_to(max(seconds, 0), call):
            while not job.has_ended:
                news = job.news.next
                await call.report_progress(trio.current_time() - started, None, job.stage)
                await is_set_within(news, PROGRESS_SECONDS)

    async def cancel(self, job: Job) -> None:
        job.scope.cancel()
        while not job.has_ended:
            await job.news.next.wait()

    async def _run(self, job: Job, work: Callable[[Job], Awaitable[Json | None]]) -> None:
        try:
            with job.scope:
                job.result = await work(job)
        except Exception as error:
            job.failure = refusal_of(error)
        job.has_ended = True
        job.news.fire()

    def _stop_withdrawn(self, changes: list[Change]) -> None:
        if any(change.collection in (HOSTS.name, SURFACES.name) for change in changes):
            for job in self._jobs.values():
                if not job.has_ended and job.permission.is_withdrawn:
                    job.scope.cancel()


def refusal_of(error: BaseException) -> Refusal:
    error = innermost(error)
    if isinstance(error, Refusal):
        return error
    if isinstance(error, OSError):
        return Refusal("system-error", f"The system refused: {error.strerror or error}.")
    log.error("A job failed", exc_info=error)
    return Refusal("internal-error", "Mousecat failed on this job; see its log.")


def deadline_of(call: Call, wait_ms: float | None) -> float:
    """When the call must return, on Trio's clock."""
    asked_ms = call.max_wait_ms if wait_ms is None else min(wait_ms, call.max_wait_ms)
    return trio.current_time() + asked_ms / 1000


def seconds_until(deadline: float) -> float:
    return max(deadline - trio.current_time(), 0)


def patience_for_a_card(wait_ms: float | None, deadline: float) -> float:
    """As in the other tools, only a caller that asks to wait does so for an approval."""
    return seconds_until(deadline) if wait_ms else 0


def still_running(tool: str, job: Job) -> Json:
    arguments = {"action": "await", "job_id": job.id}
    return {"stage": job.stage, "next": {"tool": tool, "arguments": arguments}}
