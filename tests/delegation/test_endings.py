"""Deadlines, failures, restarts and bounds: what is known of each, and what a retry takes."""

import pytest

from mousecat.core import limits
from support.daemons import eventually
from support.delegations import TOOL, finish, held, look, rejoin, start
from support.gate import KILN

MUST_ACKNOWLEDGE = "delegation-duplicate-side-effect-acknowledgement-required"


def standing(result):
    return result["status"], result["upstreamOutcome"], result["failure"]["code"]


def retry(host, ended, *work, **options):
    return start(host, *work, **held(ended), retry=True, **options)


def test_only_an_acknowledged_deadline_is_a_cancellation(potter, origin, kiln, wheel, tmp_path):
    work = (origin, "wait", {"path": str(tmp_path / "done")})
    started = [start(potter, *work, upstream=name, timeoutMs=1000) for name in ("kiln", "wheel")]
    in_doubt, cancelled = (finish(potter, each) for each in started)
    assert standing(in_doubt) == ("interrupted", "unknown", "connector-timeout")
    assert standing(cancelled) == ("cancelled", "cancelled", "connector-cancelled")
    for upstream in (kiln, wheel):
        [told] = eventually(lambda each=upstream: each.received("notifications/cancelled"))
        assert told["params"]["reason"] == "deadline-exceeded"

    (tmp_path / "done").touch()
    assert finish(potter, retry(potter, cancelled, *work, upstream="wheel"))["failure"] is None
    assert retry(potter, in_doubt, *work)["code"] == MUST_ACKNOWLEDGE
    assert len(kiln.calls()) == 1
    done = finish(potter, retry(potter, in_doubt, *work, duplicateSideEffectAcknowledged=True))
    attempts = [
        (each["status"], each["duplicateSideEffectAcknowledged"]) for each in done["attempts"]
    ]
    assert attempts == [("interrupted", False), ("completed", True)]
    assert rejoin(potter, done)["interaction"]["items"][0]["lineage"]["delegationAttempt"] == 2


def test_an_answered_failure_is_told_from_an_unknown_outcome(potter, origin, monkeypatch):
    monkeypatch.setattr(limits, "DELEGATION_ATTEMPTS", 2)
    flagged, refused, crashed = (
        finish(potter, start(potter, origin, name)) for name in ("fail", "error", "crash")
    )
    assert standing(flagged) == ("failed", "failed", "delegation-upstream-error")
    assert flagged["result"]["content"][0]["text"] == "The kiln is cold"
    assert standing(refused) == ("failed", "failed", "connector-jsonrpc-error")
    assert standing(crashed) == ("interrupted", "unknown", "connector-exited")
    assert rejoin(potter, flagged)["code"] == "delegation-not-completed"

    assert len(finish(potter, retry(potter, flagged, origin, "fail"))["attempts"]) == 2
    assert retry(potter, flagged, origin, "fail")["code"] == "limit-exceeded"


def test_a_restart_interrupts_what_has_not_rejoined(daemon, potter, origin, kiln):
    rejoined, completed = (
        finish(potter, start(potter, origin, name)) for name in ("echo", "write")
    )
    rejoin(potter, rejoined)
    running = start(potter, origin, "hang")
    waiting = potter.start(TOOL, **running["next"]["arguments"])
    eventually(lambda: len(kiln.calls()) == 3 and daemon.workspace.delegations.running.waits)
    daemon.restart()
    assert waiting.result()["status"] == "running"

    assert standing(look(potter, running)) == ("interrupted", "unknown", "delegation-interrupted")
    assert standing(look(potter, completed)) == (
        "interrupted",
        "succeeded",
        "delegation-result-lost",
    )
    kept = look(potter, rejoined)
    assert (kept["status"], kept["resultAvailable"]) == ("completed", False)
    assert retry(potter, completed, origin, "write")["code"] == MUST_ACKNOWLEDGE
    again = retry(potter, completed, origin, "write", duplicateSideEffectAcknowledged=True)
    assert finish(potter, again)["status"] == "completed"


def test_revoking_the_grant_stops_running_work_and_its_retry(daemon, potter, origin, kiln):
    running = start(potter, origin, "hang")
    eventually(kiln.calls)
    daemon.post("/api/hosts", action="ungrant", name="potter", grant=KILN)
    assert standing(finish(potter, running)) == ("interrupted", "unknown", "permit-revoked")
    again = retry(potter, running, origin, "hang", duplicateSideEffectAcknowledged=True)
    assert again["code"] == "permit-required"
    assert len(look(potter, running)["attempts"]) == 1


def test_running_work_and_its_waits_are_bounded(daemon, potter, origin, monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "RUNNING_DELEGATIONS_PER_HOST", 1)
    monkeypatch.setattr(limits, "CALLS_AWAITING_DELEGATIONS", 1)
    running = start(potter, origin, "wait", {"path": str(tmp_path / "done")})
    waiting = potter.start(TOOL, **running["next"]["arguments"])
    eventually(lambda: daemon.workspace.delegations.running.waits)
    assert start(potter, origin)["code"] == "limit-exceeded"
    assert finish(potter, running)["code"] == "limit-exceeded"
    (tmp_path / "done").touch()
    assert waiting.result()["status"] == "completed"
    assert start(potter, origin)["ok"]


@pytest.mark.parametrize(
    ("limit", "most"), [("DELEGATION_RESULT_BYTES", 25_000), ("DELEGATION_RESULTS", 2)]
)
def test_the_oldest_result_makes_room(potter, origin, monkeypatch, limit, most):
    monkeypatch.setattr(limits, limit, most)
    work = (origin, "large", {"unit": "x", "times": 10_000})
    ended = [finish(potter, start(potter, *work, delegationId=id)) for id in "abc"]
    assert [look(potter, each)["resultAvailable"] for each in ended] == [False, True, True]
    assert rejoin(potter, ended[0])["status"] == "pending"
