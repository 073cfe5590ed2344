from functools import partial

import pytest

from support.checks import MENDED
from support.ollama import fenced


def propose(agent, **policy):
    return agent.execute("policy_propose", **policy)["candidate_id"]


def selected(agent, **scope):
    selection = agent.execute("policy_status", **scope)["selection"]
    return selection["policy_id"], selection["source"]


def test_execution_follows_the_policy_that_the_operator_promoted(agent, ollama, mousecatd):
    policy = {"protocol_level": "high", "rounds": 1, "variations": 3}
    id = propose(agent, **policy, temperature_schedule=[0.2, 1])
    assert propose(agent, **policy, temperature_schedule=[0.2, 1]) == id
    assert selected(agent) == ("safe-baseline-coding", "baseline")
    assert agent.execute("policy_promote", candidate_id=id)["code"] == "operator-required"
    assert "Champion" in mousecatd("policy", "promote", id).output
    assert selected(agent) == (id, "champion")
    assert selected(agent, task_category="feature")[1] == "baseline"

    assert agent.mend("swarm_execute")["attempts"] == 1
    assert ollama.temperatures == [0, 0.2, 1, 1]
    assert "three ways" in ollama.chats[1]["messages"][0]["content"]
    status = agent.execute("policy_status")
    assert status["champion"]["record"] == {"runs": 1, "passed": 0, "retries": 0}
    assert [(each["action"], each["by"]) for each in status["history"]] == [
        ("promote", None),
        ("propose", "codex"),
    ]
    assert "0 of 1" in mousecatd("policy", "list", "kiln").output


def test_a_trial_gives_a_candidate_its_record(agent, ollama):
    id = propose(agent, rounds=2)
    [before] = agent.execute("policy_status")["eligible_successors"]
    ollama.say("Nothing.", fenced(ramp_py=MENDED))
    assert agent.mend(candidate_id=id)["selection"]["source"] == "trial"
    status = agent.execute("policy_status")
    assert status["eligible_successors"][0]["record"] == {"runs": 1, "passed": 1, "retries": 1}
    assert status["signals"]["baseline"]["runs"] == 0
    evidence = {"candidate_id": id, "evidence_bundle_id": before["evidence_bundle_id"]}
    assert agent.execute("policy_preview", **evidence)["code"] == "policy-evidence-stale"


def test_previews_change_nothing(agent):
    id = propose(agent, rounds=2)
    before = agent.execute("policy_status")
    assert agent.execute("policy_preview", candidate_id=id)["selection"]["policy"]["rounds"] == 2
    assert agent.execute("compute_scaling_preview", variations=4)["temperatures"][2:] == [0.7, 0.7]
    assert agent.execute("policy_status") == before
    for bad in (
        {"variations": 9},
        {"temperature_schedule": [0] * 4},
        {"temperature_schedule": [3]},
    ):
        assert agent.execute("compute_scaling_preview", **bad)["code"] == "invalid-input"


def test_a_pin_holds_until_the_operator_lifts_it(agent, mousecatd):
    first, second = propose(agent, rounds=1), propose(agent, rounds=2)
    assert agent.execute("policy_pin", candidate_id=first)["code"] == "policy-not-promoted"
    mousecatd("policy", "promote", first)
    agent.execute("policy_pin", candidate_id=first)
    assert "Unpin it first" in mousecatd("policy", "promote", second).output
    assert agent.execute("policy_rollback", reason="user_requested")["code"] == "policy-pinned"
    assert agent.mend(candidate_id=second)["code"] == "policy-pinned"
    agent.daemon.restart()
    assert selected(agent) == (first, "pin")
    mousecatd("policy", "unpin", first)
    assert mousecatd("policy", "promote", second).exit_code == 0


def test_a_rollback_exposes_the_one_before_and_may_ban(agent, mousecatd):
    first, second = propose(agent, rounds=1), propose(agent, rounds=2)
    for id in (first, second):
        mousecatd("policy", "promote", id)
    banned = agent.execute("policy_rollback", reason="verified_integrity_breach")
    assert (banned["candidate_id"], banned["selection"]["policy_id"]) == (second, first)
    assert mousecatd("policy", "promote", second).exit_code == 1
    assert agent.execute("policy_propose", rounds=2)["code"] == "policy-banned"
    agent.execute("policy_rollback", reason="quality_guard_failed")
    assert selected(agent)[1] == "baseline"
    assert (
        agent.execute("policy_rollback", reason="user_requested")["code"] == "policy-not-promoted"
    )


def test_pinned_scaling_is_not_credited_to_the_policy(agent, mousecatd):
    agent.execute("compute_scaling_pin", variations=1, feedback_loop_enabled=False)
    assert agent.mend()["attempts"] == 1
    signals = agent.execute("policy_status")["signals"]
    assert (signals["baseline"]["runs"], signals["selection"]["runs"]) == (0, 1)
    [view] = agent.daemon.get("/api/policies")["books"]
    mousecatd("policy", "unpin", view["id"], "--scaling")
    assert agent.execute("compute_scaling_status")["scaling_policy"]["variations"] == 3


@pytest.mark.parametrize("flags", [[], ["--scaling"]])
def test_unpinning_fails_unless_that_pin_is_there(agent, mousecatd, flags):
    id = propose(agent, rounds=1)
    unpin = partial(mousecatd, "policy", "unpin", id, *flags)
    assert '"policy-not-pinned"' in unpin("--json").stdout
    mousecatd("policy", "promote", id)
    agent.execute("policy_pin", candidate_id=id)
    agent.execute("compute_scaling_pin", variations=5)
    assert [unpin().exit_code, unpin().exit_code] == [0, 1]


HANDOFF = {"handoff_id": "h-1", "summary": "Split the work."}


@pytest.mark.parametrize(
    ("task", "outcome"),
    [
        ({"inferred_mode": "agentic", "confidence_percent": 80}, "agentic"),
        ({"confidence_percent": 79, "hybrid_handoff": HANDOFF}, "hybrid"),
        ({"confidence_percent": 55}, "invalid-input"),
        ({"confidence_percent": 54}, "routing-uncertain"),
        ({"confidence_percent": 0, "user_mode": "coding"}, "coding"),
    ],
)
def test_a_task_is_routed_by_confidence(agent, task, outcome):
    routed = agent.execute("run", **task)
    assert routed.get("mode", routed.get("code")) == outcome
    if routed["ok"]:
        assert routed["selection"]["policy_id"] == f"safe-baseline-{outcome}"
        latest = agent.execute("policy_status", mode=outcome)["routing"]
        assert latest["reason"] == routed["routing_reason"]


def test_a_host_stops_a_pinned_policy_but_does_not_unpin_it(agent, mousecatd):
    first, second = propose(agent, rounds=1), propose(agent, rounds=2)
    for id in (first, second):
        mousecatd("policy", "promote", id)
    agent.execute("policy_pin", candidate_id=second)
    agent.execute("policy_rollback", reason="user_requested", security_breach=True)
    assert selected(agent)[1] == "baseline"
    assert agent.execute("policy_pin", candidate_id=first)["code"] == "policy-pinned"
    mousecatd("policy", "unpin", second)
    assert selected(agent) == (first, "champion")
