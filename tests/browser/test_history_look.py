"""The history's screens in each theme and at each width, and the header that leads to them."""

import pytest
from playwright.sync_api import expect

from browser.history import COMMIT
from browser.test_look import AXE, UNBROKEN, VIOLATIONS

pytest_plugins = ["browser.history_fixtures"]

OVERFLOWING = """() => [...document.querySelectorAll(
    "html, .header, .history-bar, .history-pane, .history-results, .facets, .button")]
  .filter((pane) => pane.scrollWidth > pane.clientWidth)
  .map((pane) => pane.className || pane.tagName)"""


@pytest.fixture
def tour(view, past):
    # First, because the wall stays on whichever card it shows first.
    past.agent.ask("Still open?", options=["Yes", "No"])
    view.shows("Still open?")
    past.project()
    ruling = past.ruling(f"Store {UNBROKEN}?", description=f"# Why\n\nSee {COMMIT}.")
    past.note("long", UNBROKEN, f"Store {ruling} {UNBROKEN}", project=UNBROKEN)
    method = past.method(based_on=ruling)

    def screens():
        view.open_search()
        view.type("store")
        expect(view.results).to_have_count(2)
        yield "search"
        view.open_record(ruling)
        expect(view.region("Revisions")).to_be_visible()
        view.press("d")
        expect(view.card.get_by_role("deletion")).to_be_visible()
        yield "ruling"
        view.open_record(method)
        expect(view.heading).to_have_text("Ring test")
        yield "method"
        view.open_record(f"note:{UNBROKEN}")
        expect(view.files).to_have_count(4)
        yield "missing target"

    return screens()


def test_axe_finds_nothing_in_any_theme(view, tour):
    view.page.evaluate(AXE.read_text())
    found = []
    for screen in tour:
        for theme in ("manuscript", "bw", "light"):
            view.page.evaluate(
                "(theme) => { document.documentElement.dataset.theme = theme }", theme
            )
            found += [f"{screen}, {theme}: {each}" for each in view.page.evaluate(VIOLATIONS)]
    assert found == []


def test_nothing_overflows_at_any_width(view, tour):
    found = []
    for screen in tour:
        for width in (390, 768, 1280, 1920):
            view.page.set_viewport_size({"width": width, "height": 800})
            found += [f"{screen}, {width}: {pane}" for pane in view.page.evaluate(OVERFLOWING)]
    assert found == []


def test_on_a_phone_views_and_filters_fold_away(view, past):
    past.note("glaze", "Glaze")
    view.page.set_viewport_size({"width": 390, "height": 800})
    expect(view.link("History")).to_be_hidden()
    view.button("More").click()
    view.dialog.get_by_role("link", name="History").click()
    expect(view.dialog).to_have_count(0)
    expect(view.button("History")).to_have_attribute("aria-current", "page")
    expect(view.filters).to_be_hidden()
    view.button("Filters").click()
    view.link("Note 1").click()
    expect(view.button("Filters 1")).to_be_visible()
