"""Watching feeds: pictures, how they stand, and looking back."""

import re

from playwright.sync_api import expect

from browser.clips import projector, write_clip
from browser.simulation import SOUTH, Screen, colour_of, flat, is_near
from support.feeds import status_of

pytest_plugins = ["browser.simulation_fixtures"]

CAPTURED = r" · captured \d+:\d\d:\d\d"

HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_the_view_loads_on_first_use_and_teaches_how_to_publish(wall):
    loaded = "performance.getEntries().some(({ name }) => name.includes('Simulation'))"
    assert not wall.page.evaluate(loaded)
    wall.press("g", "v")
    expect(wall.page.get_by_text("from mousecat.sdk import Feed")).to_be_visible()
    expect(wall.page.get_by_text("mousecatd feed play")).to_be_visible()
    assert wall.page.evaluate(loaded)


def test_a_view_that_cannot_be_loaded_offers_a_reload(wall, failing_requests):
    wall.page.route("**/SimulationView-*.js", lambda route: route.abort())
    wall.press("g", "v")
    expect(wall.page.get_by_role("heading")).to_have_text("This view could not be loaded")
    wall.page.unroute_all()
    wall.button("Reload the page").click()
    expect(wall.page.get_by_role("heading", name="Nothing is publishing")).to_be_visible()


def test_each_camera_gets_its_own_pixels_and_the_daemon_decodes_nothing(
    screen, start_world, daemon
):
    world = start_world()
    expect(screen.page.get_by_text("Waiting for the first picture")).to_be_visible()
    # More than the daemon sends without an acknowledgement.
    world.step(40, telemetry={"weather": "rain", "needs": {"food": 0.12345}, "at": [3, 4]})
    screen.shows_step(40)
    for corner in ((0, 0), (1, 1)):
        assert is_near(screen.colour("north", corner), colour_of(40))
        assert is_near(screen.colour("south", corner), SOUTH)
    expect(screen.region("Telemetry").get_by_role("definition")).to_have_text(
        ["rain", "food0.123", "0.123", "3, 4"]
    )
    assert status_of(daemon, "world")["counts"]["decodedFrames"] == 0


def test_the_cameras_follow_a_change_of_layout(screen, start_world):
    world = start_world()
    world.step()
    expect(screen.cameras).to_have_count(2)
    world.step(cameras={"west": flat(SOUTH), "east": flat(SOUTH), "north": flat(colour_of(2), 99)})
    screen.shows_step(2)
    expect(screen.cameras).to_have_text(["west", "east", "north"])


def test_only_a_picture_that_is_not_fresh_says_so(screen, start_world):
    world = start_world(commands=["pause", "resume"])
    world.run()
    north = screen.camera("north")
    screen.until_playing()
    expect(screen.state).to_have_text("live")
    expect(north).to_have_text("north")

    screen.press("Shift+P")
    expect(north).to_contain_text(re.compile(f"Simulation paused{CAPTURED}"))
    world.feed.resume()
    expect(north).to_contain_text(re.compile(f"Delayed{CAPTURED}"), timeout=10_000)
    world.step()
    world.feed.fail("The kiln exploded.")
    expect(north).to_contain_text(re.compile(f"Failed{CAPTURED}"))
    expect(screen.state).to_have_text("failed The kiln exploded.")
    screen.shows_step(world.steps)


def test_an_ended_feed_keeps_its_final_picture_until_it_is_removed(wall, start_world, daemon):
    world = start_world()
    world.step(5)
    world.close()
    screen = Screen(wall.page)
    screen.open()
    screen.shows_step(5)
    expect(screen.camera("north")).to_contain_text(re.compile(f"Final picture{CAPTURED}"))
    screen.button("Remove feed").click()
    expect(screen.title).to_have_text("Nothing is publishing")
    assert status_of(daemon, "world") is None


def test_a_bad_fragment_is_explained_and_a_lost_producer_is_named(screen, daemon, tmp_path):
    pictures = [flat(colour_of(step)) for step in range(1, 4)]
    with projector(
        daemon, write_clip(tmp_path / "a.mp4", pictures, x264="keyint=2:bframes=0")
    ) as clip:
        clip.send(1)
        clip.send_damaged()
        expect(screen.region("Faults")).to_contain_text("1 fragment dropped")
        expect(screen.region("Faults")).to_contain_text("does not verify")
        screen.shows_step(1)
        clip.send()
        screen.shows_step(3)
    expect(screen.camera("north")).to_contain_text(re.compile(f"Disconnected{CAPTURED}"))


