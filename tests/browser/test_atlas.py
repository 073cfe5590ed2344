"""What is on the wall, in what order, and what an arrival may and may not move."""

import re

from playwright.sync_api import expect

from browser.wall import STORES


def containing(*texts):
    return [re.compile(re.escape(text)) for text in texts]


def test_the_empty_wall_teaches_how_to_connect(wall, daemon, profile):
    profile.grant_permissions(["clipboard-read", "clipboard-write"])
    claude = f"claude mcp add --transport http --scope user mousecat {daemon.mcp_url}"
    expect(wall.page.get_by_text(claude)).to_be_visible()
    wall.button("Copy the Codex command").click()
    expect(wall.button("Copied")).to_be_visible()
    copied = wall.page.evaluate("navigator.clipboard.readText()")
    assert copied == f"codex mcp add mousecat --url {daemon.mcp_url}"

    daemon.add_host("cursor")
    expect(wall.page.get_by_text("Hosts that are set up: cursor.")).to_be_visible()
    expect(wall.page.get_by_text(claude)).to_be_hidden()


def test_spellings_of_one_project_share_a_section(wall, host):
    for ref in ("project:kiln", "Kiln", "kiln"):
        host.ask(f"From {ref}?", options=STORES, projectRef=ref)
    expect(wall.entries).to_have_count(3)
    expect(wall.atlas.get_by_role("heading", level=2)).to_have_text([re.compile(r"^kiln\s*3$")])
    expect(wall.card.get_by_text("kiln", exact=True)).to_be_visible()


def test_items_group_by_project_agent_and_lineage_with_waiting_hosts_first(
    wall, host, daemon, connect
):
    claude = connect(daemon, name="claude-code", token=daemon.add_host("laptop"))
    plan = host.ask("Plan?", projectRef="kiln", sessionId="one")
    berth = claude.ask("Berth?", projectRef="harbour")
    host.ask("Glaze?", projectRef="kiln", sessionId="two")
    host.ask("Probe?", projectRef="kiln", sessionId="one")
    host.ask("Plan again?", projectRef="kiln", sessionId="one", parentInteractionId=plan)
    host.ask("Stray?", sessionId="three")

    kiln = ["Plan?", "Plan again?", "Probe?", "Glaze?"]
    expect(wall.entries).to_have_text(containing(*kiln, "Berth?", "Stray?"))
    projects = wall.atlas.get_by_role("heading", level=2)
    expect(projects).to_have_text(["kiln4", "harbour1", "No project1"])
    agents = wall.atlas.get_by_role("heading", level=3).all_inner_texts()
    assert len(set(agents[:2])) == 2
    expect(wall.card).to_contain_text("unverified")

    waiting = claude.start_waiting(berth)
    expect(wall.entries).to_have_text(containing("Berth?", *kiln, "Stray?"))
    wall.shows("Plan?")
    wall.press("k")
    expect(wall.card).to_contain_text(re.compile(r"harbour.*Claude Code.*waiting"))
    expect(wall.card).not_to_contain_text("unverified")
    daemon.answer(berth, notes="North")
    assert waiting.result(10)["status"] == "answered"


def test_j_and_k_move_the_mark_and_back_returns(open_wall, host):
    host.ask(items=["First?", "Second?", "Third?"])
    wall = open_wall()
    wall.press("j", "j", "j", "k")
    wall.shows("Second?")
    expect(wall.atlas.locator("[aria-current]")).to_contain_text("Second?")
    wall.page.go_back()
    wall.shows("Third?")
    wall.page.reload()
    wall.shows("Third?")


def test_search_covers_prompts_options_and_provenance_and_sort_is_by_time(open_wall, host):
    host.ask("Which store?", options=STORES, projectRef="kiln")
    host.ask("Which berth?", projectRef="harbour", sources=["quay/tides.py:4"])
    host.ask("Which glaze?", projectRef="kiln")
    wall = open_wall()
    search = wall.page.get_by_role("searchbox")
    for text, prompt in {"GLAZE": "glaze", "kiln postgres": "store", "tides.py": "berth"}.items():
        search.fill(text)
        expect(wall.entries).to_have_text(containing(prompt))
    wall.press("Enter")
    wall.shows("Which berth?")

    wall.press("/")
    wall.type("nothing like it")
    expect(wall.atlas).to_contain_text("No open question matches")
    wall.press("Escape")
    wall.page.get_by_label("Sort").select_option("Newest first")
    expect(wall.entries).to_have_text(containing("glaze", "berth", "store"))
    wall.page.get_by_label("Sort").select_option("Oldest first")
    expect(wall.entries).to_have_text(containing("store", "berth", "glaze"))


