from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from browser.test_look import AXE, OVERFLOWING, UNBROKEN, VIOLATIONS
from browser.wall import response_to, statuses
from support.rulings import STORE, Court

SUPERSEDE = "Supersede this ruling with my answer"


@pytest.fixture
def court(daemon, connect):
    return Court(daemon, connect(daemon, token=daemon.add_host("codex")))


def panel_of(wall):
    return wall.card.get_by_role("region", name="Precedent")


def visit(wall, daemon, *path):
    wall.page.goto(f"{daemon.url}/#/{'/'.join(quote(part, safe='') for part in path)}")


def test_using_the_answer_only_fills_the_draft(court, daemon, open_wall):
    court.rule({"selectedOption": "SQLite", "notes": "One file."})
    again = court.ask("What store do you want for firing logs?", ["Postgres", "SQLite"])
    wall = open_wall()
    expect(panel_of(wall)).to_contain_text(STORE)
    wall.note.fill("As before.")

    wall.press("Escape", "u", "u")

    expect(wall.option("SQLite")).to_be_checked()
    expect(wall.note).to_have_value("One file.\nAs before.")
    expect(wall.page.get_by_label(SUPERSEDE)).to_have_count(0)
    wall.until_draft_saved()
    assert statuses(daemon, again.id) == ["open"]
    wall.send()
    assert response_to(court.host, again.id)["selectedOption"] == "SQLite"


@pytest.mark.parametrize("width", [390, 1280])
@pytest.mark.parametrize("typed", ["", "Thinking"])
def test_a_ruling_that_arrives_moves_nothing(court, daemon, open_wall, width, typed):
    waiting = court.ask()
    wall = open_wall()
    wall.page.set_viewport_size({"width": width, "height": 800})
    visit(wall, daemon, "questions", waiting.id, "item-1")
    wall.note.fill(typed)
    if typed:
        wall.until_draft_saved()
    targets = wall.option("Postgres"), wall.note, wall.button("Send"), wall.button("Hold")
    before = [target.bounding_box() for target in targets]

    court.rule("SQLite")

    expect(panel_of(wall)).to_contain_text("SQLite")
    assert [target.bounding_box() for target in targets] == before
    expect(wall.note).to_be_focused()
    expect(wall.note).to_have_value(typed)
    expect(wall.option("SQLite")).not_to_be_checked()


def test_a_different_answer_can_supersede_as_it_is_sent(court, open_wall):
    older = court.rule("SQLite")
    newer = court.ask()
    wall = open_wall()
    wall.option("Postgres").check()
    wall.page.get_by_label(SUPERSEDE).check()
    wall.until_draft_saved()
    wall.page.reload()
    expect(wall.page.get_by_label(SUPERSEDE)).to_be_checked()
    assert "Superseded" not in court.export()

    wall.button("Send").click()

    wall.until(lambda: f"by `{newer.ref}`" in court.export())
    assert court.export().index(older.ref) < court.export().index("**Superseded:**")


def test_or_afterwards_and_be_taken_back(court, daemon, open_wall):
    court.rule("SQLite")
    newer = court.rule("Postgres")
    wall = open_wall()
    visit(wall, daemon, "answered", newer.id, "item-1")

    wall.button("Supersede it with my answer").click()
    expect(panel_of(wall)).to_contain_text("Superseded by your answer")
    assert f"by `{newer.ref}`" in court.export()

    wall.button("Restore this ruling").click()
    expect(panel_of(wall)).to_contain_text("Your answer above differs")
    assert "Superseded" not in court.export()


def test_superseding_from_the_history(court, daemon, open_wall):
    older = court.rule("SQLite")
    newer = court.rule("Postgres", "Which database for the whole studio?")
    wall = open_wall()
    visit(wall, daemon, "history", "record", older.ref)

    wall.button("Supersede…").click()
    wall.type("database")
    wall.dialog.get_by_role("radio", name="Which database").check()
    wall.send()

    expect(wall.page.get_by_role("link", name="a newer ruling")).to_be_visible()
    assert court.ask().offered == [newer.ref]
    wall.button("Restore this ruling").click()
    expect(wall.button("Supersede…")).to_be_focused()
    assert court.ask().offered == [older.ref]


def test_an_answer_without_a_project_cannot_be_superseded(court, daemon, open_wall):
    answered = court.rule("SQLite", projectRef=None)
    wall = open_wall()
    visit(wall, daemon, "history", "record", answered.ref)

    expect(wall.page.get_by_role("link", name="Correct it")).to_be_visible()
    expect(wall.button("Supersede…")).to_have_count(0)


def test_exporting_from_the_project(court, daemon, open_wall):
    court.rule("SQLite")
    wall = open_wall()
    visit(wall, daemon, "projects", "seen", "kiln")

    with wall.page.expect_download() as download:
        wall.button("Export rulings").click()

    assert download.value.suggested_filename == "kiln-rulings.md"
    assert Path(download.value.path()).read_bytes() == court.export().encode()


def test_it_fits_a_phone_and_is_accessible(court, daemon, open_wall):
    prompt = f"Which store should hold <b>{UNBROKEN}</b>?"
    court.rule({"selectedOption": "SQLite", "notes": UNBROKEN}, prompt)
    again = court.ask(prompt)
    wall = open_wall()
    wall.page.set_viewport_size({"width": 390, "height": 800})
    visit(wall, daemon, "questions", again.id, "item-1")
    wall.button("Precedent").click()
    expect(wall.button("Use this answer")).to_be_in_viewport()
    wall.option("Postgres").check()

    expect(panel_of(wall)).to_contain_text(prompt)
    wall.page.evaluate(AXE.read_text())
    assert wall.page.evaluate(VIOLATIONS) == []
    assert wall.page.evaluate(OVERFLOWING) == []
