"""A record's page, and coverage."""

from playwright.sync_api import expect

from browser.history import COMMIT
from browser.wall import STORES

pytest_plugins = ["browser.history_fixtures"]


def test_a_ruling_shows_its_context_answer_revisions_and_backlinks(view, past, daemon):
    asked = past.ruling(description="## Load\n\nTen firings a day.")
    past.note("rollout", "Rollout", f"Built on {asked}.")
    view.open_record(asked)
    expect(view.heading).to_have_text("Which store should hold firing logs?")
    for text in ("Ten firings a day.", "Flat files", "Asked by Claude Code", "Your ruling"):
        expect(view.card).to_contain_text(text)
    expect(view.region("Backlinks").get_by_role("link")).to_have_text(["Rollout"])

    daemon.answer(asked, command="correct", selectedOption="Postgres")
    expect(view.card.locator(".verdict .summary")).to_have_text("Postgres")
    view.press("d")
    revisions = view.region("Revisions")
    expect(revisions.get_by_role("listitem")).to_have_count(3)
    expect(revisions.get_by_role("insertion")).to_have_text(["Answer: Postgres"])
    expect(revisions.get_by_role("deletion").first).to_have_text("Answer: SQLite")

    view.link("Revision 2").click()
    expect(view.card.locator(".verdict")).to_contain_text("Your ruling at the time")
    expect(view.card.locator(".verdict")).to_contain_text("SQLite")
    expect(view.link("Correct it")).to_have_count(0)
    view.link("Show the current one").click()
    view.link("Correct it").click()
    expect(view.button("Correct")).to_be_visible()


def test_one_question_of_several_is_cited_copied_and_answered(view, past, daemon, profile):
    profile.grant_permissions(["clipboard-read", "clipboard-write"])
    items = [{"id": "store", "prompt": "Store?"}, {"id": "backup", "prompt": "Backup?"}]
    asked = past.agent.ask(items=items, title="Storage", description="For the kiln.")
    daemon.answer(asked, "store", command="hold", notes="Ask the studio.")
    view.open_record(f"{asked}#backup")
    expect(view.heading).to_have_text("Backup?")
    expect(view.card).to_contain_text("For the kiln.")
    view.press("y")
    expect(view.button("Copied")).to_be_visible()
    assert view.page.evaluate("navigator.clipboard.readText()") == f"{asked}#backup"

    view.link("Storage").click()
    expect(view.card.locator(".verdict strong")).to_have_text(
        ["Held: you declined to decide", "Not answered yet"]
    )
    view.press("e")
    expect(view.answer).to_be_visible()
    view.shows("Backup?")


def test_a_sensitive_question_shows_none_of_its_text(view, past):
    asked = past.agent.ask("Is the code 8841?", options=STORES, sensitive=True)
    view.shows("Is the code 8841?")
    view.open_record(asked)
    expect(view.region("Revisions")).to_contain_text("Redacted")
    expect(view.card).to_contain_text("It was marked sensitive")
    expect(view.card).not_to_contain_text("code 8841")
    expect(view.card).not_to_contain_text("Postgres")


def test_a_method_has_four_parts_and_is_no_ruling(view, past):
    result = past.note("firing-7", "Firing 7", "See note:kiln/lost.", standing="reported")
    view.open_record(past.method(based_on=result))
    expect(view.card.locator(".method-part h2")).to_have_text(
        ["Purpose", "When it applies", "Procedure", "Known failures"]
    )
    expect(view.card).to_contain_text("Tap the rim and listen.")
    expect(view.card).to_contain_text("An agent proposed this. It is not a ruling")
    expect(view.region("References")).to_contain_text("It worked there")

    view.link("Firing 7").click()
    expect(view.card).to_contain_text("An agent reported this. It is not a ruling")
    expect(view.region("Backlinks")).to_contain_text("Basis of")
    expect(view.region("References")).to_contain_text("note:kiln/lost not found")


def test_a_document_names_its_place_and_its_links_lead_to_records(view, past):
    past.project()
    view.open_record("source:kiln:README.md#schedule")
    expect(view.card.locator(".record-source")).to_contain_text("Schedule README.md")
    expect(view.card.locator(".markdown").get_by_role("link")).to_have_text(
        ["the glaze notes", "safety", "a plan"]
    )
    view.link("the glaze notes").click()
    expect(view.card).to_contain_text("Celadon crazes")
    view.link("the schedule").click()
    view.link("safety").click()
    expect(view.card).to_contain_text("Vent the room")

    (past.folder / "README.md").write_text("# Kiln\n\n## Safety\n\nWear gloves.\n")
    expect(view.card).to_contain_text("Wear gloves.", timeout=15_000)
    view.page.go_back()
    expect(view.card).to_contain_text("This is no longer in its file.")


def test_a_document_is_read_section_by_section(view, past):
    past.project()
    view.open_record("source:kiln:README.md")
    sections = view.region("Sections").get_by_role("link")
    expect(sections).to_contain_text(["Kiln", "Schedule", "Safety"])
    sections.nth(1).click()
    expect(view.button("Next")).to_be_enabled()
    view.press("]")
    expect(view.card).to_contain_text("Vent the room")
    expect(view.button("Previous")).to_be_enabled()
    expect(view.button("Next")).to_be_disabled()


def test_coverage_says_what_is_indexed_missing_or_unreadable(view, past):
    past.project()
    view.open_search()
    view.press("Escape", "v")
    expect(view.files.locator(".coverage-status")).to_have_text(
        ["Unreadable", "Missing", "Indexed", "Indexed"]
    )
    expect(view.files.first).to_contain_text("UTF-8")
    view.button("Indexed 2").click()
    view.link("README.md").click()
    expect(view.region("Revisions")).to_be_visible()
    view.page.go_back()
    expect(view.button("Indexed 2")).to_have_attribute("aria-pressed", "true")
    expect(view.files).to_have_count(2)


def test_coverage_is_paged_by_key_and_leaves_no_file_out(view, past):
    names = [f"docs/{number:03}-{'long-' * 40}.md" for number in range(100)]
    past.add(dict.fromkeys(names, b"# Notes"))
    view.go("history", "coverage")
    expect(view.button("Indexed 100")).to_be_visible(timeout=15_000)
    paths = view.files.locator(".coverage-path")
    first_page = paths.all_inner_texts()
    view.press("]")
    expect(paths).to_have_text(names[len(first_page) :])
    expect(view.button("Next page")).to_be_disabled()
    view.press("[")
    expect(paths).to_have_text(names[: len(first_page)])


def test_a_missing_or_ambiguous_target_opens_coverage(view, past):
    past.project()
    view.open_record(COMMIT)
    expect(view.heading).to_have_text("This is not in the history")
    expect(view.page.get_by_text(COMMIT)).to_be_visible()
    expect(view.page.get_by_text("once an agent's record declares it")).to_be_visible()
    expect(view.files).to_have_count(4)

    past.note("rollout", "Rollout", aliases=[COMMIT])
    expect(view.heading).to_have_text("Rollout")
    past.note("revert", "Revert", aliases=[COMMIT])
    candidates = view.page.get_by_role("list", name="Candidates").get_by_role("link")
    expect(candidates).to_have_count(2)
    expect(view.files).to_have_count(4)
    candidates.filter(has_text="Revert").click()
    expect(view.heading).to_have_text("Revert")
