import json
import shutil
import sys
import threading
import venv

import pytest

from mousecat.checks.tree import Trees
from mousecat.core import limits
from mousecat.core.errors import Refusal
from mousecat.execution.settings import ExecutionSettings
from support.checks import BROKEN, CHECK, MENDED, TEST, WRONG, Checker, python
from support.daemons import eventually
from support.gate import everything_in
from support.ollama import WEIGHTS, fenced

GOOD, BAD = fenced(ramp_py=MENDED), fenced(ramp_py=WRONG)


def test_a_failure_feeds_the_next_round_and_the_winner_lands(home, agent, kiln, ollama):
    ollama.say(BAD, GOOD)
    result = agent.mend()
    assert (result["status"], result["pass_type"], result["attempts"]) == (
        "applied",
        "recovered",
        2,
    )
    assert result["written_files"] == result["application"]["applied_output_paths"] == ["ramp.py"]
    assert kiln.files() == {"ramp.py": MENDED, "check.py": CHECK}

    first, second = ollama.prompts
    assert BROKEN in first
    assert "got 400" in first
    assert "got 7" in second
    seen = agent.observed(result["receipt_hash"])
    assert (seen["receipt"]["passed"], seen["tree"]) == (True, "unchanged")
    for content in ("min(wanted", "got 7", "Cap ramp_rate"):
        assert content not in json.dumps(result)
        assert content.encode() not in everything_in(home)


def test_failing_every_round_changes_nothing(home, agent, kiln, ollama):
    before = kiln.files()
    ollama.say(BAD, "No idea.", fenced(ramp_py=f"open('litter', 'w')\n{WRONG}"))
    result = agent.mend()
    assert (result["status"], result["review"]["verdict"]) == ("failed", "REJECT")
    assert (result["attempts"], result["written_files"]) == (3, [])
    assert result["reason"].startswith("Failed: tests. The reply holds no code fence")
    assert not agent.observed(result["receipt_hash"])["receipt"]["passed"]
    assert kiln.files() == before
    assert list(home.executions.iterdir()) == []


def test_a_swarm_plans_and_the_checks_choose(agent, kiln, ollama):
    ollama.say("Use min.", BAD, BAD, GOOD)
    result = agent.mend("swarm_execute")
    assert result["candidates"] == [["Failed: tests.", "Failed: tests.", "Passed: tests."]]
    assert ollama.temperatures == [0, 0, 0.35, 0.7]
    assert all("Use min." in prompt for prompt in ollama.prompts[1:])
    assert kiln.files()["ramp.py"] == MENDED


def test_of_several_that_pass_the_most_typical_wins(agent, kiln, ollama):
    ollama.say("Plan.", fenced(ramp_py=f"# One\n# Two\n{MENDED}"), GOOD, GOOD)
    assert agent.mend("swarm_execute")["status"] == "applied"
    assert kiln.files()["ramp.py"] == MENDED


def test_two_candidates_are_written_at_once(agent, ollama):
    both = threading.Barrier(2, timeout=20)
    agent.execute("compute_scaling_pin", variations=2, consensus_strategy="unanimous")
    ollama.say("Plan.", *[lambda: (both.wait(), GOOD)[1]] * 2)
    assert agent.mend("swarm_execute", concurrency=2)["status"] == "applied"


def test_unanimity_is_not_met_by_two_different_passes(agent, kiln, ollama):
    scaling = {"variations": 2, "consensus_strategy": "unanimous", "feedback_loop_enabled": False}
    agent.execute("compute_scaling_pin", **scaling)
    ollama.say("Plan.", GOOD, fenced(ramp_py=f"# Capped\n{MENDED}"))
    result = agent.mend("swarm_execute")
    assert (result["status"], result["attempts"]) == ("failed", 1)
    assert not agent.observed(result["receipt_hash"])["receipt"]["passed"]


def test_a_plan_waits_for_its_coder(agent, ollama):
    task = {"id": "ramp", "instruction": "Cap it."}
    assert agent.mend(task=task, stage="coder")["code"] == "plan-missing"
    ollama.say("Use min.", GOOD)
    planned = agent.mend(task=task, stage="planner")
    assert (planned["status"], "Use min" in json.dumps(planned)) == ("planned", False)
    assert agent.mend(task=task, stage="coder", temperature=1)["status"] == "applied"
    assert ("Use min." in ollama.prompts[1], ollama.temperatures[1]) == (True, 1)


