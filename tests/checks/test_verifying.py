import sys

import psutil
import pytest

from mousecat.core import limits
from mousecat.daemon.config import Config
from support.checks import GRANT, MENDED, TEST, Checker, python
from support.daemons import ThreadedDaemon, eventually

# Its grandchild leaves the session and loses its parent, as a test's own server may.
ESCAPING = """
import os, time
if os.fork() == 0:
    os.setsid()
    if os.fork() == 0:
        open("pid.new", "w").write(str(os.getpid()))
        os.rename("pid.new", "pid")
        time.sleep(600)
    os._exit(0)
time.sleep(600)
"""


def escaped_from(kiln):
    eventually((kiln.root / "pid").exists, 30)
    return int((kiln.root / "pid").read_text())


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_every_check_runs_in_order_and_any_failure_fails(agent, kiln):
    commands = {"build_command": python("print('built')"), "test_command": TEST}
    result = agent.verify(**commands)
    assert (result["passed"], result["summary"]) == (False, "Failed: tests.")
    tests, build = result["checks"]
    assert tests["output"].endswith("AssertionError: got 400")
    assert (tests["details"]["exit_code"], build["passed"], build["output"]) == (1, True, "built")
    kiln.write({"ramp.py": MENDED})
    assert agent.verify(**commands)["passed"]


def test_no_shell_reads_a_command(agent):
    echo = f"'{sys.executable}' -c 'import sys; print(sys.argv[1:])' $HOME '; x' *"
    assert agent.verify(test_command=echo)["checks"][0]["output"] == "['$HOME', '; x', '*']"
    for command in ("make && make test", "echo 'unclosed", " ", ["a\0b"], "x" * 20_001):
        assert agent.verify(test_command=command)["field"].startswith("test_command")


def test_no_check_and_a_missing_program_both_fail(agent):
    assert not agent.verify()["passed"]
    assert not agent.verify(allowed_paths=["."])["passed"]
    missing = agent.verify(test_command="no-such-program --version")
    assert not missing["passed"]
    assert "no-such-program could not be started" in missing["checks"][0]["output"]


def test_long_output_keeps_its_end_without_colours_or_secrets(agent):
    key = "sk-ant-api03-" + "Zq8x" * 12
    code = f"print('noise\\n' * 500000); print('\\x1b[31mthe end\\x1b[0m {key}'); 1 / 0"
    output = agent.verify(test_command=python(f"import sys; sys.stderr = sys.stdout; {code}"))[
        "checks"
    ][0]["output"]
    assert len(output) <= limits.CHECK_OUTPUT_CHARS
    assert "the end [secret-redacted]" in output
    assert output.endswith("division by zero")


def test_a_check_is_not_given_the_connectors_tokens(home, connect, kiln, monkeypatch):
    monkeypatch.setenv("NEO_PASS", "plain words")
    config = Config(connectors={"neo": {"command": "unused", "tokenEnv": "NEO_PASS"}})
    with ThreadedDaemon(home, config) as daemon:
        agent = Checker(daemon, connect, kiln.added_to(daemon))
        shown = python("import os; print(os.environ['CI'], os.environ.get('NEO_PASS'))")
        assert agent.verify(test_command=shown)["checks"][0]["output"] == "1 None"


def test_a_check_that_outlasts_its_time_fails(agent):
    result = agent.verify(test_command=python("while True: pass"), timeout_sec=0.2)
    assert not result["passed"]
    assert "Ended after 0.2 s" in result["checks"][0]["output"]


@pytest.mark.posix("fork")
@pytest.mark.parametrize("ending", ["cancel", "ungrant", "remove", "stop"])
def test_an_ended_check_leaves_no_process(daemon, agent, kiln, ending):
    started = agent.verify(test_command=python(ESCAPING), waitMs=0)
    pid = escaped_from(kiln)
    if ending == "cancel":
        agent.verify("cancel", job_id=started["job_id"])
    elif ending == "ungrant":
        daemon.post("/api/hosts", action="ungrant", name=agent.name, grant=GRANT)
    elif ending == "remove":
        daemon.post("/api/projects", action="remove", id="kiln")
    else:
        daemon.stop()
    eventually(lambda: has_ended(pid))
    if ending != "stop":
        assert agent.finish(started)["status"] == "cancelled"


def test_a_long_run_reports_progress_and_is_its_hosts_alone(daemon, connect, agent, kiln):
    waiting = python("import os, time\nwhile not os.path.exists('go'): time.sleep(0.01)")
    started = agent.verify(test_command=waiting, waitMs=0)
    assert started["status"] == "running"
    assert Checker(daemon, connect, kiln, "other").finish(started)["code"] == "unknown-job"

    async def hear(progress, total, message):
        if message == "Running tests (1 of 1)":
            kiln.write({"go": ""})

    result = agent.host.raw("mousecat_verify", started["next"]["arguments"], progress_callback=hear)
    assert result.structured_content["passed"]


def test_a_host_has_a_limit_on_its_jobs(agent, monkeypatch):
    monkeypatch.setattr(limits, "JOBS_PER_HOST", 1)
    agent.verify(test_command=python("import time; time.sleep(600)"), waitMs=0)
    assert agent.verify(test_command=TEST)["code"] == "limit-exceeded"


def test_each_checklist_is_longer_than_the_one_below(host):
    asked = (
        host.call("mousecat_verify", action="protocol", complexity=level)
        for level in ("low", "medium", "high")
    )
    low, medium, high = (each["protocol_prompt"].count("\n") for each in asked)
    assert low < medium < high
