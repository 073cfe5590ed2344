from contextlib import ExitStack, closing

import pytest

from browser.simulation import Screen, World


@pytest.fixture
def screen(wall):
    """The Simulation view, opened before anything is published."""
    screen = Screen(wall.page)
    screen.open()
    screen.page.get_by_role("heading", name="Nothing is publishing").wait_for()
    return screen


@pytest.fixture
def start_world(daemon):
    """`start_world(id, **options)` connects one more producer, through the SDK."""
    with ExitStack() as worlds:
        yield lambda *id, **options: worlds.enter_context(closing(World(daemon, *id, **options)))
