"""Every shape, answered by keyboard alone, as its host receives it."""

import re

import pytest
from playwright.sync_api import expect

from browser.wall import STORES, response_to, statuses

RANGE = {"shape": "parameter", "parameter": {"min": 5, "max": 120, "default": 30, "unit": "min"}}


def ranks(*values):
    return [{"value": store, "rank": values.index(store) + 1} for store in STORES]


@pytest.mark.parametrize(
    ("question", "keys", "value"),
    [
        pytest.param({"options": STORES}, "1 2", "Postgres", id="decision"),
        pytest.param({"options": STORES}, "n N o", "No", id="note alone"),
        pytest.param({"options": STORES, "multiple": True}, "3 2 1 2", STORES[::2], id="multiple"),
        pytest.param(
            {"shape": "checklist", "options": STORES}, "0 2", ["Postgres"], id="checklist"
        ),
        pytest.param({"shape": "checklist", "options": STORES}, "1 0", [], id="none of these"),
        pytest.param(
            {"shape": "ranking", "options": STORES},
            "3 1",
            ranks("Flat files", "SQLite", "Postgres"),
            id="ranking",
        ),
        pytest.param({"shape": "ranking", "options": STORES}, "", ranks(*STORES), id="as shown"),
        pytest.param(RANGE, "4 2 . 5", 42.5, id="number"),
        pytest.param({"shape": "parameter"}, "2 x", "2x", id="text parameter"),
        pytest.param({"shape": "ratification", "options": ["Go", "Stop"]}, "1", "Go", id="ratify"),
        pytest.param({"shape": "review", "options": ["Merge", "Redo"]}, "2", "Redo", id="review"),
        pytest.param({"shape": "queue", "options": STORES}, "3", "Flat files", id="queue"),
        pytest.param({"shape": "freeform"}, "n j Enter k", "j\nk", id="freeform"),
        pytest.param({"options": STORES, "required": False}, "", None, id="skipped"),
        pytest.param({**RANGE, "recommendedDefault": 45}, "a", 45, id="recommended value"),
    ],
)
def test_a_shape_is_answered_by_keyboard(wall, host, question, keys, value):
    asked = host.ask("Which?", **question)
    wall.shows("Which?")
    wall.press(*keys.split())
    expect(wall.card.get_by_role("button", name=re.compile("Send|Skip"))).to_be_enabled()
    wall.send()
    response = response_to(host, asked)
    assert (response["status"], response["value"]) == ("answered", value)


def test_a_recommendation_is_marked_but_never_chosen_for_the_operator(wall, host, daemon):
    asked = host.ask(
        "Which?", options=["Postgres", "SQLite (Recommended)"], recommended="SQLite (Recommended)"
    )
    expect(wall.option("SQLite")).to_have_accessible_description("Recommended")
    expect(wall.card.get_by_role("radio", checked=True)).to_have_count(0)

    wall.send()
    expect(wall.alert).to_have_text("Choose an option, or write a note.")
    assert statuses(daemon, asked) == ["open"]

    wall.press("a")
    expect(wall.option("SQLite")).to_be_checked()
    expect(wall.alert).to_have_count(0)
    wall.send()
    assert response_to(host, asked)["selectedOption"] == "SQLite (Recommended)"


def test_a_number_out_of_range_is_not_sent(wall, host, daemon):
    asked = host.ask("How long?", **RANGE)
    value = wall.card.get_by_role("textbox", name="Value")
    expect(value).to_have_value("")
    for wrong in ("", "121", "0x10", "soon"):
        value.fill(wrong)
        wall.send()
        expect(wall.alert).to_have_text("Enter a number from 5 to 120.")
    assert statuses(daemon, asked) == ["open"]

    wall.card.get_by_role("slider").press("End")
    wall.send()
    assert response_to(host, asked)["value"] == 120


def test_a_closed_question_offers_no_notes_images_or_comments(wall, host):
    host.ask("Which?", options=STORES, allowFreeform=False, description="Some context.")
    wall.card.get_by_text("Some context.").select_text()
    wall.press("2")
    expect(wall.option("Postgres")).to_be_checked()
    expect(wall.card.get_by_role("textbox")).to_have_count(0)
    expect(wall.button("Image")).to_have_count(0)


def test_a_ranking_moves_by_drag_and_by_arrows(wall, host):
    asked = host.ask("In what order?", shape="ranking", options=STORES)
    rows = wall.card.get_by_role("list", name="Ranking").get_by_role("listitem")
    rows.nth(2).drag_to(rows.nth(0), target_position={"x": 200, "y": 2})
    expect(rows.nth(0)).to_contain_text("Flat files")

    wall.button("Move Flat files down").focus()
    wall.press("ArrowDown", "ArrowDown", "ArrowUp")
    wall.send()
    assert response_to(host, asked)["ranking"] == ranks("SQLite", "Flat files", "Postgres")


def test_enter_during_composition_never_sends(wall, host, daemon):
    asked = host.ask("What name?", shape="freeform")
    wall.answer.click()
    devtools = wall.page.context.new_cdp_session(wall.page)
    devtools.send(
        "Input.imeSetComposition", {"text": "かま", "selectionStart": 2, "selectionEnd": 2}
    )
    devtools.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "modifiers": 2})
    devtools.send("Input.insertText", {"text": "窯"})
    # Safari's form of the same key, which comes after the composition has ended.
    wall.answer.dispatch_event("keydown", {"key": "Enter", "ctrlKey": True, "keyCode": 229})
    wall.until_draft_saved()
    assert statuses(daemon, asked) == ["open"]

    wall.send()
    assert response_to(host, asked)["value"] == "窯"


def test_options_past_the_ninth_are_reached_by_arrows(wall, host):
    asked = host.ask("Which?", options=[f"Region {number}" for number in range(1, 26)])
    wall.shows("Which?")
    wall.press("9", "Tab", *["ArrowDown"] * 11)
    expect(wall.option("Region 20")).to_be_checked()
    expect(wall.option("Region 20")).to_be_in_viewport(ratio=1)
    wall.send()
    assert response_to(host, asked)["value"] == "Region 20"


def test_a_preset_fills_in_a_parameter_that_keeps_its_range(wall, host):
    presets = [2, {"label": "Many", "value": 8, "description": "One for each kiln"}]
    asked = host.ask("Workers?", shape="parameter", min=1, max=10, options=presets)
    wall.card.get_by_role("textbox", name="Value").fill("999")
    wall.send()
    expect(wall.alert).to_have_text("Enter a number from 1 to 10.")
    wall.button("Many").click()
    wall.send()
    assert response_to(host, asked)["value"] == 8
