"""Narrowing a search, and counting what each other choice would leave."""

from collections import Counter
from datetime import date, datetime, time

from tantivy import FieldType, Occur, Query, Searcher

from mousecat.access.model import project_key
from mousecat.history.documents import SCHEMA, unix_ms_of
from mousecat.history.membership import Claims, Place
from mousecat.history.requests import Search
from mousecat.history.wire import Facets

_COUNTED = ("kind", "standing", "month", "place")
_MOST_VALUES = 1_000

Counts = dict[str, int]


class Filters:
    """Building one makes the queries. Only `count` runs any."""

    def __init__(self, request: Search, claims: Claims) -> None:
        self._claims = claims
        # By the field that each one's choices are counted in.
        self._chosen: dict[str, Query] = {}
        if request.kind:
            self._chosen["kind"] = term("kind", request.kind)
        if request.standing:
            self._chosen["standing"] = term("standing", request.standing)
        if request.since or request.until:
            self._chosen["month"] = _between(request.since or date.min, request.until or date.max)
        if request.project:
            key = project_key(request.project)
            self._chosen["place"] = self._placed_in(key).or_should_match(self._listed_by(key))
        self._only_listed = {
            key: self._listed_by(key).and_must_not_match(self._placed_in(key))
            for key, claim in claims.by_key.items()
            if claim.interaction_ids
        }

    def narrowed(self, query: Query, *, but: str | None = None) -> Query:
        filters = [each for name, each in self._chosen.items() if name != but]
        if not filters:
            return query
        unscored = [(Occur.Must, Query.const_score_query(each, 0)) for each in filters]
        return Query.boolean_query([(Occur.Must, query), *unscored])

    def count(self, searcher: Searcher, matches: Query) -> Facets:
        unchosen = [name for name in _COUNTED if name not in self._chosen]
        counts = _counts(searcher, self.narrowed(matches), unchosen)
        for name in self._chosen:
            counts |= _counts(searcher, self.narrowed(matches, but=name), [name])
        projects = self._by_project(searcher, self.narrowed(matches, but="place"), counts["place"])
        return Facets(
            kinds=counts["kind"],
            projects=projects,
            standings=counts["standing"],
            months=dict(sorted(counts["month"].items(), reverse=True)),
        )

    def _by_project(self, searcher: Searcher, matches: Query, places: Counts) -> Counts:
        counts = Counter[str]()
        refs: dict[str, str] = {}
        for place, count in places.items():
            for key, ref in self._claims.projects_of(Place.decoded(place)).items():
                counts[refs.setdefault(key, ref)] += count
        for key, listed in self._only_listed.items():
            if count := count_of(searcher, matches.and_must_match(listed)):
                counts[self._claims.by_key[key].ref] += count
        return dict(counts.most_common())

    def _placed_in(self, key: str) -> Query:
        roots = claim.roots if (claim := self._claims.by_key.get(key)) else []
        return term("project", key).or_should_match(*(term("root", root) for root in roots))

    def _listed_by(self, key: str) -> Query:
        claim = self._claims.by_key.get(key)
        if claim is None or not claim.interaction_ids:
            return Query.empty_query()
        return Query.term_set_query(SCHEMA, "interaction", claim.interaction_ids)


def term(field: str, value: object) -> Query:
    return Query.term_query(SCHEMA, field, value, "basic")


def count_of(searcher: Searcher, query: Query) -> int:
    # The stub leaves the attribute out.
    return int(searcher.search(query, 1).count)  # type: ignore[attr-defined]


def _between(first: date, last: date) -> Query:
    start, end = datetime.combine(first, time.min), datetime.combine(last, time(23, 59, 59, 999000))
    return Query.range_query(SCHEMA, "time", FieldType.Integer, unix_ms_of(start), unix_ms_of(end))


def _counts(searcher: Searcher, query: Query, fields: list[str]) -> dict[str, Counts]:
    if not fields:
        return {}
    wanted = {name: {"terms": {"field": name, "size": _MOST_VALUES}} for name in fields}
    return {
        name: {bucket["key"]: bucket["doc_count"] for bucket in counted["buckets"]}
        for name, counted in searcher.aggregate(query, wanted).items()
    }
