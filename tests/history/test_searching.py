import json
import shutil

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from mousecat.history.model import FileSource
from mousecat.projects.model import Surface
from mousecat.projects.records import SURFACES


def test_a_write_is_found_as_soon_as_it_is_acknowledged(history):
    id = history.host.ask("Which store holds the logs?", options=["SQLite", "Postgres"])
    assert history.find("log", standing="open") == [id]
    history.daemon.answer(id, selectedOption="SQLite", notes="One studio only")
    (hit,) = history.call(query="studios")["records"]
    assert (hit["ref"], hit["kind"], hit["standing"]) == (id, "decision", "answered")
    assert hit["answer"] == "SQLite — One studio only"
    assert hit["snippet"].endswith("One **studio** only")
    assert history.call(query="storing")["records"][0]["snippet"].startswith("Which **store**")


def test_a_revision_replaces_what_is_found(history):
    history.note("a", "Cobalt")
    history.note("a", "Copper")
    assert (history.find("cobalt"), history.find("copper")) == ([], ["note:a"])
    assert history.call()["total"] == 1


def test_titles_and_rulings_rank_higher(history):
    history.note("in-text", "Glaze recipes", title="Store choice")
    history.note("in-title", "Store choice", title="Glaze recipes")
    ruling = history.decide("Glaze recipes")
    assert history.find("glaze") == [ruling, "note:in-title", "note:in-text"]


def test_a_pasted_id_finds_its_record_and_then_those_that_cite_it(history):
    ruling = history.decide("Which store?")
    history.note("citing", f"As ruled in {ruling}.")
    history.note("commit", aliases=["9f2fcc7a" * 5])
    assert history.find(ruling) == [ruling, "note:citing"]
    assert history.find("9f2fcc7") == ["note:commit"]


def test_a_sentence_finds_what_has_half_its_words_and_says_so(history):
    ruling = history.decide("Which store holds the logs?")
    result = history.call(query="Where should we store the kiln logs these days?")
    assert "partial" not in history.call(query="store logs")
    assert [hit["ref"] for hit in result["records"]] == [ruling]
    assert result["partial"]


def test_each_item_of_an_ask_is_found_on_its_own(history):
    items = [{"id": "db", "prompt": "Which store?"}, {"id": "ui", "prompt": "Which colour?"}]
    id = history.host.ask(items=items, title="Kiln rewrite", description="The budget is small.")
    assert history.find("rewrite colour") == [f"{id}#ui"]
    assert history.find("budget") == [f"{id}#db"]


def test_a_review_is_a_plan(history):
    id = history.host.ask("Approve?", shape="review", description="# Move the kiln")
    assert history.find("move", kind="plan") == [id]


@pytest.fixture
def shelf(history):
    history.note("a", "Glaze", kind="result", project="project:kiln", date="2026-03-31T23:59:59Z")
    history.note("b", "Glaze", kind="note", project="project:kiln", date="2026-04-01")
    history.note("c", "Glaze", kind="result", project="harbour", date="2026-04-01T01:00:00+02:00")
    history.note("d", "Clay", kind="result", standing="reported", date="2025-01-01")
    return history


@pytest.mark.parametrize(
    ("filters", "names"),
    [
        ({}, "bacd"),
        ({"kind": "Result"}, "acd"),
        ({"project": "Kiln"}, "ba"),
        ({"projectRef": "project:harbour"}, "c"),
        ({"standing": "reported"}, "d"),
        ({"from": "2026-03-31", "to": "2026-03-31"}, "ac"),
        ({"from": "2026-04-01T12:00:00Z"}, "b"),
        ({"from": "2026-05-01", "to": "2026-01-01"}, ""),
        ({"kind": "result", "project": "kiln", "to": "2026-12-31"}, "a"),
        ({"kind": "unheard-of"}, ""),
    ],
)
def test_filters_narrow_the_list_of_the_newest(shelf, filters, names):
    result = shelf.call(**filters)
    assert [hit["ref"] for hit in result["records"]] == [f"note:{name}" for name in names]
    assert result["total"] == len(names)


def test_a_count_holds_the_query_and_every_other_filter(shelf):
    page = shelf.daemon.get("/api/history", query="glaze", kind="result", project="kiln")
    assert page["facets"] == {
        "kinds": {"result": 1, "note": 1},
        "projects": {"project:kiln": 1, "harbour": 1},
        "standings": {"proposed": 1},
        "months": {"2026-03": 1},
    }
    assert page["records"][0]["snippet"] == [{"text": "Glaze", "isMatch": True}]


