"""A client that is one session of one host, and that holds that session's capabilities."""

import uuid
from collections.abc import Sequence
from typing import Unpack

from mousecat.hosts.profiles import profile_named
from mousecat.sdk.harness.client import RECONNECT_SECONDS, AsyncClient
from mousecat.sdk.harness.connection import Whereabouts
from mousecat.sdk.harness.errors import NotAnsweredError, ToolError
from mousecat.sdk.harness.fields import (
    Fields,
    Json,
    SkillFields,
    WorkbenchFields,
    as_arguments,
    checked,
)
from mousecat.sdk.harness.identity import Identity
from mousecat.sdk.harness.results import Result


class AsyncHostAdapter(AsyncClient):
    """Every call carries this identity, whatever its arguments say.

    `profile` is an id from `mousecatd adapters`, or your own. `host` defaults to it.
    """

    def __init__(
        self,
        profile: str,
        session: str,
        *,
        thread: str | None = None,
        host: str | None = None,
        provider: str | None = None,
        model: str | None = None,
        reconnect_seconds: float = RECONNECT_SECONDS,
        **whereabouts: Unpack[Whereabouts],
    ) -> None:
        super().__init__(profile, reconnect_seconds=reconnect_seconds, **whereabouts)
        provider = provider or profile_named(profile).provider
        self._identity = Identity(profile, session, host or profile, thread, provider, model)
        self._namespace_tokens: dict[str, str] = {}

    @property
    def identity(self) -> Identity:
        return self._identity

    async def heartbeat(self, facts: Fields | None = None) -> Json:
        """Start the session or keep it alive, merging `facts` into it. Returns the session."""
        return await self._session("heartbeat", facts=facts)

    async def close_session(self) -> Json:
        """Its questions stay on the wall."""
        return await self._session("close")

    async def register(
        self,
        namespace: str,
        revision: int,
        *,
        framework: Fields | None = None,
        skills: Sequence[Fields] | None = None,
        namespace_token: str | None = None,
    ) -> Json:
        """Later revisions reuse the `namespaceToken`. Save it for your next process."""
        fields = {"revision": revision, "framework": framework, "skills": skills}
        return await self._register("register", namespace, namespace_token, fields)

    async def register_project_adapter(
        self, project_adapter: Fields, *, namespace_token: str | None = None
    ) -> Json:
        """Its `namespace` shares its token with `register`."""
        namespace, fields = project_adapter["namespace"], {"project_adapter": project_adapter}
        return await self._register("register-project-adapter", namespace, namespace_token, fields)

    async def open_project_workbench(
        self,
        adapter_ref: str,
        source_vector: Sequence[Fields],
        *,
        intent: str,
        **fields: Unpack[WorkbenchFields],
    ) -> Json:
        """Give what it returns to the next three. It holds the workbench's token."""
        opening = {"adapter_ref": adapter_ref, "source_vector": source_vector, "intent": intent}
        arguments = as_arguments({**opening, **checked(fields, WorkbenchFields)})
        return await self.call("workbench", {**arguments, "action": "open"})

    async def snapshot_project_workbench(self, opened: Fields) -> Json:
        return await self._insist("workbench", _addressed(opened, "snapshot"))

    async def operate_project_workbench(
        self, opened: Fields, operation_id: str, input: Fields | None = None, *, wait_ms: int = 0
    ) -> Json:
        """It is sent once, since it may write. `wait_ms` is for an approval."""
        fields = as_arguments({"operation_id": operation_id, "input": input, "wait_ms": wait_ms})
        return await self.call("workbench", {**_addressed(opened, "operate"), **fields})

    async def close_project_workbench(self, opened: Fields) -> Json:
        return await self._insist("workbench", _addressed(opened, "close"))

    async def invoke(
        self, skill: str, seams: Sequence[Fields] | None = None, **fields: Unpack[SkillFields]
    ) -> Result:
        """Start a skill without waiting. Give the result to `wait`, and that one to `handoff`."""
        given = as_arguments(checked(fields, SkillFields))
        return await self._start(skill, seams, {**given, "action": "invoke"})

    async def handoff(
        self,
        previous: Result,
        skill: str,
        seams: Sequence[Fields] | None = None,
        *,
        reason: str,
        selected_by: str | None = None,
        context_ref: str | None = None,
        **fields: Unpack[SkillFields],
    ) -> Result:
        """Go on from a settled result to any skill of its framework."""
        framework = (previous.data.get("continuation") or {}).get("framework")
        if not framework:
            message = (
                f"{previous!r} carries no capability to hand on. Is it a skill's, and settled?"
            )
            raise NotAnsweredError(previous.status, message)
        selected_by = selected_by or self._identity.host
        handoff = {
            **as_arguments(checked(fields, SkillFields)),
            "action": "handoff",
            "previousSkillRef": framework["previousSkillRef"],
            "previousResultRef": framework["resultRef"],
            "previousResultToken": framework["resultToken"],
            "route": {"selectedBy": selected_by, "reason": reason, "contextRef": context_ref},
        }
        return await self._start(skill, seams, handoff)

    async def _register(
        self, action: str, namespace: str, namespace_token: str | None, fields: Fields
    ) -> Json:
        # The daemon lowercases it too.
        namespace = namespace.lower()
        token = namespace_token or self._namespace_tokens.get(namespace)
        owner = {
            "permit": {"profileId": "operator-interaction"},
            "namespace": namespace,
            "namespace_token": token,
        }
        # Without the token, a repeat of a write that arrived would be taken for a stranger's.
        send = self._insist if token else self.call
        registration = await send("registry", as_arguments({"action": action, **owner, **fields}))
        self._namespace_tokens[namespace] = registration.get("namespaceToken") or token or ""
        return {**registration, "namespaceToken": self._namespace_tokens[namespace]}

    async def _start(self, skill: str, seams: Sequence[Fields] | None, given: Json) -> Result:
        arguments = {**given, "skillRef": skill}
        if seams is not None:
            arguments["intake"] = {**given.get("intake", {}), "seams": seams}
        if arguments.pop("onlyThisSession", False):
            arguments["sessionId"] = self._identity.session_id
        arguments.setdefault("invocationId", given.get("interactionId") or str(uuid.uuid4()))
        try:
            reply = await self._insist("skill", arguments)
        except ToolError as error:
            is_named = "invocationId" in given or "interactionId" in given
            if is_named or error.code != "skill-continuation-token-required":
                raise
            # The first attempt arrived, and its token was lost. The answers need none.
            return Result({"interactionId": error.details["interactionId"], "status": "pending"})
        return Result({**reply["result"], "route": reply["route"]} if "result" in reply else reply)

    async def _session(self, action: str, **fields: object) -> Json:
        session: Json = (await self._insist("session", {"action": action, **fields}))["session"]
        return session

    def _signed(self, tool: str, arguments: Fields) -> Json:
        return self._identity.signed(tool, arguments)


def _addressed(opened: Fields, action: str) -> Json:
    return {"action": action, **{key: opened[key] for key in ("workbenchId", "workbenchToken")}}
