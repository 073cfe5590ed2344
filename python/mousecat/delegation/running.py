"""Attempts in flight, each a task of the daemon, and the calls that wait for them."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

import trio

from mousecat.connectors.model import ConnectorError
from mousecat.connectors.passage import Passage
from mousecat.core import limits
from mousecat.core.actions import Call
from mousecat.core.clock import timestamp
from mousecat.core.damage import UNREADABLE
from mousecat.core.errors import Refusal
from mousecat.core.records import Write
from mousecat.core.store import Store
from mousecat.core.waits import PROGRESS_SECONDS, Waits, is_set_within
from mousecat.delegation.endings import Ending, Results
from mousecat.delegation.records import DELEGATIONS

log = logging.getLogger(__name__)

_SAVE_AGAIN_SECONDS = 5


@dataclass(eq=False)
class _Run:
    host: str
    ended: trio.Event = field(default_factory=trio.Event)


class Running:
    def __init__(self, nursery: trio.Nursery, store: Store) -> None:
        self._nursery = nursery
        self._store = store
        self._runs: dict[str, _Run] = {}
        self.waits = Waits()
        self.results = Results()

    def check_room(self, host: str) -> None:
        most = limits.RUNNING_DELEGATIONS_PER_HOST
        if sum(run.host == host for run in self._runs.values()) >= most:
            message = f"{host} has {most} delegations running, which is the limit. Await one."
            raise Refusal("limit-exceeded", message)

    async def begin(
        self, id: str, host: str, passage: Passage, save: Callable[[], Awaitable[object]]
    ) -> None:
        """`save` stores the new attempt. Nothing is sent unless that succeeds."""
        self.check_room(host)
        if id in self._runs:
            message = f"{id} was started a moment ago, by another call."
            raise Refusal("delegation-already-running", message, delegationId=id)
        self._runs[id] = _Run(host)
        try:
            await save()
        except BaseException:
            self._runs.pop(id).ended.set()
            raise
        self.results.drop(id)
        self._nursery.start_soon(self._run, id, passage)

    async def wait(self, call: Call, id: str, seconds: float) -> None:
        """Until the attempt has ended. Giving up ends the wait, and not the work."""
        run = self._runs.get(id)
        if run is None or seconds <= 0 or self.waits.is_closed:
            return
        if len(self.waits) >= limits.CALLS_AWAITING_DELEGATIONS:
            message = f"waitMs: {len(self.waits)} calls wait for delegations, which is the limit."
            raise Refusal("limit-exceeded", message)
        started = trio.current_time()
        with self.waits.up_to(seconds, call):
            while not await is_set_within(run.ended, PROGRESS_SECONDS):
                waited = round(trio.current_time() - started, 1)
                await call.report_progress(waited, seconds, "Waiting for the upstream")

    async def _run(self, id: str, passage: Passage) -> None:
        timeout_ms = self._store.require(DELEGATIONS, id).value.latest.timeout_ms
        ending = await _ending_of(passage, timeout_ms)
        # First, so that whoever reads of the end finds the result.
        self.results.keep(id, ending)
        await self._save_end(id, ending)
        self._runs.pop(id).ended.set()

    async def _save_end(self, id: str, ending: Ending) -> None:
        now = timestamp()

        def plan() -> list[Write]:
            record = self._store.require(DELEGATIONS, id)
            ended = record.value.with_latest(
                now,
                status=ending.status,
                upstream_outcome=ending.upstream_outcome,
                code=ending.code,
                ended_at=now,
            )
            return [DELEGATIONS.put(id, ended, record)]

        # No caller is there to hear of a full disk, and the result cannot be had again.
        while True:
            try:
                await self._store.transact(plan)
            except Refusal as refusal:
                if refusal.code == UNREADABLE:
                    return
                log.error("The end of a delegation is not saved yet: %s", refusal.message)
                await trio.sleep(_SAVE_AGAIN_SECONDS)
            else:
                return


async def _ending_of(passage: Passage, timeout_ms: int) -> Ending:
    try:
        return Ending.of_answer(await passage.send(timeout_ms / 1000))
    except Refusal as refusal:
        return Ending.of_refusal(refusal)
    except Exception:
        log.exception("A delegated call failed")
        message = "Mousecat failed on this call; see its log."
        return Ending.of_refusal(ConnectorError("internal-error", message, "request-sent"))
