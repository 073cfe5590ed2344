"""The way back to a connected producer: notices, and requests that it answers."""

import itertools
from dataclasses import dataclass, field

import trio

from mousecat.core.errors import Refusal
from mousecat.core.models import Json
from mousecat.feeds.model import Outcome
from mousecat.feeds.protocol import OutcomeReport

ANSWER_SECONDS = 5

_QUEUED_MESSAGES = 64
_WENT_AWAY = Outcome(status="unknown", message="The producer disconnected before it answered.")
_SILENT = Outcome(status="unknown", message=f"The producer did not answer in {ANSWER_SECONDS} s.")


@dataclass
class _Request:
    answered: trio.Event = field(default_factory=trio.Event)
    outcome: Outcome = _SILENT


class Producer:
    def __init__(self) -> None:
        self._enqueue, self.outbox = trio.open_memory_channel[Json](_QUEUED_MESSAGES)
        self._ids = itertools.count(1)
        self._requests: dict[int, _Request] = {}
        self.gone = trio.Event()
        self.is_holding = False

    @property
    def is_connected(self) -> bool:
        return not self.gone.is_set()

    def tell(self, message: Json) -> bool:
        """False if it was not sent, because the producer has gone or is not reading."""
        try:
            self._enqueue.send_nowait(message)
        except (trio.WouldBlock, trio.ClosedResourceError):
            return False
        return True

    async def request(self, message: Json) -> Outcome:
        id = next(self._ids)
        if len(self._requests) >= _QUEUED_MESSAGES or not self.tell({**message, "id": id}):
            raise Refusal("feed-busy", "The producer is not taking commands. Nothing was sent.")
        request = self._requests[id] = _Request()
        try:
            with trio.move_on_after(ANSWER_SECONDS):
                await request.answered.wait()
        finally:
            del self._requests[id]
        return request.outcome

    def settle(self, report: OutcomeReport) -> None:
        self._answer(report.id, Outcome(status=report.status, message=report.message))

    def disconnect(self) -> None:
        self.gone.set()
        self._enqueue.close()
        for id in self._requests:
            self._answer(id, _WENT_AWAY)

    def _answer(self, id: int, outcome: Outcome) -> None:
        request = self._requests.get(id)
        if request and not request.answered.is_set():
            request.outcome = outcome
            request.answered.set()
