"""`mousecat_session`."""

from dataclasses import dataclass, replace
from typing import Any

from mousecat.access.model import OPERATOR_INTERACTION
from mousecat.access.repository import project_at
from mousecat.access.rules import AS_MUCH_AS_HELD
from mousecat.core.actions import Action, Call, Reply, Tool
from mousecat.core.errors import Refusal
from mousecat.core.models import Json
from mousecat.sessions.model import Session
from mousecat.sessions.reader import Reader
from mousecat.sessions.requests import Named, Recall, Report, Snapshot
from mousecat.sessions.service import Sessions
from mousecat.sessions.snapshot import snapshot

_DESCRIPTION = """\
After losing context, "total-recall" gives what is open, held and lately decided, and the call to \
make next. "start", "heartbeat" and "close" show the operator what you are working on."""


def session_tool(sessions: Sessions) -> Tool:
    handlers = _Handlers(sessions)
    named: Json = {"sessionId": "kiln-firing"}
    actions: dict[str, Action[Any]] = {
        "snapshot": Action(
            "List sessions and their work: every host's for an observer, else your host's.",
            Snapshot,
            handlers.snapshot,
            {},
            AS_MUCH_AS_HELD,
        ),
        "start": Action(
            "Begin a session, in place of any with the same id.",
            Report,
            handlers.start,
            {**named, "facts": {"task": "Move the logs to SQLite"}},
            OPERATOR_INTERACTION,
        ),
        "heartbeat": Action(
            "Say that a session is still at work, and add to its facts.",
            Report,
            handlers.heartbeat,
            {**named, "facts": {"step": "Running the tests"}},
            OPERATOR_INTERACTION,
        ),
        "close": Action(
            "End a session. Its questions stay open.",
            Named,
            handlers.close,
            named,
            OPERATOR_INTERACTION,
        ),
        "total-recall": Action(
            "What is open, held and lately decided, and what to do next.",
            Recall,
            handlers.recall,
            {"projectRef": "kiln"},
            AS_MUCH_AS_HELD,
        ),
    }
    return Tool("session", "Sessions", _DESCRIPTION, actions)


@dataclass(frozen=True)
class _Handlers:
    sessions: Sessions

    async def snapshot(self, call: Call, request: Snapshot) -> Reply:
        reader = Reader(self.sessions.questions.store, _speaking_as(call, request.session_id))
        return _reply("snapshot", **await snapshot(self.sessions, reader, request))

    async def start(self, call: Call, request: Report) -> Reply:
        return _reply("start", session=_view(await self.sessions.start(call, request)))

    async def heartbeat(self, call: Call, request: Report) -> Reply:
        created = self.sessions.find(call, request.session_id) is None
        session = await self.sessions.heartbeat(call, request)
        return _reply("heartbeat", session=_view(session), created=created)

    async def close(self, call: Call, request: Named) -> Reply:
        return _reply("close", session=_view(await self.sessions.close(call, request.session_id)))

    async def recall(self, call: Call, request: Recall) -> Reply:
        call = _speaking_as(call, request.session_id)
        scope = request.scope or ("agent" if request.session_id else "all")
        if scope == "agent" and call.conversation is None:
            message = "sessionId: is required, since nothing else tells your conversation apart."
            raise Refusal("session-id-required", message, field="sessionId")
        project_ref = request.project_ref
        if project_ref is None and request.cwd:
            project_ref = (await project_at(request.cwd)).ref
        session_id = call.conversation if scope == "agent" else None
        recall = await self.sessions.recall(call, project_ref=project_ref, session_id=session_id)
        return _reply("total-recall", recall=recall)


def _speaking_as(call: Call, session_id: str | None) -> Call:
    return replace(call, conversation=session_id or call.conversation)


def _view(session: Session) -> Json:
    return session.model_dump(exclude={"agent_id"}, exclude_none=True)


def _reply(action: str, **fields: object) -> Reply:
    return Reply({"schema": "mousecat.session/1", "ok": True, "action": action, **fields})
