import json
import signal
from contextlib import contextmanager

import pytest

from support.daemons import MOUSECATD
from support.harnesses import json_from, printed_by, program, respond, session_status, wall

SIGNALS = pytest.mark.posix("signals")

COMMAND = ("conformance", "--profile", "codex", "--session", "check-1")


@contextmanager
def waiting(*options):
    with program(*MOUSECATD, *COMMAND, *options) as child:
        assert "for the operator" in child.stderr.readline()
        yield child


def test_the_receipt_holds_no_answer_or_token(daemon):
    with waiting("--json", "--thread", "t-1") as child:
        daemon.restart()
        respond(daemon, selectedOption="observed")
        receipt = json_from(child)
    assert (receipt["ok"], receipt["host"], receipt["sessionId"]) == (True, "codex", "check-1")
    assert receipt["continuation"]["previousSkillRef"] == "crucible"
    assert not any(word in json.dumps(receipt) for word in ("observed", "Token", "continuation-"))
    assert session_status(daemon, "check-1") == "closed"


def test_the_receipt_is_also_printed_for_people(daemon):
    with waiting() as child:
        respond(daemon, selectedOption="observed")
        assert "operator-decision-round-trip" in printed_by(child)


@pytest.mark.parametrize(
    ("code", "seconds", "event"),
    [
        ("wrong-answer", 30, lambda daemon, child: respond(daemon, selectedOption="not-observed")),
        ("held", 30, lambda daemon, child: respond(daemon, command="hold")),
        ("timed-out", 0, lambda daemon, child: None),
        pytest.param(
            "interrupted", 30, lambda daemon, child: child.send_signal(signal.SIGINT), marks=SIGNALS
        ),
        pytest.param("interrupted", 30, lambda daemon, child: child.terminate(), marks=SIGNALS),
    ],
)
def test_a_failure_is_named_and_leaves_nothing_behind(daemon, code, seconds, event):
    with waiting("--json", "--timeout", str(seconds)) as child:
        event(daemon, child)
        out, errors = child.communicate(timeout=30)
    assert (child.returncode, json.loads(out)["code"]) == (1, f"conformance-{code}")
    assert errors.startswith("mousecatd: ")
    assert (wall(daemon), session_status(daemon, "check-1")) == ([], "closed")


def test_without_a_daemon_it_says_how_to_start_one(mousecatd):
    result = mousecatd(*COMMAND)
    assert result.exit_code == 1
    assert "mousecatd serve" in result.stderr
