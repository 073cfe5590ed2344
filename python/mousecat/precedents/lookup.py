"""Reading the index of rulings. Every call blocks, and none reads the store."""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from tantivy import DocAddress, Occur, Query, Searcher

from mousecat.precedents import index
from mousecat.precedents.resemblance import Likeness, likeness
from mousecat.precedents.wording import Wording
from mousecat.search.folder import KEY

_CANDIDATES = 8
# A ruling that scores less than this share of the best is not worth comparing.
_SCORE_SHARE = 0.6
_QUERY_WORDS = 12
_RARITY_SLOPE = 0.25


class Match(NamedTuple):
    key: str
    likeness: Likeness


@dataclass(frozen=True)
class Lookup:
    """`projects` are the keys under which one project's rulings may lie."""

    searcher: Searcher
    projects: Collection[str]

    def matches(self, wording: Wording) -> list[Match]:
        if wording.exhibit:
            return [Match(key, Likeness.RESTATED) for key in self._latest_repeats(wording)]
        counts = {word: count for word in wording.words if (count := self._count(word))}
        rarest = sorted(counts, key=lambda word: (counts[word], word))[:_QUERY_WORDS]
        if not rarest:
            return []

        def rarity(word: str) -> float:
            count = counts.get(word) or self._count(word)
            return 1 / (1 + _RARITY_SLOPE * math.log(max(count, 1)))

        query = self._any(index.WORDS, rarest)
        hits = self.searcher.search(query, _CANDIDATES, count=False).hits
        close = [address for score, address in hits if score >= _SCORE_SHARE * hits[0][0]]
        found: dict[str, Likeness] = {}
        for address in close:
            document = self.searcher.doc(address)
            earlier = Wording.model_validate_json(document[index.WORDING][0])
            if alike := likeness(wording, earlier, rarity):
                found[document[KEY][0]] = alike
                # Repeats tie, and a tie goes to the oldest, so the latest may have been cut off.
                if len(close) == _CANDIDATES:
                    found |= dict.fromkeys(self._latest_repeats(earlier), alike)
        return [Match(*each) for each in found.items()]

    def with_words(self, words: Collection[str], limit: int) -> list[str]:
        """Best first."""
        fields = index.WORDS, index.EXHIBIT_WORDS
        query = _either(self._any(field, words) for field in fields)
        return [self._key(at) for _, at in self.searcher.search(query, limit, count=False).hits]

    def latest(self, limit: int | None = None) -> list[str]:
        """Of the whole project."""
        query = self._any(index.PROJECT, [""])
        return self._latest(query, limit or max(1, self.searcher.num_docs))

    def _latest_repeats(self, wording: Wording) -> list[str]:
        return self._latest(self._any(index.FINGERPRINT, [wording.fingerprint]), _CANDIDATES)

    def _latest(self, query: Query, limit: int) -> list[str]:
        result = self.searcher.search(query, limit, count=False, order_by_field=index.ANSWERED)
        return [self._key(address) for _, address in result.hits]

    def _key(self, address: DocAddress) -> str:
        return str(self.searcher.doc(address)[KEY][0])

    def _count(self, word: str) -> int:
        terms = (index.term(project, word) for project in self.projects)
        return sum(self.searcher.doc_freq(index.WORDS, term) for term in terms)

    def _any(self, field: str, texts: Collection[str]) -> Query:
        terms = (index.term(project, text) for project in self.projects for text in texts)
        return _either(Query.term_query(index.SCHEMA, field, term, "freq") for term in terms)


def _either(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])
