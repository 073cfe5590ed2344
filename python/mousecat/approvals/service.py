"""Letting a call through that lacks a grant or a folder, if the operator says so."""

from dataclasses import dataclass
from typing import Any

from pydantic_core import to_json

from mousecat.access.hosts import Hosts
from mousecat.access.model import ANONYMOUS, GRANTS, may_hold
from mousecat.approvals.model import Approval, Decide, FolderAccess, Status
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


@dataclass(frozen=True)
class _Lack:
    """What a call cannot go on without: a grant, or else a folder."""

    grant: str = ""
    folder: FolderAccess | None = None

    def refusal(self, sequel: str, code: str = "permit-required", **details: Any) -> Refusal:
        if self.folder:
            return Refusal(code, f"This needs permission to read those files{sequel}", **details)
        message = f"This needs the grant {self.grant}{sequel}"
        return Refusal(code, message, **details, grant=self.grant)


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
            call, await call.compute(lambda: _card(call, _Lack(grant), tool, arguments, sensitive))
        )

    async def consent_to_read(
        self, call: Call, folder: FolderAccess, tool: str, arguments: Json
    ) -> None:
        """The same for a folder. The refusal says nothing about it, nor where it leads."""
        lack = _Lack(folder=folder)
        await self._use_or_raise(
            call, await call.compute(lambda: _card(call, lack, tool, arguments, sensitive=False))
        )

    async def _use_or_raise(self, call: Call, card: Approval) -> None:
        lack = _Lack(card.grant, card.folder)
        approved = False

        def plan() -> list[Write]:
            nonlocal approved
            record = self._store.get(APPROVALS, card.id)
            # A link may lead elsewhere by now, and the operator saw only where it led then.
            was_shown = record is not None and record.value.folder == card.folder
            approved = record is not None and was_shown and record.value.status == "once"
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
            raise _Lack(card.grant, card.folder).refusal(
                f". No card was raised, because {card.host} "
                f"already has {len(others)} waiting for the operator."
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


def _card(call: Call, lack: _Lack, tool: str, arguments: Json, sensitive: bool) -> Approval:
    request = _shown(arguments, lack)
    return Approval(
        id=digest([call.host, lack.grant, tool, arguments]),
        host=call.host,
        verified=call.host != ANONYMOUS,
        client=call.client,
        grant=lack.grant,
        grant_allows=GRANTS[lack.grant.partition(":")[0]] if lack.grant else "",
        folder=lack.folder,
        tool=tool,
        request=request,
        sensitive=sensitive,
        created_at=timestamp(),
    )


def _shown(arguments: Json, lack: _Lack) -> str:
    """A card shows the whole request, with the keys that no input model reads or limits."""
    try:
        check_nesting(arguments)
        _check_fits(to_json(arguments))
        return _check_fits(to_json(redact_json(arguments), indent=2)).decode()
    except ValueError as fault:
        raise lack.refusal(f". No card was raised, because the request {fault}.") from None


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
