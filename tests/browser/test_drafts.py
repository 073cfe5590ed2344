"""Nothing typed is lost: to reloads, restarts, outages, full disks or other tabs."""

import pytest
from playwright.sync_api import expect

from browser.wall import STORES, response_to

pytestmark = pytest.mark.usefixtures("failing_requests")


def test_a_draft_survives_reload_and_restart(wall, host, daemon):
    asked = host.ask("Which?", options=STORES)
    wall.option("Postgres").check()
    wall.note.fill("Typed just before the reload")
    wall.page.reload()
    expect(wall.note).to_have_value("Typed just before the reload")
    wall.until_draft_saved()
    assert "Typed" not in wall.browser_storage()

    daemon.restart()
    wall.page.reload()
    expect(wall.option("Postgres")).to_be_checked()
    wall.send()
    assert response_to(host, asked)["notes"] == "Typed just before the reload"


def test_a_lost_connection_is_shown_and_mends_itself(wall, host, daemon):
    asked = host.ask("Which?", options=STORES)
    wall.note.click()
    daemon.stop()
    expect(wall.offline).to_be_visible()
    wall.type("Typed off")
    wall.send()
    expect(wall.alert).to_have_text("Not sent. Mousecat cannot be reached.")

    daemon.start()
    expect(wall.offline).to_have_count(0)
    wall.type("line")
    wall.until_draft_saved()
    assert daemon.records(asked, "drafts")[0]["value"]["answer"]["notes"] == "Typed offline"


def test_a_silent_connection_is_replaced_and_resumes(profile, open_wall, host):
    profile.clock.install()
    host.ask("First?")
    wall = open_wall()
    with wall.page.expect_websocket() as opened:
        profile.clock.run_for(41_000)
    host.ask("Second?")
    expect(wall.entries).to_have_count(2)
    assert not opened.value.is_closed()


def test_a_full_disk_keeps_the_draft_across_a_reload(wall, host):
    asked = host.ask("Which?", options=STORES)
    wall.refuse("/api/drafts")
    wall.refuse("/api/command")
    wall.note.fill("Worth keeping")
    expect(wall.card).to_contain_text("The draft is kept in this browser only. The disk is full.")
    wall.send()
    expect(wall.alert).to_have_text("Not sent. The disk is full.")

    wall.page.reload()
    expect(wall.note).to_have_value("Worth keeping")
    wall.page.unroute_all()
    wall.send()
    assert response_to(host, asked)["notes"] == "Worth keeping"


def test_two_tabs_agree_on_a_draft(open_wall, host):
    host.ask("Which?", options=STORES)
    one, other = open_wall(), open_wall()
    one.note.fill("From one")
    expect(other.note).to_have_value("From one")
    other.option("Postgres").check()
    expect(one.option("Postgres")).to_be_checked()
    other.note.fill("")
    other.option("Postgres").click()
    expect(one.note).to_have_value("")
    expect(one.option("Postgres")).not_to_be_checked()


def test_the_first_answer_wins_and_the_other_tab_keeps_its_words(open_wall, host):
    asked = host.ask("Which?", options=STORES)
    winner, loser = open_wall(), open_wall()
    loser.refuse("/api/drafts")
    loser.note.fill("Second thoughts")
    winner.press("1")
    winner.until_draft_saved()
    expect(loser.note).to_have_value("Second thoughts")

    held = loser.hold_back("/api/command")
    loser.send()
    winner.send()
    assert response_to(host, asked)["value"] == "SQLite"
    loser.until(lambda: held)[0].continue_()
    expect(loser.alert).to_contain_text("Answered elsewhere first")
    expect(loser.outcome).to_contain_text("SQLite")
    expect(loser.unsent).to_contain_text("Second thoughts")
    expect(winner.alert).to_have_count(0)

    loser.page.unroute_all()
    loser.button("Use as a correction").click()
    loser.send()
    expect(winner.outcome).to_contain_text("Second thoughts")


@pytest.mark.parametrize("is_reloaded", [False, True])
def test_a_withdrawal_is_told_and_keeps_the_draft(open_wall, host, daemon, is_reloaded):
    first = host.ask("First?")
    host.ask("Second?")
    wall = open_wall()
    wall.answer.fill("Nearly done")
    wall.until_draft_saved()
    wall.press("Escape", "j")
    if is_reloaded:
        wall.page.reload()
    wall.shows("Second?")
    host.widget("close", interactionId=first, reason="Found it in the docs")
    expect(wall.notices).to_contain_text("“First?” was withdrawn")
    wall.shows("Second?")

    wall.notices.get_by_role("link", name="Open").click()
    expect(wall.outcome).to_contain_text("Found it in the docs")
    expect(wall.unsent).to_contain_text("Nearly done")

    wall.page.reload()
    wall.unsent.get_by_role("button", name="Discard").click()
    expect(wall.unsent).to_have_count(0)
    wall.until(lambda: not daemon.records(first, "drafts"))


def test_a_refused_draft_is_not_shown_as_saved(wall, host, monkeypatch):
    host.ask("The kiln's PIN?", sensitive=True)
    monkeypatch.setattr("mousecat.core.limits.SENSITIVE_BYTES", 0)
    wall.answer.fill("nine-nine-four")
    expect(wall.card).to_contain_text("kept in this tab only")
    expect(wall.card).not_to_contain_text("Draft saved")


def test_a_sensitive_item_never_touches_browser_storage(wall, host, daemon):
    host.ask("The kiln's PIN?", sensitive=True)
    expect(wall.card).to_contain_text("Sensitive")
    wall.refuse("/api/drafts")
    wall.answer.fill("nine-nine-four")
    expect(wall.card).to_contain_text("kept in this tab only")
    assert "nine-nine-four" not in wall.browser_storage()
    assert "PIN" not in wall.browser_storage() + wall.page.url + wall.page.title()

    daemon.restart()
    expect(wall.outcome).to_contain_text("Mousecat restarted")


def test_a_sensitive_answer_that_a_restart_lost_is_shown_as_lost(wall, host, daemon):
    host.ask("The kiln's PIN?", sensitive=True)
    wall.answer.fill("nine-nine-four")
    wall.send()
    expect(wall.outcome).to_contain_text("saved")

    daemon.restart()
    expect(wall.notices).to_contain_text("A sensitive answer was lost")
    expect(wall.outcome).to_contain_text("Lost in a restart")
    expect(wall.page.locator("body")).not_to_contain_text("nine-nine-four")

    wall.page.goto(daemon.url)
    wall.page.get_by_role("link", name="Recently answered").click()
    expect(wall.outcome).to_contain_text("Lost in a restart")
