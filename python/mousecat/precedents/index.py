"""How rulings lie in their search index. Superseded ones stay, to lead to their successors."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache

import tantivy

from mousecat.access.model import project_key
from mousecat.core.models import digest
from mousecat.core.records import Change
from mousecat.core.store import Store
from mousecat.precedents.rulings import Ruling, ruling_at
from mousecat.precedents.wording import wording_of
from mousecat.questions.records import ITEMS
from mousecat.search.folder import KEY, Layout, schema_builder
from mousecat.search.following import Derivation

PROJECT = "project"
WORDS = "words"
# Apart from `WORDS`, so that a thousand plans do not crowd out a question on the same subject.
EXHIBIT_WORDS = "exhibit_words"
# The words of the prompt and of the options, to gather what the sentence model judges.
ALL_WORDS = "all_words"
FINGERPRINT = "fingerprint"
ANSWERED = "answered"
WORDING = "wording"

SCHEMA = (
    schema_builder()
    .add_text_field(PROJECT, tokenizer_name="raw", index_option="basic")
    .add_text_field(WORDS, tokenizer_name="raw", index_option="freq")
    .add_text_field(EXHIBIT_WORDS, tokenizer_name="raw", index_option="freq")
    .add_text_field(ALL_WORDS, tokenizer_name="raw", index_option="freq")
    .add_text_field(FINGERPRINT, tokenizer_name="raw", index_option="basic")
    .add_unsigned_field(ANSWERED, fast=True)
    .add_bytes_field(WORDING, stored=True)
    .build()
)
# The version covers `Wording` and all that goes into it.
_LAYOUT = Layout(version=2, schema=SCHEMA)


def term(project: str, text: str = "") -> str:
    """Each project has terms of its own, so that a lookup reads and counts no other's."""
    return f"{_tag(project)} {text}"


def derivation(store: Store) -> Derivation:
    def keys(change: Change) -> Iterable[str]:
        record = store.get(ITEMS, change.id)
        is_answered = record and record.value.status == "answered" and not record.value.sensitive
        return [change.id] if is_answered else []

    async def documents(key: str) -> Sequence[tantivy.Document]:
        ruling = ruling_at(store, key)
        return [_document(ruling)] if ruling else []

    return Derivation(_LAYOUT, {ITEMS.name}, keys, documents)


def _document(ruling: Ruling) -> tantivy.Document:
    project = project_key(ruling.project.ref)
    wording = wording_of(ruling.item.question, ruling.interaction)
    document = tantivy.Document()
    document.add_text(KEY, ruling.item.key)
    document.add_text(PROJECT, term(project))
    document.add_text(FINGERPRINT, term(project, wording.fingerprint))
    for word in wording.words | wording.title:
        document.add_text(EXHIBIT_WORDS if wording.exhibit else WORDS, term(project, word))
    for word in () if wording.exhibit else wording.words | wording.offered:
        document.add_text(ALL_WORDS, term(project, word))
    answered = datetime.fromisoformat(ruling.item.updated_at).timestamp()
    document.add_unsigned(ANSWERED, max(0, round(answered * 1000)))
    document.add_bytes(WORDING, wording.model_dump_json().encode())
    return document


@lru_cache(maxsize=256)
def _tag(project: str) -> str:
    return digest(project)[:10]
