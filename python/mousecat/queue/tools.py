"""`mousecat_queue`."""

from dataclasses import dataclass
from typing import Any

from mousecat.access.model import OPERATOR_INTERACTION
from mousecat.access.rules import BY_SCOPE
from mousecat.core.actions import Action, Call, GrantRule, Reply, Tool
from mousecat.core.models import Json
from mousecat.core.store import Store
from mousecat.questions.annotating import Annotator
from mousecat.questions.asking import Asked
from mousecat.questions.collecting import Wanted, await_call
from mousecat.questions.model import Item
from mousecat.questions.ownership import NEEDED_TO_ASK, grant_to_ask, is_known_asker
from mousecat.questions.views import fits_a_page
from mousecat.queue.enqueueing import enqueue
from mousecat.queue.listing import listed
from mousecat.queue.records import Entry, tally_of
from mousecat.queue.requests import Enqueue, List, ReportAnswer, ReportHold, Sweep
from mousecat.queue.service import Queue
from mousecat.queue.views import entry_view

_DESCRIPTION = """\
Park questions that can wait. They show as cards, and "list" has the operator's answers \
(standing "ruling"). Your own "answer" or "hold" is only a report, and approves nothing. \
"ratify" marks your answered items as taken in; "clear" removes your items."""

_ONLY_YOURS = 'This conversation has no answered item. Scope "host" takes those of the others.'
_OTHERS_REMAIN = 'Other conversations of this host own the rest. Scope "host" takes those too.'


def queue_tool(queue: Queue, annotate: Annotator) -> Tool:
    handlers = _Handlers(queue, annotate)
    named = {"itemId": "cache"}
    actions: dict[str, Action[Any]] = {
        "list": Action(
            "List your host's items with their answers, oldest first.",
            List,
            handlers.page,
            {},
            BY_SCOPE,
        ),
        "enqueue": Action(
            "Put items on the wall, all or none.",
            Enqueue,
            handlers.enqueue,
            {"items": [{"id": "cache", "prompt": "Is the cache still needed?"}]},
            GrantRule(NEEDED_TO_ASK, lambda call, request: grant_to_ask(call, request.items)),
        ),
        "hold": Action(
            "Report that you have set an item aside. The operator can still answer it.",
            ReportHold,
            handlers.hold,
            {**named, "reason": "Waiting for the benchmark."},
            OPERATOR_INTERACTION,
        ),
        "answer": Action(
            "Retire an item with your own answer, which is a report and never a ruling.",
            ReportAnswer,
            handlers.answer,
            {**named, "answer": "The benchmark shows no gain."},
            OPERATOR_INTERACTION,
        ),
        "ratify": Action(
            "Mark your answered items as taken in. A report stays a report.",
            Sweep,
            handlers.ratify,
            {},
            OPERATOR_INTERACTION,
        ),
        "clear": Action(
            "Remove your items, withdrawing those that are open.",
            Sweep,
            handlers.clear,
            {},
            OPERATOR_INTERACTION,
        ),
    }
    return Tool(
        "queue", "Queue", _DESCRIPTION, actions, failure_fields=lambda code: {"error": code}
    )


@dataclass(frozen=True)
class _Handlers:
    queue: Queue
    annotate: Annotator

    async def page(self, call: Call, request: List) -> Reply:
        return _reply("list", **await listed(self.queue.questions, call, request))

    async def enqueue(self, call: Call, request: Enqueue) -> Reply:
        asked, annotations = await enqueue(self.queue.questions, self.annotate, call, request)
        session_id = asked.interaction.session_id or asked.issued_session_id
        ids = [asked.interaction.interaction_id]
        waiting = await_call(
            call, Wanted(session_id), ids, cursor=asked.sequence, waitMs=call.max_wait_ms
        )
        return _reply(
            "enqueue",
            **self._echo(asked),
            cardId=ids[0],
            queueLength=self._length(call),
            awaitAnswers=waiting,
            **annotations,
            **asked.identity(),
        )

    async def hold(self, call: Call, request: ReportHold) -> Reply:
        entry = await self.queue.reporting.hold(call, request)
        return _reply("hold", item=self._view(call, request.session_id, entry))

    async def answer(self, call: Call, request: ReportAnswer) -> Reply:
        entry = await self.queue.reporting.answer(call, request)
        return _reply("answer", item=self._view(call, request.session_id, entry))

    async def ratify(self, call: Call, request: Sweep) -> Reply:
        ratified = await self.queue.sweeping.ratify(call, request)
        length = self._length(call)
        hint = {"hint": _ONLY_YOURS} if length and not ratified and request.scope == "agent" else {}
        return _reply("ratify", ratified=ratified, queueLength=length, **hint)

    async def clear(self, call: Call, request: Sweep) -> Reply:
        previous = self._length(call)
        cleared = await self.queue.sweeping.clear(call, request)
        left = self._length(call)
        hint = {"hint": _OTHERS_REMAIN} if left and request.scope == "agent" else {}
        return _reply("clear", previousLength=previous, cleared=cleared, queueLength=left, **hint)

    @property
    def _store(self) -> Store:
        return self.queue.questions.store

    def _length(self, call: Call) -> int:
        return tally_of(self._store, call.host).length

    def _view(self, call: Call, session_id: str | None, entry: Entry) -> Json:
        is_own = is_known_asker(call, session_id, entry.interaction)
        return entry_view(self._store, entry, is_own=is_own)

    def _echo(self, asked: Asked) -> Json:
        """A host has no need to be read its own long list."""
        rows: list[Json] = []
        for entry in filter(None, map(self.queue.entry_of, asked.items)):
            rows.append(entry_view(self._store, entry, is_own=True))
            if not fits_a_page([rows[0], *rows]):
                return _outline(asked.items)
        return {"item": rows[0] if rows else None, "items": rows}


def _outline(items: list[Item]) -> Json:
    rows: list[Json] = []
    for item in items:
        rows.append({"id": item.id, "shape": item.question.shape, "status": item.status})
        if not fits_a_page([rows[0], *rows]):
            rows.pop()
            break
    return {"item": rows[0], "items": rows, "abridged": True}


def _reply(action: str, **fields: object) -> Reply:
    return Reply({"schema": "mousecat.queue/1", "ok": True, "action": action, **fields})
