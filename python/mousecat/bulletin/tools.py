"""`mousecat_bulletin`."""

from dataclasses import asdict, dataclass, replace
from itertools import islice
from typing import Any

from pydantic_core import to_json

from mousecat.access.model import OBSERVER, OPERATOR_INTERACTION, project_key
from mousecat.bulletin import reading
from mousecat.bulletin.fields import QUERY_CHARS, refusal
from mousecat.bulletin.model import Idea
from mousecat.bulletin.records import QUARANTINE
from mousecat.bulletin.requests import OPERATOR_ONLY, Amend, Capture, Query, Relocate
from mousecat.bulletin.revising import Editor
from mousecat.bulletin.service import Bulletin
from mousecat.bulletin.views import Viewer
from mousecat.core import limits
from mousecat.core.actions import Action, ActionInput, Call, GrantRule, Reply, Tool
from mousecat.core.models import Json
from mousecat.core.result_pages import first_page

DESCRIPTION = """\
Ideas worth keeping that are not decisions yet. Query first: "amend" or link to an idea rather \
than "capture" it twice. source: who said it, where, and when (ISO 8601). ideaId reads one whole."""

_PROTOCOL_CODES = {
    "permit-required": "bulletin-permit-required",
    "unknown-bulletin-action": "bulletin-input-invalid",
}
_QUARANTINE_CODE = "bulletin-persisted-record-invalid"
# More than a result has room for.
_ROWS_SOUGHT = 50
# Of projects and of quarantined ideas, which share the first page with its rows.
_MOST_LISTED = 20

_SOURCE: Json = {
    "author": "Codex",
    "host": "codex",
    "sessionId": "s1",
    "messageId": "m4",
    "at": "2026-03-01T10:00:00Z",
}
_COOLDOWN: Json = {"ideaId": "cooldown", "projectRef": "project:kiln"}
_IDEA: Json = {**_COOLDOWN, "title": "Cooling alert", "proposition": "Warn below 200 C."}


def bulletin_tool(bulletin: Bulletin) -> Tool:
    on = _Handlers(bulletin)
    actions: dict[str, Action[Any]] = {
        "query": Action(
            "List ideas, oldest first, or with `ideaId` read one and its history.",
            Query,
            on.query,
            {"projectRef": "project:kiln", "query": "cooling"},
            GrantRule(f"`{OBSERVER}`", _to_read),
        ),
        "capture": Action(
            "Add an idea, under an id of your choosing. Repeating the call changes nothing.",
            Capture,
            on.capture,
            {"record": {**_IDEA, "source": _SOURCE}},
            OPERATOR_INTERACTION,
        ),
        "amend": Action(
            "Correct or link an idea. Its earlier text and anchors are kept.",
            Amend,
            on.amend,
            {
                **_COOLDOWN,
                "expectedRevision": 1,
                "patch": {"proposition": "Warn below 150 C."},
                "source": {**_SOURCE, "messageId": "m9"},
            },
            OPERATOR_INTERACTION,
        ),
        "relocate": Action(
            "Move ideas to another project, with all that are linked to them.",
            Relocate,
            on.relocate,
            {
                "records": [{**_COOLDOWN, "expectedRevision": 2}],
                "targetProjectRef": "project:studio",
                "source": {**_SOURCE, "messageId": "m12"},
            },
            OPERATOR_INTERACTION,
            advertised=False,
        ),
    }
    return Tool(
        "bulletin",
        "Bulletin",
        DESCRIPTION,
        # It is shared memory, and even a write shows the idea.
        {name: replace(action, also_needs=OBSERVER) for name, action in actions.items()},
        implied_action=_implied_action,
        refused=dict.fromkeys(
            ("disposition", "prune"), ("bulletin-operator-command-required", OPERATOR_ONLY)
        ),
        failure_fields=lambda code: {"code": _PROTOCOL_CODES.get(code, code)},
    )


def _to_read(call: Call, request: ActionInput) -> str:
    """In the protocol a permit to write also reads."""
    is_writer = request.permit and request.permit.profile_id == OPERATOR_INTERACTION
    return OPERATOR_INTERACTION if is_writer else OBSERVER


def _implied_action(arguments: Json) -> str | None:
    """A write that left out its action must not pass for a successful query."""
    implied = {"record": "capture", "patch": "amend", "records": "relocate"}
    return next((action for field, action in implied.items() if arguments.get(field)), None)


