"""The operator's consent to run a host's code in a project."""

from dataclasses import dataclass
from functools import partial

from pydantic_core import to_json

from mousecat.access.grants import allows, check_permit
from mousecat.access.hosts import HOSTS
from mousecat.access.model import CHECKS_GRANT_SECONDS, CHECKS_PREFIX, Host
from mousecat.approvals.model import Approval, CodeRun
from mousecat.approvals.service import Approvals
from mousecat.approvals.waiting import Waiting
from mousecat.checks.model import Plan
from mousecat.checks.places import Place, is_added
from mousecat.core import limits
from mousecat.core.actions import Call
from mousecat.core.clock import timestamp
from mousecat.core.errors import Refusal
from mousecat.core.models import Json, digest
from mousecat.core.store import Store
from mousecat.projects.records import SURFACES


@dataclass(frozen=True)
class Intent:
    """What a card would show. `more` is whatever else decides which code runs."""

    tool: str
    place: Place
    plan: Plan
    model: str | None = None
    more: Json | None = None


@dataclass(frozen=True)
class Permission:
    """One that came from Allow once has an `until`, and otherwise it rests on the grant."""

    store: Store
    host: Host
    project: str
    until: str | None

    @property
    def is_withdrawn(self) -> bool:
        """By the operator's hand, which also stops what is running."""
        host, surface = self._host_now, self.store.get(SURFACES, self.project)
        is_same_host = host.token_hash == self.host.token_hash and not host.revoked_at
        is_allowed = self.until is not None or grant_for(self.project) in host.grants
        return not (is_same_host and is_allowed and surface and is_added(surface.value))

    @property
    def stands(self) -> bool:
        """Whether something new may be started under it."""
        host, now = self._host_now, timestamp()
        until = self.until or host.lapses.get(grant_for(self.project), "")
        return now < until and host.standing(now) == "active" and not self.is_withdrawn

    def require(self) -> None:
        if not self.stands:
            message = f"The permission to run code in {self.project} has ended. Start again."
            raise Refusal("permit-required", message, grant=grant_for(self.project))

    @property
    def _host_now(self) -> Host:
        return self.store.require(HOSTS, self.host.name).value


def grant_for(project: str) -> str:
    return CHECKS_PREFIX + project


@dataclass(frozen=True)
class Permissions:
    store: Store
    approvals: Approvals
    waiting: Waiting

    async def obtain(self, call: Call, intent: Intent, seconds: float) -> Permission:
        """Without the grant it raises a card, and waits that long for the operator."""
        attempt = partial(self._obtain_now, call, intent)
        return await self.waiting.for_approval(call, attempt, seconds)

    async def _obtain_now(self, call: Call, intent: Intent) -> Permission:
        host, project = self.store.require(HOSTS, call.host).value, intent.place.project
        check_permit(call.permit, grant_for(project))
        granted = Permission(self.store, host, project, None)
        if granted.stands:
            return granted
        await self.approvals.consent_to_run(call, _card(call, host, intent))
        return Permission(self.store, host, project, timestamp(CHECKS_GRANT_SECONDS))


def _card(call: Call, host: Host, intent: Intent) -> Approval:
    project = intent.place.project
    grant = grant_for(project)
    commands = intent.plan.command_lines
    shown = {"folder": str(intent.place.folder), "commands": commands, **(intent.more or {})}
    request = to_json(shown, indent=2)
    if len(request) > limits.PERMISSION_BYTES:
        message = f"This needs the grant {grant}, and is too large to show on a card."
        raise Refusal("permit-required", message, grant=grant)
    return Approval(
        id=digest([host.name, host.token_hash, grant, intent.tool, intent.model, shown]),
        host=host.name,
        verified=True,
        client=call.client,
        grant=grant,
        grant_allows=allows(grant),
        code_run=CodeRun(
            project=project, model=intent.model, lifetime_seconds=CHECKS_GRANT_SECONDS
        ),
        tool=intent.tool,
        request=request.decode(),
        sensitive=True,
        created_at=timestamp(),
    )
