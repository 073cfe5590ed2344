"""`mousecat_route`, `mousecat_invoke` and `mousecat_bridge`."""

from dataclasses import dataclass
from functools import partial

from mousecat.access.model import OBSERVER
from mousecat.connectors.coercion import coerced
from mousecat.connectors.contracts import read_contract
from mousecat.connectors.discovery import LISTINGS, reading
from mousecat.connectors.gate import NEEDED_TO_FORWARD, refuse_anonymous
from mousecat.connectors.model import ConnectorError
from mousecat.connectors.passage import Passage
from mousecat.connectors.planning import plan_for
from mousecat.connectors.replies import (
    INVOKE_SCHEMA,
    failed_reply,
    forwarded_reply,
    listing_reply,
)
from mousecat.connectors.requests import Bridge, Invoke, Route
from mousecat.connectors.service import Connectors
from mousecat.core.actions import Action, Call, GrantRule, Reply, Tool
from mousecat.core.models import Json

_ROUTE = "See whether an upstream can be called, and under which grant. It is not contacted."
_INVOKE = """\
Call a tool of an upstream (mousecat_status names them); capability "tools/list" shows its tools. \
Without a grant, and for anything consequential, the operator must approve the exact payload: set \
waitMs, or repeat the same call later. Unless a failure's dispatchPhase is "not-dispatched", the \
upstream may have acted."""
_BRIDGE = "Summarize the contract in which an upstream describes what it offers."

_ROUTE_SCHEMA = "mousecat.route/1"
_BRIDGE_SCHEMA = "mousecat.bridge/1"
_READING_A_CONTRACT = reading("resources/read", "Read the upstream's bridge contract.")


@dataclass(frozen=True)
class _Handlers:
    connectors: Connectors

    async def route(self, call: Call, request: Route) -> Reply:
        directory, plans = self.connectors.directory, self.connectors.plans
        plan = await plan_for(directory, request.upstream, request.capability, request.intent)
        kept = await plans.add(call.host, plan)
        cache = {"id": kept.id, "size": len(plans)}
        return Reply({"schema": _ROUTE_SCHEMA, "ok": True, "plan": plan, "routeCache": cache})

    async def invoke(self, call: Call, request: Invoke) -> Reply:
        head = {
            "route": {"upstream": request.upstream, "capability": request.capability},
            "connector": self._connector(request.upstream),
        }
        try:
            passage = await self._admit(call, request)
            call.when_cancelled(passage.cancel)
            forwarded = await passage.send()
        except ConnectorError as error:
            return failed_reply(head, error)
        if request.capability in LISTINGS:
            return listing_reply(head, request, forwarded)
        return forwarded_reply(head, forwarded)

    async def bridge(self, call: Call, request: Bridge) -> Reply:
        name = request.upstream
        read = partial(
            read_contract,
            self.connectors.find(name),
            request.resource_name,
            request.include_input_schemas,
        )
        passage = self.connectors.gate.admit_reading(
            call, name, _READING_A_CONTRACT, read, OBSERVER
        )
        call.when_cancelled(passage.cancel)
        summary = (await passage.send()).result
        found = {"upstream": name, "connector": self._connector(name), "summary": summary}
        return Reply({"schema": _BRIDGE_SCHEMA, "ok": True, **found})

    async def _admit(self, call: Call, request: Invoke) -> Passage:
        gate, upstream, capability = self.connectors.gate, request.upstream, request.capability
        payload = {} if capability in LISTINGS else request.payload
        if request.coerce:
            schema = (await gate.capability(call, upstream, capability)).input_schema
            payload = await call.compute(lambda: coerced(payload, schema))
        admit = partial(gate.admit, call, upstream, capability, payload, via="invoke")
        waiting = self.connectors.waiting
        return await waiting.for_approval(call, admit, self._patience(call, request))

    def _patience(self, call: Call, request: Invoke) -> float:
        """The host must still be listening when the upstream answers."""
        settings = self.connectors.directory.settings(request.upstream)
        most_ms = max(call.max_wait_ms - settings.timeout_ms, call.max_wait_ms / 2)
        return min(max(request.wait_ms, 0), most_ms) / 1000

    def _connector(self, upstream: str) -> Json:
        settings = self.connectors.directory.settings(upstream)
        return {"kind": settings.kind, "transport": settings.transport}


def connector_tools(connectors: Connectors) -> list[Tool]:
    handlers = _Handlers(connectors)
    route = Action(
        "Plan a call, without making it.",
        Route,
        handlers.route,
        {"upstream": "kiln", "capability": "echo"},
    )
    # The gate checks this one's grant, since only it learns whether the call is consequential.
    invoke = Action(
        "Forward a call. It needs `tool-invocation`, whole or for that upstream or capability.",
        Invoke,
        handlers.invoke,
        {"upstream": "kiln", "capability": "echo", "payload": {"message": "Hello"}},
        GrantRule(NEEDED_TO_FORWARD),
    )
    bridge = Action(
        "Read an upstream's contract.",
        Bridge,
        handlers.bridge,
        {"upstream": "kiln"},
        grant=GrantRule("a host's token", lambda call, request: refuse_anonymous(call)),
        also_needs=OBSERVER,
    )
    return [
        Tool(
            "route",
            "Route",
            _ROUTE,
            {"plan": route},
            read_only=True,
            failure_fields=lambda code: {"schema": _ROUTE_SCHEMA},
        ),
        Tool(
            "invoke",
            "Invoke",
            _INVOKE,
            {"invoke": invoke},
            acts_over_time=True,
            acts_outside=True,
            failure_fields=lambda code: {"schema": INVOKE_SCHEMA},
        ),
        Tool(
            "bridge",
            "Bridge",
            _BRIDGE,
            {"read": bridge},
            read_only=True,
            failure_fields=lambda code: {"schema": _BRIDGE_SCHEMA},
        ),
    ]
