"""Signing in and out, themes, the palette, and the weight of the page."""

from playwright.sync_api import expect

from browser.wall import STORES, Wall


def test_a_link_signs_in_once_and_every_tab_follows(profile, daemon, host, failing_requests):
    host.ask("Which?")
    bystander, invited = Wall(profile.new_page()), Wall(profile.new_page())
    bystander.page.goto(daemon.url)
    expect(bystander.page.get_by_text("mousecatd open")).to_be_visible()

    link = daemon.sign_in_link()
    invited.page.goto(link)
    invited.shows("Which?")
    bystander.shows("Which?")
    assert "invite" not in invited.page.url
    assert profile.cookies() == []

    with invited.page.expect_response("**/api/session") as spent:
        invited.page.goto(link)
    assert spent.value.status == 401
    invited.shows("Which?")
    assert "invite" not in invited.page.url

    invited.page.get_by_role("link", name="Settings").click()
    invited.button("Sign out").click()
    expect(bystander.page.get_by_text("mousecatd open")).to_be_visible()
    expect(bystander.page).to_have_title("Mousecat")
    bystander.page.goto(link)
    expect(bystander.page.get_by_role("alert")).to_contain_text("has been used or has expired")


def test_a_credential_that_the_daemon_does_not_know_signs_out(wall):
    wall.page.evaluate("""localStorage.setItem("mousecat.token", '"stale"')""")
    wall.page.reload()
    expect(wall.page.get_by_text("mousecatd open")).to_be_visible()


def test_the_theme_is_remembered(wall):
    wall.press("g", "s")
    expect(wall.page.get_by_role("radio", name="Manuscript")).to_be_checked()
    wall.page.get_by_role("radio", name="B&W").check()
    wall.page.reload()
    expect(wall.page.get_by_role("radio", name="B&W")).to_be_checked()
    expect(wall.page.locator("body")).to_have_css("background-color", "rgb(0, 0, 0)")


def test_the_palette_and_the_sheet_list_the_same_commands(wall, host):
    host.ask("Which?", options=STORES)
    wall.shows("Which?")
    wall.press("?")
    expect(wall.dialog).to_contain_text("Write a note")
    wall.press("1", "Escape", "Control+k")
    wall.type("write note")
    expect(wall.dialog.get_by_role("option")).to_have_count(1)
    wall.press("Enter")
    expect(wall.note).to_be_focused()
    expect(wall.option("SQLite")).not_to_be_checked()


def test_the_first_load_is_under_150_kb(open_wall, host):
    host.ask("Which?", description="```python\npass\n```")
    wall = open_wall()
    expect(wall.card.locator(".hljs-keyword")).to_be_visible()
    sizes = wall.page.evaluate("performance.getEntries().map((each) => each.transferSize ?? 0)")
    assert 50_000 < sum(sizes) < 150_000


def test_the_offline_mark_covers_nothing_and_moves_nothing(wall, daemon, failing_requests):
    wall.page.set_viewport_size({"width": 390, "height": 800})
    header, views = wall.page.get_by_role("banner"), wall.page.get_by_label("Views", exact=True)
    before = header.bounding_box(), views.bounding_box()
    daemon.stop()
    mark = header.get_by_role("alert").bounding_box()
    assert (header.bounding_box(), views.bounding_box()) == before
    assert mark["y"] + mark["height"] <= before[0]["height"]
    assert mark["x"] >= before[1]["x"] + before[1]["width"]
