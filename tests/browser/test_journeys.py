"""Ways through several views, at each width, and every view with nothing in it."""

import pytest
from playwright.sync_api import expect

from browser.descriptions import PLAN
from browser.test_look import AXE, VIOLATIONS
from browser.wall import STORES, response_to

pytest_plugins = ["browser.history_fixtures"]

EVIDENCE = "note:kiln/firing-7"
EMPTY_VIEWS = {
    "answered": "Nothing answered yet",
    "activity": "No agent has been heard from",
    "projects": "No projects yet",
    "projects/unassigned/none": "Nothing is waiting for you here",
    "history": "Nothing is recorded yet",
    "history/coverage": "No file is declared yet",
    "bulletin": "No ideas yet",
    "graphs": "No graphs yet",
    "simulation": "Nothing is publishing",
    "worlds": "A world opens from its project's page",
    "settings": "Any caller without a token",
    "questions": "No questions are waiting",
}


def flaws_here(view):
    """At the present width, which a journey must keep if its scroll positions are to hold."""
    page = view.page
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    overflows = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return page.evaluate(VIOLATIONS) + ["the page overflows"] * overflows


def follow(view, link, pane):
    """Follows a link from far down its pane, and gives the check that all is as it was left."""
    link.evaluate("(link) => link.scrollIntoView({ block: 'center' })")
    address, scrolled = view.page.url, view.scroll_of(pane)
    assert scrolled > 0
    link.press("Enter")

    def expect_to_be_back():
        expect(view.page).to_have_url(address)
        expect(link).to_be_focused()
        view.until(lambda: abs(view.scroll_of(pane) - scrolled) <= 1)

    return expect_to_be_back


def expect_focus_in_the_view(view):
    expect(view.page.locator("main :focus")).to_have_count(1)


@pytest.mark.parametrize("width", [390, 768, 1280, 1920])
def test_from_a_project_through_evidence_and_the_history_and_exactly_back(view, past, width):
    past.project()
    past.note("firing-7", "Firing 7", "Two bowls cracked.", kind="evidence")
    for number in range(14):
        past.note(f"shelf-{number}", f"Shelf {number}", "Nothing cracked.")
    for number in range(8):
        past.agent.ask(f"Earlier {number}?", projectRef="kiln")
    cited = {"description": f"{PLAN}\n\nSee {EVIDENCE}.\n\n{PLAN}", "options": STORES}
    asked = past.agent.ask("Which store?", projectRef="kiln", **cited)
    view.page.set_viewport_size({"width": width, "height": 600})

    view.press("Escape", "g", "p")
    view.page.locator(".project-tile").first.press("Enter")
    expect(view.heading).to_have_text("kiln")
    expect_focus_in_the_view(view)
    rows = view.region("Pending work").get_by_role("link")
    expect(view.region("Documents")).to_be_visible()
    flaws = flaws_here(view)
    back_in_the_project = follow(view, rows.filter(has_text="Which store?"), ".project-pane")

    view.shows("Which store?")
    expect_focus_in_the_view(view)
    view.option("Postgres").check()
    view.note.fill("If the bowls hold")
    flaws += flaws_here(view)
    entry_of_the_card = view.page.evaluate("navigation.currentEntry.key")
    back_on_the_card = follow(view, view.link(EVIDENCE), ".stage")

    expect(view.heading).to_have_text("Firing 7")
    expect_focus_in_the_view(view)
    flaws += flaws_here(view)
    view.open_search()
    view.type("cracked")
    expect(view.results).to_have_count(15)
    view.press("Escape", "f")
    view.filters.get_by_role("link", name="Note").press("Enter")
    expect(view.results).to_have_count(14)
    flaws += flaws_here(view)
    back_in_the_results = follow(view, view.results.last, ".history-results")

    expect(view.heading).to_contain_text("Shelf")
    view.page.go_back()
    back_in_the_results()
    expect(view.field).to_have_value("cracked")
    expect(view.filters.locator("[aria-current]")).to_contain_text("Note")
    expect(view.results).to_have_count(14)

    view.page.evaluate("(key) => { navigation.traverseTo(key) }", entry_of_the_card)
    back_on_the_card()
    view.page.go_back()
    back_in_the_project()
    view.page.go_forward()
    back_on_the_card()
    expect(view.note).to_have_value("If the bowls hold")
    expect(view.button("Send")).to_be_enabled()
    view.send()
    response = response_to(past.agent, asked)
    assert (response["selectedOption"], response["notes"]) == ("Postgres", "If the bowls hold")
    assert flaws == []


def test_every_view_says_why_it_is_empty_and_is_accessible(view):
    found = []
    for path, words in EMPTY_VIEWS.items():
        view.go(*path.split("/"))
        expect(view.page.get_by_role("main")).to_contain_text(words)
        expect(view.heading).to_have_count(1)
        found += [f"{path}: {each}" for each in flaws_here(view)]
    assert found == []