def test_a_lone_item_has_no_atlas_and_an_arrival_moves_nothing(wall, host):
    expect(wall.page).to_have_title("Mousecat")
    host.ask("First?", options=[f"Option {number}" for number in range(30)])
    wall.note.click()
    wall.type("half a th")
    expect(wall.atlas).to_have_count(0)
    expect(wall.page).to_have_title("(1) Mousecat")
    place = wall.note.bounding_box()

    host.ask(items=["Second?", "Third?"], projectRef="another")
    expect(wall.page).to_have_title("(3) Mousecat")
    expect(wall.entries).to_have_count(3)
    wall.type("ought")
    expect(wall.note).to_have_value("half a thought")
    assert wall.note.bounding_box() == place


def test_a_large_set_has_marks_and_typing_leaves_them_alone(open_wall, host):
    host.ask(items=[{"prompt": f"Question {n}?", "options": STORES} for n in range(2_000)])
    wall = open_wall()
    expect(wall.page).to_have_title("(2000) Mousecat")
    assert wall.entries.first.bounding_box()["width"] < 30
    wall.atlas.get_by_role("link", name="1,880 more").click()
    wall.shows("Question 120?")
    expect(wall.atlas.locator("[aria-current]")).to_have_accessible_name("Open Question 120?")

    wall.press("n", "x")
    expect(wall.atlas.locator("[aria-current]")).to_have_accessible_name("Ready Question 120?")
    wall.atlas.evaluate(
        """(atlas) => {
          window.changes = 0;
          const everything = { subtree: true, childList: true, attributes: true };
          new MutationObserver(() => window.changes++).observe(atlas, everything);
        }"""
    )
    wall.type("a longer note")
    wall.until_draft_saved()
    assert wall.page.evaluate("window.changes") == 0


def test_an_old_item_opens_by_its_address_and_by_paging(open_wall, host, daemon):
    old = host.ask("Long ago?", interactionId="old/one #1")
    daemon.answer(old, notes="Yes")
    many = host.ask(items=[f"Later {number}?" for number in range(60)])
    responses = [{"itemId": f"item-{number + 1}", "notes": "Fine"} for number in range(60)]
    daemon.command("respond", many, *responses)

    wall = open_wall()
    wall.press("g", "a")
    rows = wall.page.get_by_role("navigation", name="Recently answered").get_by_role("link")
    expect(rows).to_have_count(50)
    wall.button("Load earlier answers").click()
    expect(rows).to_have_count(61)
    rows.last.click()
    wall.shows("Long ago?")
    wall.page.reload()
    expect(wall.outcome).to_contain_text("Yes")


def test_an_unknown_address_says_so(wall, daemon, failing_requests):
    wall.page.goto(f"{daemon.url}/#/questions/nothing/item-1")
    expect(wall.page.get_by_role("heading", level=1)).to_have_text("This question cannot be shown")


def test_the_atlas_scrolls_to_a_mark_far_out_of_sight(open_wall, host):
    for project in range(12):
        prompts = [f"Question {project}.{number}?" for number in range(50)]
        host.ask(items=prompts, projectRef=f"project-{project}")
    wall = open_wall()
    wall.press("/")
    wall.type("11.49?")
    wall.press("Enter", "/", "Escape", "k")
    wall.shows("Question 11.48?")
    current = wall.atlas.locator("[aria-current]")
    expect(current).to_have_accessible_name("Open Question 11.48?")
    expect(current).to_be_in_viewport()


def test_a_search_ends_with_escape_or_with_its_last_match(open_wall, host):
    host.ask(items=["Kiln?", "Harbour?"], options=["Yes", "No"])
    wall = open_wall()
    for way_out in (["Escape"], ["1", "Control+Enter"]):
        wall.press("/")
        wall.type("harbour")
        wall.press("Enter")
        wall.shows("Harbour?")
        wall.press(*way_out)
        expect(wall.page.get_by_role("searchbox")).to_have_value("")
    wall.shows("Kiln?")
