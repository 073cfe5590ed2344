"""Which agent a hook speaks for, so that one conversation has one name on the wall."""

import re
from dataclasses import dataclass

from pydantic_core import to_json

from mousecat.access.agents import conversation_named
from mousecat.core.models import digest
from mousecat.core.records import Collection, Expect
from mousecat.core.store import Store
from mousecat.prompts.model import Event, Session

SESSIONS = Collection("hook-sessions", Session, keeps_history=False)

_CONVERSATIONS_KEPT = 8
# Hosts pass a result on as an object or as text, so its quotes may be escaped.
_SESSION_ID = re.compile(rb'"action\\*":\\*"await\\*".{0,400}?"sessionId\\*":\\*"([^"\\]{1,256})')


@dataclass(frozen=True)
class Sessions:
    store: Store

    def of(self, host: str, event: Event) -> Session:
        record = self.store.get(SESSIONS, _key(host, event))
        return record.value if record else Session()

    def conversations(self, host: str, event: Event) -> list[str]:
        """The last is the session's own id, by which Codex and the bridge name a conversation."""
        own = conversation_named(event.session_id)
        return list(dict.fromkeys([*self.of(host, event).conversations, own]))

    async def learn_from_result(self, host: str, event: Event) -> None:
        """A result that is still pending names its conversation in `next`."""
        named = _SESSION_ID.search(to_json(event.tool_response))
        if named and (conversation := named[1].decode()) not in self.conversations(host, event):
            known = [conversation, *self.of(host, event).conversations]
            await self.update(host, event, conversations=known[:_CONVERSATIONS_KEPT])

    async def update(self, host: str, event: Event, **changes: object) -> None:
        def plan() -> list[Expect]:
            key = _key(host, event)
            session = self.of(host, event).model_copy(update=changes)
            return [SESSIONS.put(key, session, self.store.get(SESSIONS, key))]

        await self.store.transact(plan)


def _key(host: str, event: Event) -> str:
    return digest([host, event.session_id])[:32]
