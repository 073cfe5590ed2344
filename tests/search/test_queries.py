"""What a typed search finds and highlights, in an index held in memory."""

import unicodedata

import pytest
import tantivy
from hypothesis import given
from hypothesis import strategies as st

from mousecat.search.queries import (
    ANALYSERS,
    add_text_fields,
    matching,
    ranking,
    readings,
    text_fields,
)
from mousecat.search.snippets import Highlighter, snippet_source, without_markup
from mousecat.search.words import AS_WRITTEN, spaced

SCHEMA = add_text_fields(tantivy.SchemaBuilder()).add_text_field("text", stored=True).build()
SYNTAX = st.lists(st.sampled_from([*"ab c\"“*+#-:()[]{}\\/^~'_.\0é窯", " AND ", "kiln"])).map(
    "".join
)


class Shelf:
    def __init__(self, *texts):
        index = tantivy.Index(SCHEMA)
        for name, analyser in ANALYSERS.items():
            index.register_tokenizer(name, analyser)
        with index.writer(15_000_000, num_threads=1) as writer:
            for text in texts:
                writer.add_document(tantivy.Document(text=text, **text_fields("", text)))
        index.reload()
        self._searcher = index.searcher()

    def find(self, typed):
        """For each text that the first fruitful reading finds, its highlighted parts."""
        for reading in readings(typed):
            query = ranking(SCHEMA, reading, matching(SCHEMA, reading))
            if hits := self._searcher.search(query, 100).hits:
                texts = [self._searcher.doc(address)["text"][0] for _, address in hits]
                return {text: highlights(reading, text) for text in texts}
        return {}


def snippet(reading, text):
    return Highlighter(reading.phrases).snippet(snippet_source(text))


def highlights(reading, text):
    return [piece for piece, is_match in snippet(reading, text) if is_match]


@pytest.mark.parametrize(
    ("typed", "found", "marked", "passed_over"),
    [
        ("fired kilns", "Firing the kiln", ["Firing", "kiln"], "A firm kiln"),
        ("policy", "Two policies", ["policies"], "The police"),
        ("dying", "It died", ["died"], "A dye"),
        ('"firing log"', "The firing logs", ["firing logs"], "Log the firing"),
        ('"firing log', "The firing log", ["firing log"], "Log the firing"),
        ("“to be”", "To be fired", ["To be"], "Be ready to"),
        ("therm*", "A thermocouple", ["thermocouple"], "Exothermic"),
        ("firin*", "Firing", ["Firing"], "Fir"),
        ('"kiln therm"*', "Kiln thermometer", ["Kiln thermometer"], "Thermal kiln"),
        ("thermo", "A thermocouple", ["thermocouple"], "Thermal"),
        ("cat", "A cat", ["cat"], "A category"),
        ("cafe", "Le CAFÉ", ["CAFÉ"], "Le cave"),
        ("école", "L'e\u0301cole", ["école"], "Eco"),
        ("STRASSE kiln", "Straße zum kiln", ["Straße", "kiln"], "Strasse"),
        ("lodz", "In Łódź", ["Łódź"], "Lod"),
        ("αλφα", "Άλφα", ["Άλφα"], "Βήτα"),
        ("file", "The ﬁle", ["ﬁle"], "The pile"),
        ("हिन्दी", "यह हिन्दी है", ["हिन्दी"], "यह नदी है"),
        ("温度", "窯の温度を記録", ["温度"], "温かい角度"),
        ("データ", "温度データベース", ["データ"], "テータ"),
        ("온도", "가마 온도를 기록", ["온도"], "온 세상"),
        ("sqlite", "用SQLite保存", ["SQLite"], "用Postgres保存"),
        ("C++", "Port to C++17", ["C++"], "Plain C"),
        ("c", "Plain C", ["C"], "Port to C++ or C#"),
        ("C#", "In C#", ["C#"], "In C"),
        ("count", "count++", ["count"], "counter"),
        ("foo:bar", "Set foo:bar", ["foo:bar"], "bar, then foo"),
        ("max_temp", "KILN_MAX_TEMP", ["MAX_TEMP"], "temp max"),
        ("src/kiln.py", "In app/src/kiln.py:40", ["src/kiln.py"], "src/glaze.py of the kiln"),
        ("--force", "Push --force", ["force"], "Push"),
        ("kiln AND NOT", "Not the kiln", ["Not", "kiln"], "The kiln"),
        ("**log**", "A log", ["log"], "Logic"),
        ("which store do we use", "Use this store", ["Use", "store"], "Which do we?"),
        ("store glaze recipes online", "Glaze store", ["Glaze", "store"], "A store"),
    ],
)
def test_a_search_finds_and_marks_what_was_meant(typed, found, marked, passed_over):
    assert Shelf(found, passed_over).find(typed) == {found: marked}


@pytest.mark.parametrize("typed", ["???", '"', "*", '"glaze" store recipes', "kiln glaze"])
def test_a_search_is_not_loosened_into_nonsense(typed):
    assert Shelf("The glaze store?").find(typed) == {}


def test_a_snippet_shows_where_the_words_come_together():
    text = f"A kiln. {'Filler words. ' * 50}The kiln cracked the glaze. {'More. ' * 50}"
    pieces = snippet(readings("glaze kiln")[0], text)
    shown = "".join(piece for piece, _ in pieces)
    assert "The kiln cracked the glaze." in shown
    assert shown.startswith(("…Filler", "…words."))
    assert shown.endswith("More.…")


@pytest.mark.parametrize(
    ("markdown", "prose"),
    [
        ("# Load\n\nTitle\n=====\n\n---\n> - Quoted", "Load Title Quoted"),
        ("| a | b \\| c |\n|:--|--:|", "a · b \\| c"),
        ("```python\nfire()\n```", "fire()"),
        ("**Hot**: see [the log](docs/log.md), `**x**`", "Hot: see the log, **x**"),
        ("#7 is -3, 2**8 or 2**9, a|b, f[0](x), **kwargs", None),
    ],
)
def test_markup_is_left_out_of_a_snippet_and_look_alikes_are_not(markdown, prose):
    assert snippet_source(without_markup(markdown)) == (prose or markdown)


SHELF = Shelf("a b c kiln", "C++ é 窯")


@given(st.text() | SYNTAX)
def test_any_text_is_a_search_and_finds_only_what_it_marks(typed):
    assert all(SHELF.find(typed).values())


@given(st.text(max_size=60) | SYNTAX)
def test_a_text_is_found_by_itself_in_any_normal_form(text):
    found = Shelf(text).find(unicodedata.normalize("NFD", text))
    assert bool(found) == bool(AS_WRITTEN.analyze(spaced(text)))


@given(st.lists(st.text() | SYNTAX, max_size=30).map(" ".join), SYNTAX)
def test_a_snippet_is_a_short_passage_of_its_text(text, typed):
    shown = "".join(piece for piece, _ in snippet(readings(typed)[0], text))
    assert shown.strip("…") in snippet_source(text)
    assert len(shown) < 200
