"""From the `publish` call to the pixels on all four cameras' canvases, at 720p30.

Two copies of the page take turns of one second: one is fed through the daemon, the other directly.
"""

import itertools
import json
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page, sync_playwright

from bench import direct_feed
from bench.clients import Operator
from bench.direct_feed import DirectFeed
from bench.figures import Figure, Samples
from bench.servers import mousecat, throwaway_home
from mousecat.sdk import Feed
from mousecat.sdk.composite import Pixels
from tests.support.browser import chromium_path

TURNS = 20
FRAMES_PER_SECOND = 30

_PROBE = Path(__file__).with_name("canvas.js")
_WARM_UP_TURNS = 2
_SETTLE_SECONDS = 0.2
_WIDTH, _HEIGHT = 640, 360
_BITS = _CELL = 16


class Scene:
    """Four cameras that pan over a textured ground. The first shows the frame's number in bits."""

    def __init__(self) -> None:
        tiles = np.random.default_rng(1).integers(40, 216, (120, 160, 3), np.uint8)
        self._ground = tiles.repeat(12, axis=0).repeat(12, axis=1)

    def at(self, number: int) -> dict[str, Pixels]:
        left = abs(number % 1200 - 600) * 2
        cameras = {
            name: self._ground[row * _HEIGHT : (row + 1) * _HEIGHT, left : left + _WIDTH].copy()
            for row, name in enumerate(["north", "east", "south", "west"])
        }
        bits = (number >> np.arange(_BITS)) & 1
        cameras["north"][:_CELL, : _BITS * _CELL] = (bits * 255).repeat(_CELL)[:, np.newaxis]
        return cameras


class Route:
    """One producer, and the page that shows it."""

    def __init__(self, feed: Feed | DirectFeed, page: Page) -> None:
        self._feed = feed
        self._page = page
        self._numbers = itertools.count(1)
        self.published_at: dict[int, float] = {}

    def play_a_second(self, scene: Scene) -> None:
        start = time.monotonic()
        for tick in range(1, FRAMES_PER_SECOND + 1):
            number = next(self._numbers)
            cameras = scene.at(number)
            time.sleep(max(start + tick / FRAMES_PER_SECOND - time.monotonic(), 0))
            self.published_at[number] = time.time() * 1000
            self._feed.publish(cameras, clock=number)
            # Preparing the next picture would take a core from this one.
            time.sleep(max(start + (tick + 0.9) / FRAMES_PER_SECOND - time.monotonic(), 0))
        time.sleep(_SETTLE_SECONDS)

    def delays(self) -> Samples:
        """A frame that was skipped counts until the next one that was painted."""
        painted = {int(number): at for number, at in self._page.evaluate("paintedAt").items()}
        delays = []
        for number, published_at in self.published_at.items():
            shown = min((each for each in painted if each >= number), default=None)
            if shown is None:
                raise RuntimeError(f"the page painted nothing from frame {number} on")
            delays.append(painted[shown] - published_at)
        return Samples(delays)


def measure() -> Iterator[Figure]:
    scene, direct = Scene(), DirectFeed()
    with throwaway_home() as home, mousecat(home) as daemon, sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=chromium_path())
        operator = Operator(daemon.port, home)
        with (
            closing(Feed("bench", home=home.root)) as feed,
            _page(chromium, operator, "bench") as relayed_page,
            direct.serving(),
            _page(chromium, operator, direct_feed.FEED_ID, direct.url) as direct_page,
        ):
            routes = Route(feed, relayed_page), Route(direct, direct_page)
            for turn in range(-_WARM_UP_TURNS, TURNS):
                for route in routes:
                    if turn == 0:
                        route.published_at.clear()
                    route.play_a_second(scene)
            relayed, floor = (route.delays() for route in routes)

    yield Figure("720p30 publish to canvas, with no daemon", floor)
    yield Figure.time("720p30 publish to canvas", relayed, 25)
    yield Figure.ratio("720p30 publish to canvas, to no daemon", relayed, floor, 1.5)


@contextmanager
def _page(
    chromium: Browser, operator: Operator, feed_id: str, direct_url: str | None = None
) -> Iterator[Page]:
    # The page's policy allows no socket but the daemon's.
    with chromium.new_context(viewport={"width": 1280, "height": 800}, bypass_csp=True) as profile:
        page = profile.new_page()
        page.add_init_script(f"globalThis.directUrl = {json.dumps(direct_url)};")
        page.add_init_script(path=_PROBE)
        page.goto(operator.sign_in_link())
        page.get_by_role("link", name="Simulation").click()
        page.wait_for_url(f"**/#/simulation/{feed_id}")
        yield page