def test_a_surface_gathers_work_by_name_folder_and_id(history, tmp_path):
    def declare(name, root, *ids):
        surface = Surface(
            surface_id=name,
            project_ref=f"project:{name}",
            project_kind="folder",
            root=str(root),
            interaction_ids=list(ids),
            registered_by="operator",
            registered_at="2026-03-01",
        )
        history.commit(lambda store: [SURFACES.put(name, surface, store.get(SURFACES, name))])

    named = history.decide("A?", projectRef="Kiln", sessionId="1")
    inside = history.decide("B?", cwd=str(tmp_path / "work" / "src"), sessionId="2")
    nested = history.decide("C?", cwd=str(tmp_path / "work" / "glazes"), sessionId="3")
    listed = history.decide("D?", projectRef="harbour", sessionId="4")
    declare("kiln", tmp_path / "work", listed, named)
    declare("glaze", tmp_path / "work" / "glazes")
    assert history.find(project="kiln") == [listed, inside, named]
    assert history.find(project="glaze") == [nested]
    counts = {"project:kiln": 3, "project:glaze": 1, "harbour": 1}
    assert history.call(project="glaze")["facets"]["projects"] == counts
    declare("kiln", tmp_path / "elsewhere")
    assert history.find(project="kiln") == [named]


def test_pages_stay_small_and_miss_nothing(history):
    for number in range(45):
        history.note(number, "Glaze 釉薬 " * 100, title="釉" * 200)
    pages = history.pages(history.call(query="glaze", limit=500, **{"from": "2020-01-01"}))
    assert len({hit["ref"] for page in pages for hit in page["records"]}) == 45
    assert all(len(json.dumps(page, ensure_ascii=False).encode()) < 10_000 for page in pages)
    assert pages[0]["limit"] == len(pages[0]["records"])
    assert history.find("glaze", offset=10**30) == []


def test_no_text_fails_or_is_taken_for_damage(history, caplog):
    history.note("a", "Glaze")

    @settings(max_examples=60, suppress_health_check=list(HealthCheck))
    @given(st.text(min_size=1) | st.text('"*#:@/\0a1 ', min_size=1).map(lambda text: text * 40))
    def try_everywhere(text):
        text = text[:2000]
        assert history.call(query=text, project=text, kind=text)["total"] == 0
        assert history.call(query=text)["ok"]
        assert history.show(f"x{text[:1999]}")["status"] == "unresolved"

    try_everywhere()
    assert "failed" not in caplog.text


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ({"query": "a" * 2001}, "limit-exceeded"),
        ({"from": "last week"}, "invalid-input"),
        ({"offset": -1}, "invalid-input"),
        ({"action": "forget"}, "unknown-history-action"),
    ],
)
def test_bad_input_names_its_field(history, arguments, code):
    result = history.call(**arguments)
    assert (result["code"], result["field"]) == (code, *arguments)


def test_reading_needs_the_observer_grant(host, daemon):
    for permit in (None, {"profileId": "operator-interaction"}):
        refused = host.call("mousecat_history", query="glaze", permit=permit)
        assert refused["code"] == "history-permit-required"
    assert daemon.http.get("/api/history", headers={"Authorization": ""}).status_code == 401


def test_either_permit_reads_and_only_one_writes(history):
    for profile in ("observer", "operator-interaction"):
        assert history.call(permit={"profileId": profile})["ok"]
    example = history.call(action="help")["actions"]["register"]["example"]
    assert history.call(**example, permit={"id": "observer"})["code"] == "history-permit-required"


@pytest.mark.parametrize("harm", ["remove", "overwrite"])
def test_the_index_comes_back_after_harm(history, harm):
    ruling = history.decide("Which glaze?")
    history.note("a", f"See {ruling}")
    assert history.find("glaze") == [ruling]
    history.daemon.stop()
    folder = history.daemon.home.indexes / "history"
    if harm == "remove":
        shutil.rmtree(folder)
    for path in folder.glob("*.idx"):
        path.write_bytes(b"junk")
    history.daemon.start()
    assert history.find("glaze") == [ruling]
    assert [link["ref"] for link in history.show(ruling)["backlinks"]] == ["note:a"]


@pytest.mark.parametrize("day", ["yesterday", "2026-02-30", "03/01/2026", 0])
def test_a_day_that_is_not_one_is_refused_with_the_form_to_use(history, day):
    assert "YYYY-MM-DD" in history.call(to=day)["message"].partition(". ")[0]


def test_a_snippet_shows_markdown_as_prose_and_other_text_as_it_is(history):
    text = "## Load\n\n| Cone | Heat |\n|---|---|\n| **six** | 1240 |"
    history.note("a", text)
    history.file("run.log", text, source=FileSource(surface_id="k", path="run.log", format="text"))
    assert {hit["ref"]: hit["snippet"] for hit in history.call(query="cone")["records"]} == {
        "note:a": "Load **Cone** · Heat six · 1240",
        "source:kiln:run.log": "## Load | **Cone** | Heat | |---|---| | **six** | 1240 |",
    }
