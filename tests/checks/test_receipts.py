import json
from functools import partial

import pytest

from mousecat.core.clock import timestamp
from support.checks import GRANT, MENDED, TEST, Repository, python
from support.gate import everything_in

PASSING = python("pass")


def test_a_failure_is_recorded_without_its_content(daemon, home, agent, kiln):
    result = agent.verify("verify_and_record", test_command=TEST, lint_command=PASSING)
    signal = result["signal"]
    assert (signal["outcome"], signal["verifier_category"]) == ("failed", "tests")
    hash = result["receipt_hash"]
    assert "check.py" in agent.observed(hash)["commands"][0]

    daemon.restart()
    seen = agent.observed(hash)
    assert (seen["receipt"]["passed"], seen["tree"], seen["commands"]) == (False, "unchanged", None)
    assert str(kiln.root) not in json.dumps(seen)
    assert not any(text in everything_in(home) for text in (b"check.py", b"got 400"))


def test_a_receipt_follows_its_own_worktree(daemon, agent, kiln, tmp_path):
    worktree = tmp_path / "feature"
    kiln.git("worktree", "add", worktree)
    here, there = agent.record(PASSING), agent.record(PASSING, workspace=str(worktree))
    assert [agent.observed(each)["worktree"] for each in (here, there)] == [None, "feature"]
    (worktree / "ramp.py").write_text(MENDED)
    assert [agent.observed(each)["tree"] for each in (here, there)] == ["unchanged", "changed"]
    daemon.post("/api/projects", action="remove", id="kiln")
    assert agent.observed(here)["tree"] == "unavailable"


def test_an_edit_during_the_checks_is_not_vouched_for(agent):
    result = agent.verify("verify_and_record", test_command=python("open('ramp.py', 'w')"))
    assert "already out of date" in result["verification"]["warnings"][0]
    assert agent.observed(result["receipt_hash"])["tree"] == "changed"


def test_a_question_cites_only_real_receipts(daemon, agent):
    hash = agent.record()
    id = agent.host.ask("Merge?", receipts=hash.upper())
    [item] = daemon.records(id, "items")
    assert item["value"]["question"]["evidence"]["citations"] == [{"kind": "receipt", "id": hash}]
    forged = agent.host.call("mousecat_ask", items=["?", {"prompt": "?", "receipts": ["0" * 64]}])
    assert forged["field"] == "items[1].receipts[0]"


def test_each_model_has_its_own_counts(daemon, agent, ollama):
    agent.record()
    agent.set_up()
    agent.record(retry_count=1)
    agent.record(PASSING, retry_count=7)
    unpinned, pinned = (
        m["tally"] for m in daemon.get("/api/checks/models", project="kiln")["models"]
    )
    assert (unpinned["label"], unpinned["runs"]) == (None, 1)
    assert pinned == {
        "label": "coder:7b",
        "runs": 2,
        "passed": 1,
        "retries": [0, 1, 0, 1],
        "totalRetries": 8,
    }


@pytest.fixture
def audit(mousecatd, kiln):
    def exit_code(hash, *flags, after="2020-01-01", folder=kiln.root):
        named = ("--receipt-hash", hash, "--after", after)
        return mousecatd("audit", str(folder), *named, *flags).exit_code

    return exit_code


def test_an_audit_passes_only_for_that_receipt_there_and_since_then(
    daemon, agent, kiln, audit, tmp_path
):
    failed, passed = agent.record(), agent.record(PASSING)
    assert [audit(failed), audit(passed, "--passed", "--current")] == [0, 0]
    assert audit(failed, "--passed") == audit("0" * 64) == audit("") == audit(passed[:20]) == 1
    assert audit(passed, after=timestamp(1)) == audit(passed, after="yesterday") == 1
    assert audit(passed, folder=Repository(tmp_path / "other").added_to(daemon).root) == 1
    counted = agent.verify("recording_audit", receipt_hash=failed, after="2020-01-01T00:00+02:00")
    assert counted["recent_receipt_count"] == 2

    kiln.write({"ramp.py": MENDED})
    assert [audit(passed, "--passed"), audit(passed, "--current")] == [0, 1]
    daemon.stop()
    assert audit(passed) == 1


def test_a_receipt_covers_only_its_workspace_and_what_lies_in_it(agent, kiln):
    folders = ["", "app", "app/deep", "app2"]
    kiln.write({f"{name}/a.py": "" for name in folders[1:]})

    def covered_by(recorded_in):
        hash = agent.record(PASSING, workspace=str(kiln.root / recorded_in))
        audit = partial(agent.verify, "recording_audit", receipt_hash=hash, after="2020-01-01")
        return [name for name in folders if audit(workspace=str(kiln.root / name))["recorded"]]

    assert covered_by("") == folders
    assert covered_by("app") == ["app", "app/deep"]
    assert covered_by("app/deep") == ["app/deep"]


def test_the_terminal_records_as_a_host(daemon, kiln, mousecatd, audit):
    kiln.added_to(daemon)
    arguments = ("verify", str(kiln.root), "--record", "--test", json.dumps(PASSING), "--json")
    assert json.loads(mousecatd(*arguments).stdout)["code"] == "permit-required"
    mousecatd("host", "grant", "local", GRANT)
    assert audit(json.loads(mousecatd(*arguments).output)["receipt_hash"], "--passed") == 0


def test_undoing_an_edit_that_made_the_checks_pass_does_not_revive_their_receipt(agent, kiln):
    before = kiln.files()
    hash = agent.record(python(f"open('ramp.py', 'w').write({MENDED!r}); import check"))
    kiln.write(before)
    seen = agent.observed(hash)
    assert (seen["receipt"]["passed"], seen["tree"]) == (True, "changed")


def test_a_folder_that_the_tree_leaves_out_gets_no_receipt(agent, kiln):
    kiln.write({".gitignore": "scratch/\n", "scratch/a.py": ""})
    inside = {"workspace": str(kiln.root / "scratch"), "test_command": PASSING}
    assert agent.verify(**inside)["passed"]
    assert agent.verify("verify_and_record", **inside).get("code") == "workspace-unreadable"


def test_checks_found_in_a_folder_of_the_agents_choice_are_its_own(agent, kiln):
    kiln.write({"setup.cfg": "", "easy/setup.cfg": ""})
    whole, part = (
        agent.observed(agent.record(None, workspace=str(kiln.root / name))) for name in ("", "easy")
    )
    assert (whole["receipt"]["isDetected"], part["receipt"]["isDetected"]) == (True, False)
