"""Ideas as records: found, cited, and gone from the history once they are erased."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mousecat.history.citations import links_in
from mousecat.history.origins.ideas import citation_of
from support.cited_ideas import SESSION, Thinker, files_holding


@pytest.fixture
def ideas(daemon, history):
    return Thinker(daemon, history.host)


def leads(links):
    return [(link["relation"], link["ref"]) for link in links]


def test_an_idea_is_found_beside_other_records_and_counted_with_them(history, ideas):
    history.note("a", "The kiln is cooling.", project="kiln", date="2020-01-01")
    ideas.capture("cooldown")
    ideas.capture("tide", "Cooling the tanks", projectRef="harbour")
    ideas.operate("disposition", "tide", status="parked")
    found = history.call(query="cooled")
    assert found["total"] == 3
    assert found["facets"]["kinds"] == {"idea": 2, "note": 1}
    assert found["facets"]["standings"] == {"open": 1, "parked": 1, "proposed": 1}
    assert history.find() == ["idea:tide", "idea:cooldown", "note:a"]
    assert history.find(project="Kiln", kind="idea") == ["idea:cooldown"]
    assert history.find(standing="parked") == ["idea:tide"]
    assert history.find("ada", project="harbour") == ["idea:tide"]


@pytest.mark.parametrize("query", ["", "glaze"])
def test_pages_hold_each_record_once(history, ideas, query):
    for number in range(4):
        history.note(str(number), "glaze " + "and more " * number)
        ideas.capture(str(number), proposition="glaze " + "and less " * number)
    paged = [ref for offset in (0, 3, 6) for ref in history.find(query, limit=3, offset=offset)]
    assert paged == history.find(query)
    assert len(set(paged)) == 8


def test_a_lone_idea_is_ranked_by_how_rare_its_words_are_among_all_records(history, ideas):
    for number in range(12):
        history.note(str(number))
    history.note("passing", "A thermocouple, in passing.")
    ideas.capture("second", "A second thermocouple", "One thermocouple can drift.")
    assert history.find("thermocouple") == ["idea:second", "note:passing"]
    history.note("about", "A thermocouple.", title="Thermocouple")
    ideas.amend("second", title="Drift", proposition="A thermocouple, in passing.")
    assert history.find("thermocouple")[0] == "note:about"


def test_a_record_has_its_anchors_and_every_revision(history, ideas):
    ideas.capture("cooldown")
    ideas.amend("cooldown", proposition="Warn below 150 C.")
    ideas.operate("relocate", "cooldown", **moving("cooldown", 2))
    page = history.show("idea:cooldown")
    record = page["record"]
    assert (record["kind"], record["project"], record["versions"]) == ("idea", "harbour", 3)
    assert (record["source"]["author"], record["source"]["messageId"]) == ("Ada", "m4")
    assert "not the operator's ruling" in page["hint"]
    assert [each["change"] for each in page["revisions"]] == [
        "Captured by Ada",
        "Amended by Bo",
        "Moved from project:kiln by Operator",
    ]
    first, second = (
        history.show("idea:cooldown", revision=each["revision"])["record"]
        for each in page["revisions"][:2]
    )
    assert (first["body"], second["body"]) == ("Warn below 200 C.", "Warn below 150 C.")
    assert second["edit"]["messageId"] == "m9"
    assert history.find("200") == []
    assert history.show("idea:cooldown", revision="0" * 64)["status"] == "unresolved-revision"


def moving(id, revision):
    target = {"ideaId": id, "projectRef": "project:kiln", "expectedRevision": revision}
    return {"records": [target], "targetProjectRef": "harbour"}


def test_links_are_typed_and_lead_both_ways(history, ideas):
    ideas.capture("cooldown")
    history.note("trial", "Tried idea:cooldown.")
    links = [{"ideaId": "cooldown", "relation": "depends-on"}]
    ideas.capture("siren", "A siren", "As note:trial found.", links=links)
    ruling = history.decide("Build idea:cooldown?")
    file = history.file("PLAN.md", "Next: `idea:cooldown`")
    assert leads(history.show("idea:siren")["links"]) == [
        ("depends-on", "idea:cooldown"),
        ("references", "note:trial"),
    ]
    assert leads(history.show("idea:cooldown")["backlinks"]) == [
        ("references", ruling),
        ("depends-on", "idea:siren"),
        ("references", "note:trial"),
        ("references", file),
    ]
    assert leads(history.show("note:trial")["backlinks"]) == [("references", "idea:siren")]
    assert history.find("idea:cooldown")[0] == "idea:cooldown"
    assert history.show("idea:cool")["candidates"][0]["ref"] == "idea:cooldown"


def test_any_id_has_a_ref_that_prose_can_cite(history, ideas):
    ids = ["kühl & trocken", "a b", "a%20b", "a#b", "a", "end."]
    for id in ids:
        ideas.capture(id, f"Called {id}")
    refs = history.find(kind="idea")
    on_the_bulletin = history.host.call("mousecat_bulletin", action="query")["records"]
    assert sorted(each["ref"] for each in on_the_bulletin) == sorted(refs)
    history.note("all", ", ".join(refs) + ".")
    titles = [link["title"] for link in history.show("note:all")["links"]]
    assert sorted(titles) == sorted(f"Called {id}" for id in ids)
    assert leads(history.show("idea:kühl & trocken")["backlinks"]) == [("references", "note:all")]
    for unknown in ("idea:", "idea:%00", "idea:%FF", "idea:" + "x" * 1_000):
        assert history.show(unknown)["code"] == "history-ref-unresolved"


@given(st.text(min_size=1, max_size=64))
def test_the_citation_of_any_id_is_read_whole(id):
    ref = citation_of(id)
    assert [link.target for link in links_in(f"See {ref}.")] == [ref]


def test_an_ask_cannot_pass_for_an_idea(history, ideas):
    history.decide("Which store?", interactionId="idea:cooldown")
    ideas.capture("cooldown")
    assert history.find("store")[0].startswith("q-")
    assert history.show("idea:cooldown")["record"]["kind"] == "idea"


def test_no_reader_learns_a_session_id(history, ideas):
    ideas.capture("cooldown")
    ideas.amend("cooldown", title="Cooling alarm")
    history.note("a", source={"host": "claude", "sessionId": SESSION})
    results = [history.call(), history.show("idea:cooldown"), history.show("note:a")]
    assert all(result["ok"] for result in results)
    assert SESSION not in json.dumps(results)
    assert history.find(SESSION) == []


@pytest.mark.parametrize("how", ["pruned", "sensitive"])
def test_an_erased_idea_is_no_hit_but_citations_still_lead_to_it(history, ideas, home, how):
    history.note("trial", "Tried idea:x on the wombat.")
    ideas.capture("x", "Quokka", "A quokka, as in note:trial.")
    ideas.amend("x", proposition="Two quokkas, as in note:trial.")
    before = history.show("idea:x")["revisions"]
    assert history.find("quokka") == ["idea:x"]
    # At no moment, so there is nothing for a crash to leave behind.
    assert files_holding(home.indexes, "quokka") == []
    assert files_holding(home.indexes, "wombat")

    ideas.erase("x", how)
    assert history.find("quokka") == history.find(kind="idea") == []
    pages = [history.show("idea:x", revision=each["revision"]) for each in before]
    assert [page["record"]["erased"] for page in pages] == [how, how]
    assert leads(pages[0]["backlinks"]) == [("references", "note:trial")]
    citing = history.show("note:trial")
    assert (citing["links"][0]["status"], citing["backlinks"]) == ("resolved", [])
    assert "quokka" not in json.dumps([pages, citing]).lower()
    assert files_holding(home.indexes, "quokka") == []


def test_pruning_many_leaves_the_index_on_disk_alone(history, ideas, home):
    history.note("a", "A quokka.")
    for number in range(12):
        ideas.capture(str(number), "Quokka")
    assert history.call(query="quokka")["total"] == 13
    files = {path: path.read_bytes() for path in (home.indexes / "history").iterdir()}
    for number in range(12):
        ideas.operate("prune", str(number))
        assert history.call(query="quokka")["total"] == 12 - number
    assert {path: path.read_bytes() for path in (home.indexes / "history").iterdir()} == files


def test_a_crash_straight_after_pruning_leaves_nothing_to_find(process, connect, home):
    ideas = Thinker(process, connect(process, token=process.add_host("claude")))
    ideas.capture("gone", "Quokka")
    ideas.capture("kept", "Wombat")
    assert process.get("/api/history", query="quokka")["total"] == 1
    ideas.operate("prune", "gone")
    process.kill()
    assert files_holding(home.indexes, "quokka") == []
    process.start()
    assert [hit["ref"] for hit in process.get("/api/history")["records"]] == ["idea:kept"]


def test_the_terminal_finds_and_shows_ideas_with_no_daemon(daemon, ideas, mousecatd):
    ideas.capture("cooldown")
    ideas.capture("gone")
    ideas.operate("prune", "gone")
    daemon.stop()
    lines = mousecatd("history", "search", "cooling").stdout.splitlines()
    assert lines[1].startswith("  idea · open · kiln · ")
    assert lines[-1] == "1-1 of 1."
    shown = mousecatd("history", "show", "idea:cooldown").stdout
    for expected in ("Said by Ada in claude", "Warn below 200 C.", "Captured by Ada"):
        assert expected in shown
    assert "This idea is pruned" in mousecatd("history", "show", "idea:gone").stdout
