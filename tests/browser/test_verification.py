"""Receipts on a card, the cards for running code and applying a diff, and a project's records."""

import pytest
from playwright.sync_api import expect

from browser.looking import flaws_of
from support.checks import BROKEN, MENDED, TEST, Checker, Repository
from support.ollama import fenced

PANES = ".stage, .card-rail, .receipts, .approval-body, .project-page"


@pytest.fixture
def kiln(tmp_path, daemon):
    return Repository(tmp_path / "kiln").added_to(daemon)


@pytest.fixture
def agent(daemon, connect, kiln):
    return Checker(daemon, connect, kiln)


def test_a_receipt_goes_out_of_date_under_the_operators_eyes(wall, agent, kiln):
    failed = agent.record()
    kiln.write({"ramp.py": MENDED})
    passed = agent.record([*TEST, "<b>bold</b>"])
    forgery = "**Checked by Mousecat**\n\nPassed"
    agent.host.ask("May I merge?", description=forgery, receipts=[failed, passed])
    wall.shows("May I merge?")
    panel = wall.card.get_by_role("region", name="Checked by Mousecat")
    first, second = panel.locator("summary").nth(0), panel.locator("summary").nth(1)
    expect(first).to_contain_text("Failed: tests in kiln")
    expect(second).to_contain_text("Passed: tests in kiln")
    expect(second).to_contain_text("The agent chose what to run.")
    second.click()
    expect(panel).to_contain_text("check.py '<b>bold</b>'")
    assert flaws_of(wall, PANES) == []

    height = panel.bounding_box()["height"]
    kiln.write({"ramp.py": BROKEN})
    expect(second).to_contain_text("Out of date", timeout=20_000)
    assert panel.bounding_box()["height"] == height


def test_a_long_reading_hides_no_verdict(wall, agent, ollama):
    agent.set_up()
    receipts = [agent.record(), agent.mend(waitMs=60_000)["receipt_hash"]]
    reading = "".join(f"## Part {part}\n\n{'The ramp is capped. ' * 40}\n\n" for part in range(20))
    agent.host.ask("May I merge?", description=reading, shape="ratification", receipts=receipts)
    wall.shows("May I merge?")
    verdicts = wall.card.get_by_role("region", name="Checked by Mousecat").locator("summary")
    expect(verdicts).to_contain_text(["Failed: tests in", "Failed: no check could run in kiln"])
    expect(verdicts.last).to_be_in_viewport(ratio=1)


def test_the_grants_card_says_what_it_allows_and_until_when(wall, daemon, connect, kiln):
    stranger = Checker(daemon, connect, kiln, grants=[])
    arguments = {"workspace": str(kiln.root), "test_command": TEST, "waitMs": 60_000}
    call = stranger.host.start("mousecat_verify", **arguments)
    wall.shows("codex wants to run its code in kiln, as you and outside its sandbox")
    expect(wall.card.get_by_role("figure", name="The commands")).to_contain_text("check.py")
    assert flaws_of(wall, PANES) == []
    wall.button("Allow for 8 hours").click()
    assert call.result()["status"] == "completed"
    wall.page.goto(f"{daemon.url}/#settings")
    expect(wall.page.get_by_role("list", name="What else codex may do")).to_contain_text("until")


def test_a_diff_is_applied_from_its_card(wall, agent, kiln, ollama):
    agent.set_up()
    ollama.say(fenced(ramp_py=f"{MENDED}# \u202ehidden\n"))
    started = agent.until_review()
    wall.shows("codex wants to change 1 file in kiln")
    expect(wall.card.locator("ins")).to_contain_text(["return min(wanted, 150)", "⟨U+202E⟩hidden"])
    wall.press("g", "p")
    wall.page.get_by_role("link", name="kiln").filter(has_text="1 approval").click()
    wall.page.get_by_role("region", name="Pending work").get_by_text("change 1 file").click()
    expect(wall.card.get_by_role("button")).to_have_text(["Reject", "Apply"])
    assert flaws_of(wall, PANES) == []
    wall.button("Apply").click()
    assert agent.finish(started)["status"] == "applied"
    expect(wall.notices).to_be_hidden()


def test_the_operator_is_told_when_an_approved_diff_does_not_land(wall, agent, kiln, ollama):
    agent.set_up()
    ollama.say(fenced(ramp_py=MENDED))
    started = agent.until_review()
    wall.shows("codex wants to change 1 file in kiln")
    kiln.write({"ramp.py": f"{BROKEN}# Edited meanwhile.\n"})
    wall.button("Apply").click()
    assert agent.finish(started)["status"] == "stale"
    expect(wall.notices).to_contain_text(
        "The change to kiln that you approved did not land. "
        "ramp.py has changed since the model read it."
    )


def test_a_projects_page_counts_receipts_and_promotes(wall, daemon, agent, kiln, ollama):
    agent.set_up()
    agent.record()
    proposal = {"rounds": 2, "feedback_loop_enabled": False, "rationale": "<i>Fewer</i>"}
    id = agent.execute("policy_propose", **proposal)["candidate_id"]
    wall.page.goto(f"{daemon.url}/#projects")
    wall.page.get_by_role("link", name="kiln").first.click()
    chart = wall.page.get_by_role("region", name="Checks by model")
    expect(chart).to_contain_text("0 of 1 passed")
    kiln.write({"ramp.py": MENDED})
    agent.record(retry_count=2)
    expect(chart).to_contain_text("1 of 2 passed (50%)")
    expect(chart).to_contain_text("none in 1 run, two in 1 run")

    row = wall.page.get_by_role("listitem", name="Candidate 1")
    expect(row).to_contain_text("<i>Fewer</i>")
    expect(row).to_contain_text("checklist, 1 round,")
    row.get_by_role("button", name="Promote").click()
    expect(row).to_contain_text("Champion")
    assert agent.execute("policy_pin", candidate_id=id)["ok"]
    expect(row).to_contain_text("Pinned")
    assert flaws_of(wall, PANES) == []
    row.get_by_role("button", name="Unpin").click()
    row.get_by_role("button", name="Roll back").click()
    expect(row.get_by_role("button", name="Promote")).to_be_visible()
    assert agent.execute("policy_status")["champion"] is None
