import pytest
from playwright.sync_api import sync_playwright

from browser.wall import Wall
from support.browser import chromium_path

# What Chromium itself logs for a refused request or a closed port.
NETWORK_NOISE = ("Failed to load resource", "WebSocket connection to")

REPORT_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) =>
  console.error(`Violation of ${event.violatedDirective}: ${event.blockedURI}`));
"""


@pytest.fixture(scope="package")
def chromium():
    """Not for the whole session: Playwright keeps an asyncio loop running in this thread."""
    with sync_playwright() as playwright:
        running = playwright.chromium.launch(executable_path=chromium_path())
        yield running
        running.close()


@pytest.fixture
def profile(request, chromium, daemon):
    """One browser profile. Any console error, CSP violation or foreign request fails the test."""
    tolerated = NETWORK_NOISE if "failing_requests" in request.fixturenames else ()
    problems = []

    def on_console(message):
        if message.type == "error" and not message.text.startswith(tolerated):
            problems.append(message.text)

    def on_request(sent):
        if not sent.url.removeprefix("blob:").startswith(daemon.url):
            problems.append(f"requested {sent.url}")

    context = chromium.new_context(viewport={"width": 1280, "height": 800})
    context.set_default_timeout(10_000)
    context.add_init_script(REPORT_VIOLATIONS)
    context.on("console", on_console)
    context.on("request", on_request)
    context.on("weberror", lambda failure: problems.append(str(failure.error)))
    yield context
    context.close()
    assert problems == []


@pytest.fixture
def failing_requests():
    """Declares that the test makes requests fail, which Chromium logs as errors."""


@pytest.fixture
def commands_wait(monkeypatch):
    """A feed's command stays in flight until the test answers it, however slow the machine is."""
    monkeypatch.setattr("mousecat.feeds.producer.ANSWER_SECONDS", 60)


@pytest.fixture
def open_wall(profile, daemon):
    """Opens one more signed-in tab, and waits until it has loaded the wall."""

    def open_tab():
        wall = Wall(profile.new_page())
        wall.page.goto(daemon.sign_in_link() if len(profile.pages) == 1 else daemon.url)
        wall.page.get_by_role("heading", level=1).wait_for()
        return wall

    return open_tab


@pytest.fixture
def wall(open_wall):
    """The wall, opened before anything is asked."""
    return open_wall()
