import shutil

import pytest
import trio

from mousecat.precedents.lookup import Lookup
from mousecat.search.folder import IndexFolder
from support.daemons import eventually
from support.rulings import STORE, STORES

REWORDED = "Firing logs are piling up in memory. What do you want as their store?"


def test_the_result_lists_the_ruling_and_the_question_stays_open(court, daemon):
    ruling = court.rule({"selectedOption": "SQLite", "notes": "One file."})

    result = court.call(prompt=REWORDED, options=["Postgres", "SQLite"], waitMs=1)

    date = daemon.records(ruling.id, "items")[0]["value"]["updatedAt"][:10]
    assert result["precedents"] == [
        {
            "itemId": "item-1",
            "ref": ruling.ref,
            "question": STORE,
            "answer": "SQLite\nOne file.",
            "date": date,
        }
    ]
    assert (result["status"], result["responses"]) == ("pending", [])


def test_an_item_that_was_answered_during_the_wait_gets_none(court, daemon):
    court.rule("SQLite")
    items = [{"id": id, "prompt": STORE, "options": STORES} for id in ("a", "b")]
    arguments = {"interactionId": "two", "projectRef": "kiln", "waitMs": 30_000}
    waiting = court.host.start("mousecat_ask", items=items, **arguments)
    daemon.until_waiting(1)

    daemon.command("respond", "two", *({"itemId": id, "value": "Postgres"} for id in "ab"))

    assert "precedents" not in waiting.result()


def test_only_an_observer_is_told_but_the_card_always_is(court, host):
    ruling = court.rule("SQLite")

    anonymous = host.call("mousecat_ask", prompt=STORE, options=STORES, projectRef="kiln")
    narrowed = court.ask(permit={"profileId": "operator-interaction"})

    assert "precedents" not in anonymous
    assert narrowed.offered == []
    assert court.offer(narrowed)["ruling"]["ref"] == ruling.ref


def test_the_card_gets_a_ruling_that_was_made_after_the_question(court):
    waiting = court.ask()
    assert court.offer(waiting) is None

    ruling = court.rule("SQLite")

    assert court.offer(waiting)["ruling"]["ref"] == ruling.ref
    assert court.offer(ruling) is None


def test_only_an_ordinary_answer_is_a_ruling(court, daemon):
    daemon.answer(court.ask().id, command="hold", notes="SQLite")
    court.host.widget("close", interactionId=court.ask().id)
    court.rule("SQLite", sensitive=True)
    court.rule({}, required=False)
    items = [{"prompt": STORE, "options": STORES}, {"prompt": "Password?", "sensitive": True}]
    daemon.answer(court.call(items=items)["interactionId"], value="SQLite")

    assert court.ask().offered == []
    assert "There are none yet." in court.export()


def test_a_correction_is_what_is_offered(court, daemon):
    ruling = court.rule("SQLite")
    daemon.answer(ruling.id, command="correct", selectedOption="Postgres")

    again = court.ask()

    assert again.precedents[0]["answer"] == "Postgres"
    assert court.offer(again)["ruling"]["corrected"]


def test_of_many_repeats_the_latest_is_offered(court):
    for _ in range(12):
        court.rule("SQLite")
    latest = court.rule("Postgres")

    assert court.ask(REWORDED).offered == [latest.ref]


def test_a_ruling_stays_in_its_project(court):
    ruling = court.rule("SQLite", projectRef="project:Kiln")

    assert court.ask(projectRef="kiln").offered == [ruling.ref]
    assert court.ask(projectRef="harbour").offered == []
    assert court.ask(projectRef=None, sessionId="from-nowhere").offered == []


def test_a_registered_folder_and_its_ref_are_one_project(court, mousecatd, tmp_path):
    folder, namesake = tmp_path / "studio", tmp_path / "elsewhere" / "studio"
    folder.mkdir()
    (folder / "README.md").write_text("# Studio\n")
    glaze = "Which glaze suits the stoneware mugs?"
    from_folder = court.rule("SQLite", cwd=str(folder))
    by_name = court.rule("Celadon", glaze, [], projectRef="project:kiln")
    assert court.ask().offered == []

    assert mousecatd("project", "add", str(folder), "--id", "kiln").exit_code == 0

    assert court.ask().offered == [from_folder.ref]
    assert court.ask(glaze, [], cwd=str(folder)).offered == [by_name.ref]
    assert court.ask(glaze, [], cwd=str(namesake)).offered == []
    assert court.ask(glaze, [], cwd=str(folder), projectRef="harbour").offered == []
    assert from_folder.ref in court.export("kiln")


def test_a_subfolder_is_of_its_project_unless_it_is_a_repository(court, mousecatd, tmp_path):
    docs, other_docs = tmp_path / "studio" / "docs", tmp_path / "shop" / "docs"
    inner = tmp_path / "studio" / "glazes"
    for folder in docs, other_docs, inner / ".git" / "objects", inner / ".git" / "refs":
        folder.mkdir(parents=True)
    (inner / ".git" / "HEAD").write_text("ref: refs/heads/main\n")
    before = court.rule("SQLite", cwd=str(docs))
    for folder, id in (docs.parent, "kiln"), (other_docs.parent, "till"):
        (folder / "README.md").write_text("# Notes\n")
        assert mousecatd("project", "add", str(folder), "--id", id).exit_code == 0
    glaze = "Which glaze suits the stoneware mugs?"
    after = court.rule("Celadon", glaze, [], cwd=str(docs.parent / "recipes"))

    assert court.ask().offered == [before.ref]
    assert court.ask(glaze, [], cwd=str(docs)).offered == [after.ref]
    assert court.ask(cwd=str(other_docs)).offered == []
    assert court.ask(cwd=str(inner)).offered == []
    assert before.ref in court.export("kiln")


def test_a_huge_ask_gets_a_page_of_them(court):
    court.rule("SQLite")

    result = court.call(items=[{"prompt": STORE, "options": STORES}] * 300)

    listed = [precedent["itemId"] for precedent in result["precedents"]]
    assert listed == [f"item-{at + 1}" for at in range(len(listed))]
    assert 10 < len(listed) < 40
    assert result["precedentsIncomplete"]


def test_open_questions_cause_no_commit(court, monkeypatch):
    court.rule("SQLite")
    court.ask()
    commits = []
    monkeypatch.setattr(IndexFolder, "replace", lambda *arguments: commits.append(arguments))

    assert all(court.ask().offered for _ in range(3))
    assert [folder for folder, *_ in commits if folder._path.name == "rulings"] == []


def test_a_lost_index_is_rebuilt(court, daemon, home):
    ruling = court.rule("SQLite")
    assert court.ask().offered
    daemon.stop()
    shutil.rmtree(home.indexes / "rulings")
    daemon.start()

    assert eventually(lambda: court.ask().offered) == [ruling.ref]


async def never(work):
    await trio.sleep_forever()


@pytest.mark.hurried
@pytest.mark.parametrize("trouble", ["fails", "stalls"])
def test_an_ask_outlives_its_lookup(court, daemon, monkeypatch, trouble):
    court.rule("SQLite")
    if trouble == "fails":
        monkeypatch.setattr(Lookup, "matches", lambda *arguments: 1 / 0)
    else:
        monkeypatch.setattr(daemon.workspace.precedents.finding.index, "read", never)

    result = court.call(prompt=STORE, options=STORES)

    assert (result["status"], result["precedentsIncomplete"]) == ("pending", True)
