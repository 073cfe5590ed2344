"""A pushed feed with two sites, which says exactly what a test tells it to."""

from playwright.sync_api import expect

from support.feeds import LEFT_AND_RIGHT, RawProducer, filled
from support.observations import now_ms, observation


def pose(*person_ids, zoom=1, mode="automatic"):
    return {"zoom": zoom, "aim": {"mode": mode, "personIds": list(person_ids)}}


class Harbour(RawProducer):
    """Its cameras are `Left`, on the fisher, and `Right`, on the baker."""

    def __init__(self, daemon, feed_id="harbour", commands=("pan", "zoom", "auto"), **hello):
        super().__init__(daemon, feed_id, label=feed_id.title(), commands=list(commands), **hello)
        self.lay_out(LEFT_AND_RIGHT)

    def lay_out(self, cameras):
        self.start([{"label": camera["id"].title(), **camera} for camera in cameras])

    def observe(self, **changes):
        self.send(type="observation", **observation(**{"study": None, **changes}))

    def show(self, screen, colour=(60, 90, 120), *, camera="Left", **frame):
        """Publishes one frame, and waits until `screen` has painted it."""
        self.publish(filled(colour), key=True, **{"capturedAtUnixMs": now_ms(), **frame})
        screen.until_colour(camera, colour)

    def hears(self, status="applied", **outcome):
        request = self.apply_next(status=status, **outcome)
        return request["name"], request["camera"], request["arguments"]


def open_window(screen, camera):
    """The window, as a screen of its own."""
    screen.point_at(camera)
    with screen.page.expect_popup() as opened:
        screen.button(f"Open {camera} in a window").click()
    window = type(screen)(opened.value)
    expect(window.camera(camera)).to_be_visible()
    return window
