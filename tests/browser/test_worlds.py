"""Walking a world. The avatar's position is read from the address, as a link would carry it."""

import hashlib
import io
import re

import av
import pytest
from playwright.sync_api import expect

from browser.looking import flaws_of
from support.daemons import eventually
from support.worlds import block, declare, hills, portal, sampled, world, world_map

PATIENCE = 60
pytestmark = pytest.mark.timeout(4 * PATIENCE)
YARD = world(
    landmarks=[
        block("wall", [0, -4], [6, 4, 1], note="<b>old</b>", tags=[]),
        block("crate", [20, -4], [6, 1, 4]),
        block("hut", [40, -6], [5, 5, 5], "building"),
    ],
    maps=[
        world_map("parlour", "interior", ["#####", *["#...#"] * 3, "##.##"], footprint="hut"),
        world_map("cellar", "interior", ["#####", *["#...#"] * 5, "#####"]),
        world_map("fence", "exterior", ["#" * 8], origin=(56, -4)),
    ],
    portals=[
        *(portal("down", [-20, -2], "up"), portal("up", [2.5, 4], "down", map="cellar")),
        *(portal("away", [-40, -2], "back"), portal("back", [200, 200], "away")),
        portal("broken", [-60, -2], "absent"),
    ],
)
NO_WEBGL = """const real = HTMLCanvasElement.prototype.getContext;
HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
  return kind.startsWith("webgl") ? null : real.call(this, kind, ...rest);
};"""
GAMEPAD = """globalThis.pad = { axes: [0, 0, 0, 0], buttons: [{}, {}, {}, {}, {}] };
navigator.getGamepads = () => [null, pad];"""
# Some frames, and then the address's next update, whose timer is due before this one.
FRAMES = """async (count) => {
  for (let at = 0; at < count; at++) await new Promise(requestAnimationFrame);
  await new Promise((resolve) => setTimeout(resolve, 400));
}"""


class Visitor:
    def __init__(self, wall, daemon):
        self.wall, self.page, self._url = wall, wall.page, f"{daemon.url}/#/worlds/kiln/yard"
        self.page.set_viewport_size({"width": 640, "height": 480})
        self.canvas = self.page.locator(".world-canvas")
        self.status = self.page.locator(".world-whereabouts")

    def stand(self, x, z, heading=0):
        self.page.goto(f"{self._url}/{x}_0_{z}_{heading}_14")
        expect(self.canvas).to_have_attribute("aria-busy", "false", timeout=PATIENCE * 1000)

    @property
    def at(self):
        """x, y, z and the heading."""
        found = re.search(r"/yard/([^/]+)", self.page.evaluate("location.hash"))
        return [float(each) for each in found[1].split("_")[:4]]

    def pixels(self):
        picture = av.open(io.BytesIO(self.canvas.screenshot()))
        return next(picture.decode(video=0)).to_ndarray(format="rgb24").astype(int)

    def until(self, condition):
        eventually(lambda: condition(*self.at), PATIENCE)

    def walk(self, condition, *keys):
        """Holds the keys until the condition holds, and for some frames more."""
        for key in keys or "w":
            self.page.keyboard.down(key)
        self.until(condition)
        self.page.evaluate(FRAMES, 10)
        for key in keys or "w":
            self.page.keyboard.up(key)


@pytest.fixture
def visitor(wall, daemon, tmp_path):
    declare(daemon, tmp_path / "kiln", YARD)
    return Visitor(wall, daemon)


def test_it_opens_from_its_project_and_only_then_is_fetched(visitor, daemon):
    page, fetched = visitor.page, []
    page.on("response", lambda response: fetched.append(response))
    page.goto(f"{daemon.url}/#/projects/surface/kiln")
    link = page.get_by_role("region", name="Worlds").get_by_role("link")
    link.wait_for()

    def has_three():
        return any(b"WebGLRenderer" in each.body() for each in fetched if each.url.endswith(".js"))

    assert not has_three()
    assert not any("world" in each.url.lower() for each in fetched)
    link.click()
    expect(visitor.canvas).to_have_attribute("aria-busy", "false", timeout=PATIENCE * 1000)
    assert has_three()
    expect(page.locator(".title-bar")).to_contain_text("Synthetic terrain")
    page.go_back()
    expect(link).to_be_visible()


