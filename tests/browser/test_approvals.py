"""The card that only Mousecat can raise."""

import pytest
from playwright.sync_api import expect

from browser.wall import STORES


def is_allowed(host):
    return "code" not in host.widget("list", scope="all")


@pytest.mark.parametrize(
    ("decision", "allowed"),
    [("Deny", [False]), ("Allow once", [True, False]), ("Always allow", [True, True])],
)
def test_a_decision_takes_effect(wall, host, decision, allowed):
    assert not is_allowed(host)
    expect(wall.prompt).to_contain_text("anonymous wants to read the shared memory")
    for text in ("Mousecat needs your approval", "observer", "unverified", '"all"'):
        expect(wall.card).to_contain_text(text)
    wall.button(decision).click()
    expect(wall.page.get_by_role("heading", level=1)).to_have_text("No questions are waiting")
    assert [is_allowed(host) for _ in allowed] == allowed


def test_keys_meant_for_the_previous_card_decide_nothing(wall, host):
    host.ask("Mousecat needs your approval", options=STORES)
    wall.shows("Mousecat needs your approval")
    expect(wall.card.locator(".approval")).to_have_count(0)
    assert not is_allowed(host)
    expect(wall.entries.first).to_contain_text("anonymous wants to")

    wall.press("1", "Control+Enter")
    expect(wall.button("Allow once")).to_be_enabled()
    wall.press("1", "2", "a", "p", "Enter", "Space", "Control+Enter", "Tab", "Tab", "Control+Enter")
    expect(wall.button("Allow once")).to_be_focused()
    expect(wall.button("Allow once")).to_be_enabled()
    assert not is_allowed(host)

    wall.press("Enter")
    expect(wall.card).to_have_count(0)
    assert is_allowed(host)
