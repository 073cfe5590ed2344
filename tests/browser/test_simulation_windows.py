"""A camera in a window of its own."""

import pytest
from playwright.sync_api import expect

from browser.harbour import Harbour, open_window, pose
from browser.test_look import AXE, VIOLATIONS
from support.feeds import BLUE, GREEN, RED

pytest_plugins = ["browser.simulation_fixtures"]

HIDE = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  window.requestAnimationFrame = () => 0;
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def harbour(screen, daemon, commands_wait):
    with Harbour(daemon) as harbour:
        harbour.observe()
        harbour.show(screen, poses={"left": pose("fisher")})
        expect(screen.camera("Left")).to_contain_text("Mending nets")
        yield harbour


def until_closed(window, screen):
    screen.until(window.page.is_closed)


def chosen_in(place):
    return place.locator(".segmented").get_by_role("button", pressed=True)


def test_a_window_starts_at_frame_and_fit_and_redock_returns_the_same_view(screen, harbour):
    harbour.observe(commandActions=[])
    expect(screen.button("Follow")).to_have_count(0)
    screen.press("+")
    before = screen.place("Left")
    window = open_window(screen, "Left")
    expect(window.page).to_have_title("Left · Harbour")
    expect(screen.camera("Left")).to_contain_text("is in its own window")
    whole = {"left": 0, "top": 0, "width": 1, "height": 1, "ratio": 1, "view_ratio": 1}
    assert window.place("Left") == pytest.approx(whole, abs=0.01)
    window.button("Tools").click()
    expect(chosen_in(window.region("Tools"))).to_have_text(["Frame", "Fit"])
    window.button("Square").click()
    expect(chosen_in(window.region("Tools"))).to_have_text(["Square", "Fit"])
    expect(chosen_in(screen.transport)).to_have_text(["Wide", "Fill"])

    screen.button("Redock").click()
    until_closed(window, screen)
    assert screen.place("Left") == pytest.approx(before)

    window = open_window(screen, "Left")
    window.page.close()
    harbour.show(screen, RED)
    assert screen.place("Left") == pytest.approx(before)


def test_windows_share_the_stream_and_stay_live_without_the_page(screen, harbour):
    watches = list(screen.watches)
    left, right = open_window(screen, "Left"), open_window(screen, "Right")
    screen.press("g", "q")
    expect(screen.cameras).to_have_count(0)
    harbour.show(left, RED)
    screen.open()
    expect(screen.cameras).to_have_count(2)
    screen.page.evaluate(HIDE)
    harbour.show(right, GREEN, camera="Right")
    left.until_colour("Left", GREEN)
    assert (screen.watches, left.watches, right.watches) == (watches, [], [])

    right.press("ArrowLeft")
    assert harbour.hears() == ("pan", "right", {"dx": -1, "dy": 0})
    left.point_at("Left")
    left.page.mouse.wheel(0, -100)
    assert harbour.hears("rejected", message="Too close.") == ("zoom", "left", {"value": -1})
    expect(left.page.get_by_role("alert")).to_contain_text("Too close.")

    left.page.close()
    right.page.close()
    screen.until(lambda: screen.watches[-1] is None)


def test_a_window_and_the_page_have_one_command_in_flight(screen, harbour):
    window = open_window(screen, "Left")
    screen.press("ArrowRight")
    window.press("ArrowRight", "ArrowDown")
    screen.press("ArrowRight")
    assert harbour.hears() == ("pan", "left", {"dx": 1, "dy": 0})
    assert harbour.hears() == ("pan", "left", {"dx": 2, "dy": 1})


def test_a_window_follows_the_theme_and_its_tools_take_their_own_keys(screen, harbour):
    window = open_window(screen, "Left")
    window.button("Tools").click()
    window.page.get_by_role("slider", name="Telemetry opacity").press("ArrowLeft")
    expect(screen.page.get_by_role("slider", name="Telemetry opacity")).to_have_value("0.99")
    window.page.evaluate(AXE.read_text())
    assert window.page.evaluate(VIOLATIONS) == []

    screen.press("Control+k")
    screen.type("theme light")
    screen.press("Enter")
    expect(window.page.get_by_role("main")).to_have_css("background-color", "rgb(255, 255, 255)")
    assert window.page.evaluate(VIOLATIONS) == []

    window.press("Escape")
    screen.press("g", "q")
    window.button("The fisher").click()
    expect(screen.page.get_by_role("heading", name="The fisher")).to_be_visible()


def test_a_window_waits_while_the_page_plays_another_feed(screen, harbour, start_world):
    window = open_window(screen, "Left")
    start_world().step()
    screen.feeds.filter(has_text="World").click()
    screen.shows_step(1)
    expect(window.camera("Left")).to_contain_text("Waiting · captured")
    expect(window.button("Follow")).to_have_count(0)
    screen.press("g", "q")
    harbour.show(window, RED)
    screen.open()
    window.button("Play this feed").click()
    expect(screen.camera("Left")).to_contain_text("is in its own window")
    harbour.show(window, BLUE)


def test_an_ended_run_keeps_its_window_and_a_new_session_retires_it(screen, harbour, daemon):
    window = open_window(screen, "Left")
    harbour.show(window, GREEN)
    harbour.send(type="state", state="ended")
    expect(window.camera("Left")).to_contain_text("Final picture")
    window.until_colour("Left", GREEN)
    harbour.close()
    with Harbour(daemon, sessionId="run-2") as successor:
        expect(screen.notices).to_contain_text("because a new session has begun")
        until_closed(window, screen)
        successor.show(screen, RED)


def test_no_window_outlives_its_page(screen, harbour):
    window = open_window(screen, "Left")
    screen.page.reload()
    until_closed(window, screen)


def test_a_blocked_pop_up_is_explained_and_the_camera_stays(screen, harbour):
    screen.page.evaluate("() => { window.open = () => null }")
    screen.press("w")
    expect(screen.notices).to_contain_text("Allow pop-ups for this address")
    harbour.show(screen, RED)
