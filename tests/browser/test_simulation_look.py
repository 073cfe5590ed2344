"""Accessibility, fit and markup, over every screen of the Simulation view."""

import pytest
from playwright.sync_api import expect

from browser.simulation import SOUTH, STEERING, flat
from browser.test_look import AXE, UNBROKEN, VIOLATIONS

pytest_plugins = ["browser.simulation_fixtures"]

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"
LONG = (MARKUP + UNBROKEN)[:160]
NAME = LONG[:64]

OVERFLOWING = """() => [...document.querySelectorAll(`html, .header nav, .simulation, .no-feeds,
    .feed-main, .feed-panel, .stage, .card-rail, .dialog-body, .button`)]
  .filter((pane) => pane.scrollWidth > pane.clientWidth)
  .map((pane) => pane.className || pane.tagName)"""


@pytest.fixture
def tour(screen, start_world, host):
    """A walk through the screens that names each as it arrives."""

    def screens():
        expect(screen.page.locator(".hljs-keyword").first).to_be_visible()
        yield "empty"
        host.ask(LONG)
        parameters = {NAME: {"type": "string", "choices": [LONG]}, "n": {"min": 0, "max": 1}}
        own = {"name": NAME, "label": LONG, "description": LONG, "parameters": parameters}
        world = start_world(label=LONG, commands=[*STEERING, own])
        expect(screen.state).to_have_text("starting")
        yield "starting"
        start_world("other")
        cameras = {NAME: flat(SOUTH), "tall": flat((255, 255, 255), 90, 300)}
        telemetry = {LONG: LONG, "deep": [{MARKUP: {"er": {"still": [MARKUP]}}}]}
        world.step(cameras=cameras, clock=LONG, telemetry=telemetry)
        expect(screen.reading("Source clock")).to_have_text(LONG)
        screen.page.get_by_text("Details").click()
        screen.point_at(NAME)
        yield "playing"
        screen.press("p")
        expect(screen.dialog.get_by_role("option")).to_be_visible()
        yield "pinning"
        screen.press("Enter")
        expect(screen.button("Open the question")).to_be_visible()
        yield "pinned"
        screen.press("Escape")
        world.feed.fail(LONG)
        expect(screen.state).to_contain_text(LONG)
        screen.press("+", ",")
        expect(screen.camera(NAME)).to_contain_text("Reset")
        yield "failed, held and browsed"
        screen.press("?")
        expect(screen.dialog).to_contain_text("Previous frame")
        yield "keys"
        screen.press("Escape", "g", "q")
        screen.card.locator(".provenance").get_by_text("Details").click()
        yield "provenance"

    return screen, screens()


def test_axe_finds_nothing_in_any_theme(tour):
    screen, screens = tour
    screen.page.evaluate(AXE.read_text())
    found = []
    for name in screens:
        for theme in ("manuscript", "bw", "light"):
            screen.page.evaluate(
                "(theme) => { document.documentElement.dataset.theme = theme }", theme
            )
            found += [f"{name}, {theme}: {each}" for each in screen.page.evaluate(VIOLATIONS)]
    assert found == []


def test_nothing_overflows_at_any_width(tour):
    screen, screens = tour
    found = []
    for name in screens:
        for width in (390, 768, 1920, 1280):
            screen.page.set_viewport_size({"width": width, "height": 800})
            found += [f"{name}, {width}: {pane}" for pane in screen.page.evaluate(OVERFLOWING)]
    assert found == []


def test_a_producers_markup_stays_text(tour):
    screen, screens = tour
    shown = {}
    for name in screens:
        assert screen.page.locator("b, img[src=x]").count() == 0
        shown[name] = screen.page.get_by_text(MARKUP).count()
    # The feed twice, camera, clock, four in telemetry, and four in the command.
    assert shown["playing"] == 12
    assert shown["provenance"] > 1


def test_every_camera_is_in_sight_on_a_desktop(screen, start_world):
    start_world().step(cameras={str(number): flat(SOUTH, 64, 48) for number in range(16)})
    expect(screen.cameras).to_have_count(16)
    for _ in ("square", "frame", "wide"):
        screen.press("s")
        for camera in (screen.cameras.first, screen.cameras.last):
            expect(camera).to_be_in_viewport(ratio=1)
        last, bar = screen.cameras.last.bounding_box(), screen.transport.bounding_box()
        assert last["y"] + last["height"] <= bar["y"]
