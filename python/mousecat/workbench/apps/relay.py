"""The only way to a tab: within the approved scopes, and leaving an audit record."""

import time
from dataclasses import dataclass, replace

from pydantic_core import to_json

from mousecat.access.model import OPERATOR_INTERACTION, TOOL_INVOCATION
from mousecat.connectors.audit import Audit, AuditRecord, Outcome
from mousecat.connectors.model import Access, ConnectorError
from mousecat.connectors.passage import outcome_of
from mousecat.core import limits
from mousecat.core.actions import Call, Reply
from mousecat.core.clock import timestamp
from mousecat.core.models import Json
from mousecat.workbench.apps.answers import AppRefusal, Span, reply_from
from mousecat.workbench.apps.pairing import Guest, Pairing
from mousecat.workbench.apps.tab import Exchange, Tab


@dataclass(frozen=True)
class Errand:
    """`capability` is its name in the audit."""

    method: str
    params: Json
    capability: str
    access: Access = "read"
    span: Span | None = None


def not_sent(code: str, message: str, **details: object) -> ConnectorError:
    return ConnectorError(code, f"{message} Nothing was sent.", "not-dispatched", **details)


def connected_guest(pairing: Pairing) -> Guest:
    if ending := pairing.ending:
        message = f"The pairing has ended. {ending.message}"
        raise not_sent("pairing-ended", message, ended=vars(ending))
    if pairing.guest is None or pairing.state != "connected":
        message = f'The pairing is {pairing.state}. Wait for it with "connection".'
        raise not_sent("pairing-not-connected", message, state=pairing.state)
    return pairing.guest


async def relay(audit: Audit, call: Call, pairing: Pairing, errand: Errand) -> Reply:
    tab = connected_guest(pairing).tab
    _check_sendable(call, errand)
    exchange = Exchange(errand.method, errand.params)
    call.when_cancelled(exchange.fail)
    id = await audit.begin(_record_of(call, pairing, errand))
    outcome: Outcome = "interrupted"
    code = None
    started = time.perf_counter()
    try:
        reply = await _deliver(call, tab, exchange, errand.span)
        outcome = "succeeded"
    except ConnectorError as error:
        outcome, code = outcome_of(error), error.code
        raise
    except AppRefusal as refusal:
        outcome, code = "error", refusal.code
        raise
    finally:
        audit.end(id, outcome, code, time.perf_counter() - started)
    head = {"schema": f"mousecat.app.{errand.method}/1", "ok": True, "workbenchId": pairing.id}
    return replace(reply, data={**head, **reply.data})


async def _deliver(call: Call, tab: Tab, exchange: Exchange, span: Span | None) -> Reply:
    answer = await tab.ask(exchange)
    return await call.compute(lambda: reply_from(answer, span), blocks="image" in answer)


def _check_sendable(call: Call, errand: Errand) -> None:
    if errand.access != "read" and call.permit not in (None, OPERATOR_INTERACTION, TOOL_INVOCATION):
        raise not_sent("permit-required", f"permit: {call.permit} changes nothing in an app.")
    if len(to_json(errand.params.get("input"))) > limits.APP_INPUT_BYTES:
        raise not_sent("limit-exceeded", f"input: is larger than {limits.APP_INPUT_BYTES} bytes.")


def _record_of(call: Call, pairing: Pairing, errand: Errand) -> AuditRecord:
    return AuditRecord(
        host=call.host,
        client=call.client,
        via="app",
        upstream=pairing.terms.origin,
        capability=errand.capability,
        access=errand.access,
        grant=None,
        approval=pairing.approval,
        started_at=timestamp(),
    )
