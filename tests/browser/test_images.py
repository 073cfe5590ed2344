"""Screenshots, from the clipboard to the host and from the host to the card."""

import base64

from playwright.sync_api import expect

from browser.wall import statuses
from support.images import encoded, png


def images_for(host, interaction_id):
    arguments = {"action": "await", "interactionId": interaction_id, "waitMs": 10_000}
    content = host.raw("mousecat_widget", arguments).content
    return [base64.b64decode(block.data) for block in content if block.type == "image"]


def size_of(image):
    return int.from_bytes(image[16:20]), int.from_bytes(image[20:24])


def test_a_pasted_screenshot_reaches_the_host_and_the_send_waits_for_it(wall, host, daemon):
    asked = host.ask("How does it look?")
    wall.answer.fill("Like this")
    held = wall.hold_back("/api/attachments?*")
    wall.give_file(png(40, 30))
    wall.send()
    upload = wall.until(lambda: held)[0]
    assert statuses(daemon, asked) == ["open"]

    upload.continue_()
    assert [size_of(image) for image in images_for(host, asked)] == [(40, 30)]


def test_dropped_and_picked_images_become_pngs_that_fit(wall, host):
    # Playwright starts to intercept choosers only some time after the first listener is added.
    choosers = []
    wall.page.on("filechooser", lambda chooser: choosers.append(chooser))
    asked = host.ask("How does it look?")
    wall.shows("How does it look?")
    jpeg = wall.page.screenshot(type="jpeg", clip={"x": 0, "y": 0, "width": 64, "height": 48})
    wall.give_file(jpeg, by="drop", name="corner.jpg", mime="image/jpeg")
    expect(wall.card.get_by_role("img", name="corner.jpg")).to_be_visible()
    wall.press("Escape", "i")
    (chooser,) = wall.until(lambda: choosers)
    chooser.set_files({"name": "wide.png", "mimeType": "image/png", "buffer": png(2000, 200)})
    expect(wall.card.get_by_role("img", name="wide.png")).to_be_visible()

    wall.send()
    corner, wide = images_for(host, asked)
    assert corner.startswith(b"\x89PNG")
    assert size_of(corner) == (64, 48)
    assert len(wide) <= 700_000
    assert 900 <= size_of(wide)[0] < 2000


def test_an_image_that_fails_stops_the_send(wall, host, daemon, failing_requests):
    asked = host.ask("How does it look?")
    wall.answer.fill("Like this")
    wall.give_file(b"not a picture", name="notes.txt", mime="text/plain")
    expect(wall.alert).to_contain_text("notes.txt was not attached.")

    held = wall.hold_back("/api/attachments?*")
    wall.give_file(png())
    wall.send()
    wall.until(lambda: held)[0].abort()
    expect(wall.alert).to_contain_text("image.png was not attached.")
    assert statuses(daemon, asked) == ["open"]


def test_an_agents_image_is_shown_and_enlarges(wall, host):
    host.ask("Ready to ship?", images=[{"data": encoded(png(120, 80)), "name": "chart.png"}])
    expect(wall.card.get_by_role("img", name="chart.png")).to_have_js_property("naturalWidth", 120)
    wall.button("Enlarge chart.png").click()
    expect(wall.dialog.get_by_role("img", name="chart.png")).to_be_visible()
