"""The Projects view, and the card that asks for a folder."""

import re

import pytest
from playwright.sync_api import expect

from browser.board import Ideas
from browser.test_look import AXE, UNBROKEN, VIOLATIONS
from browser.wall import STORES, response_to
from support.projects import administration_of, folder_with, group_of, projects_of, surface_at

OVERFLOWING = """() => [...document.querySelectorAll("html, .project-pane, .stage, .atlas")]
  .filter((pane) => pane.scrollWidth > pane.clientWidth)
  .map((pane) => pane.className || pane.tagName)"""


@pytest.fixture
def kiln(tmp_path):
    return folder_with(tmp_path / "kiln")


@pytest.fixture
def agent(daemon, connect):
    return connect(daemon, token=daemon.add_host("agent"), name="codex-mcp-client")


@pytest.fixture
def operator(daemon, kiln):
    """The operator, who has put the kiln into a group within a group."""
    administer = administration_of(daemon)
    administer("add", root=str(kiln))
    administer("declare", id="kiln", paths=["firings.jsonl"], label="Firing log")
    administer("group", group=group_of("ceramics", "kiln"))
    administer("group", group=group_of("studio", "ceramics"))
    return administer


def section(wall, name):
    return wall.page.get_by_role("region", name=name, exact=True)


def enter(wall, label):
    wall.press("g", "p")
    wall.page.get_by_role("navigation", name="Projects").get_by_role("link", name=label).click()
    expect(wall.page.get_by_role("heading", level=1)).to_have_text(label)


def test_groups_lead_by_keyboard_to_a_question_that_is_answered_there(open_wall, operator, agent):
    items = [
        {"prompt": "Which store?", "options": STORES},
        {"prompt": "Keep it?", "options": STORES},
    ]
    asked = agent.ask(items=items, title="Firing logs", projectRef="kiln")
    agent.ask("Another project's?", projectRef="harbour")
    wall = open_wall()
    title = wall.page.get_by_role("heading", level=1)
    wall.press("g", "p")
    expect(title).to_have_text("Projects")
    for keys, label in (("j", "Studio"), ("jj", "Ceramics"), ("jj", "kiln")):
        wall.press(*keys, "Enter")
        expect(title).to_have_text(label)
        expect(section(wall, "Pending work").get_by_role("link")).to_have_count(1)

    wall.press("j", "Enter")
    for prompt in ("Which store?", "Keep it?"):
        wall.shows(prompt)
        wall.press("2")
        expect(wall.button("Send")).to_be_enabled()
        wall.send()
    expect(wall.page.get_by_text("Nothing in this project is waiting.")).to_be_visible()
    expect(wall.page).to_have_url(re.compile(f"#/projects/surface/kiln/{asked}/item-2$"))
    assert agent.collect(asked)["status"] == "answered"

    wall.press("b")
    expect(section(wall, "Recorded outcomes")).to_contain_text("Postgres")
    section(wall, "Earlier work").get_by_role("link", name="Firing logs").click()
    wall.shows("Which store?")
    wall.press("j")
    wall.shows("Keep it?")


def test_a_draft_is_the_same_on_the_wall_and_in_a_project(open_wall, operator, agent):
    asked = agent.ask("Which store?", options=STORES, projectRef="kiln")
    wall = open_wall()
    wall.note.fill("From the wall")
    wall.press("Escape")
    enter(wall, "kiln")
    section(wall, "Pending work").get_by_role("link").click()
    expect(wall.note).to_have_value("From the wall")
    wall.option("SQLite").check()
    wall.press("Escape", "g", "q")
    expect(wall.option("SQLite")).to_be_checked()
    wall.page.go_back()
    expect(wall.page).to_have_url(re.compile("#/projects/surface/kiln/"))
    expect(wall.button("Send")).to_be_enabled()
    wall.send()
    assert response_to(agent, asked)["notes"] == "From the wall"


