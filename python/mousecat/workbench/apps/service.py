"""What a host does with a paired app."""

import re
from functools import cached_property
from typing import TYPE_CHECKING

import trio

from mousecat.approvals.model import OperationKind
from mousecat.connectors.audit import Audit
from mousecat.core import limits
from mousecat.core.actions import Call, Reply
from mousecat.core.errors import Refusal
from mousecat.core.models import Json
from mousecat.core.pulse import Pulse
from mousecat.core.redaction import redact
from mousecat.core.store import Store
from mousecat.workbench.apps import endings, requests, views
from mousecat.workbench.apps.answers import Span
from mousecat.workbench.apps.door import Door
from mousecat.workbench.apps.origins import origin_of
from mousecat.workbench.apps.pairing import ID_PREFIX, Pairing, Terms
from mousecat.workbench.apps.pairings import Pairings
from mousecat.workbench.apps.protocol import FRAGMENT_KEY
from mousecat.workbench.apps.relay import Errand, connected_guest, not_sent, relay

if TYPE_CHECKING:
    from mousecat.workbench.apps.docs.library import Library

_PAIRING_ID = re.compile(f"{ID_PREFIX}[0-9a-f]{{32}}")
# Leaves the app time to answer before the call's own deadline.
_LONGEST_JOB_WAIT_MS = (limits.APP_CALL_SECONDS - 5) * 1000
_HOW_TO_CONNECT = (
    "Have the operator paste `url` into the address bar of the app's tab, and press Connect. "
    "It works once."
)


