"""Reading the index of rulings. Every call blocks, and none reads the store."""

import math
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from tantivy import DocAddress, Occur, Query, Searcher

from mousecat.precedents import index
from mousecat.precedents.meaning.judging import is_worth_judging
from mousecat.precedents.resemblance import Likeness, Match, likeness
from mousecat.precedents.wording import Wording
from mousecat.search.folder import KEY

_CANDIDATES = 8
# A ruling that scores less than this share of the best is not worth comparing.
_SCORE_SHARE = 0.6
_JUDGED = 2
_QUERY_WORDS = 12
_RARITY_SLOPE = 0.25


@dataclass(frozen=True)
class Lookup:
    """`projects` are the keys under which one project's rulings may lie."""

    searcher: Searcher
    projects: Collection[str]

    def matches(self, wording: Wording) -> list[Match]:
        if wording.exhibit:
            return [Match(key, wording, Likeness.RESTATED) for key in self._latest_repeats(wording)]
        counts = self._counts(index.WORDS, wording.words)
        if not counts:
            return []

        def rarity(word: str) -> float:
            count = counts.get(word) or self._count(index.WORDS, word)
            return 1 / (1 + _RARITY_SLOPE * math.log(max(count, 1)))

        hits = self._best(index.WORDS, counts)
        close = [address for score, address in hits if score >= _SCORE_SHARE * hits[0][0]]
        found: dict[str, Match] = {}
        for address in close:
            key, earlier = self._read(address)
            if alike := likeness(wording, earlier, rarity):
                # Repeats tie, and a tie goes to the oldest, so the latest may have been cut off.
                repeats = self._latest_repeats(earlier) if len(close) == _CANDIDATES else []
                found |= {each: Match(each, earlier, alike) for each in (key, *repeats)}
        return list(found.values())

    def candidates(self, wording: Wording) -> list[Match]:
        """The few more that the sentence model should judge, however many rulings there are."""
        if wording.exhibit:
            return []
        counts = self._counts(index.ALL_WORDS, wording.words | wording.offered)
        chosen: dict[str, Wording] = {}
        for _, address in self._best(index.ALL_WORDS, counts):
            _, earlier = self._read(address)
            if is_worth_judging(wording, earlier):
                chosen[earlier.fingerprint] = earlier
            if len(chosen) == _JUDGED:
                break
        return [
            Match(key, earlier, Likeness.NONE)
            for earlier in chosen.values()
            for key in self._latest_repeats(earlier)
        ]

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

    def _read(self, address: DocAddress) -> tuple[str, Wording]:
        document = self.searcher.doc(address)
        return document[KEY][0], Wording.model_validate_json(document[index.WORDING][0])

    def _key(self, address: DocAddress) -> str:
        return str(self.searcher.doc(address)[KEY][0])

    def _best(self, field: str, counts: Mapping[str, int]) -> list[tuple[float, DocAddress]]:
        """By the rarest of these words, since to search for a common one costs the most."""
        rarest = sorted(counts, key=lambda word: (counts[word], word))[:_QUERY_WORDS]
        return self.searcher.search(self._any(field, rarest), _CANDIDATES, count=False).hits

    def _counts(self, field: str, words: Iterable[str]) -> dict[str, int]:
        return {word: count for word in words if (count := self._count(field, word))}

    def _count(self, field: str, word: str) -> int:
        terms = (index.term(project, word) for project in self.projects)
        return sum(self.searcher.doc_freq(field, term) for term in terms)

    def _any(self, field: str, texts: Collection[str]) -> Query:
        terms = (index.term(project, text) for project in self.projects for text in texts)
        return _either(Query.term_query(index.SCHEMA, field, term, "freq") for term in terms)


def _either(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])