def test_files_are_created_and_deleted_and_keep_their_form(agent, kiln, ollama):
    def on_windows(text):
        return "\ufeff" + text.replace("\n", "\r\n")

    kiln.write({"ramp.py": on_windows(BROKEN), "old.py": ""})
    (kiln.root / "ramp.py").chmod(0o755)
    ollama.say(f"{GOOD}```delete old.py\n```\n```a/b/new.txt\nnew\n```\n")
    result = agent.mend(task={"instruction": "Cap ramp_rate.", "deletable_files": ["old.py"]})
    assert result["deleted_files"] == ["old.py"]
    assert kiln.files() == {
        "ramp.py": on_windows(MENDED),
        "check.py": CHECK,
        "a/b/new.txt": "new\n",
    }
    assert agent.observed(result["receipt_hash"])["tree"] == "unchanged"


def test_a_subfolder_is_checked_in_its_copy_even_by_an_absolute_path(agent, kiln, ollama):
    kiln.write({"pkg/ramp.py": BROKEN, "pkg/check.py": CHECK})
    package = kiln.root / "pkg"
    ollama.say(GOOD)
    result = agent.mend(
        workspace=str(package), test_command=[sys.executable, str(package / "check.py")]
    )
    assert (kiln.files()["pkg/ramp.py"], kiln.files()["ramp.py"]) == (MENDED, BROKEN)
    assert agent.observed(result["receipt_hash"])["tree"] == "unchanged"


def test_code_that_rewrites_a_check_as_it_runs_fails(agent, kiln, ollama):
    ollama.say(fenced(ramp_py=f"open('check.py', 'w')\n{BROKEN}"))
    result = agent.mend(build_command=python("import ramp"), test_command=None, lint_command=TEST)
    assert "integrity" in result["candidates"][0][0]
    assert kiln.files() == {"ramp.py": BROKEN, "check.py": CHECK}


def test_a_candidate_that_passes_only_once_a_check_has_rewritten_it_fails(agent, kiln, ollama):
    ollama.say(BAD)
    fixing = python(f"open('ramp.py', 'w').write({MENDED!r})")
    assert agent.mend(test_command=fixing, lint_command=TEST)["status"] == "failed"
    assert kiln.files()["ramp.py"] == BROKEN


def test_an_editable_install_is_of_the_copy_and_is_left_alone(agent, kiln, ollama):
    kiln.write({".gitignore": ".venv\n", "lib/glaze.py": "CONE = 6\n"})
    venv.create(kiln.root / ".venv", symlinks=sys.platform != "win32")
    [packages] = kiln.root.glob(".venv/[Ll]ib/**/site-packages")
    (packages / "kiln.pth").write_text(f"import os\n{kiln.root / 'lib'}\n")
    ollama.say("```lib/glaze.py\nCONE = 7\n```", "```lib/glaze.py\nCONE = 6  # Hot\n```")
    check = "import glaze, os; assert glaze.CONE == 6; os.environ['UV_NO_SYNC']"
    result = agent.mend(task="Explain glaze.py", test_command=["python", "-c", check])
    assert result["candidates"] == [["Failed: tests."], ["Passed: tests."]]


def test_a_command_that_would_check_the_real_workspace_is_refused(agent, kiln):
    refused = agent.mend(test_command=["sh", "-c", f"cd {kiln.root} && true"])
    assert refused.get("code") == "invalid-input"
    assert agent.mend(test_command=python(f"# {kiln.root}-tools"))["status"] == "failed"


def test_a_template_lends_its_dependencies_and_must_match(agent, kiln, ollama, tmp_path):
    template = shutil.copytree(kiln.root, tmp_path / "template", ignore=lambda *_: [".git"])
    (template / "node_modules" / "glaze").mkdir(parents=True)
    checks = {"lint_command": python("import os; os.stat('node_modules/glaze')")}
    for overlapping in (tmp_path, kiln.root, "template"):
        refused = agent.mend(verification_workspace=str(overlapping))
        assert refused["field"] == "verification_workspace"
    ollama.say(GOOD)
    assert agent.mend(verification_workspace=str(template), **checks)["status"] == "applied"
    assert (template / "ramp.py").read_text() == BROKEN
    assert agent.mend(verification_workspace=str(template))["code"] == "template-mismatch"


