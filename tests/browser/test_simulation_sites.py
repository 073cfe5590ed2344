"""Each site's tools, caption and telemetry, and the clocks that they keep apart."""

import re

import pytest
from playwright.sync_api import expect

from browser.harbour import Harbour, pose
from browser.test_look import AXE, VIOLATIONS
from mousecat.feeds.observation.sites import camera_id_of
from support.feeds import BLUE, GREEN, LEFT_AND_RIGHT, RED
from support.observations import now_ms, people, rows, site, viewport

pytest_plugins = ["browser.simulation_fixtures"]

MID_1970 = 180 * 86_400_000
MARKUP = "<b>(Net</b> mender"


@pytest.fixture
def harbour(screen, daemon, commands_wait):
    with Harbour(daemon) as harbour:
        harbour.observe()
        harbour.show(screen, poses={"left": pose("fisher"), "right": pose("baker")})
        expect(caption(screen, "Right")).to_have_text("Right · The baker")
        yield harbour


def caption(screen, camera):
    return screen.camera(camera).locator("figcaption")


def tool(screen, camera, name):
    return screen.camera(camera).get_by_role("button", name=name, exact=True)


def telemetry(screen, camera):
    return screen.page.get_by_role("group", name=f"Telemetry in {camera}", exact=True)


def doing(text, at, label="Activity"):
    groups = [{"id": label.lower(), "label": label, "rows": rows(Doing=text)}]
    return {"personId": "fisher", "capturedAtUnixMs": at, "groups": groups}


def test_a_site_keeps_its_place_and_tools_when_feeds_reorder(screen, harbour):
    screen.camera("Right").click()
    at = now_ms()
    harbour.observe(feeds=[site("right", "baker", at), site("left", "fisher", at)])
    harbour.lay_out(LEFT_AND_RIGHT[::-1])
    harbour.show(screen, RED, poses={"left": pose("fisher"), "right": pose("baker", mode="manual")})
    expect(tool(screen, "Right", "Follow")).to_have_attribute("aria-pressed", "false")
    expect(tool(screen, "Left", "Follow")).to_have_attribute("aria-pressed", "true")
    expect(screen.cameras.locator("figcaption strong")).to_have_text(["Left", "Right"])

    screen.press("ArrowUp")
    assert harbour.hears() == ("pan", "right", {"dx": 0, "dy": -1})
    tool(screen, "Left", "Move right").click()
    assert harbour.hears() == ("pan", "left", {"dx": 4, "dy": 0})
    tool(screen, "Right", "Zoom in").click()
    assert harbour.hears() == ("zoom", "right", {"value": -1})
    # The wheel reaches the picture through its telemetry.
    box = telemetry(screen, "Left").get_by_text("Mending nets").bounding_box()
    screen.page.mouse.move(box["x"] + 2, box["y"] + 2)
    screen.page.mouse.wheel(0, 100)
    assert harbour.hears() == ("zoom", "left", {"value": 1})
    tool(screen, "Right", "Follow").click()
    assert harbour.hears("rejected", message="No one to follow.") == ("auto", "right", {})
    expect(screen.camera("Right").get_by_role("alert")).to_contain_text("No one to follow.")


def test_follow_waits_for_the_move_in_flight_and_drops_those_still_owed(screen, harbour):
    screen.press(*["ArrowRight"] * 3, "a")
    assert harbour.hears() == ("pan", "left", {"dx": 1, "dy": 0})
    assert harbour.hears() == ("auto", "left", {})
    screen.press("-")
    assert harbour.hears() == ("zoom", "left", {"value": 1})


def test_an_older_picture_keeps_its_own_zoom_while_the_camera_moves_on(screen, harbour):
    left, whole, at = screen.camera("Left"), screen.place("Left"), now_ms() + 1

    def controls(zoom, sampled_at, **changes):
        sample = {"capturedAtUnixMs": sampled_at, "viewport": viewport(zoom)}
        harbour.observe(feeds=[site("left", "fisher", at - 500, cameraControls=sample, **changes)])

    controls(0.5, at)
    expect(left).to_contain_text("Picture at 100% · camera at 200%")
    expect(tool(screen, "Left", "Zoom in")).to_be_disabled()
    assert screen.place("Left") == whole

    controls(2, at - 100, overlay=doing("Late", at - 500))
    expect(left).to_contain_text("Late")
    expect(left.locator(".camera-zoom")).to_have_text("200%")

    harbour.show(screen, RED, capturedAtUnixMs=at + 1, poses={"left": pose("fisher", zoom=0.5)})
    expect(left).not_to_contain_text("Picture at")


def test_a_crop_asserts_no_person_or_zoom_and_can_still_be_steered(screen, harbour):
    at = now_ms() + 1000
    zoomed = {"capturedAtUnixMs": at, "viewport": viewport(2)}
    unassigned = site("right", "baker", at, assignedSubjectId=None)
    harbour.observe(feeds=[site("left", "fisher", at, cameraControls=zoomed), unassigned])
    harbour.show(screen, RED)
    expect(screen.camera("Left").locator(".camera-zoom")).to_have_text("50%")
    expect(caption(screen, "Left")).to_have_text("Left · The fisher (assigned)")
    expect(caption(screen, "Right")).to_have_text("Right")
    expect(screen.camera("Left")).not_to_contain_text("Picture at")
    expect(telemetry(screen, "Right")).to_contain_text("The baker, sampled")
    screen.press("+")
    assert harbour.hears() == ("zoom", "left", {"value": -1})


