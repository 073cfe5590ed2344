"""Notifications and hosts, as the operator manages them."""

import pytest
from playwright.sync_api import expect

from browser.test_look import AXE, VIOLATIONS
from support.desktop_fixtures import notifying_daemon, stand_in_desktop  # noqa: F401
from support.notifiers import FAIL

# Under Playwright every tab is visible and focused, whatever is in front.
LEAVE = {
    "another window": "document.hasFocus = () => false; dispatchEvent(new Event('blur'))",
    "another tab": """
        Object.defineProperty(document, 'visibilityState', { value: 'hidden', configurable: true });
        document.dispatchEvent(new Event('visibilitychange'))""",
}
RETURN = (
    "delete document.hasFocus; delete document.visibilityState; dispatchEvent(new Event('focus'))"
)

OVERFLOWING = """() => [...document.querySelectorAll("html, .settings, .host, .dialog-body")]
  .filter((pane) => pane.scrollWidth > pane.clientWidth)
  .map((pane) => pane.className || pane.tagName)"""


@pytest.fixture
def settings(wall):
    wall.press("g", "s")
    expect(row(wall, "local")).to_be_visible()
    return wall


def row(wall, name):
    return wall.page.get_by_role("listitem", name=name, exact=True)


def checkbox(wall, name):
    return wall.page.get_by_role("checkbox", name=name)


def listed(daemon, name):
    hosts = daemon.post("/api/hosts", action="list")["hosts"]
    return next(host for host in hosts if host["name"] == name)


def until_in_front(wall, daemon, expected):
    def is_in_front():
        return daemon.workspace.notifications.attention.has_tab_in_front

    wall.until(lambda: daemon.on_its_loop(is_in_front) == expected)


def run_command(wall, words):
    wall.press("Control+k")
    wall.type(words)
    expect(wall.dialog.get_by_role("option")).to_have_count(1)
    wall.press("Enter")


@pytest.mark.posix("#! scripts")
@pytest.mark.parametrize("elsewhere", LEAVE)
def test_the_desktop_is_told_only_while_the_operator_is_away(
    wall, daemon, host, desktop, elsewhere
):
    until_in_front(wall, daemon, True)
    host.ask("Seen?")
    wall.page.evaluate(LEAVE[elsewhere])
    until_in_front(wall, daemon, False)
    host.ask("Missed?")
    assert [body for _, body in desktop.notices(1)] == ["Missed?"]
    wall.page.evaluate(RETURN)
    until_in_front(wall, daemon, True)


def test_a_tab_says_again_that_it_is_in_front_after_a_restart(wall, daemon, failing_requests):
    daemon.restart()
    until_in_front(wall, daemon, True)


def test_every_tab_follows_mute_and_sound(settings, open_wall, daemon):
    other = open_wall()
    checkbox(settings, "Mute").check()
    other.button("Unmute notifications").click()
    expect(checkbox(settings, "Mute")).not_to_be_checked()
    run_command(other, "notification sound")
    expect(checkbox(settings, "Play a sound")).to_be_checked()
    run_command(other, "mute")
    expect(checkbox(settings, "Mute")).to_be_checked()
    assert daemon.get("/api/notifications")["preferences"] == {"muted": True, "sound": True}


def test_a_setting_that_was_not_saved_springs_back(settings, failing_requests):
    settings.refuse("/api/notifications", when=bool)
    checkbox(settings, "Mute").click()
    expect(settings.notices).to_contain_text("The disk is full.")
    expect(checkbox(settings, "Mute")).not_to_be_checked()


@pytest.mark.posix("#! scripts")
def test_a_test_says_whether_it_got_through(settings, desktop):
    desktop.install("notify-send", then=FAIL)
    settings.button("Send a test").click()
    expect(settings.page.get_by_role("alert")).to_contain_text("Cannot reach the session bus")
    desktop.install("notify-send")
    settings.button("Send a test").click()
    expect(settings.page.get_by_text("Sent.")).to_be_visible()
    expect(settings.page.get_by_role("alert")).to_have_count(0)
    assert len(desktop.calls()) == 2

    desktop.uninstall("notify-send")
    settings.page.evaluate(RETURN)
    expect(settings.page.get_by_role("alert")).to_contain_text("cannot find notify-send")


