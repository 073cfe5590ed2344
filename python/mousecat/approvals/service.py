"""Letting a call through that lacks a grant, if the operator says so."""

from pydantic_core import to_json

from mousecat.access.hosts import Hosts
from mousecat.access.model import ANONYMOUS, GRANTS, may_hold
from mousecat.approvals.model import Approval, Decide, Status
from mousecat.core import limits
from mousecat.core.actions import Call
from mousecat.core.clock import timestamp
from mousecat.core.errors import Refusal
from mousecat.core.inputs import check_nesting
from mousecat.core.models import Json, digest
from mousecat.core.records import Collection, Record, Write
from mousecat.core.redaction import SENSITIVE, redact, redact_json
from mousecat.core.store import Store

# Long enough that an agent cannot nag, short enough that a slip of the hand is not forever.
_NO_STANDS_SECONDS = 15 * 60

APPROVALS = Collection(
    "approvals",
    Approval,
    indexes={"pending": lambda card: (card.host,) if card.status == "pending" else None},
    conceal=lambda card: card.model_copy(update={"request": SENSITIVE}) if card.sensitive else None,
)


def pending_ids(store: Store, *host: str) -> list[str]:
    return [id for id, _ in store.index(APPROVALS, "pending", *host)]


class Approvals:
    def __init__(self, store: Store, hosts: Hosts) -> None:
        self._store = store
        self._hosts = hosts

    def pending_ids(self, *host: str) -> list[str]:
        return pending_ids(self._store, *host)

    async def consent(
        self, call: Call, grant: str, tool: str, arguments: Json, *, sensitive: bool
    ) -> None:
        """Use up the approval of this exact request; without one, raise a card and refuse."""
        if not may_hold(call.host, grant):
            message = f"This needs the grant {grant}, which a caller with no token never holds."
            raise Refusal("permit-required", message, grant=grant)
        card = await call.compute(lambda: _card(call, grant, tool, arguments, sensitive))
        approved = False

        def plan() -> list[Write]:
            nonlocal approved
            record = self._store.get(APPROVALS, card.id)
            approved = record is not None and record.value.status == "once"
            if record and approved:
                return [APPROVALS.update(record, status="used")]
            if record and _was_just_denied(record.value):
                message = f"This needs the grant {grant}, and the operator said no. Do not retry."
                raise Refusal("permit-denied", message, grant=grant)
            if record and record.value.status == "pending":
                return [] if record.value.request == card.request else [self._raise(card, record)]
            return [self._raise(card, record)]

        await self._store.transact(plan)
        if not approved:
            raise Refusal(
                "permit-required",
                f"This needs the grant {grant}, which {call.host} lacks. An approval card is "
                "waiting for the operator; once they allow it, repeat exactly this call.",
                grant=grant,
                approval={"id": card.id, "status": "pending"},
            )

    async def decide(self, decision: Decide) -> list[Record[Approval]]:
        def plan() -> list[Write]:
            record = self._store.get(APPROVALS, decision.id)
            if record is None or (record.revision, record.value.status) != (
                decision.revision,
                "pending",
            ):
                raise Refusal("approval-not-pending", "This approval is no longer waiting.")
            if decision.decision == ("always" if record.value.asker else "held"):
                message = f"decision: this approval cannot be decided {decision.decision!r}."
                raise Refusal("invalid-input", message, http_status=400)
            if decision.decision == "always":
                return self._allow_always(record.value)
            return [closing(record, decision.decision, decision.note and redact(decision.note))]

        changes = await self._store.transact(plan)
        changed = [change.id for change in changes if change.collection == APPROVALS.name]
        return [self._store.require(APPROVALS, id) for id in changed]

    def _raise(self, card: Approval, record: Record[Approval] | None) -> Write:
        others = [id for id in self.pending_ids(card.host) if id != card.id]
        if len(others) >= limits.PENDING_APPROVALS_PER_HOST:
            raise Refusal(
                "permit-required",
                f"This needs the grant {card.grant}. No card was raised, because {card.host} "
                f"already has {len(others)} waiting for the operator.",
                grant=card.grant,
            )
        return APPROVALS.put(card.id, card, record)

    def _allow_always(self, card: Approval) -> list[Write]:
        """The grant also settles the host's other cards that ask for it."""
        writes = [self._hosts.granting(card.host, card.grant)]
        for id in self.pending_ids(card.host):
            other = self._store.require(APPROVALS, id)
            if other.value.grant == card.grant:
                writes.append(closing(other, "always"))
        return writes


def _card(call: Call, grant: str, tool: str, arguments: Json, sensitive: bool) -> Approval:
    request = _shown(arguments, grant)
    return Approval(
        id=digest([call.host, grant, tool, arguments]),
        host=call.host,
        verified=call.host != ANONYMOUS,
        client=call.client,
        grant=grant,
        grant_allows=GRANTS[grant.partition(":")[0]],
        tool=tool,
        request=request,
        sensitive=sensitive,
        created_at=timestamp(),
    )


def _shown(arguments: Json, grant: str) -> str:
    """A card shows the whole request, with the keys that no input model reads or limits."""
    try:
        check_nesting(arguments)
        _check_fits(to_json(arguments))
        return _check_fits(to_json(redact_json(arguments), indent=2)).decode()
    except ValueError as fault:
        message = f"This needs the grant {grant}. No card was raised, because the request {fault}."
        raise Refusal("permit-required", message, grant=grant) from None


def _check_fits(text: bytes) -> bytes:
    if len(text) > limits.APPROVAL_BYTES:
        raise ValueError(f"is larger than {limits.APPROVAL_BYTES} bytes")
    return text


def closing(record: Record[Approval], status: Status, note: str | None = None) -> Write:
    request = SENSITIVE if record.value.sensitive else record.value.request
    return APPROVALS.update(
        record, status=status, request=request, note=note, decided_at=timestamp()
    )


def _was_just_denied(card: Approval) -> bool:
    return card.status == "no" and (card.decided_at or "") > timestamp(-_NO_STANDS_SECONDS)
