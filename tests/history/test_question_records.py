import json

import pytest

from mousecat.history.model import Supersession
from mousecat.history.records import SUPERSESSIONS
from mousecat.questions.records import ITEMS

TWO_ITEMS = [
    {"id": "db", "prompt": "Which store?", "options": ["SQLite", "Postgres"]},
    {"id": "ui", "prompt": "Which colour?"},
]


def page_of(history, ref, **query):
    return history.daemon.get("/api/history/record", ref=ref, **query)


def test_a_record_keeps_its_context_and_every_answer(history):
    id = history.decide("Which store?", description="Forty writes a minute.")
    history.daemon.answer(id, command="correct", selectedOption="Postgres")
    shown = history.show(id)
    assert "Forty writes a minute." in shown["record"]["body"]
    assert shown["record"]["items"][0]["response"]["selectedOption"] == "Postgres"
    assert shown["currentRevision"] == history.call()["records"][0]["revision"]
    earlier = [history.show(id, revision=each["revision"]) for each in shown["revisions"]]
    answers = [each["record"]["items"][0].get("answer") for each in earlier]
    assert answers == [None, "SQLite", "Postgres"]
    assert "earlier revision" in earlier[1]["hint"]
    assert history.show(id, revision="0" * 64)["code"] == "history-revision-not-found"


def test_an_ask_and_each_of_its_items_have_revisions(history):
    id = history.host.ask(items=TWO_ITEMS, title="Rewrite")
    history.daemon.answer(id, "ui", notes="Brass")
    history.daemon.answer(id, "db", command="hold")
    whole = page_of(history, id)
    assert whole["summary"]["title"] == "Rewrite"
    assert [each["standing"] for each in whole["revisions"]] == ["open", "open", "held"]
    midway = page_of(history, id, revision=whole["revisions"][1]["revision"])
    assert [item["status"] for item in midway["asked"]["items"]] == ["open", "answered"]

    one = page_of(history, f"{id}#ui")
    assert (one["itemId"], one["summary"]["standing"]) == ("ui", "answered")
    assert [each["standing"] for each in one["revisions"]] == ["open", "answered"]
    assert [item["id"] for item in history.show(f"{id}#ui")["record"]["items"]] == ["ui"]
    missing = history.show(f"{id}#api")
    assert {each["ref"] for each in missing["candidates"]} == {f"{id}#db", f"{id}#ui"}


@pytest.mark.parametrize(
    ("question", "response", "brief"),
    [
        ({"shape": "ranking", "options": ["a", "b"]}, {"choices": [1, 0]}, "b > a"),
        ({"shape": "checklist", "options": ["a", "b"]}, {"choices": []}, "None of these"),
        ({"shape": "parameter", "min": 0, "max": 9, "unit": "h"}, {"value": "4"}, "4 h"),
        ({"shape": "freeform"}, {"notes": "Ask\nlater"}, "Ask later"),
    ],
)
def test_each_shape_of_answer_is_put_in_brief(history, question, response, brief):
    history.daemon.answer(history.host.ask("How?", **question), **response)
    assert history.call()["records"][0]["answer"] == brief


def test_a_superseded_ruling_says_so_until_it_is_restored(history):
    older = history.decide("Which store?")
    newer = history.decide("Which store now?", "Postgres")
    key, ended = f"{older}/item-1", Supersession(by=f"{newer}/item-1", at="2026-05-03")
    history.commit(lambda store: [SUPERSESSIONS.create(key, ended)])
    hits = history.call(query="store")["records"]
    assert [(hit["ref"], hit["standing"]) for hit in hits] == [
        (newer, "answered"),
        (older, "superseded"),
    ]
    shown = history.show(older)
    assert shown["record"]["items"][0]["supersededBy"] == newer
    assert "no longer stands" in shown["hint"]
    as_asked = history.show(older, revision=shown["revisions"][0]["revision"])
    assert as_asked["record"]["items"][0]["status"] == "open"
    assert [(link["relation"], link["ref"]) for link in shown["backlinks"]] == [
        ("supersedes", newer)
    ]
    assert [link["ref"] for link in history.show(newer)["links"]] == [older]

    history.commit(lambda store: [SUPERSESSIONS.discard(key, store.get(SUPERSESSIONS, key))])
    assert history.find(standing="superseded") == history.show(newer)["links"] == []


