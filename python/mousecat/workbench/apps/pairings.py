"""The pairings of this run. They are kept in memory only, so a restart ends them all."""

import secrets

import trio

from mousecat.access.hosts import HOSTS
from mousecat.access.model import ANONYMOUS, Host
from mousecat.access.tokens import token_hash
from mousecat.approvals.awaited import AwaitedCards
from mousecat.approvals.model import Approval
from mousecat.approvals.pairings import pairing_card
from mousecat.core import limits
from mousecat.core.actions import Call
from mousecat.core.clock import timestamp
from mousecat.core.errors import Refusal
from mousecat.core.pulse import Pulse
from mousecat.core.records import Change
from mousecat.core.store import Store
from mousecat.workbench.apps import endings
from mousecat.workbench.apps.endings import Ending
from mousecat.workbench.apps.origins import ORIGINS, Origins
from mousecat.workbench.apps.pairing import Pairing, Terms
from mousecat.workbench.apps.protocol import Declaration
from mousecat.workbench.apps.views import access_of

# So that a host can still learn why its pairing ended.
_ENDED_KEPT = 200


class Pairings:
    def __init__(self, nursery: trio.Nursery, store: Store, pulse: Pulse) -> None:
        self.origins = Origins(store)
        # Nothing here is stored, so the page follows this count.
        self.changes = 0
        self._nursery = nursery
        self._store = store
        self._pulse = pulse
        self._cards = AwaitedCards(store, pulse)
        self._by_id: dict[str, Pairing] = {}
        store.subscribe(self._end_those_withdrawn)

    def open(self) -> list[Pairing]:
        for pairing in self._by_id.values():
            pairing.end_if_overdue()
        return [pairing for pairing in self._by_id.values() if not pairing.ending]

    def get(self, id: str) -> Pairing | None:
        if pairing := self._by_id.get(id):
            pairing.end_if_overdue()
        return pairing

    def held_by(self, call: Call, id: str, token: str) -> Pairing:
        """Another host is refused even with the right token, and learns nothing."""
        pairing = self.get(id)
        if (
            pairing is None
            or pairing.terms.host.token_hash != self.host_of(call).token_hash
            or not secrets.compare_digest(token_hash(token), token_hash(pairing.token))
        ):
            message = "This host has no pairing with that id and token. A restart ends them all."
            raise Refusal("pairing-unknown", message, http_status=404)
        return pairing

    def host_of(self, call: Call) -> Host:
        return self._store.require(HOSTS, call.host).value

    def invite(self, terms: Terms) -> Pairing:
        if terms.host.name == ANONYMOUS:
            message = "A caller with no token never pairs. See `mousecatd host add`."
            raise Refusal("permit-required", message)
        if not self.origins.allows(terms.origin):
            message = f"The operator must first run `mousecatd app allow {terms.origin}`."
            raise Refusal("pairing-origin-not-allowed", message)
        if ending := self._withdrawal(terms):
            raise Refusal("permit-revoked", ending.message)
        self._make_room(terms.host.name)
        pairing = Pairing(terms, self.note_change)
        self._by_id[pairing.id] = pairing
        self._nursery.start_soon(pairing.live, self._consent)
        self.note_change()
        return pairing

    def end_all(self) -> None:
        for pairing in self.open():
            pairing.end(endings.DAEMON_STOPPED)

    def note_change(self) -> None:
        self.changes += 1
        self._pulse.fire()

    async def _consent(self, pairing: Pairing, app: Declaration) -> Approval:
        terms = pairing.terms
        card = pairing_card(terms.host.name, terms.client, access_of(pairing, app))
        return await self._cards.until_decided(card)

    def _make_room(self, host: str) -> None:
        hosts = [pairing.terms.host.name for pairing in self.open()]
        if hosts.count(host) >= limits.PAIRINGS_PER_HOST:
            message = f"{host} has {limits.PAIRINGS_PER_HOST} pairings. Disconnect one first."
            raise Refusal("limit-exceeded", message)
        if len(hosts) >= limits.PAIRINGS:
            raise Refusal("limit-exceeded", f"Mousecat has {limits.PAIRINGS} pairings already.")
        ended = [id for id, pairing in self._by_id.items() if pairing.ending]
        for id in ended[:-_ENDED_KEPT]:
            del self._by_id[id]

    def _end_those_withdrawn(self, changes: list[Change]) -> None:
        if any(change.collection in (HOSTS.name, ORIGINS.name) for change in changes):
            for pairing in self.open():
                if ending := self._withdrawal(pairing.terms):
                    pairing.end(ending)

    def _withdrawal(self, terms: Terms) -> Ending | None:
        host = self._store.require(HOSTS, terms.host.name).value
        if host.standing(timestamp()) != "active" or host.token_hash != terms.host.token_hash:
            return endings.HOST_REVOKED
        return None if self.origins.allows(terms.origin) else endings.ORIGIN_REMOVED
