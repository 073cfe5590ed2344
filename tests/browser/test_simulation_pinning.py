"""Frames on questions and answers, with where they came from."""

import base64
import re

from playwright.sync_api import expect

from browser.simulation import colour_of, is_near
from browser.wall import STORES
from support.feeds import decode_image

pytest_plugins = ["browser.simulation_fixtures"]


def test_a_pinned_frame_reaches_the_host_with_its_provenance(screen, start_world, host):
    host.ask("Which store?", options=STORES, allowFreeform=False)
    host.ask("Anything else?")
    asked = host.ask("Is the crowd right?")
    world = start_world()
    world.step(4)
    screen.shows_step(4)

    screen.press("p")
    options = screen.dialog.get_by_role("option")
    expect(options).to_have_count(2)
    world.step(3)
    screen.type("crowd")
    screen.press("Enter")
    expect(screen.button("Open the question")).to_be_focused()
    screen.press("Enter")
    screen.shows("Is the crowd right?")
    expect(screen.card).to_contain_text("World, north")
    expect(screen.card).to_contain_text(re.compile("Frame captured .*, at source clock 4"))

    screen.until_draft_saved()
    screen.page.reload()
    expect(screen.card).to_contain_text("at source clock 4")
    screen.send()
    arguments = {"action": "await", "interactionId": asked, "waitMs": 10_000}
    result, image = host.raw("mousecat_widget", arguments).content
    assert '"feedId":"world"' in result.text
    pixels = decode_image(base64.b64decode(image.data))
    assert pixels.shape == (240, 320, 3)
    assert is_near(pixels[120, 160], colour_of(4))
    screen.page.get_by_role("link", name="Recently answered").click()
    expect(screen.outcome).to_contain_text("at source clock 4")


def test_the_question_seen_last_comes_first_and_the_picture_plays_on(screen, start_world, host):
    host.ask(items=["First?", "Second?", "Third?"])
    start_world().run()
    screen.press("g", "q")
    screen.shows("First?")
    screen.press("j")
    screen.shows("Second?")
    screen.open()
    screen.until_playing()
    screen.button("Pin south to an answer").click()
    screen.press("Enter")
    expect(screen.dialog.get_by_role("status")).to_contain_text("Second?")
    screen.press("Escape")
    screen.until_playing()


def test_a_frame_that_cannot_be_pinned_says_why(screen, start_world, host, failing_requests):
    screen.refuse("/api/attachments/referenced")
    start_world().step()
    screen.shows_step(1)
    screen.press("p")
    expect(screen.dialog).to_contain_text("No open question takes an image.")
    host.ask("Well?")
    screen.dialog.get_by_role("option").click()
    expect(screen.dialog.get_by_role("alert")).to_contain_text("not pinned. The disk is full.")


def test_an_agents_frame_shows_its_source_with_hashes_under_details(
    wall, start_world, daemon, connect
):
    start_world().step(3)
    agent = connect(daemon, token=daemon.add_host("watcher"))
    agent.ask("Stuck?", images=[{"kind": "frame", "id": "world/latest/south", "name": "The jam"}])
    expect(wall.card.get_by_role("img", name="The jam")).to_have_js_property("naturalWidth", 320)
    provenance = wall.card.locator(".provenance")
    expect(provenance).to_contain_text("World, south")
    hashes = provenance.get_by_text(re.compile("^[0-9a-f]{64}$")).filter(visible=True)
    expect(hashes).to_have_count(0)
    provenance.get_by_text("Details").click()
    expect(hashes).to_have_count(2)