def test_each_subject_is_named_once_and_stays_listed_when_unavailable(screen, harbour):
    expect(screen.camera("Left").get_by_text("The fisher")).to_have_count(1)
    fisher, baker = people(now_ms())
    fisher["label"] = MARKUP
    label = f"With {MARKUP}, at sea"
    feeds = [site("left", "fisher", now_ms(), label=label), site("right", "baker", now_ms())]
    harbour.observe(people=[fisher, baker], feeds=feeds)
    harbour.start(LEFT_AND_RIGHT)  # Without labels of its own, so that the sites name them.
    harbour.show(screen, RED, camera=label, poses={"left": pose("baker", "fisher")})
    expect(caption(screen, label)).to_have_text(f"{label} · The baker")

    harbour.observe(people=[fisher], feeds=feeds)
    expect(caption(screen, "Right")).to_have_text("Right · The baker (unavailable)")
    tool(screen, label, MARKUP).click()
    expect(screen.page.get_by_role("heading", name=MARKUP)).to_be_visible()
    screen.button(f"Enlarge {label}").click()
    expect(screen.cameras).to_have_count(1)
    assert screen.page.url.endswith("#/simulation/harbour/left/person/fisher")


def test_tools_follow_what_is_offered_and_an_ended_run_has_none(screen, harbour):
    steering = screen.page.get_by_role("group", name="Steer Left")
    expect(steering.get_by_role("button")).to_have_count(7)
    harbour.observe(commandActions=["auto"])
    expect(steering.get_by_role("button")).to_have_text(["Follow"])
    harbour.show(screen, GREEN, clock="Day 3")
    harbour.send(type="state", state="ended")
    expect(screen.camera("Left")).to_contain_text("Final picture")
    expect(screen.camera("Left")).to_contain_text("clock Day 3")
    expect(steering).to_have_count(0)
    screen.until_colour("Left", GREEN)


def test_an_earlier_still_says_so_and_is_browsed_instead_of_steered(screen, harbour):
    still = {"id": "at-dawn", "label": "Dawn", "capturedAtUnixMs": MID_1970}
    harbour.observe(feeds=[site("left", "fisher", now_ms()), still])
    harbour.start([LEFT_AND_RIGHT[0], {**LEFT_AND_RIGHT[1], "id": camera_id_of("at-dawn", None)}])
    harbour.show(screen, RED, camera="Dawn")
    expect(screen.camera("Dawn")).to_contain_text(re.compile("Earlier still · captured .*1970"))
    expect(screen.page.get_by_role("group", name="Steer")).to_have_count(1)
    screen.press("2", "+")
    expect(screen.camera("Dawn")).to_contain_text("Reset")
    screen.press("1", "-")
    assert harbour.hears() == ("zoom", "left", {"value": 1})


def test_one_opacity_and_a_switch_for_each_group_hold_for_every_picture(screen, harbour):
    at = now_ms()
    harbour.observe(
        feeds=[
            site("left", "fisher", at, overlay=doing("Hauling", MID_1970, label="Rigging")),
            site("right", "baker", at),
        ]
    )
    expect(telemetry(screen, "Left")).to_contain_text("1970")
    expect(telemetry(screen, "Right")).not_to_contain_text("1970")
    screen.page.get_by_role("checkbox", name="Needs").uncheck()
    expect(telemetry(screen, "Right").locator("strong")).to_have_text(["Activity"])
    screen.page.get_by_role("slider", name="Telemetry opacity").fill("0.37")
    screen.page.reload()
    for camera in ("Left", "Right"):
        expect(telemetry(screen, camera)).to_have_css("opacity", "0.37")
    expect(screen.page.get_by_role("checkbox", name="Needs")).not_to_be_checked()
    screen.page.get_by_role("checkbox", name="Rigging").uncheck()
    expect(telemetry(screen, "Left")).to_have_count(0)


def test_a_held_picture_keeps_the_telemetry_of_its_own_moment(screen, harbour):
    def sample(text, at, **changes):
        harbour.observe(feeds=[site("left", "fisher", at, overlay=doing(text, at))], **changes)

    at = now_ms() + 1
    sample("Hauling", at)
    expect(telemetry(screen, "Left")).to_contain_text("Hauling")
    harbour.show(screen, BLUE, capturedAtUnixMs=at)
    screen.press("Space")
    expect(screen.camera("Left")).to_contain_text("Picture paused")
    sample("Resting", at + 1, people=[{"id": "fisher", "label": "The rester"}])
    expect(caption(screen, "Left")).to_contain_text("The rester")
    expect(telemetry(screen, "Left")).to_contain_text("Hauling")
    screen.press("l")
    expect(telemetry(screen, "Left")).to_contain_text("Resting")


def test_axe_finds_nothing_and_nothing_leaves_its_picture(screen, harbour):
    screen.page.evaluate(AXE.read_text())
    for width in (1280, 390):
        screen.page.set_viewport_size({"width": width, "height": 800})
        tool(screen, "Left", "Follow").hover()
        assert screen.page.evaluate(VIOLATIONS) == []
        for part in (tool(screen, "Left", "Follow"), telemetry(screen, "Left")):
            expect(part).to_be_in_viewport(ratio=0.99)
