"""Who is calling the format's routes, which hosts and launchers use as well as the operator."""

from dataclasses import dataclass
from typing import Protocol

from mousecat.access.hosts import Hosts
from mousecat.access.model import ANONYMOUS, OBSERVER, TOOL_INVOCATION
from mousecat.access.operator import Operator
from mousecat.core.actions import Call
from mousecat.core.errors import Refusal
from mousecat.core.models import Json
from mousecat.feeds.steering import grant_to_steer

BASE_PATH = "/api/native-views"

_CLIENT = "HTTP"


class Consent(Protocol):
    """Uses up the operator's approval of this exact request, or raises a card and refuses."""

    async def __call__(
        self, call: Call, grant: str, tool: str, arguments: Json, *, sensitive: bool
    ) -> None: ...


@dataclass(frozen=True)
class Caller:
    """The operator has no `host`."""

    host: str | None
    grants: frozenset[str]

    @property
    def may_observe(self) -> bool:
        return OBSERVER in self.grants

    def may_steer(self, feed_id: str) -> bool:
        return not self.grants.isdisjoint({TOOL_INVOCATION, grant_to_steer(feed_id)})

    def require_observer(self) -> None:
        if not self.may_observe:
            message = f"This needs the grant {OBSERVER}, which {self.host} lacks."
            raise Refusal("permit-required", message, http_status=403, grant=OBSERVER)


@dataclass(frozen=True)
class Callers:
    operator: Operator
    hosts: Hosts
    consent: Consent

    def identify(self, token: str | None) -> Caller:
        if self.operator.recognises(token):
            return Caller(None, frozenset({OBSERVER, TOOL_INVOCATION}))
        try:
            # A launcher's polling is no sign of an agent at work.
            host = self.hosts.authenticate(token, is_probe=token is None)
        except Refusal as refusal:
            if token is not None or refusal.http_status != 401:
                raise
            # A launcher is still answered after `anonymous` has been revoked.
            return Caller(ANONYMOUS, frozenset())
        return Caller(host.name, frozenset(host.grants))

    async def require_approval(self, caller: Caller, feed_id: str, route: str, body: Json) -> None:
        assert caller.host, "the operator needs none"
        call = Call(caller.host, caller.grants, client=_CLIENT, max_wait_ms=0)
        try:
            await self.consent(call, grant_to_steer(feed_id), route, body, sensitive=False)
        except Refusal as refusal:
            refusal.http_status = 403
            raise
