"""The operator's word that a ruling no longer stands, and taking that word back."""

from dataclasses import dataclass

from mousecat.core.clock import timestamp
from mousecat.core.errors import Refusal
from mousecat.core.records import Expect, unchanged
from mousecat.core.store import Store
from mousecat.history.model import Supersession
from mousecat.history.records import SUPERSESSIONS
from mousecat.precedents.kinship import Kinship
from mousecat.precedents.rulings import Ruling, ruling_at, succession


@dataclass(frozen=True)
class Superseding:
    store: Store
    kinship: Kinship

    async def supersede(self, key: str, by: str | None) -> None:
        """With no `by`, nothing takes its place."""

        def plan() -> list[Expect]:
            older = require_ruling(self.store, key, "key")
            conditions = self._conditions(older, by) if by else []
            current = self.store.get(SUPERSESSIONS, key)
            if current and current.value.by == by:
                return []
            supersession = Supersession(by=by, at=timestamp())
            return [*conditions, SUPERSESSIONS.put(key, supersession, current)]

        await self.store.transact(plan)

    async def restore(self, key: str) -> None:
        def plan() -> list[Expect]:
            require_ruling(self.store, key, "key")
            current = self.store.get(SUPERSESSIONS, key)
            return [SUPERSESSIONS.discard(key, current)] if current else []

        await self.store.transact(plan)

    def _conditions(self, older: Ruling, by: str) -> list[Expect]:
        """The newer one's whole succession is pinned, so that two tabs cannot close a circle."""
        newer = require_ruling(self.store, by, "by")
        if not self.kinship.are_one(older.project, newer.project):
            message = "by: that ruling belongs to another project."
            raise Refusal("ruling-of-another-project", message, field="by")
        keys = [key for key in succession(self.store, by) if key]
        if older.item.key in keys:
            message = "by: a ruling cannot be superseded by itself, or by one that it superseded."
            raise Refusal("circular-supersession", message, field="by")
        links = {key: self.store.get(SUPERSESSIONS, key) for key in keys}
        return [
            unchanged(link) if link else Expect(SUPERSESSIONS.name, key, 0)
            for key, link in links.items()
        ]


def require_ruling(store: Store, key: str, field: str) -> Ruling:
    ruling = ruling_at(store, key)
    if ruling is None:
        message = f"{field}: only an answer in a project, with nothing sensitive, is a ruling."
        raise Refusal("not-a-ruling", message, field=field)
    return ruling