def test_a_precedent_is_used_by_its_key_inside_a_project(open_wall, daemon, operator, agent):
    question = {"prompt": "Which store for `logs`?", "options": STORES, "projectRef": "kiln"}
    daemon.answer(agent.ask(**question), selectedOption="Postgres")
    agent.ask(**question)
    wall = open_wall()
    enter(wall, "kiln")
    for name in ("Recorded outcomes", "Earlier work"):
        expect(section(wall, name).get_by_role("code")).to_have_text("logs")
    section(wall, "Pending work").get_by_role("link").click()
    expect(section(wall, "Precedent")).to_be_visible()
    wall.press("u")
    expect(wall.option("Postgres")).to_be_checked()


def test_keys_go_on_from_the_focus_into_a_folder_and_to_the_search(wall, operator):
    enter(wall, "kiln")
    folders = section(wall, "Folders and data")
    folders.get_by_text("Documentation").click()
    first_file = folders.get_by_role("link").first
    expect(first_file).to_be_visible()
    wall.press("j")
    expect(first_file).to_be_focused()

    wall.button("Proposed").focus()
    wall.press("k")
    expect(folders.locator("summary").last).to_be_focused()
    wall.press("/")
    expect(wall.page).to_have_url(re.compile("#/history/search/project%3D.*kiln$"))


def test_a_project_entered_offline_fills_once_the_daemon_is_back(
    wall, daemon, operator, failing_requests
):
    enter(wall, "Studio")
    daemon.stop()
    expect(wall.offline).to_be_visible()
    enter(wall, "kiln")
    expect(section(wall, "Documents")).to_contain_text("This loads once Mousecat is back.")
    daemon.start()
    expect(section(wall, "Documents")).to_contain_text("Read me")


def test_on_a_phone_a_row_still_names_its_agent(wall, operator, host):
    host.ask(items=[{"prompt": "One?", "options": STORES}, {"prompt": "Two?"}], projectRef="kiln")
    enter(wall, "kiln")
    wall.page.set_viewport_size({"width": 390, "height": 800})
    agent_name = section(wall, "Pending work").get_by_text(re.compile("^Codex · "))
    assert agent_name.evaluate("(name) => name.scrollWidth <= name.clientWidth")


def test_documents_and_data_show_under_their_labels(wall, operator, agent, kiln):
    annex = surface_at(kiln / "docs", "glazes.md", id="annex", projectRef="Kiln")
    annex["governingDocuments"][0]["label"] = "<b>Glaze book</b>"
    assert projects_of(agent)("register", surface=annex)["ok"]
    enter(wall, "kiln")
    expect(section(wall, "Documents")).to_contain_text("Added by you")
    expect(section(wall, "Documents of annex")).to_contain_text("Registered by agent")
    expect(section(wall, "Documents of annex")).to_contain_text("<b>Glaze book</b>")
    data = section(wall, "Folders and data")
    data.get_by_text("Firing log").click()
    expect(data).to_contain_text("2 rows")
    expect(data).to_contain_text("Fields: firing, cone, cracks")

    section(wall, "Documents").get_by_text("Read me").click()
    expect(section(wall, "Documents")).to_contain_text("Firing schedules for the studio.")
    (kiln / "README.md").write_text("# Kiln\n\nNow with a gas burner.\n")
    expect(section(wall, "Documents")).to_contain_text("Now with a gas burner.")
    section(wall, "Documents").get_by_role("link", name="Open it in History").click()
    expect(wall.page).to_have_url(re.compile("#/history/record/source%3Akiln%3AREADME.md$"))
    wall.shows("Read me")


def test_unregistered_and_unassigned_work_stays_reachable(wall, agent, kiln):
    agent.ask("From a folder?", cwd=str(kiln), sessionId="a")
    agent.ask("From nowhere?", sessionId="b", options=STORES)
    expect(wall.page).to_have_title("(2) Mousecat")
    wall.press("Escape")
    enter(wall, "No project")
    expect(section(wall, "Pending work").get_by_role("link")).to_contain_text(["From nowhere?"])
    enter(wall, "kiln")
    wall.button("Add its folder").click()
    wall.press("Enter")
    expect(section(wall, "Documents")).to_contain_text("Read me")
    expect(section(wall, "Pending work").get_by_role("link")).to_contain_text(["From a folder?"])


