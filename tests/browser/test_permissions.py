"""A host's permission prompt on the wall."""

import pytest
from playwright.sync_api import expect

from support.hooks import Terminal


@pytest.fixture
def claude(daemon):
    with Terminal(daemon) as terminal:
        yield terminal


def test_a_command_is_shown_exactly_and_only_its_own_key_allows_it(wall, claude):
    sent = {"command": "echo <b>hi</b>\u202e\r; ls", "dangerouslyDisableSandbox": True}
    hook, _ = claude.permission("Bash", sent)
    wall.shows("Alder wants to run a command in kiln")
    expect(wall.card.locator("pre").first).to_have_text("echo <b>hi</b>⟨U+202E⟩⟨U+000D⟩; ls")
    expect(wall.card.get_by_text("dangerouslyDisableSandbox", exact=True)).to_be_visible()

    expect(wall.button("Allow")).to_be_enabled()
    wall.press("1", "a", "y", "Enter", "Space", "Control+Enter", "Escape")
    assert len(claude.approvals()) == 1
    wall.press("Alt+Enter")
    assert hook.decision() == {"behavior": "allow"}


def test_an_edit_is_a_diff_and_a_denial_carries_its_reason(wall, claude):
    edit = {"file_path": "/srv/kiln/a.py", "old_string": "a\nhot", "new_string": "a\ncold"}
    hook, _ = claude.permission("Edit", edit)
    expect(wall.card.locator("del")).to_have_text("hot")
    expect(wall.card.locator("ins")).to_have_text("cold")
    expect(wall.button("Deny")).to_be_enabled()
    wall.card.get_by_role("textbox").fill("Keep it hot.")
    wall.press("Enter")
    assert hook.decision()["message"].endswith("Keep it hot.")


def test_a_card_that_retires_is_not_replaced_under_the_pointer(wall, claude):
    hook, _ = claude.permission("Bash", {"command": "ls"})
    expect(wall.button("Allow")).to_be_enabled()
    claude.permission("Bash", {"command": "rm -r build"})
    expect(wall.entries).to_have_text(["kiln · Alder · ls", "kiln · Alder · rm -r build"])
    hook.process.kill()
    expect(wall.page.get_by_text("This request is no longer waiting here")).to_be_visible()
    expect(wall.entries).to_have_count(1)
    expect(wall.button("Allow")).to_have_count(0)