def test_walls_stop_the_avatar_and_a_jump_clears_only_what_is_low(visitor):
    visitor.stand(0, 0)
    visitor.walk(lambda x, y, z, heading: z < -3)
    assert visitor.at[:3] == [0, 1, -3.2]

    visitor.stand(20, 0)
    visitor.walk(lambda x, y, z, heading: z < -1.5)
    assert visitor.at[1:3] == [1, -1.7]
    visitor.walk(lambda x, y, z, heading: z < -2.5, "w", "Space")

    visitor.stand(60, 0)
    visitor.walk(lambda x, y, z, heading: z < -2.5, "Shift", "w", "Space")
    assert visitor.at[2] == -2.7


def test_a_door_leads_into_an_interior(visitor):
    visitor.stand(40, 0)
    visitor.walk(lambda x, y, z, heading: z < -7)
    assert visitor.at[2] == -7.2
    expect(visitor.status).to_have_text("Parlour")


def test_portals_lead_there_and_back_unless_inactive(visitor):
    visitor.stand(-20, 0)
    visitor.walk(lambda x, y, z, heading: x == 2.5 and z < 1.5)
    expect(visitor.status).to_contain_text("Cellar")
    visitor.page.reload()
    expect(visitor.status).to_contain_text("Cellar", timeout=PATIENCE * 1000)
    expect(visitor.canvas).to_have_attribute("aria-busy", "false", timeout=PATIENCE * 1000)
    visitor.walk(lambda x, y, z, heading: x == -20, "s")

    visitor.stand(-40, 0)
    visitor.walk(lambda x, y, z, heading: x == 200)

    visitor.stand(-60, 0)
    expect(visitor.status).to_contain_text("Broken. Inactive. Its destination is not in this world")
    visitor.walk(lambda x, y, z, heading: z < -4)
    assert visitor.at[0] == -60


def test_sampled_steps_are_climbed_and_a_cliff_is_not(wall, daemon, tmp_path):
    declare(daemon, tmp_path / "kiln", sampled(17, lambda x, z: 9 if z <= -6 else max(-z / 4, 0)))
    visitor = Visitor(wall, daemon)
    visitor.stand(0, 2)
    expect(wall.page.locator(".title-bar")).to_contain_text("Sampled terrain")
    visitor.walk(lambda x, y, z, heading: z < -4.5)
    _, y, z, _ = visitor.at
    assert (y, z >= -4.7) == (1, True)


def test_the_mouse_and_a_gamepad_steer(visitor):
    page = visitor.page
    page.evaluate(GAMEPAD)
    visitor.stand(0, 20)
    page.mouse.move(200, 300)
    page.mouse.down()
    page.mouse.move(514, 300)
    page.mouse.up()
    visitor.until(lambda x, y, z, heading: round(heading) == 90)
    page.evaluate("pad.axes[1] = -1; pad.buttons[0].pressed = true")
    visitor.until(lambda x, y, z, heading: x > 2 and y > 1)
    page.evaluate("pad.axes = [0, 0, 1, 0]")
    visitor.until(lambda x, y, z, heading: heading > 100)


def test_a_landmark_shows_its_record_and_a_view_is_pinned(visitor, host, daemon):
    page, id = visitor.page, host.ask("Where should it go?")
    visitor.stand(0, 0)
    visitor.canvas.click(position={"x": 220, "y": 150})
    record = page.get_by_role("region", name="Source record")
    for text in ("$.landmarks[0]", "<b>old</b>", "tags[]"):
        expect(record).to_contain_text(text)
    page.keyboard.press("l")
    assert flaws_of(visitor.wall, ".world, .title-bar, .world-contents, .world-record") == []

    page.keyboard.press("p")
    page.get_by_role("option", name="Where should it go?").click()
    page.get_by_role("button", name="Open the question").click()
    visitor.wall.button("Send").wait_for()
    eventually(lambda: daemon.records(id, "drafts"))
    [image] = daemon.records(id, "drafts")[0]["value"]["answer"]["images"]
    assert image["origin"]["id"] == "#/worlds/kiln/yard/0_1_0_0_14"
    assert image["size"] > 2_000


