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


def test_no_line_of_a_patch_is_taken_for_a_header_and_hidden(wall, claude):
    changes = ["--- a comment", "+++ i;\tlaunch();"]
    patch = ["*** Begin Patch", "*** Update File: a.c", "@@", *changes, "*** End Patch"]
    claude.permission("apply_patch", {"command": "\n".join(patch)})
    expect(wall.card.get_by_text("*** Update File: a.c", exact=True)).to_be_visible()
    expect(wall.card.locator("del")).to_have_text("-- a comment")
    expect(wall.card.locator("ins")).to_have_text("++ i;\tlaunch();")


def test_characters_that_draw_nothing_are_revealed(wall, claude):
    claude.permission("Bash", {"command": "ls\u3164a\ufe0f\U000e0100\u034f é"})
    shown = "ls⟨U+3164⟩a⟨U+FE0F⟩⟨U+E0100⟩⟨U+034F⟩ é"
    expect(wall.card.locator("pre").first).to_have_text(shown)
