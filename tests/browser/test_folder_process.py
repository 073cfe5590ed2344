"""A folder's producer, in a process of its own, as the operator meets it."""

from functools import partial

import pytest
from playwright.sync_api import expect

from browser.simulation import is_near
from support.daemons import eventually
from support.folder_producer import ProducerProcess
from support.folder_producer.pictures import COLOURS

pytestmark = pytest.mark.posix("flock")

pytest_plugins = ["browser.simulation_fixtures"]

PATIENCE = 30


@pytest.fixture
def producer_of(daemon, tmp_path):
    return partial(ProducerProcess, tmp_path / "producer", daemon.home.feed_registry)


def until_both_show(screen, *media):
    def both_show():
        return all(
            any(is_near(screen.colour(site.title()), COLOURS[site, medium]) for medium in media)
            for site in ("left", "right")
        )

    eventually(both_show, PATIENCE)


def test_a_run_is_watched_steered_restarted_saved_and_continued(screen, producer_of):
    with producer_of(video=False) as producer:
        until_both_show(screen, "png")
        screen.point_at("Right")
        # Until the camera's zoom levels have come, the wheel only browses the picture.
        zoom_out = screen.camera("Right").get_by_role("button", name="Zoom out")
        expect(zoom_out).to_be_enabled(timeout=PATIENCE * 1000)
        screen.point_at("Right")
        screen.page.mouse.wheel(0, 120)
        (zoom,) = eventually(producer.applied, PATIENCE)
        assert zoom == {"action": "zoom", "siteId": "right", "value": 1}

    with producer_of() as producer:
        until_both_show(screen, "video")
        screen.until_playing()

        screen.page.get_by_role("button", name="Save session").click()
        resume = screen.page.get_by_role("button", name="Continue session")
        expect(resume).to_be_enabled(timeout=PATIENCE * 1000)
        assert producer.manifest()["study"]["status"] == "saved"
        until_both_show(screen, "video", "png")  # Whichever was captured last.

        resume.click()
        expect(screen.page.get_by_role("button", name="Save session")).to_be_enabled(
            timeout=PATIENCE * 1000
        )
        assert producer.manifest()["study"]["attempt"] == 2
        until_both_show(screen, "video")
        screen.until_playing()

    assert [each["action"] for each in producer.applied()] == ["zoom", "checkpoint", "continue"]
