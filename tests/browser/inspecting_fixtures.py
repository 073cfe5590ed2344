from contextlib import ExitStack

import pytest

from browser.inspecting import SidePanels, Town


@pytest.fixture
def panels(wall):
    """The Simulation view, opened before anything is published."""
    panels = SidePanels(wall.page)
    panels.open()
    panels.page.get_by_role("heading", name="Nothing is publishing").wait_for()
    return panels


@pytest.fixture
def start_town(daemon, commands_wait):
    """`start_town(commands, **hello)` connects a producer, or the next run of the same one."""
    with ExitStack() as runs:
        yield lambda *commands, **hello: runs.enter_context(Town(daemon, *commands, **hello))
