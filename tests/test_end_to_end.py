"""The whole promise in one run. MOUSECAT_TEST_COMMAND names an installed `mousecatd` to try."""

import os

import pytest
from playwright.sync_api import expect, sync_playwright

from support.browser import chromium_path
from support.daemons import MOUSECATD, DaemonProcess
from support.hosts import HANDSHAKE, STATELESS


@pytest.fixture
def installed(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command = os.environ.get("MOUSECAT_TEST_COMMAND")
    with DaemonProcess(home, [command] if command else MOUSECATD) as running:
        yield running


@pytest.fixture
def page():
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=chromium_path())
        yield chromium.new_page()
        chromium.close()


@pytest.mark.parametrize("mode", [STATELESS, HANDSHAKE])
def test_a_question_outlives_a_crash_and_its_answer_comes_back(installed, connect, page, mode):
    host = connect(installed, mode=mode)
    asked = host.call(
        "mousecat_ask",
        prompt="How many workers?",
        options=[{"label": "Two", "value": 2}, {"label": "Eight", "value": 8}],
    )
    assert asked["status"] == "pending"

    installed.kill()
    installed.start()

    page.goto(installed.sign_in_link())
    card = page.get_by_role("article")
    expect(card).to_contain_text("How many workers?")
    page.keyboard.press("2")
    card.get_by_role("textbox", name="Note").fill("Until the queue drains.")
    page.keyboard.press("Control+Enter")

    result = host.follow(asked["next"])
    (response,) = result["responses"]
    assert result["status"] == "answered"
    assert (response["selectedOption"], response["notes"]) == (8, "Until the queue drains.")
    expect(page.get_by_text("collected").first).to_be_visible()
