"""From a question to the one ruling that is offered for it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from mousecat.access.model import Project
from mousecat.core.pacing import Pacer
from mousecat.core.store import Store
from mousecat.precedents.kinship import Kinship
from mousecat.precedents.lookup import Lookup, Match
from mousecat.precedents.rulings import Ruling, ruling_at, standing_for
from mousecat.precedents.wording import wording_of
from mousecat.questions.model import Interaction, Item
from mousecat.search.following import FollowingIndex

ResultT = TypeVar("ResultT")


@dataclass(frozen=True)
class Precedent:
    """It `is_successor` if `item` resembles a ruling that `ruling` has superseded."""

    item: Item
    ruling: Ruling
    is_successor: bool


@dataclass(frozen=True)
class Finding:
    store: Store
    index: FollowingIndex
    kinship: Kinship

    async def look(self, project: Project, work: Callable[[Lookup], ResultT]) -> ResultT:
        keys = self.kinship.keys_of(project)
        return await self.index.read(lambda searcher: work(Lookup(searcher, keys)))

    def ruling_of(self, project: Project, key: str) -> Ruling | None:
        ruling = ruling_at(self.store, key)
        return ruling if ruling and self.kinship.are_one(ruling.project, project) else None

    async def precedents(self, interaction: Interaction, items: list[Item]) -> list[Precedent]:
        project = interaction.project
        if project is None or not items:
            return []

        def match_all(lookup: Lookup) -> list[list[Match]]:
            return [lookup.matches(wording_of(item.question, interaction)) for item in items]

        matched = await self.look(project, match_all)
        found: list[Precedent] = []
        pacer = Pacer()
        for item, matches in zip(items, matched, strict=True):
            await pacer.pause()
            if best := next(self._standing(project, item, matches), None):
                found.append(best)
        return found

    def _standing(self, project: Project, item: Item, matches: list[Match]) -> Iterator[Precedent]:
        """The closest first, and of equally close ones the latest."""
        rulings = [
            (match.likeness, ruling)
            for match in matches
            if match.key != item.key and (ruling := self.ruling_of(project, match.key))
        ]
        rulings.sort(key=lambda pair: (pair[0], pair[1].item.updated_at), reverse=True)
        # To end a ruling also ends the times that the same was decided before it.
        ended: set[str] = set()
        for _, ruling in rulings:
            standing = standing_for(self.store, ruling)
            if standing is None or standing.item.key == item.key:
                ended.add(ruling.in_words)
            elif ruling.in_words not in ended:
                yield Precedent(item, standing, is_successor=standing is not ruling)
