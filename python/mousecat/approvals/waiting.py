"""A call that stays open until its approval card is decided."""

from collections.abc import Awaitable, Callable

import trio

from mousecat.approvals.service import pending_ids
from mousecat.core import limits
from mousecat.core.actions import Call, ResultT
from mousecat.core.errors import Refusal
from mousecat.core.pulse import Pulse
from mousecat.core.store import Store
from mousecat.core.waits import PROGRESS_SECONDS, Waits


class Waiting:
    def __init__(self, store: Store, pulse: Pulse) -> None:
        self._store = store
        self._pulse = pulse
        self.waits = Waits()

    async def for_approval(
        self,
        call: Call,
        attempt: Callable[[], Awaitable[ResultT]],
        seconds: float,
        on_card: Callable[[str], None] = lambda id: None,
    ) -> ResultT:
        """If `attempt` raises a card that is decided within `seconds`, it is made once more."""
        try:
            return await attempt()
        except Refusal as refusal:
            card = refusal.details.get("approval")
            if not isinstance(card, dict):
                raise
            on_card(card["id"])
            if not await self._is_decided_within(call, card["id"], seconds):
                raise
        return await attempt()

    async def _is_decided_within(self, call: Call, approval_id: str, seconds: float) -> bool:
        if self.waits.is_closed or len(self.waits) >= limits.CALLS_AWAITING_APPROVAL:
            return False
        with self.waits.up_to(seconds, call) as scope:
            await self._until_decided(call, approval_id, seconds)
        # A decision and a cancellation may come together, and then nothing must be sent.
        return not scope.cancel_called

    async def _until_decided(self, call: Call, approval_id: str, seconds: float) -> None:
        started = trio.current_time()
        while True:
            with trio.move_on_after(PROGRESS_SECONDS):
                while approval_id in pending_ids(self._store, call.host):
                    await self._pulse.next.wait()
                return
            waited = round(trio.current_time() - started, 1)
            await call.report_progress(waited, seconds, "Waiting for the operator")