def test_the_model_sees_what_is_relevant_and_no_secret(agent, kiln, ollama):
    filler = {f"lib/module{number}.py": "x = 1\n" * 300 for number in range(40)}
    kiln.write({**filler, "zz/caller.py": "ramp_rate(1)\n" * 50, ".env": "ramp_rate=hunter2"})
    ollama.say(GOOD)
    agent.mend(task="Cap ramp_rate; see .env")
    [prompt] = ollama.prompts
    assert BROKEN in prompt
    assert "zz/caller.py" in prompt
    assert "hunter2" not in prompt
    assert len(prompt) < 8192 * 3 / 2 + 100
    assert agent.mend(task={"instruction": "?", "files": [".env"]})["code"] == "file-unavailable"
    too_many = {"instruction": "?", "files": list(filler)[:20]}
    assert agent.mend(task=too_many)["code"] == "context-exceeded"


def test_a_job_is_cancelled_while_the_model_writes(home, agent, kiln, ollama):
    released = threading.Event()
    ollama.say(lambda: released.wait(30) and GOOD)
    started = agent.mend(waitMs=0)
    eventually(lambda: ollama.chats, 30)
    assert agent.execute("cancel", job_id=started["job_id"])["status"] == "cancelled"
    released.set()
    assert kiln.files()["ramp.py"] == BROKEN
    assert list(home.executions.iterdir()) == []


def test_anything_but_the_pinned_local_model_fails_closed(agent, connect, kiln, ollama):
    other = Checker(agent.daemon, connect, kiln, "other")
    assert other.mend()["code"] == "setup-required"
    other.set_up(ollama_model=None, model_digest=WEIGHTS)
    assert other.mend()["code"] == "model-unavailable"
    assert agent.mend(test_command=None)["code"] == "no-checks"
    assert agent.mend(task="task.json")["field"] == "task"
    assert agent.mend(task_config={"script": "x.sh"})["field"] == "task_config.script"

    honest = ollama.shown
    for shown in ({"modelfile": f"FROM sha256-{'c' * 64}"}, {**honest, "remote_host": "x"}, {}):
        ollama.shown = shown
        assert agent.mend()["code"] == "model-drift"
    ollama.shown = honest
    ollama.say((500, {"error": "out of memory"}), (200, {"done": False}))
    assert "out of memory" in agent.mend()["message"]
    assert agent.mend()["code"] == "ollama-failed"
    ollama.stop()
    assert agent.mend()["code"] == "ollama-unreachable"
    assert kiln.files()["ramp.py"] == BROKEN


def test_a_model_that_never_answers_is_given_up_on(agent, ollama, monkeypatch):
    agent.set_up()
    monkeypatch.setattr(limits, "MODEL_REPLY_SECONDS", 0.1)
    given_up = threading.Event()
    ollama.say(lambda: given_up.wait(30) and "Too late.")
    result = agent.mend()
    given_up.set()
    assert result["message"] == "Ollama did not answer within 0.1 s."


@pytest.mark.parametrize(
    ("written", "url"),
    [
        ("0.0.0.0", "http://127.0.0.1:11434"),
        (":9", "http://127.0.0.1:9"),
        ("http://localhost:9/", "http://127.0.0.1:9"),
        ("[::]:9", "http://[::1]:9"),
    ],
)
def test_a_local_address_may_take_any_usual_form(written, url):
    assert ExecutionSettings(ollama_url=written).local_ollama() == url


@pytest.mark.parametrize("written", ["192.0.2.1", "gpu.example:9", "localhost@gpu.example", "[:"])
def test_another_address_is_refused(written):
    with pytest.raises(Refusal, match="loopback"):
        ExecutionSettings(ollama_url=written).local_ollama()


def test_a_workspace_too_large_to_copy_is_refused_unread(agent, kiln, monkeypatch):
    monkeypatch.setattr(limits, "COPIED_BYTES", sum(map(len, kiln.files().values())) - 1)
    monkeypatch.delattr(Trees, "read")
    assert agent.mend()["code"] == "limit-exceeded"