def test_it_says_when_it_is_offline_and_plays_on_after_a_restart(
    screen, start_world, daemon, failing_requests
):
    start_world().run()
    screen.until_playing()
    daemon.stop()
    expect(screen.camera("north")).to_contain_text(re.compile(f"Offline{CAPTURED}"))
    daemon.start()
    expect(screen.state).to_have_text("live", timeout=10_000)
    screen.until_playing()


def test_a_new_run_under_the_same_id_replaces_a_held_picture(screen, start_world):
    first = start_world()
    first.step(3)
    screen.shows_step(3)
    screen.press("Space")
    first.close()
    expect(screen.state).to_have_text("ended")
    start_world().step()
    screen.shows_step(1)


def test_feeds_and_cameras_have_addresses_and_an_arrival_takes_no_ones_place(screen, start_world):
    start_world("first").step(2)
    screen.shows_step(2)
    start_world("second").step(5)
    expect(screen.feeds).to_have_count(2)
    expect(screen.title).to_have_text("First")

    screen.press("j")
    screen.shows_step(5)
    screen.press("2", "e")
    expect(screen.cameras).to_have_count(1)
    assert screen.page.url.endswith("#/simulation/second/south")
    screen.page.reload()
    screen.until(lambda: is_near(screen.colour("south"), SOUTH))
    screen.page.go_back()
    expect(screen.cameras).to_have_count(2)
    screen.page.go_back()
    screen.shows_step(2)

    screen.page.evaluate("location.hash = '#/simulation/third'")
    expect(screen.title).to_have_text("This feed is not here")
    start_world("third").step(7)
    screen.shows_step(7)


def test_frames_are_sent_only_while_someone_is_looking(screen, start_world):
    start_world().run()
    screen.until_playing()
    for leave, come_back in (
        (lambda: screen.press("g", "q"), lambda: screen.press("g", "v")),
        (lambda: screen.page.evaluate(HIDE, True), lambda: screen.page.evaluate(HIDE, False)),
        (lambda: screen.press("Space"), lambda: screen.press("Space")),
    ):
        leave()
        screen.until(lambda: screen.watches[-1] is None)
        come_back()
        screen.until_playing()


def test_pause_step_scrub_and_return_to_live(screen, start_world):
    world = start_world(commands=["pause", "resume"])
    world.step(12)
    screen.shows_step(12)
    screen.press("Space")
    expect(screen.camera("north")).to_contain_text(re.compile(f"Picture paused{CAPTURED}"))
    world.step(8)

    screen.press(",", ",", ",")
    screen.shows_step(9)
    screen.button("Next frame").click()
    screen.shows_step(10)
    screen.press("g", "q", "g", "v")
    screen.shows_step(10)
    screen.timeline.press("Home")
    screen.shows_step(1)
    screen.timeline.press("End")
    screen.shows_step(20)
    world.step()
    screen.shows_step(21)
    assert world.heard == []


def test_a_slow_still_does_not_replace_the_live_picture(screen, start_world, failing_requests):
    held = screen.hold_back("/still?*step*")
    world = start_world()
    world.step(5)
    screen.shows_step(5)
    screen.press(",")
    slow = screen.until(lambda: held)[0]
    with screen.page.expect_event("requestfailed"):
        screen.press("l")
    slow.continue_()
    world.step()
    screen.shows_step(6)
    expect(screen.page.get_by_role("alert")).to_have_count(0)


def test_a_still_that_cannot_be_had_is_explained(screen, start_world, failing_requests):
    screen.refuse("/still?*")
    start_world().step(2)
    screen.shows_step(2)
    screen.press(",")
    expect(screen.page.get_by_role("alert")).to_contain_text("could not be fetched")
    screen.press("l")
    expect(screen.page.get_by_role("alert")).to_have_count(0)


def test_the_counter_counts_painted_images_and_not_the_catching_up(screen, start_world):
    screen.press("g", "q")
    world = start_world()
    world.step(6)
    screen.page.clock.install(time=0)
    screen.page.clock.pause_at(60)
    screen.press("g", "v")
    screen.shows_step(6)
    world.step(2)
    screen.until(lambda: is_near(screen.colour(), colour_of(8)))
    screen.page.clock.run_for(1000)
    expect(screen.transport.get_by_text("3 images/s", exact=True)).to_be_visible()
    screen.page.clock.run_for(3000)
    expect(screen.transport.get_by_text("0 images/s", exact=True)).to_be_visible()