def test_a_host_cannot_end_a_ruling(history):
    ruling = history.decide("Which store?")
    link = {"relation": "supersedes", "target": ruling, "basis": "I know better"}
    history.note("mine", kind="decision", links=[link])
    assert history.find(standing="answered") == [ruling]
    assert history.show(ruling)["record"]["items"][0]["status"] == "answered"
    assert "not the operator's ruling" in history.show("note:mine")["hint"]


def test_a_follow_up_links_to_its_parent(history):
    parent = history.decide("Which store?", interactionId="store")
    child = history.host.ask("Which version?", parentInteractionId=parent)
    assert [link["ref"] for link in history.show(child)["links"]] == [parent]
    assert [link["ref"] for link in history.show(parent)["backlinks"]] == [child]


def test_a_chosen_id_displaces_no_other_record(history):
    history.note("x", title="The note")
    two = history.host.ask(items=TWO_ITEMS)
    for taken, title in (("note:x", "The note"), (f"{two}#db", "Which store?")):
        history.host.ask("An impostor?", interactionId=taken)
        assert history.show(taken)["record"]["title"] == title
    titles = [history.show(ref)["record"]["title"] for ref in history.find("impostor")]
    assert titles == ["An impostor?"] * 2


def test_nothing_sensitive_is_shown_or_indexed(history):
    secret = {"id": "pin", "prompt": "Is the pin zebrafish?", "sensitive": True}
    id = history.host.ask(items=[TWO_ITEMS[0], secret], title="zebrafish", sessionId="mine")
    history.daemon.answer(id, "pin", notes="zebrafish indeed")
    child = history.host.ask("And then?", parentInteractionId=id)
    (ref,) = history.find(standing="redacted")
    whole = ref.partition("#")[0]
    for_hosts = json.dumps([history.call(), *map(history.show, (ref, whole, child))])
    assert history.find("zebrafish") == []
    assert "zebrafish" not in for_hosts + json.dumps(page_of(history, id))
    # The id is what collects the sensitive answer.
    assert id not in for_hosts
    assert history.find("store") == [f"{whole}#db"]
    files = (path for path in history.daemon.home.indexes.rglob("*") if path.is_file())
    history.daemon.stop()
    assert not any(b"zebrafish" in path.read_bytes() for path in files)


def test_an_agent_can_page_through_a_large_ask(history):
    id = history.host.ask(items=[{"prompt": f"Rename module {n}?"} for n in range(300)])
    history.daemon.answer(id, "item-7", notes="No. " * 5000)
    first = history.show(id)
    rest = history.pages(history.host.follow(first["more"]["items"]))
    items = [item["id"] for page in (first, *rest) for item in page["record"]["items"]]
    assert items == [f"item-{n + 1}" for n in range(300)]
    assert all(len(json.dumps(page)) < 11_000 for page in (first, *rest))
    body = "".join(page["record"]["body"] for page in history.pages(history.show(f"{id}#item-7")))
    assert body.count("No.") == 5000


def test_every_ref_that_a_search_gives_opens_its_own_record(history):
    history.host.ask("The first?", interactionId="first")
    key = page_of(history, "first")["asked"]["interaction"]["id"]
    for chosen in (key, " first "):
        history.decide("An impostor?", interactionId=chosen)
    titles = [history.show(ref)["record"]["title"] for ref in history.find("impostor")]
    assert titles == ["An impostor?"] * 2


def test_changes_of_one_instant_are_one_revision_of_their_ask(history):
    id = history.host.ask(items=TWO_ITEMS)
    history.commit(
        lambda store: [
            ITEMS.update(record, status="held", updated_at="2026-05-03T10:00:00.000Z")
            for record in store.records(ITEMS)
        ]
    )
    assert [each["standing"] for each in page_of(history, id)["revisions"]] == ["open", "held"]
