"""`mousecat_ask` and `mousecat_widget`."""

from dataclasses import dataclass, replace
from typing import Any

from mousecat.access.model import OPERATOR_INTERACTION
from mousecat.access.rules import AS_MUCH_AS_HELD, BY_SCOPE
from mousecat.core import limits
from mousecat.core.actions import Action, ActionInput, Call, GrantRule, Reply, Tool
from mousecat.core.errors import Refusal
from mousecat.core.models import Json
from mousecat.questions import listing
from mousecat.questions.annotating import Annotator, annotate_after_wait, ask_while_annotating
from mousecat.questions.asking import Asked
from mousecat.questions.collecting import Wanted, await_call, collect
from mousecat.questions.model import Interaction, result_status
from mousecat.questions.ownership import NEEDED_TO_ASK, NEEDED_TO_READ, grant_to_ask, grant_to_read
from mousecat.questions.records import find_interaction
from mousecat.questions.requests import Ask, Await, Close, List, Snapshot
from mousecat.questions.service import Questions
from mousecat.questions.views import fits_a_page, page_sized_view, states_of

ASK_DESCRIPTION = """\
Ask the person running you. Use it before guessing at a choice that is theirs, and for approval \
of a plan or diff (shape "review", the text in description). Give options with their trade-offs, \
your recommendation, and cwd. Put related questions in one call with items. Set waitMs to wait \
for the answer, or leave it out and keep working. While status is "pending", make the call in \
`next` until it is not: silence is never consent, and a question never expires. In a response \
read selectedOption, notes and comments; a note overrides the option, and with no selectedOption \
nothing is approved. "held" means do not proceed. `precedents` are earlier rulings on similar \
questions, not an answer to yours. \
Action "help" lists more fields (images, sources, interactionId)."""

WIDGET_DESCRIPTION = """\
Wait for, collect or withdraw questions asked with mousecat_ask. "await" returns the answers so \
far, waiting up to waitMs; while status is "pending", make the call in `next`. Answers can be \
collected again at any time, and one marked corrected replaces what you read before. "list" \
finds your open or uncollected questions if you lost an id. "close" withdraws what you no longer \
need. Only the operator can answer."""

_QUESTION_EXAMPLE: Json = {
    "prompt": "Which store should hold the logs?",
    "options": [{"label": "SQLite", "recommended": True}, {"label": "Postgres"}],
    "cwd": "/path/to/project",
}
_ASK_EXAMPLE: Json = {**_QUESTION_EXAMPLE, "waitMs": 50000}
_OPERATOR_ONLY = ("operator-write-required", "action: only the operator responds to a question.")
_QUESTION_FIELDS = ("id", "prompt", "shape", "options", "buttons")


def question_tools(questions: Questions, annotate: Annotator) -> list[Tool]:
    handlers = _Handlers(questions, annotate)
    to_ask = GrantRule(NEEDED_TO_ASK, _grant_to_ask)
    ask = Action("Ask the operator.", Ask, handlers.ask, _ASK_EXAMPLE, to_ask)
    widget_actions: dict[str, Action[Any]] = {
        "available": Action("Report the limits of asking.", ActionInput, handlers.available, {}),
        "await": Action(
            "Collect answers, waiting for them if `waitMs` is given.",
            Await,
            handlers.wait,
            {"interactionId": "q-1", "waitMs": 50000},
            GrantRule(NEEDED_TO_READ, handlers.grant_to_read),
        ),
        "list": Action(
            "List questions that are open, or answered and not yet collected.",
            List,
            handlers.uncollected,
            {},
            BY_SCOPE,
        ),
        "close": Action(
            "Withdraw questions that have no response yet.",
            Close,
            handlers.close,
            {"interactionId": "q-1", "reason": "Found it in the docs."},
            OPERATOR_INTERACTION,
        ),
        "snapshot": Action(
            "Pending interactions in full: every host's for an observer, else your host's.",
            Snapshot,
            handlers.snapshot,
            {},
            AS_MUCH_AS_HELD,
        ),
        "ask": Action(
            "As `mousecat_ask`, with the fields flat or in `request`.",
            Ask,
            handlers.widget_ask,
            {"request": _QUESTION_EXAMPLE, "waitMs": 50000},
            to_ask,
            advertised=False,
        ),
    }
    return [
        Tool("ask", "Ask the operator", ASK_DESCRIPTION, {"ask": ask}, core=True),
        Tool(
            "widget",
            "Wait for answers",
            WIDGET_DESCRIPTION,
            widget_actions,
            core=True,
            implied_action=_implied_widget_action,
            refused=dict.fromkeys(("respond", "hold", "defer", "correct"), _OPERATOR_ONLY),
            failure_fields=lambda code: {"status": "unavailable", "reason": code, "responses": []},
        ),
    ]


