"""Accessibility, fit and markup, over the states of the Observation map."""

import pytest
from playwright.sync_api import expect

from browser.observation_map import graph_of, graph_with, person, record
from browser.test_look import AXE, UNBROKEN

pytest_plugins = ["browser.observation_map_fixtures"]

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"
LONG = (MARKUP + UNBROKEN)[:160]
GUTTER = 72

VIOLATIONS = """async (pane) => {
  const { violations } = await axe.run(pane, { preload: false, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}"""

OVERFLOWING = """(pane) => [pane, ...pane.querySelectorAll(
    ".map-bar, .canvas-bar, .canvas-reading, .map-notice")]
  .filter((part) => part.scrollWidth > part.clientWidth)
  .map((part) => part.className)"""

# The plate under each drawing of one relation's name, in the world's units.
NOTE_PLATES = """() => {
  const drawing = CanvasRenderingContext2D.prototype;
  const { fillText, roundRect } = drawing;
  let plate;
  window.plates = [];
  drawing.roundRect = function (x, y, width, height, radius) {
    plate = { y, width, height };
    roundRect.call(this, x, y, width, height, radius);
  };
  drawing.fillText = function (text, ...place) {
    if (text === "correlates") plates.push(plate);
    fillText.call(this, text, ...place);
  };
}"""

# What is written below the zoom at which a record's card loses its label.
NOTE_TEXTS = """() => {
  const drawing = CanvasRenderingContext2D.prototype;
  const { fillText } = drawing;
  window.smallTexts = new Set();
  drawing.fillText = function (text, ...place) {
    if (this.getTransform().a < 0.3) smallTexts.add(text);
    fillText.call(this, text, ...place);
  };
}"""


@pytest.fixture
def states(chart):
    def walk():
        yield "closed"
        source = {"name": LONG, "recordId": LONG, "worldHours": None, "capturedAtUnixMs": 0}
        metric = {"key": "k", "label": LONG, "value": LONG, "unit": "", "description": LONG}
        words = {"label": LONG, "summary": LONG, "status": LONG[:80], "source": source}
        odd = record("odd", LONG[:80], LONG[:128], **words, metrics=[metric], confidence=0.5)
        edge = {"id": "e", "from": "odd", "to": "odd", "relation": LONG[:80], "label": LONG}
        edges = [{**edge, "perspective": "unknown", "source": source}]
        vast = [person("east", 1e308, -1e308), person("west", -1e308, 1e308)]
        chart.publish(graph_with(odd, *vast, edges=edges, message=LONG, omittedNodes=3))
        chart.open()
        yield "positions"
        chart.show("Evidence")
        chart.choose(LONG)
        expect(chart.details).to_contain_text(MARKUP)
        yield "details"
        chart.publish(graph_of(status="failed", worldHours=None, message=LONG))
        expect(chart.notice).to_contain_text(MARKUP)
        yield "failed"

    return walk()


def test_axe_finds_nothing_in_any_theme(chart, states):
    chart.page.evaluate(AXE.read_text())
    found = []
    for state in states:
        for theme in ("manuscript", "bw", "light"):
            chart.page.evaluate(
                "(name) => { document.documentElement.dataset.theme = name }", theme
            )
            found += [f"{state}, {theme}: {each}" for each in chart.pane.evaluate(VIOLATIONS)]
    assert found == []


def test_markup_stays_text_and_nothing_overflows(chart, states):
    found = []
    for state in states:
        assert chart.page.locator("b, img[src=x]").count() == 0
        for width in (390, 768, 1920, 1280):
            chart.page.set_viewport_size({"width": width, "height": 800})
            found += [f"{state}, {width}: {part}" for part in chart.pane.evaluate(OVERFLOWING)]
    assert found == []


def test_a_name_leaves_a_short_relation_in_sight(chart):
    ends = record("rain", "belief"), record("flood", "hypothesis")
    edge = {"id": "e", "from": "rain", "to": "flood", "relation": "correlates", "label": "With"}
    edges = [{**edge, "perspective": "private", "source": ends[0]["source"]}]
    chart.publish(graph_with(nodes=[person("fisher", 0), *ends], edges=edges))
    chart.open("Evidence")
    chart.choose("Rain")
    chart.press("z", "Escape")
    expect(chart.details).to_be_hidden()
    chart.rest()
    chart.page.evaluate(NOTE_PLATES)
    chart.press("+")
    while chart.camera().k > 0.3:
        chart.press("-")
    plates = chart.page.evaluate("plates")
    assert plates
    assert max(plate["width"] for plate in plates) <= GUTTER
    _, wire_y = chart.place_of("Rain")
    assert max(plate["y"] + plate["height"] for plate in plates) < wire_y


def test_floors_that_are_fitted_to_a_phone_keep_their_names(chart):
    chart.publish(graph_of(person("west", 0), person("east", 100), person("upstairs", 0, z=1)))
    chart.page.set_viewport_size({"width": 390, "height": 800})
    chart.page.evaluate(NOTE_TEXTS)
    chart.open()
    chart.page.wait_for_function("() => smallTexts.has('West') && smallTexts.has('East')")
