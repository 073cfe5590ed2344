"""Framing and browsing a picture, and steering the simulation behind it."""

import pytest
from playwright.sync_api import expect

from browser.simulation import STEERING, Screen

pytest_plugins = ["browser.simulation_fixtures"]

SPAWN = {
    "name": "spawn",
    "label": "Spawn animals",
    "parameters": {
        "kind": {"type": "string", "choices": ["cat", "mouse"]},
        "count": {"type": "integer", "min": 1, "max": 9},
        "name": {"type": "string"},
        "tame": {"type": "boolean"},
    },
    "perCamera": True,
}


def near(value):
    return pytest.approx(value, abs=0.01)


def test_no_shape_or_scaling_distorts_and_the_choice_is_remembered(screen, start_world):
    start_world().step()
    screen.shows_step(1)
    chosen = screen.transport.get_by_role("button", pressed=True)
    expect(chosen).to_have_text(["Wide", "Fill"])
    for shape, view_ratio in {"Wide": 16 / 9, "Frame": 4 / 3, "Square": 1}.items():
        for scaling, side_that_fits in {"Fill": min, "Fit": max}.items():
            screen.button(shape).click()
            screen.button(scaling).click()
            expect(chosen).to_have_text([shape, scaling])
            place = screen.place()
            assert (place["view_ratio"], place["ratio"]) == (near(view_ratio), near(4 / 3))
            assert side_that_fits(place["width"], place["height"]) == near(1)
    screen.page.reload()
    expect(chosen).to_have_text(["Square", "Fit"])
    screen.press("s", "f")
    expect(chosen).to_have_text(["Frame", "Fill"])


def test_the_final_picture_can_be_browsed_and_fit_resets_it(screen, start_world):
    world = start_world(commands=STEERING)
    world.step()
    world.close()
    expect(screen.state).to_have_text("ended")
    expect(screen.button("Pause simulation")).to_have_count(0)
    screen.button("Frame").click()
    screen.button("Fit").click()
    whole = screen.place()

    screen.point_at("north", (0.25, 0.5))
    screen.page.mouse.wheel(0, -100)
    expect(screen.camera("north").get_by_role("button", name="Reset")).to_be_visible()
    zoomed = screen.place()
    assert zoomed["width"] == near(1.25)
    assert zoomed["left"] + zoomed["width"] / 4 == near(0.25)

    screen.drag("north", -20, 0)
    dragged = screen.place()
    view_width = screen.camera("north").bounding_box()["width"]
    assert dragged["left"] == near(zoomed["left"] - 20 / view_width)
    screen.press("ArrowDown")
    assert screen.place()["top"] < dragged["top"]
    screen.press(*["ArrowRight"] * 8)
    assert screen.place()["left"] == near(-0.25)
    assert screen.place("south") == pytest.approx(whole, abs=0.01)

    screen.button("Fit").click()
    assert screen.place() == whole


def test_wheel_drag_and_arrows_steer_a_live_camera_but_not_a_held_one(screen, start_world):
    world = start_world(commands=STEERING)
    world.run()
    screen.until_playing()
    whole = screen.place("south")
    width = screen.camera("south").bounding_box()["width"]

    def hears(*order):
        assert screen.until(lambda: world.heard).pop() == order

    screen.camera("south").click()
    screen.press("ArrowUp")
    hears("pan", "south", {"dx": 0, "dy": -1})
    screen.page.mouse.wheel(0, -100)
    hears("zoom", "south", {"value": -1})
    screen.drag("south", width / 8, 0)
    hears("pan", "south", {"dx": pytest.approx(-4, abs=0.1), "dy": 0})
    screen.press("1", "-")
    hears("zoom", "north", {"value": 1})
    assert screen.place("south") == whole

    screen.press("2", "Space", "+", "ArrowLeft")
    assert screen.place("south")["width"] == near(1.25)
    screen.press("l", "a")
    hears("auto", "south", {})
    assert world.heard == []
    assert screen.place("south") == whole


def test_gestures_add_up_behind_one_request(screen, start_world):
    held = screen.hold_back("/command")
    world = start_world(commands=STEERING)
    world.run()
    screen.until_playing()
    screen.press(*["ArrowRight"] * 12, "ArrowDown")
    for count in (1, 2, 3):
        screen.until(lambda count=count: len(held) >= count)
        assert len(held) == count
        held[-1].continue_()
    screen.until(lambda: len(world.heard) == 3)
    assert [(sent["dx"], sent["dy"]) for *_, sent in world.heard] == [(1, 0), (8, 1), (3, 0)]


def test_space_after_a_click_pauses_the_picture_and_presses_no_button(screen, start_world):
    world = start_world(commands=STEERING)
    world.run()
    screen.until_playing()
    screen.button("2×").click()  # noqa: RUF001
    screen.press("Space")
    expect(screen.camera("north")).to_contain_text("Picture paused")


def test_the_view_opens_on_a_feed_that_is_running(wall, start_world):
    start_world("over").close()
    start_world("running").step()
    Screen(wall.page).open()
    expect(wall.page.get_by_role("heading", name="running")).to_be_visible()


def test_pause_and_speed_reach_the_producer_and_a_rejection_is_told(screen, start_world):
    world = start_world(commands=STEERING)
    world.run()
    screen.button("Pause simulation").click()
    expect(screen.state).to_have_text("paused")
    screen.button("Resume simulation").click()
    screen.until_playing()
    speed = screen.page.get_by_role("group", name="Simulation speed")
    screen.button("3×").click()  # noqa: RUF001
    expect(speed.get_by_role("button", pressed=True)).to_contain_text("3")

    world.rejection = "The clock is locked."
    screen.press("<")
    expect(screen.notices).to_contain_text("speed: Rejected. The clock is locked.")
    expect(speed.get_by_role("button", pressed=True)).to_contain_text("3")
    assert world.heard == [
        ("pause", None, {}),
        ("resume", None, {}),
        ("speed", None, {"value": 3}),
        ("speed", None, {"value": 2}),
    ]


def test_the_speed_in_the_telemetry_is_the_one_marked(screen, start_world):
    start_world(commands=STEERING).step(telemetry={"speed": 2})
    speed = screen.page.get_by_role("group", name="Simulation speed")
    expect(speed.get_by_role("button", pressed=True)).to_contain_text("2")


def test_only_declared_commands_are_offered_and_a_producers_own_get_a_form(screen, start_world):
    world = start_world(commands=[SPAWN, {"name": "zoom", "label": "Zoom about"}])
    world.run()
    screen.until_playing()
    screen.press("2", "Control+k")
    screen.type("simulation")
    expect(screen.dialog.get_by_role("option")).to_contain_text(["Spawn animals", "Zoom about"])
    expect(screen.dialog.get_by_role("option", name="Pause")).to_have_count(0)
    screen.type(" spawn")
    screen.press("Enter", "ArrowDown", "Tab", "1", "0", "Enter")
    form = screen.page.get_by_role("form", name="Spawn animals")
    expect(form.get_by_role("spinbutton")).to_be_focused()
    screen.press("Backspace", "Tab")
    screen.type("Pip e")
    screen.press("Tab", "Space", "Tab", "Space")
    expect(form.get_by_role("status")).to_have_text("Applied.")
    arguments = {"kind": "mouse", "count": 1, "name": "Pip e", "tame": True}
    assert world.heard == [("spawn", "south", arguments)]
    expect(screen.button("Pause the picture")).to_be_visible()