def test_no_project_is_listed_only_once_it_holds_something(wall, daemon, operator, agent):
    enter(wall, "kiln")
    listed = wall.page.get_by_role("navigation", name="Projects")
    expect(listed).not_to_contain_text("Other work")
    daemon.answer(agent.ask("From nowhere?", sessionId="b"), notes="Yes")
    wall.page.reload()
    listed.get_by_role("link", name="No project").click()
    expect(section(wall, "Earlier work")).to_contain_text("From nowhere?")


def test_a_project_with_only_ideas_has_a_page_that_leads_to_its_board(wall, daemon, agent):
    Ideas(daemon, agent).capture("rafting", project="harbour")
    enter(wall, "harbour")
    wall.page.reload()
    board = wall.page.get_by_role("link", name="Board")
    expect(board).to_have_attribute("href", "#/bulletin/harbour")


def test_a_project_is_added_and_removed_from_the_page(wall, daemon, kiln, failing_requests):
    wall.press("g", "p")
    expect(wall.page.get_by_role("heading", level=1)).to_have_text("No projects yet")
    wall.press("a")
    folder = wall.dialog.get_by_role("textbox", name="Folder", exact=True)
    folder.fill(str(kiln / "absent"))
    wall.press("Enter")
    expect(wall.dialog.get_by_role("alert")).to_contain_text("cannot be read")
    folder.fill(f'"{kiln}"')
    wall.press("Enter")
    expect(section(wall, "Documents")).to_contain_text("Changelog")

    wall.button("Remove this project").click()
    wall.button("Remove").click()
    expect(wall.page.get_by_role("heading", level=1)).to_have_text("No projects yet")
    wall.page.go_back()
    expect(wall.page.get_by_role("heading", level=1)).to_have_text("There is no such project")


def test_a_project_that_may_not_be_read_offers_to_allow_it(wall, operator, agent, kiln):
    projects_of(agent)("register", surface=surface_at(kiln / "docs", "glazes.md", id="annex"))
    operator("remove", id="kiln")
    enter(wall, "annex")
    expect(section(wall, "Documents")).to_contain_text("may not read this folder yet")
    wall.button("Allow").click()
    expect(section(wall, "Documents").get_by_text("Glazes", exact=True)).to_be_visible()


def test_a_card_names_the_folder_and_its_files(wall, agent, kiln):
    surface = surface_at(kiln, "README.md", ".env")
    projects_of(agent)("register", surface=surface)
    wall.shows("agent wants to read files in the folder kiln")
    expect(wall.card.get_by_text(str(kiln), exact=True)).to_be_visible()
    expect(wall.alert).to_contain_text(".env")
    expect(wall.button("Always allow")).to_have_count(0)
    wall.button("Allow").click()
    expect(wall.card).to_have_count(0)
    assert projects_of(agent)("register", surface=surface)["ok"]


@pytest.mark.parametrize(("theme", "width"), [("manuscript", 390), ("bw", 768), ("light", 1920)])
def test_the_view_is_accessible_and_fits(open_wall, daemon, operator, agent, theme, width):
    operator("group", group=group_of("long", "kiln", label=UNBROKEN[:160]))
    daemon.answer(agent.ask(UNBROKEN, projectRef="kiln"), notes=UNBROKEN)
    asked = agent.ask(UNBROKEN, projectRef="kiln", options=STORES)
    agent.ask("?", projectRef=UNBROKEN)
    page = open_wall().page
    page.set_viewport_size({"width": width, "height": 900})
    page.evaluate("(theme) => { document.documentElement.dataset.theme = theme; }", theme)
    page.evaluate(AXE.read_text())
    for route, last_to_load in {
        "": "Other work",
        "/group/long": "Earlier work",
        "/surface/kiln": "Firing log",
        f"/surface/kiln/{asked}": "Postgres",
    }.items():
        page.goto(f"{daemon.url}/#/projects{route}")
        page.get_by_text(last_to_load).last.wait_for()
        page.locator(".project-file").evaluate_all("(all) => all.forEach((e) => { e.open = true })")
        assert (route, page.evaluate(VIOLATIONS), page.evaluate(OVERFLOWING)) == (route, [], [])
