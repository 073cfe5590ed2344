"""From a question to the one ruling that is offered for it."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import trio

from mousecat.access.model import Project
from mousecat.core.pacing import Pacer
from mousecat.core.store import Store
from mousecat.precedents.kinship import Kinship
from mousecat.precedents.lookup import Lookup
from mousecat.precedents.meaning.model import SentenceModel
from mousecat.precedents.resemblance import Likeness, Match
from mousecat.precedents.rulings import Ruling, ruling_at, standing_for
from mousecat.precedents.wording import Wording, wording_of
from mousecat.questions.model import Interaction, Item
from mousecat.search.following import FollowingIndex

ResultT = TypeVar("ResultT")


@dataclass(frozen=True)
class Precedent:
    """It `is_successor` if `item` resembles a ruling that `ruling` has superseded."""

    item: Item
    ruling: Ruling
    is_successor: bool


class Found(NamedTuple):
    precedents: list[Precedent]
    is_complete: bool


@dataclass
class _Search:
    """`matches` are by words alone, until the sentence model has sifted what is `doubtful`."""

    item: Item
    wording: Wording
    matches: list[Match]
    doubtful: list[Match]


@dataclass(frozen=True)
class Finding:
    store: Store
    index: FollowingIndex
    kinship: Kinship
    model: SentenceModel

    async def look(self, project: Project, work: Callable[[Lookup], ResultT]) -> ResultT:
        keys = self.kinship.keys_of(project)
        return await self.index.read(lambda searcher: work(Lookup(searcher, keys)))

    def ruling_of(self, project: Project, key: str) -> Ruling | None:
        ruling = ruling_at(self.store, key)
        return ruling if ruling and self.kinship.are_one(ruling.project, project) else None

    async def precedents(
        self, interaction: Interaction, items: list[Item], model_deadline: float = math.inf
    ) -> Found:
        project = interaction.project
        if project is None or not items:
            return Found([], is_complete=True)
        has_model = self.model.is_usable()

        def search(lookup: Lookup, item: Item) -> _Search:
            wording = wording_of(item.question, interaction)
            matches = [match for match in lookup.matches(wording) if match.key != item.key]
            is_in_doubt = has_model and all(each.likeness < Likeness.RESTATED for each in matches)
            doubtful = matches + lookup.candidates(wording) if is_in_doubt else []
            return _Search(item, wording, matches, doubtful)

        searches = await self.look(project, lambda lookup: [search(lookup, each) for each in items])
        with trio.move_on_at(model_deadline) as judging:
            for each in searches:
                if each.doubtful:
                    await self._sift(each)
        found: list[Precedent] = []
        pacer = Pacer()
        for each in searches:
            await pacer.pause()
            if best := next(self._standing(project, each.item, each.matches), None):
                found.append(best)
        return Found(found, is_complete=not judging.cancelled_caught)

    async def _sift(self, search: _Search) -> None:
        sifted = await self.model.sift(search.wording, search.doubtful)
        if sifted is not None:
            search.matches = sifted

    def _standing(self, project: Project, item: Item, matches: list[Match]) -> Iterator[Precedent]:
        """The closest first, and of equally close ones the latest."""
        rulings = [
            ((match.likeness, match.closeness), ruling)
            for match in matches
            if (ruling := self.ruling_of(project, match.key))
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