class Apps:
    def __init__(self, nursery: trio.Nursery, store: Store, audit: Audit, pulse: Pulse) -> None:
        self.pairings = Pairings(nursery, store, pulse)
        self.door = Door(self.pairings)
        # Invitations name it. The server sets it.
        self.port = 0
        self._audit = audit

    def holds(self, workbench_id: str) -> bool:
        """By its form, so that one from before a restart is still refused as a pairing."""
        return _PAIRING_ID.fullmatch(workbench_id) is not None

    async def pair(self, call: Call, request: requests.Pair) -> Reply:
        terms = Terms(
            host=self.pairings.host_of(call),
            client=call.client,
            origin=origin_of(request.url),
            scopes=tuple(dict.fromkeys(request.scopes)),
            intent=redact(request.intent),
            lifetime_seconds=request.lifetime_seconds,
        )
        pairing = self.pairings.invite(terms)
        return _reply(
            "invitation",
            pairing,
            workbenchToken=pairing.token,
            url=f"{request.url}#{FRAGMENT_KEY}={self.port}.{pairing.id}.{pairing.secret}",
            message=_HOW_TO_CONNECT,
            next=_next(pairing, waitMs=call.max_wait_ms),
        )

    async def connection(self, call: Call, request: requests.Connection) -> Reply:
        pairing = self._find(call, request)
        with trio.move_on_after(_bounded(request.wait_ms, call.max_wait_ms) / 1000) as waiting:
            call.when_cancelled(waiting.cancel)
            while pairing.state not in ("connected", "ended"):
                await pairing.changed.next.wait()
        if pairing.ending:
            return _reply("connection", pairing)
        if pairing.state != "connected":
            return _reply("connection", pairing, next=_next(pairing, waitMs=call.max_wait_ms))
        guest = connected_guest(pairing)
        operations, cursor = views.operations_page(pairing, guest.app, request.cursor)
        return _reply(
            "connection",
            pairing,
            responsive=guest.tab.is_responsive,
            app=views.app_of(pairing, guest.app),
            operations=operations,
            **({"next": _next(pairing, cursor=cursor)} if cursor else {}),
        )

    async def close(self, call: Call, request: requests.Addressed) -> Reply:
        pairing = self._find(call, request)
        pairing.end(endings.BY_HOST)
        return _reply("connection", pairing)

    async def snapshot(self, call: Call, request: requests.Addressed) -> Reply:
        pairing = self._scoped(call, request, "read")
        return await relay(self._audit, call, pairing, Errand("snapshot", {}, "snapshot"))

    async def operate(self, call: Call, request: requests.Operating) -> Reply:
        pairing = self._find(call, request)
        declared = {each.id: each for each in connected_guest(pairing).app.operations}
        operation = declared.get(request.operation_id)
        if operation is None:
            message = f"operationId: must be one of the app's operations: {', '.join(declared)}."
            raise not_sent("pairing-operation-unknown", message)
        if operation.scope not in pairing.terms.scopes:
            raise _out_of_scope(f"the scope {operation.scope}")
        params = {"operation": operation.id, "input": request.input or {}}
        errand = Errand(
            "operate", params, operation.id, "read" if operation.kind == "read" else "write"
        )
        return await relay(self._audit, call, pairing, errand)

    async def job(self, call: Call, request: requests.Job) -> Reply:
        pairing = self._scoped(call, request, "job")
        params = request.model_dump(include={"job_id", "op", "cursor"}, exclude_none=True)
        if request.op == "status":
            params["waitMs"] = _bounded(request.wait_ms, call.max_wait_ms, _LONGEST_JOB_WAIT_MS)
        errand = Errand(
            "job", params, f"job/{request.op}", "write" if request.op == "cancel" else "read"
        )
        return await relay(self._audit, call, pairing, errand)

    async def artifact(self, call: Call, request: requests.Artifact) -> Reply:
        pairing = self._scoped(call, request, None)
        params = request.model_dump(include={"artifact_id", "offset", "length"})
        errand = Errand("artifact", params, "artifact", span=Span(request.offset, request.length))
        return await relay(self._audit, call, pairing, errand)

    async def docs(self, call: Call, request: requests.Docs) -> Reply:
        """It needs no scope, since the origin serves them to anyone."""
        pairing = self._find(call, request)
        catalog = connected_guest(pairing).app.docs
        if catalog is None:
            raise Refusal("docs-not-published", "This app publishes no documentation.")
        with trio.CancelScope() as consulting:
            call.when_cancelled(consulting.cancel)
            found, cursor = await self._library.consult(pairing.terms.origin, catalog, request)
            if cursor:
                asked = request.model_dump(include={"query", "document_id"}, exclude_defaults=True)
                found["next"] = _next(pairing, action="docs", **asked, cursor=cursor)
            head = {"schema": "mousecat.app.docs/1", "ok": True, "workbenchId": pairing.id}
            return Reply({**head, **found})
        raise Refusal("request-cancelled", "The call was cancelled.")

    @cached_property
    def _library(self) -> "Library":
        from mousecat.workbench.apps.docs.library import Library

        return Library()

    def _find(self, call: Call, request: requests.Addressed) -> Pairing:
        return self.pairings.held_by(call, request.workbench_id, request.workbench_token)

    def _scoped(
        self, call: Call, request: requests.Addressed, kind: OperationKind | None
    ) -> Pairing:
        """A pairing that was granted some operation of this kind, or of any."""
        pairing = self._find(call, request)
        connected_guest(pairing)
        if not any(kind in (None, operation.kind) for operation in pairing.operations):
            raise _out_of_scope(f"a scope with a {kind} operation" if kind else "a scope")
        return pairing


def _out_of_scope(needed: str) -> Exception:
    message = f"This needs {needed}. A grant is never widened: pair again, and ask for it."
    return not_sent("pairing-scope-required", message)


def _bounded(wait_ms: float, *ceilings: int) -> int:
    return int(max(0, min(wait_ms, *ceilings)))


def _reply(name: str, pairing: Pairing, **more: object) -> Reply:
    head = {"schema": f"mousecat.app.{name}/1", "ok": True}
    return Reply({**head, **views.standing_of(pairing), **more})


def _next(pairing: Pairing, **arguments: object) -> Json:
    address = {"workbenchId": pairing.id, "workbenchToken": pairing.token}
    return {
        "tool": "mousecat_workbench",
        "arguments": {"action": "connection", **address, **arguments},
    }
