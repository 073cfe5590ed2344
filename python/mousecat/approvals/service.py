"""Letting a call through that lacks a grant, a folder or consent, if the operator says so."""

from mousecat.access.grants import upstream_of
from mousecat.access.hosts import Hosts
from mousecat.access.model import Host, may_hold
from mousecat.approvals.forwarding import forwarding_card
from mousecat.approvals.lacks import Lack, card_for
from mousecat.approvals.model import Approval, Decide, FolderAccess, Forwarding, Status
from mousecat.core import limits
from mousecat.core.actions import Call
from mousecat.core.clock import timestamp
from mousecat.core.errors import Refusal
from mousecat.core.models import Json
from mousecat.core.records import Collection, Record, Write
from mousecat.core.redaction import SENSITIVE, redact
from mousecat.core.store import Store

# Long enough that an agent cannot nag, short enough that a slip of the hand is not forever.
_NO_STANDS_SECONDS = 15 * 60
# Consent to act outside Mousecat is given in view of how things stand that day.
_YES_TO_ACT_STANDS_SECONDS = 24 * 3600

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
        await self._use_or_raise(
            call,
            await call.compute(lambda: card_for(call, Lack(grant), tool, arguments, sensitive)),
        )

    async def consent_to_read(
        self, call: Call, folder: FolderAccess, tool: str, arguments: Json
    ) -> None:
        """The same for a folder. The refusal says nothing about it, nor where it leads."""
        lack = Lack(folder=folder)
        await self._use_or_raise(
            call, await call.compute(lambda: card_for(call, lack, tool, arguments, sensitive=False))
        )

    async def consent_to_forward(
        self, call: Call, host: Host, forwarding: Forwarding, payload: Json, lacking: str
    ) -> str:
        """The same for a call to an upstream. Returns the id of the approval that it used."""
        card = await call.compute(lambda: forwarding_card(call, host, forwarding, payload, lacking))
        await self._use_or_raise(call, card)
        return card.id

    async def consent_to_run(self, call: Call, card: Approval) -> None:
        """The same for running a host's code."""
        await self._use_or_raise(call, card)

    async def retire_forgotten_payloads(self) -> None:
        """They ended with the last process, and nothing may be approved unseen."""

        def plan() -> list[Write]:
            waiting = (self._store.require(APPROVALS, id) for id in self.pending_ids())
            lost = (each for each in waiting if each.value.forwarding or each.value.code_run)
            return [closing(record, "retired") for record in lost]

        await self._store.transact(plan)

    async def _use_or_raise(self, call: Call, card: Approval) -> None:
        lack = Lack.on(card)
        approved = False

        def plan() -> list[Write]:
            nonlocal approved
            # A caller that has left neither spends an approval nor raises a card.
            if call.cancelled.is_set():
                raise Refusal("request-cancelled", "The call was cancelled, and nothing was done.")
            record = self._store.get(APPROVALS, card.id)
            was_shown = record is not None and record.value.shows_all_of(card)
            approved = record is not None and was_shown and _is_allowed_once(record.value)
            if record and approved:
                return [APPROVALS.update(record, status="used")]
            if record and _was_just_denied(record.value):
                raise lack.refusal(", and the operator said no. Do not retry.", "permit-denied")
            if record and was_shown and record.value.status == "pending":
                return [] if record.value.request == card.request else [self._raise(card, record)]
            return [self._raise(card, record)]

        await self._store.transact(plan)
        if not approved:
            raise lack.refusal(
                f", which {call.host} lacks. An approval card is waiting for the operator; "
                "once they allow it, repeat exactly this call.",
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
            if decision.decision not in record.value.decisions:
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
            raise Lack.on(card).refusal(
                f". No card was raised, because {card.host} "
                f"already has {len(others)} waiting for the operator."
            )
        return APPROVALS.put(card.id, card, record)

    def _allow_always(self, card: Approval) -> list[Write]:
        """The grant also settles the host's other cards that ask for it."""
        pin = card.forwarding.pin if card.forwarding and upstream_of(card.grant) else None
        writes = [self._hosts.granting(card.host, card.grant, pin)]
        for id in self.pending_ids(card.host):
            other = self._store.require(APPROVALS, id)
            if other.value.grant == card.grant and "always" in other.value.decisions:
                writes.append(closing(other, "always"))
        return writes


def closing(record: Record[Approval], status: Status, note: str | None = None) -> Write:
    request = SENSITIVE if record.value.sensitive else record.value.request
    return APPROVALS.update(
        record, status=status, request=request, note=note, decided_at=timestamp()
    )


def _is_allowed_once(card: Approval) -> bool:
    acts_outside = card.forwarding or card.code_run
    if acts_outside and (card.decided_at or "") <= timestamp(-_YES_TO_ACT_STANDS_SECONDS):
        return False
    return card.status == "once"


def _was_just_denied(card: Approval) -> bool:
    return card.status == "no" and (card.decided_at or "") > timestamp(-_NO_STANDS_SECONDS)
