"""The only way to an upstream. It reads a host's grants from the store, as they are right now."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from mousecat.access.grants import (
    capability_grant,
    check_permit,
    covers,
    upstream_grant,
    upstream_of,
)
from mousecat.access.hosts import HOSTS
from mousecat.access.model import ANONYMOUS, TOOL_INVOCATION, Host
from mousecat.approvals.model import Forwarding, Via
from mousecat.approvals.service import Approvals
from mousecat.connectors.audit import Audit, AuditRecord
from mousecat.connectors.directory import Directory
from mousecat.connectors.discovery import LISTINGS, capability_named, list_through
from mousecat.connectors.model import Capability
from mousecat.connectors.passage import Deliver, Passage
from mousecat.core import limits
from mousecat.core.actions import Call
from mousecat.core.clipping import clipped
from mousecat.core.clock import timestamp
from mousecat.core.errors import Refusal
from mousecat.core.models import Json
from mousecat.core.records import Change
from mousecat.core.store import Store

# The grant under which a host may make one call, if it has any.
_Authority = Callable[[Host], str | None]

NEEDED_TO_FORWARD = f"`{TOOL_INVOCATION}`, whole or for that upstream or capability"


@dataclass(frozen=True)
class _Route:
    via: Via
    upstream: str
    capability: Capability
    deliver: Deliver


class Gate:
    def __init__(
        self, store: Store, approvals: Approvals, directory: Directory, audit: Audit
    ) -> None:
        self._store = store
        self._approvals = approvals
        self._directory = directory
        self._audit = audit
        self._in_flight: set[Passage] = set()
        store.subscribe(self._stop_revoked)

    async def admit(
        self,
        call: Call,
        upstream: str,
        capability: str,
        payload: Json,
        *,
        via: Via,
        granted: bool = False,
        under: str | None = None,
    ) -> Passage:
        """Refuse, perhaps raising a card, or let the call through. Nothing is sent yet.

        A caller with rules of its own names the grant that the call is `under`, or says that it is
        `granted` already. Either way, a consequential call still needs approval.
        """
        connector = self._directory.find(upstream)
        needed = under or capability_grant(upstream, capability)
        if not (granted or under):
            check_permit(call.permit, needed)
        found = await self.capability(call, upstream, capability)
        deliver: Deliver = partial(list_through, connector, capability)
        if capability not in LISTINGS:
            await call.compute(lambda: connector.check(found, payload))
            deliver = partial(connector.call, found, payload)
        route = _Route(via, upstream, found, deliver)
        authority = _no_grant if granted else partial(self._grant_for, route, under)

        # Read again, since discovery may have taken a while.
        host = self._require_host(call)
        lacking = "" if granted or authority(host) else needed
        approval = None
        if lacking or found.access == "consequential-write":
            try:
                approval = await self._approvals.consent_to_forward(
                    call, host, self._described(route), payload, lacking
                )
            except Refusal as refusal:
                if lacking and any(covers(held, lacking) for held in host.pins):
                    refusal.message += " Its grant was for this upstream or tool before it changed."
                raise
        return self._passage(call, host, route, authority, approval)

    async def capability(self, call: Call, upstream: str, id: str) -> Capability:
        """Discovery may start the upstream, so not even this is open to `anonymous`."""
        connector = self._directory.find(upstream)
        self._require_host(call)
        if id in LISTINGS:
            return LISTINGS[id]
        return await capability_named(connector, self._directory.kind(upstream), id)

    def admit_reading(
        self, call: Call, upstream: str, capability: Capability, deliver: Deliver, grant: str
    ) -> Passage:
        """For a read that Mousecat itself composes, under a grant that was already checked."""
        route = _Route("bridge", upstream, capability, deliver)
        host = self._require_host(call)
        return self._passage(call, host, route, partial(_if_held, grant), None)

    def _passage(
        self, call: Call, host: Host, route: _Route, authority: _Authority, approval: str | None
    ) -> Passage:
        grant = authority(host)
        record = AuditRecord(
            host=call.host,
            client=call.client,
            via=route.via,
            upstream=route.upstream,
            capability=route.capability.id,
            access=route.capability.access,
            grant=grant,
            approval=approval,
            started_at=timestamp(),
        )

        def is_still_allowed() -> bool:
            now = self._active_host(call)
            if now is None or now.token_hash != host.token_hash:
                return False
            return grant is None or authority(now) is not None

        return Passage(
            route.capability, route.deliver, record, self._audit, is_still_allowed, self._in_flight
        )

    def _grant_for(self, route: _Route, under: str | None, host: Host) -> str | None:
        """The narrowest one that allows the call."""
        upstream, capability = route.upstream, route.capability
        fitting = [capability_grant(upstream, capability.id), upstream_grant(upstream)]
        if under:
            fitting = [under]
        elif capability.id in LISTINGS:
            fitting += [grant for grant in host.grants if upstream_of(grant) == upstream]
        target = self._directory.targets[upstream]
        only_reads = capability.access == "read"
        held = (g for g in (*fitting, TOOL_INVOCATION) if host.may_use(g, target, only_reads))
        return next(held, None)

    def _described(self, route: _Route) -> Forwarding:
        return Forwarding(
            via=route.via,
            upstream=route.upstream,
            target=self._directory.targets[route.upstream],
            capability=route.capability.id,
            access=route.capability.access,
            description=clipped(route.capability.description, limits.LABEL_CHARS),
        )

    def _active_host(self, call: Call) -> Host | None:
        host = self._store.require(HOSTS, call.host).value
        return host if host.standing(timestamp()) == "active" else None

    def _require_host(self, call: Call) -> Host:
        refuse_anonymous(call)
        if host := self._active_host(call):
            return host
        raise Refusal("permit-revoked", "This host's token is revoked or expired.")

    def _stop_revoked(self, changes: list[Change]) -> None:
        if any(change.collection == HOSTS.name for change in changes):
            for passage in self._in_flight:
                passage.stop_if_revoked()


def refuse_anonymous(call: Call) -> None:
    if call.host == ANONYMOUS:
        message = "A caller with no token never reaches an upstream. See `mousecatd host add`."
        raise Refusal("permit-required", message, grant=TOOL_INVOCATION)


def _no_grant(host: Host) -> None:
    return None


def _if_held(grant: str, host: Host) -> str | None:
    return grant if grant in host.grants else None
