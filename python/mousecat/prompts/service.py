"""One hook's event, from its arrival to what the hook should do."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import trio

from mousecat.access.hosts import HOSTS
from mousecat.access.model import OPERATOR_INTERACTION, Host
from mousecat.access.repository import project_at
from mousecat.approvals.awaited import AwaitedCards
from mousecat.approvals.model import Asker
from mousecat.approvals.permissions import permission_card
from mousecat.core.actions import Call
from mousecat.core.clock import timestamp
from mousecat.core.errors import Refusal
from mousecat.core.models import Json
from mousecat.core.pulse import Pulse
from mousecat.core.records import Change
from mousecat.core.redaction import redact
from mousecat.hosts.profiles import profile_of
from mousecat.prompts.asking import CapturedQuestions
from mousecat.prompts.model import Allowed, Denied, Event, Verdict, host_reply
from mousecat.prompts.sessions import Sessions
from mousecat.prompts.waking import WAKE_MESSAGE, Waking
from mousecat.questions.service import Questions

_DENIED = "The operator denied this in Mousecat."


@dataclass(eq=False)
class _Hook:
    """One that is waiting. Cancelling its scope ends it with nothing to say."""

    host: str
    event: Event
    tool_use: str | None
    scope: trio.CancelScope = field(default_factory=trio.CancelScope)


class Prompts:
    def __init__(self, questions: Questions, pulse: Pulse, capacity: int) -> None:
        self._store = store = questions.store
        self._agents = questions.agents
        self._capacity = capacity
        self._sessions = Sessions(store)
        self._questions = CapturedQuestions(questions, self._sessions)
        self._cards = AwaitedCards(store, pulse)
        self._waking = Waking(questions, self._sessions, pulse)
        self._hooks: list[_Hook] = []
        self.is_closed = False
        store.subscribe(self._end_those_of_revoked_hosts)

    def __len__(self) -> int:
        return len(self._hooks)

    async def retire_those_left(self) -> None:
        await self._questions.retire_those_left()
        await self._cards.retire_those_left()

    def close(self) -> None:
        self.is_closed = True
        for hook in self._hooks:
            hook.scope.cancel()

    async def handle(self, host: Host, client: str, event: Event, *, is_large: bool) -> Json:
        """`output` is for the hook to print, and `wake` is what to wake its agent with."""
        if not _may_ask(host):
            message = f"This needs the grant {OPERATOR_INTERACTION}, which {host.name} lacks."
            raise Refusal("permit-required", message, http_status=403)
        call = Call(
            host=host.name,
            grants=frozenset(host.grants),
            client=profile_of(client).label,
            max_wait_ms=0,
            conversation=self._sessions.conversations(host.name, event)[0],
            is_large=is_large,
            is_hook=True,
        )
        match event.name:
            case "PermissionRequest":
                return await self._prompt(call, event)
            case "PreToolUse" if event.is_question:
                return await self._prompt(call, event)
            case "PostToolUse" | "PostToolUseFailure":
                await self._after_tool(call, event)
            case "Stop" | "SubagentStop":
                return await self._after_turn(call, event)
            case "SessionEnd":
                for hook in self._hooks_of(call, event):
                    hook.scope.cancel()
        return {}

    async def _prompt(self, call: Call, event: Event) -> Json:
        put = self._questions.put if event.is_question else self._put_permission
        with self._waiting(call, event, await call.compute(event.tool_use)):
            verdict = await put(call, event)
            # A host's token may have run out during the wait.
            if verdict and _may_ask(self._store.require(HOSTS, call.host).value):
                return {"output": host_reply(event, verdict)}
        return {}

    async def _put_permission(self, call: Call, event: Event) -> Verdict | None:
        assert call.conversation
        cwd = event.cwd and redact(event.cwd)
        agent = await self._agents.ensure(call, call.conversation, cwd)
        asker = Asker(agent=agent, project=await project_at(cwd) if cwd else None)
        tool, tool_input = event.tool_name, event.tool_input
        card = await call.compute(lambda: permission_card(call, asker, tool, tool_input))
        decided = await self._cards.until_decided(card)
        if decided.status == "once":
            return Allowed()
        if decided.status == "no":
            return Denied(f"{_DENIED} {decided.note or ''}".strip())
        return None

    async def _after_tool(self, call: Call, event: Event) -> None:
        """Claude Code leaves a hook running when its prompt is allowed in the terminal."""
        if hooks := self._hooks_of(call, event):
            tool_use = await call.compute(event.tool_use)
            answered = [
                hook
                for hook in hooks
                if (hook.tool_use, hook.event.agent_id) == (tool_use, event.agent_id)
            ]
            if answered:
                answered[0].scope.cancel()
        if event.tool_response is not None:
            await self._sessions.learn_from_result(call.host, event)

    async def _after_turn(self, call: Call, event: Event) -> Json:
        """Its prompts are over, and so is the wait of the turn before. A subagent's may not be."""
        for hook in self._hooks_of(call, event):
            if hook.event.agent_id == event.agent_id:
                hook.scope.cancel()
        if event.name != "Stop":
            return {}
        with self._waiting(call, event, None):
            if await self._waking.until_answered(call, event):
                return {"wake": WAKE_MESSAGE}
        return {"again": True} if self.is_closed else {}

    @contextmanager
    def _waiting(self, call: Call, event: Event, tool_use: str | None) -> Iterator[None]:
        if len(self._hooks) >= self._capacity:
            message = f"{self._capacity} hooks are waiting already."
            raise Refusal("too-many-waits", message, http_status=429)
        hook = _Hook(call.host, event, tool_use)
        if self.is_closed:
            hook.scope.cancel()
        self._hooks.append(hook)
        try:
            with hook.scope:
                yield
        finally:
            self._hooks.remove(hook)

    def _hooks_of(self, call: Call, event: Event) -> list[_Hook]:
        return [
            hook
            for hook in self._hooks
            if (hook.host, hook.event.session_id) == (call.host, event.session_id)
            and not hook.scope.cancel_called
        ]

    def _end_those_of_revoked_hosts(self, changes: list[Change]) -> None:
        for name in {change.id for change in changes if change.collection == HOSTS.name}:
            if not _may_ask(self._store.require(HOSTS, name).value):
                for hook in self._hooks:
                    if hook.host == name:
                        hook.scope.cancel()


def _may_ask(host: Host) -> bool:
    return host.standing(timestamp()) == "active" and OPERATOR_INTERACTION in host.grants