def test_a_new_host_appears_and_is_seen(settings, daemon, connect):
    token = daemon.add_host("codex")
    expect(row(settings, "codex")).to_contain_text("Never seen")
    connect(daemon, token=token).call("mousecat_status")
    settings.page.evaluate(RETURN)
    expect(row(settings, "codex")).to_contain_text("Last seen just now")


def test_grants_are_given_and_taken_away(settings, daemon, failing_requests):
    daemon.add_host("codex")
    codex = row(settings, "codex")
    codex.get_by_role("button", name="Take away observer").dblclick(delay=100)
    expect(codex.get_by_text("observer")).to_have_count(0)
    assert listed(daemon, "codex")["grants"] == ["operator-interaction"]
    expect(codex).to_be_focused()

    codex.get_by_role("button", name="Give a grant").click()
    expect(settings.button("Give")).to_be_disabled()
    settings.dialog.get_by_role("radio", name="tool-invocation").check()
    settings.dialog.get_by_role("textbox").fill("village")
    settings.send()
    expect(settings.dialog.get_by_role("alert")).to_contain_text("upstream|feed|project|checks:ID")
    settings.dialog.get_by_role("textbox").fill("feed:village")
    settings.button("Give").click()
    expect(settings.button("Take away tool-invocation:feed:village")).to_be_visible()
    assert listed(daemon, "codex")["grants"][-1] == "tool-invocation:feed:village"


def test_revoking_asks_first_and_anonymous_can_be_let_back_in(settings, daemon):
    anonymous = row(settings, "anonymous")
    settings.button("Revoke anonymous").click()
    settings.press("Enter", "Escape")
    expect(settings.dialog).to_have_count(0)
    assert listed(daemon, "anonymous")["status"] == "active"

    settings.button("Revoke anonymous").click()
    settings.button("Revoke").click()
    expect(anonymous).to_contain_text("Revoked")
    expect(anonymous).to_be_focused()
    assert listed(daemon, "anonymous")["status"] == "revoked"

    settings.button("Let back in").click()
    expect(settings.dialog.get_by_role("radio")).to_have_count(2)
    settings.press("Space", "Control+Enter")
    expect(anonymous).to_contain_text("Active")
    assert listed(daemon, "anonymous")["grants"] == ["operator-interaction"]


def test_hosts_that_failed_to_load_can_be_tried_again(wall, failing_requests):
    wall.refuse("/api/hosts")
    wall.press("g", "s")
    expect(wall.page.get_by_role("alert")).to_contain_text("The disk is full.")
    wall.page.unroute("**/api/hosts")
    wall.button("Try again").click()
    expect(row(wall, "local")).to_be_visible()


def test_axe_finds_nothing_and_nothing_overflows(open_wall, daemon, desktop):
    long_name = "h" * 64
    daemon.add_host(long_name, grants=[f"tool-invocation:feed:{'f' * 200}"], expiresInSeconds=3600)
    daemon.add_host("lapsed", expiresInSeconds=0.001)
    daemon.post("/api/hosts", action="revoke", name="anonymous")
    daemon.post("/api/notifications", muted=True)
    desktop.uninstall("notify-send")
    wall = open_wall()
    wall.page.evaluate(AXE.read_text())

    def screens():
        wall.press("g", "s")
        expect(row(wall, "lapsed")).to_contain_text("Expired")
        yield "settings"
        row(wall, long_name).get_by_role("button", name="Give a grant").click()
        wall.dialog.get_by_role("radio", name="tool-invocation").check()
        yield "grant"
        wall.press("Escape")
        wall.button(f"Revoke {long_name}").click()
        yield "revoke"

    found = []
    for screen in screens():
        for theme in ("manuscript", "bw", "light"):
            wall.page.evaluate("(id) => { document.documentElement.dataset.theme = id }", theme)
            found += [f"{screen}, {theme}: {each}" for each in wall.page.evaluate(VIOLATIONS)]
        for width in (390, 768, 1280, 1920):
            wall.page.set_viewport_size({"width": width, "height": 800})
            found += [f"{screen}, {width}: {pane}" for pane in wall.page.evaluate(OVERFLOWING)]
    assert found == []
