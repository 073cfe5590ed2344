"""Hostile text from upstreams, web apps and checked commands stays text, runs nothing, and fits."""

import pytest
from playwright.sync_api import expect

from browser.hostile import Inspection, filled, hostile
from mousecat.daemon.config import Config
from mousecat.workbench.apps import protocol
from support import delegations
from support.checks import Checker, Repository, python
from support.daemons import ThreadedDaemon
from support.gate import KILN, Agent
from support.kiln_upstream import READS, Kiln
from support.tabs import ORIGIN, Bench, Tab

# The upstream repeats a tool's name in its description.
TOOL = hostile("tool")


@pytest.fixture
def daemon(home, tmp_path):
    kiln = Kiln(tmp_path / "upstream")
    kiln.annotate(**{TOOL: READS})
    config = Config(
        upstreams={"kiln": {"label": hostile("label")}},
        connectors={"kiln": kiln.entry, "gone": {"command": str(tmp_path / hostile("command"))}},
    )
    with ThreadedDaemon(home, config) as running:
        yield running


@pytest.fixture
def inspection(wall):
    return Inspection(wall.page)


def test_a_call_from_its_card_to_its_audit(wall, inspection, daemon, connect, failing_requests):
    potter = Agent(daemon, connect, "potter", [])
    call = potter.start(TOOL, {hostile("key"): hostile("value")}, waitMs=30_000)
    inspection.check("card", "tool", "key", "value")
    wall.button("Always allow").click()
    assert call.result()["ok"]

    wall.press("g", "s")
    inspection.check("grant and audit", "tool", "label")
    wall.button("Show tools of kiln").click()
    expect(wall.button("Hide tools of kiln")).to_be_visible()
    wall.button("Show tools of gone").click()
    expect(wall.page.get_by_text("could not be started").first).to_be_visible()
    inspection.check("connectors", "tool")
    inspection.expect_no_harm()


def test_delegated_work(open_wall, daemon, connect):
    host = Agent(daemon, connect, "potter", [KILN]).host
    origin = delegations.held_origin(daemon, host, {"id": "cone", "prompt": hostile("prompt")})
    delegations.finish(host, delegations.start(host, origin, TOOL))
    # Only now: a page that saw the question open would take these keys as its answer.
    wall = open_wall()
    inspection = Inspection(wall.page)
    wall.press("g", "n")
    expect(wall.page.get_by_role("region", name="Delegated work")).to_be_visible()
    inspection.check("activity", "tool", "prompt")
    inspection.expect_no_harm()


def test_a_pairing(wall, inspection, daemon, connect):
    operation = filled(protocol.Operation, id="files.read", scope="read", kind="read")
    project = filled(protocol.AppProject, label=hostile("project"))
    app = filled(protocol.Declaration, id="sketch", project=project, operations=[operation])
    daemon.post("/api/apps", action="allow", origin=ORIGIN)
    host = Agent(daemon, connect, "potter", []).host
    with Tab(Bench(host, scopes=["read"], intent=hostile("intent")).url) as tab:
        tab.join(app)
        inspection.check("card", "label", "project", "description", "intent")
        wall.button("Allow").click()
        assert tab.receive()["state"] == "connected"
        wall.press("g", "s")
        inspection.check("settings", "label", "project", "intent")
    inspection.expect_no_harm()


def test_a_checked_command(wall, inspection, daemon, connect, tmp_path):
    kiln = Repository(tmp_path / "kiln").added_to(daemon)
    checker = Checker(daemon, connect, kiln, grants=[])
    call = checker.host.start(
        "mousecat_verify",
        action="verify_and_record",
        workspace=str(kiln.root),
        test_command=[*python("pass"), hostile("argument")],
        waitMs=60_000,
    )
    inspection.check("grant's card", "argument")
    wall.button("Allow for 8 hours").click()
    checker.host.ask("May I merge?", receipts=[call.result()["receipt_hash"]])
    wall.shows("May I merge?")
    inspection.check("receipt", "argument")
    inspection.expect_no_harm()