def test_on_a_phone_a_long_record_keeps_its_button_and_spares_the_picture(visitor):
    page = visitor.page
    page.set_viewport_size({"width": 390, "height": 560})
    visitor.stand(0, 0)
    page.keyboard.press("l")
    page.get_by_role("button", name="Wall block").click()
    expect(page.get_by_role("button", name="Go there")).to_be_in_viewport(ratio=1)
    page.evaluate(FRAMES, 3)
    assert visitor.pixels()[15:45, 100:220].sum(axis=2).min() > 0


def test_buttons_zoom_the_overview_and_the_list_leads_to_a_portal(visitor):
    page = visitor.page
    visitor.stand(0, 0)
    page.get_by_role("button", name="Overview", exact=True).click()
    page.get_by_role("button", name="Zoom the overview in").click()
    expect(page).to_have_url(re.compile("_160$"), timeout=PATIENCE * 1000)
    page.keyboard.press("l")
    page.get_by_role("button", name="Up", exact=True).click()
    expect(page).to_have_url(re.compile("/2.5_0_4_0_14/cellar$"), timeout=PATIENCE * 1000)
    expect(visitor.canvas).to_be_focused()


def test_a_click_on_a_hill_does_not_select_what_it_hides(wall, daemon, tmp_path):
    landmarks = [block("hidden", [0, -20], [30, 30, 2]), block("seen", [0, 20], [30, 30, 2])]
    ridge = sampled(33, lambda x, z: 30 if -8 <= z <= -4 else 0, landmarks=landmarks)
    declare(daemon, tmp_path / "kiln", ridge)
    visitor, record = Visitor(wall, daemon), wall.page.locator(".world-record")
    for heading, count in ((180, 1), (0, 0)):
        visitor.stand(0, 4, heading)
        wall.page.evaluate(FRAMES, 3)
        visitor.canvas.click(position={"x": 320, "y": 60})
        expect(record).to_have_count(count)


def test_the_same_file_gives_the_same_picture(wall, daemon, tmp_path):
    grove = {"id": "g", "centerMeters": [0, -20], "radiusMeters": 15, "count": 30}
    grove |= {"trunkColor": "#553311", "canopyColor": "#116611"}
    terrain = {"primaryAmplitudeMeters": 2, "primaryFrequency": 0.05, "columns": 33, "rows": 33}
    visitor, pictures = Visitor(wall, daemon), []
    for seed in (1, 1, 2):
        declare(daemon, tmp_path / "kiln", world(terrain, groves=[{**grove, "seed": seed}]))
        wall.page.goto("about:blank")
        visitor.stand(0, 0)
        shot = wall.page.screenshot(clip={"x": 150, "y": 130, "width": 300, "height": 250})
        pictures.append(hashlib.sha256(shot).digest())
    assert pictures[0] == pictures[1] != pictures[2]


def test_without_webgl_a_map_is_walked(visitor):
    page, fetched = visitor.page, []
    page.add_init_script(NO_WEBGL)
    page.reload()
    page.on("request", lambda request: fetched.append(request.url))
    visitor.stand(0, 0, heading=90)
    expect(page.get_by_text("WebGL is not available")).to_be_visible()
    expect(page.locator(".world-hint")).not_to_contain_text("drag")
    visitor.walk(lambda x, y, z, heading: z < -3)
    assert visitor.at[:3] == [0, 1, -3.2]
    box = visitor.canvas.bounding_box()
    visitor.canvas.click(position={"x": box["width"] / 2 + 20, "y": box["height"] / 2 - 7})
    expect(page.get_by_role("region", name="Source record")).to_contain_text("Wall")
    assert not any("/stage-" in url for url in fetched)


def test_a_bad_world_says_where(wall, daemon, tmp_path, failing_requests):
    declare(daemon, tmp_path / "kiln", {**sampled(3, hills), "regions": []})
    wall.page.goto(f"{daemon.url}/#/worlds/kiln/yard")
    expect(wall.page.get_by_role("main")).to_contain_text("$.regions: ", timeout=PATIENCE * 1000)
