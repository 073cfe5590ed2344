"""Searching the history."""

from playwright.sync_api import expect

pytest_plugins = ["browser.history_fixtures"]


def test_an_empty_history_says_how_to_fill_it_and_follows_what_arrives(view, past):
    view.open_search()
    expect(view.page.get_by_text("mousecatd project add .")).to_be_visible()
    expect(view.button("Return to review")).to_have_count(0)
    past.note("firing-7", "Firing 7")
    expect(view.titles).to_have_text(["Firing 7"])
    expect(view.field).to_be_focused()


def test_typing_searches_and_marks_the_matches(view, past):
    past.note("cracks", "Shelf", "Two bowls cracked <b>badly</b>.")
    past.ruling()
    view.open_search()
    expect(view.results.first).to_contain_text("SQLite — One file is easy to back up.")
    expect(view.results.first.get_by_text("easy to back up")).to_have_count(1)
    view.type("cracking")
    expect(view.titles).to_have_text(["Shelf"])
    expect(view.results.locator("mark")).to_have_text(["cracked"])
    expect(view.results).to_contain_text("<b>badly</b>")
    view.field.fill("two bowls exploded")
    expect(view.page.get_by_role("status")).to_contain_text("None has them all.")
    view.field.fill("she")
    expect(view.titles.locator("mark")).to_have_text(["Shelf"])

    view.field.fill('C++ 100% foo:bar/#?&= "open')
    view.page.reload()
    expect(view.field).to_have_value('C++ 100% foo:bar/#?&= "open')
    expect(view.page.get_by_role("heading", name="Nothing matches")).to_be_visible()


def test_a_late_reply_loses_and_enter_waits_for_the_right_one(view, past):
    past.note("glaze", "Glaze")
    past.note("shelf", "Shelf")
    view.open_search()
    expect(view.results).to_have_count(2)
    held = view.hold_back("/api/history?query=*")
    view.field.fill("shelf")
    view.until(lambda: len(held) == 1)
    view.field.fill("glaze")
    view.until(lambda: len(held) == 2)
    held[1].continue_()
    expect(view.titles).to_have_text(["Glaze"])
    held[0].continue_()
    view.press("Escape", "/")
    expect(view.titles).to_have_text(["Glaze"])

    view.field.fill("shelf")
    view.press("Enter")
    view.until(lambda: len(held) == 3)
    held[2].continue_()
    expect(view.heading).to_have_text("Shelf")


def test_filters_count_narrow_and_live_in_the_address(view, past):
    past.note("old", "Old firing", kind="result", standing="reported", date="2024-02-29")
    past.note("dock", "Dock", project="harbour", date="2024-03-01")
    past.ruling()
    view.open_search()
    expect(view.region("Project").get_by_role("link")).to_have_text(["kiln 2", "harbour 1"])

    view.press("Escape", "f")
    expect(view.link("kiln 2")).to_be_focused()
    view.press("Enter")
    expect(view.region("Kind").get_by_role("link")).to_have_text(["Decision 1", "Result 1"])
    view.press("ArrowDown", "ArrowDown", "ArrowDown", "Enter")
    expect(view.titles).to_have_text(["Old firing"])
    view.page.reload()
    expect(view.filters.locator("[aria-current]")).to_have_text(["kiln 1", "Result 1"])
    view.page.go_back()
    expect(view.results).to_have_count(2)

    view.link("Ruling 1").click()
    expect(view.titles).to_have_text(["Which store should hold firing logs?"])
    view.press("x")
    view.link("February 2024 1").click()
    expect(view.titles).to_have_text(["Old firing"])
    view.filters.get_by_label("To", exact=True).fill("2024-03-01")
    expect(view.titles).to_have_text(["Dock", "Old firing"])


def test_back_and_forward_restore_the_page_scroll_and_selection(view, past):
    for number in range(1, 61):
        past.note(f"n{number}", f"Firing {number}", date=f"{1960 + number}-01-01")
    view.open_search()
    expect(view.page.get_by_role("status")).to_have_text("1\N{EN DASH}40 of 60 records")
    view.press("ArrowDown", "Escape")
    expect(view.selected).to_contain_text("Firing 59")
    view.press("]")
    expect(view.selected).to_contain_text("Firing 20")
    view.press(*"j" * 15, "k")
    expect(view.selected).to_contain_text("Firing 6")
    scrolled = view.scroll_of(".history-results")
    assert scrolled > 0

    view.press("Enter")
    expect(view.heading).to_have_text("Firing 6")
    view.page.go_back()
    expect(view.selected).to_contain_text("Firing 6")
    expect(view.selected).to_be_focused()
    view.until(lambda: abs(view.scroll_of(".history-results") - scrolled) <= 1)
    view.page.go_forward()
    expect(view.heading).to_have_text("Firing 6")
    view.press("/")
    expect(view.page.get_by_role("status")).to_have_text("41\N{EN DASH}60 of 60 records")
    expect(view.field).to_be_focused()


def test_the_wall_and_the_palette_offer_the_history(view, past):
    past.note("glaze", "Glaze")
    past.note("shelf", "Shelf")
    view.press("/")
    view.type("glaze")
    view.button("Search the history for “glaze”").click()
    expect(view.titles).to_have_text(["Glaze"])

    view.press("Escape", "g", "q", "/")
    view.type("shelf")
    view.press("Shift+Enter")
    expect(view.titles).to_have_text(["Shelf"])

    view.press("Control+k")
    view.type("glaze")
    view.press("Enter")
    expect(view.titles).to_have_text(["Glaze"])


def test_a_refusal_is_shown_and_can_be_tried_again(view, past, failing_requests):
    past.note("glaze", "Glaze")
    view.refuse("/api/history?*")
    view.open_search()
    expect(view.page.get_by_role("alert")).to_have_text("The disk is full.")
    view.page.unroute_all()
    view.button("Try again").click()
    expect(view.titles).to_have_text(["Glaze"])

    view.go("history", "search", "from=yesterday")
    expect(view.page.get_by_role("alert")).to_contain_text("from:")
    view.link("Clear the filters").click()
    expect(view.titles).to_have_text(["Glaze"])


def test_a_search_made_offline_is_answered_once_the_daemon_is_back(
    view, past, daemon, failing_requests
):
    past.note("glaze", "Glaze")
    past.note("shelf", "Shelf")
    view.open_search()
    expect(view.results).to_have_count(2)
    daemon.stop()
    view.type("shelf")
    expect(view.page.get_by_text("This loads once Mousecat is back.")).to_be_visible()
    daemon.start()
    expect(view.titles).to_have_text(["Shelf"], timeout=15_000)


def test_filters_are_offered_once_there_is_something_to_filter(wall, host):
    wall.press("g", "h")
    expect(wall.page.get_by_text("Nothing is recorded yet")).to_be_visible()
    filters = wall.page.get_by_role("navigation", name="Filters")
    expect(filters).to_have_count(0)
    host.ask("Which store?")
    expect(filters).to_be_visible()
