"""Keys that were meant for a field, or for another card, answer nothing."""

import time

import pytest
from playwright.sync_api import expect

from browser.wall import STORES, response_to, statuses

ACCEPTABLE = {"options": STORES, "recommendedDefault": "SQLite"}
FIELDS = {
    "Note": ({"options": STORES}, ["n"]),
    "Value": ({"shape": "parameter", "sensitive": True}, ["1"]),
    "New comment": ({"shape": "review", "description": "A plan"}, ["c", "Enter"]),
    "Reason": ({"options": STORES}, ["Shift+H"]),
}


def assert_untouched(daemon, asked):
    assert (statuses(daemon, asked), daemon.records(asked, "drafts")) == (["open"], [])


@pytest.mark.parametrize("name", FIELDS)
def test_a_withdrawal_does_not_take_a_focused_field_away(open_wall, host, daemon, name):
    question, keys = FIELDS[name]
    first, second = host.ask("First?", **question), host.ask("Second?", **ACCEPTABLE)
    wall = open_wall()
    wall.press(*keys)
    field = wall.page.get_by_role("textbox", name=name, exact=True)
    field.fill("We could ")
    host.widget("close", interactionId=first)
    expect(wall.card).to_contain_text("Withdrawn")

    wall.type("just wait")
    expect(field).to_have_value("We could just wait")
    expect(field).to_be_focused()
    assert_untouched(daemon, second)


def test_what_is_typed_after_a_withdrawal_is_kept_and_not_sent(wall, host, daemon):
    asked = host.ask("First?")
    wall.answer.fill("We could ")
    host.widget("close", interactionId=asked)
    expect(wall.outcome).to_contain_text("Withdrawn")
    wall.type("just wait")
    wall.press("Control+Enter", "Escape")
    expect(wall.answer).to_have_count(0)
    expect(wall.alert).to_have_count(0)

    wall.until(lambda: "just wait" in str(daemon.records(asked, "drafts")))
    wall.page.reload()
    expect(wall.unsent).to_contain_text("We could just wait")


def test_an_answer_from_elsewhere_does_not_cost_the_words_being_typed(wall, host, daemon):
    asked = host.ask("Which?", options=STORES)
    wall.note.fill("Neither, ")
    daemon.answer(asked, choices=[0])
    expect(wall.alert).to_contain_text("Answered elsewhere first")
    wall.type("see here")
    wall.press("Escape", "e")
    expect(wall.unsent).to_contain_text("Neither, see here")

    wall.button("Use as a correction").click()
    wall.send()
    expect(wall.outcome).to_contain_text("Corrected")
    assert response_to(host, asked)["notes"] == "Neither, see here"


def test_an_extra_send_does_not_take_the_next_cards_draft(profile, open_wall, host, daemon):
    profile.clock.install()
    asked = host.ask(items=["First?", "Second?"], options=STORES)
    wall = open_wall()
    wall.press("j")
    wall.shows("Second?")
    wall.note.fill("Half a thou")
    wall.press("Escape", "k")
    wall.shows("First?")
    profile.clock.pause_at(time.time() + 5)
    wall.press("1", "Control+Enter")
    wall.shows("Second?")
    wall.send()
    profile.clock.resume()
    expect(wall.button("Send")).to_be_enabled()
    assert statuses(daemon, asked) == ["answered", "open"]


@pytest.mark.parametrize("words", ["plan a", "Hold it", "2 days", "gate"])
def test_typing_onto_a_freeform_card_writes_its_answer(open_wall, host, daemon, words):
    first, second = host.ask("First?"), host.ask("Second?", **ACCEPTABLE)
    wall = open_wall()
    wall.type(words)
    wall.send()
    assert response_to(host, first)["value"] == words
    assert_untouched(daemon, second)


def test_escape_gives_a_freeform_card_its_shortcuts(open_wall, host, daemon):
    asked = host.ask(items=["First?", "Second?", "Third?"])
    wall = open_wall()
    wall.press("j")
    wall.shows("Second?")
    wall.press("Escape", "l")
    wall.shows("Third?")
    assert statuses(daemon, asked) == ["open", "deferred", "open"]


def test_the_rest_of_a_stray_word_runs_no_shortcut(open_wall, host, daemon):
    host.ask("First?")
    second = host.ask("Second?", **ACCEPTABLE)
    wall = open_wall()
    wall.type("just wait 2 days")
    wall.send()
    expect(wall.alert).to_contain_text("Choose an option")
    assert_untouched(daemon, second)


@pytest.mark.parametrize(("typed", "value"), [("-5", -5), (".5", 0.5), ("-.5", -0.5)])
def test_a_number_keeps_its_sign_and_its_point(wall, host, typed, value):
    asked = host.ask("Offset?", parameter={"min": -10, "max": 10})
    wall.shows("Offset?")
    wall.type(typed)
    wall.send()
    assert response_to(host, asked)["value"] == value


@pytest.mark.parametrize(("typed", "value"), [("12", 12), ("10", 10), ("11", 11), ("23", 3)])
def test_two_digits_choose_an_option_past_the_ninth(wall, host, typed, value):
    asked = host.ask("Month?", options=list(range(1, 13)))
    wall.shows("Month?")
    wall.type(typed)
    wall.send()
    assert response_to(host, asked)["value"] == value
