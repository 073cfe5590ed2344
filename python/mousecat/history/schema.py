"""The fields of the history's index."""

from datetime import UTC, datetime

from tantivy import DocAddress, Query, Searcher

from mousecat.history.wire import Summary
from mousecat.search.folder import Layout, schema_builder
from mousecat.search.queries import ANALYSERS, add_text_fields

COUNTED = ("kind", "standing", "month", "place")


def _layout() -> Layout:
    builder = add_text_fields(schema_builder())
    for name in ("ref", "alias", "former_alias", "cites", "project", "under", "interaction"):
        builder.add_text_field(name, tokenizer_name="raw", index_option="basic")
    for name in COUNTED:
        builder.add_text_field(name, fast=True, tokenizer_name="raw", index_option="basic")
    builder.add_boolean_field("listed", indexed=True)
    builder.add_integer_field("time", fast=True)
    builder.add_float_field("weight", fast=True)
    for name in ("hit", "prose", "links"):
        builder.add_bytes_field(name, stored=True)
    return Layout(3, builder.build(), ANALYSERS)


LAYOUT = _layout()
SCHEMA = LAYOUT.schema


def term(field: str, value: object) -> Query:
    return Query.term_query(SCHEMA, field, value, "basic")


def time_of(moment: datetime) -> int:
    return round(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() * 1000)


def count_of(searcher: Searcher, query: Query) -> int:
    # The stub leaves the attribute out.
    return int(searcher.search(query, 1).count)  # type: ignore[attr-defined]


def summary_at(searcher: Searcher, address: DocAddress) -> Summary:
    return Summary.model_validate_json(bytes(searcher.doc(address)["hit"][0]))
