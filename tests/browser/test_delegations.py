"""Delegated work in the activity panel."""

from playwright.sync_api import expect

from browser.looking import flaws_of
from browser.upstream_fixtures import daemon_with_upstreams, kiln_upstream, new_agent  # noqa: F401
from support.delegations import finish, held_origin, rejoin, start
from support.gate import KILN


def test_work_is_listed_from_its_start_until_it_rejoins(open_wall, daemon, agent, tmp_path):
    host, done = agent(KILN).host, tmp_path / "done"
    origin = held_origin(daemon, host)
    finish(host, start(host, origin, "crash"))
    # Only now: a page that saw the question open would take these keys as its answer.
    wall = open_wall()
    wall.press("g", "n")
    listed = wall.page.get_by_role("region", name="Delegated work")
    lines = listed.get_by_role("link")
    expect(lines).to_contain_text(["The upstream may have acted."])

    started = start(host, origin, "wait", {"path": str(done), "glaze": "tenmoku"})
    for text in ("wait of kiln", "running", "For: Cache lifetime?"):
        expect(lines.last).to_contain_text(text)
    assert flaws_of(wall, ".stage, .activity, .delegations") == []
    done.touch()
    expect(lines.last).to_contain_text("completed")
    expect(listed).not_to_contain_text("tenmoku")

    rejoin(host, started)
    expect(lines).to_have_count(1)
    lines.press("Enter")
    expect(wall.page.get_by_text("Measure it first")).to_be_visible()