@dataclass(frozen=True)
class _Handlers:
    bulletin: Bulletin

    async def query(self, call: Call, request: Query) -> Reply:
        viewer = self._viewer(call, request.session_id)
        if request.idea_id:
            return self._one(viewer, request.idea_id, request)
        project = request.project_ref and project_key(request.project_ref)
        found = await reading.oldest_first(
            self.bulletin.store,
            _wanted_by(request),
            project=project,
            after=request.page,
            most=_ROWS_SOUGHT,
        )
        rows, rest = first_page((viewer.row(record), cursor) for record, cursor in found)
        overview = {} if request.page else self._overview(project)
        return _reply(records=rows, **overview, **(_next(request, page=rest) if rest else {}))

    async def capture(self, call: Call, request: Capture) -> Reply:
        sent = request.record
        editor = Editor(sent.source.stored(), call.host)
        is_new = await self.bulletin.capture(sent.idea_id, sent, editor)
        record = self._whole(call, editor, sent.idea_id)
        return _reply(record=record) if is_new else _reply(record=record, duplicate=True)

    async def amend(self, call: Call, request: Amend) -> Reply:
        editor = Editor(request.source.stored(), call.host)
        await self.bulletin.amend(request, editor)
        return _reply(record=self._whole(call, editor, request.idea_id))

    async def relocate(self, call: Call, request: Relocate) -> Reply:
        editor = Editor(request.source.stored(), call.host)
        await self.bulletin.relocate(request, editor)
        records: list[Json] = []
        room = limits.RESULT_PAGE_BYTES
        for target in request.records:
            if room > 0:
                records.append(self._whole(call, editor, target.idea_id))
                room -= len(to_json(records[-1]))
            else:
                where = {"ideaId": target.idea_id, "projectRef": request.target_project_ref}
                records.append({**where, "revision": target.expected_revision + 1})
        return _reply(records=records)

    def _viewer(self, call: Call, session_id: str | None) -> Viewer:
        return Viewer(self.bulletin.store, (session_id, call.conversation))

    def _whole(self, call: Call, editor: Editor, idea_id: str) -> Json:
        record = reading.idea_named(self.bulletin.store, idea_id)
        return self._viewer(call, editor.source.session_id).whole(record)

    def _one(self, viewer: Viewer, idea_id: str, request: Query) -> Reply:
        record = reading.idea_named(self.bulletin.store, idea_id)
        if request.project_ref and project_key(request.project_ref) != record.value.project:
            message = f"The idea {idea_id!r} is in {record.value.project_ref}."
            raise refusal("record-unavailable", message)
        view = viewer.whole(record, before=request.before_revision)
        earlier = view.get("earlierRevisions")
        return _reply(
            record=view, **(_next(request, beforeRevision=earlier + 1) if earlier else {})
        )

    def _overview(self, project: str | None) -> Json:
        ledger = self.bulletin.ledger
        tallies = sorted(ledger.projects(), key=lambda tally: (-tally.records, tally.project_ref))
        quarantined = (
            {"ideaId": each.id, "projectRef": each.value.project_ref, "code": _QUARANTINE_CODE}
            for each in ledger.store.records(QUARANTINE)
            if project in (None, project_key(each.value.project_ref or ""))
        )
        return {
            "projects": [each.model_dump(exclude={"bytes"}) for each in tallies[:_MOST_LISTED]],
            "limits": {**asdict(ledger.capacity), "query": QUERY_CHARS},
            "used": ledger.used.model_dump(exclude={"project_ref"}),
            "quarantined": list(islice(quarantined, _MOST_LISTED)),
        }


def _wanted_by(request: Query) -> reading.Wanted:
    says_it = reading.saying(request.query)

    def is_wanted(idea: Idea) -> bool:
        is_in_scope = request.surface_id in (None, idea.surface_id)
        return is_in_scope and request.status in (None, idea.status) and says_it(idea)

    return is_wanted


def _next(request: Query, **further: object) -> Json:
    arguments = {"action": "query", **request.model_dump(exclude_unset=True), **further}
    return {"next": {"tool": "mousecat_bulletin", "arguments": arguments}}


def _reply(**fields: object) -> Reply:
    return Reply({"schema": "mousecat.bulletin/1", "ok": True, **fields})