def _implied_widget_action(arguments: Json) -> str | None:
    return "await" if arguments.get("interactionId") or arguments.get("interactionIds") else None


def _grant_to_ask(call: Call, request: Ask) -> str:
    return grant_to_ask(call, (request, *request.items))


@dataclass(frozen=True)
class _Handlers:
    questions: Questions
    annotate: Annotator

    async def ask(self, call: Call, request: Ask) -> Reply:
        asking = self.questions.asking
        if request.wait_ms > 0:
            with self.questions.waiting.reserving():
                asked = await asking.ask(call, request)
            reply = await collect(
                self.questions, call, [asked.interaction], _wanted(request, asked)
            )
            annotations = await annotate_after_wait(self.annotate, call, asked, reply.data)
        else:
            asked, annotations = await ask_while_annotating(asking, self.annotate, call, request)
            reply = Reply(_acknowledgement(call, _wanted(request, asked), asked))
        return replace(reply, data={**reply.data, **annotations, **asked.identity()})

    async def widget_ask(self, call: Call, request: Ask) -> Reply:
        reply = await self.ask(call, request)
        if request.wait_ms <= 0:
            reply.data.pop("question", None)
            reply.data.update(schema="mousecat.operator-widget.request/1", available=True)
        return reply

    async def wait(self, call: Call, request: Await) -> Reply:
        interactions = self._named(request)
        if request.wait_ms > 0:
            self.questions.waiting.check_room_for(interactions)
        wanted = Wanted(
            session_id=request.session_id,
            wait_ms=request.wait_ms,
            cursor=request.cursor,
            as_list=bool(request.interaction_ids),
            image_item_ids=set(request.item_ids),
        )
        return await collect(self.questions, call, interactions, wanted)

    def grant_to_read(self, call: Call, request: Await) -> str:
        return grant_to_read(call, self._named(request))

    async def close(self, call: Call, request: Close) -> Reply:
        interaction = await self.questions.withdrawing.withdraw(call, request)
        return await collect(self.questions, call, [interaction], Wanted(request.session_id))

    async def uncollected(self, call: Call, request: List) -> Reply:
        return Reply(listing.uncollected(self.questions, call, request))

    async def snapshot(self, call: Call, request: Snapshot) -> Reply:
        return Reply(listing.snapshot(self.questions, call, request))

    async def available(self, call: Call, request: ActionInput) -> Reply:
        return Reply(
            {
                "schema": "mousecat.widget.availability/1",
                "available": True,
                "status": "available",
                "limits": {
                    "maxWaitMs": call.max_wait_ms,
                    "maxItems": limits.ITEMS_PER_ASK,
                    "maxOptions": limits.OPTIONS_PER_ITEM,
                    "maxDescriptionCharacters": limits.TEXT_CHARS,
                    "maxImageBytes": limits.IMAGE_BYTES,
                },
            }
        )

    def _named(self, request: Await) -> list[Interaction]:
        if not request.ids:
            message = "interactionId: is required."
            raise Refusal("invalid-interaction-id", message, field="interactionId")
        return [find_interaction(self.questions.store, id) for id in request.ids]


def _wanted(request: Ask, asked: Asked) -> Wanted:
    return Wanted(request.session_id or asked.issued_session_id, request.wait_ms)


def _acknowledgement(call: Call, wanted: Wanted, asked: Asked) -> Json:
    interaction = asked.interaction
    view = page_sized_view(interaction, asked.items)
    first = view["items"][0]
    question = {name: first[name] for name in _QUESTION_FIELDS if name in first}
    if not fits_a_page([view, question]):
        question = {name: first[name] for name in ("id", "shape")}
    question |= {"skillRef": interaction.skill_ref, "createdAt": interaction.created_at}
    return {
        "schema": "mousecat.interaction/1",
        "interactionId": interaction.interaction_id,
        "status": result_status(states_of(asked.items)),
        # Nothing has been collected yet, even if this is a replay and answers exist.
        "cursor": asked.sequence,
        "next": await_call(
            call,
            wanted,
            [interaction.interaction_id],
            cursor=asked.sequence,
            waitMs=call.max_wait_ms,
        ),
        "interaction": view,
        "question": question,
    }
