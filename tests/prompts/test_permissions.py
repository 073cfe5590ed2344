"""A host's permission prompt: only the operator's Allow allows."""

import json

import pytest

from mousecat.core import limits
from support.daemons import eventually
from support.hooks import Terminal

BUILD = {"command": "make build", "description": "Build it"}


@pytest.mark.parametrize("host", ["claude-code", "codex"])
def test_the_reply_is_exactly_what_the_host_reads(daemon, host):
    with Terminal(daemon, host) as terminal:
        hook, card = terminal.permission("Bash", BUILD)
        assert json.loads(card["value"]["request"]) == BUILD
        assert card["value"]["asker"]["project"]["ref"] == "kiln"
        terminal.decide(card, "once")
        assert hook.decision() == {"behavior": "allow"}

        hook, card = terminal.permission("Bash", BUILD)
        terminal.decide(card, "no", note="Use ninja.")
        assert hook.decision() == {
            "behavior": "deny",
            "message": "The operator denied this in Mousecat. Use ninja.",
        }


def test_identical_requests_are_decided_one_by_one(claude):
    first, card = claude.permission("Bash", BUILD)
    second, other = claude.permission("Bash", BUILD)
    claude.decide(card, "once")
    assert first.decision() == {"behavior": "allow"}
    assert claude.decide(card, "once")["code"] == "approval-not-pending"
    assert claude.decide(other, "always")["code"] == "invalid-input"
    claude.decide(other, "held")
    assert second.says_nothing()


def test_a_secret_in_a_command_is_shown_but_never_stored(claude, home):
    command = "curl https://me:;reboot;@example.com"
    hook, card = claude.permission("Bash", {"command": command})
    assert command in card["value"]["request"]
    claude.decide(card, "once")
    assert hook.decision() == {"behavior": "allow"}
    assert b"reboot" not in (home.store / "data.mdb").read_bytes()


@pytest.mark.parametrize("ending", ["killed", "unread"])
def test_a_card_retires_with_its_hook(claude, ending):
    hook, card = claude.permission("Bash", BUILD)
    hook.process.kill() if ending == "killed" else hook.process.stdout.close()
    eventually(lambda: not claude.approvals())
    assert claude.decide(card, "once")["code"] == "approval-not-pending"


@pytest.mark.parametrize("event", ["PostToolUse", "PostToolUseFailure"])
def test_a_card_retires_once_its_tool_has_run(claude, daemon, event):
    hook, _ = claude.permission("Bash", BUILD)
    _, other_command = claude.permission("Bash", {"command": "make clean"})
    with Terminal(daemon, session="session-2") as elsewhere:
        _, other_session = elsewhere.permission("Bash", BUILD)
        assert claude.fire(event, "Bash", BUILD, tool_response={"stdout": ""}).says_nothing()
        assert hook.says_nothing()
        left = {card["id"] for card in claude.approvals()}
        assert left == {other_command["id"], other_session["id"]}


def test_the_end_of_a_turn_retires_its_cards_but_not_a_subagents(claude):
    own, _ = claude.permission("Bash", BUILD)
    first, _ = claude.permission("Bash", BUILD, agent_id="first")
    second, _ = claude.permission("Bash", BUILD, agent_id="second")
    endings = [("Stop", {}, own), ("SubagentStop", {"agent_id": "first"}, first)]
    for left, (event, fields, hook) in zip((2, 1), endings, strict=True):
        claude.fire(event, **fields)
        assert hook.says_nothing()
        assert len(claude.approvals()) == left
    claude.fire("SessionEnd")
    assert second.says_nothing()


def test_a_stopped_daemon_leaves_the_prompt_to_the_host(claude, daemon):
    hook, _ = claude.permission("Bash", BUILD)
    daemon.stop()
    assert hook.says_nothing()
    assert claude.fire("PermissionRequest", "Bash", BUILD).says_nothing()
    assert daemon.home.serving_port() is None


def test_a_script_can_switch_hooks_off(claude, monkeypatch):
    monkeypatch.setenv("MOUSECAT_HOOKS", "off")
    assert claude.fire("PermissionRequest", "Bash", BUILD).says_nothing()


def test_a_crash_leaves_no_card_behind(process):
    with Terminal(process) as claude:
        permission, _ = claude.permission("Bash", BUILD)
        plan = claude.fire("PermissionRequest", "ExitPlanMode", {"plan": "Do it."})
        process.until_waiting(1)
        process.kill()
        assert permission.says_nothing()
        assert plan.says_nothing()
        process.start()
        assert claude.approvals() == []
        assert process.get("/api/snapshot")["widget"]["interactions"] == []


def test_revoking_a_host_retires_its_cards_and_raises_no_more(claude, daemon):
    hook, _ = claude.permission("Bash", BUILD)
    daemon.post("/api/hosts", action="revoke", name="claude-code")
    assert hook.says_nothing()
    status, output, errors = claude.fire("PermissionRequest", "Bash", BUILD).outcome()
    assert (status, output) == (1, None)
    assert "revoked" in errors
    assert claude.approvals() == []


def request_of(tool, tool_input):
    event = {"hook_event_name": "PermissionRequest", "session_id": "s", "tool_name": tool}
    return json.dumps({**event, "tool_input": tool_input})


BAD_INPUT = {
    "not JSON": "",
    "one JSON object": "[]",
    "session_id": '{"hook_event_name": "PermissionRequest"}',
    "tool_input": request_of("Bash", "ls"),
    "questions": request_of("AskUserQuestion", {"questions": []}),
    "plan": request_of("ExitPlanMode", {}),
    str(limits.PERMISSION_BYTES): request_of("Write", {"content": "x" * limits.PERMISSION_BYTES}),
}


@pytest.mark.parametrize("cause", BAD_INPUT)
def test_bad_input_names_its_cause_and_decides_nothing(claude, cause):
    status, output, errors = claude.send(BAD_INPUT[cause]).outcome()
    assert (status, output) == (1, None)
    assert cause in errors
    assert "Traceback" not in errors


def test_an_unknown_host_does_not_read_as_a_refusal(mousecatd):
    assert mousecatd("hook", "cursor").exit_code == 1


def test_no_card_is_raised_without_a_hosts_token(daemon):
    for authorization in ("", daemon.http.headers["Authorization"]):
        reply = daemon.http.post(
            "/api/hooks/codex",
            json=json.loads(request_of("Bash", BUILD)),
            headers={"Authorization": authorization},
        )
        assert reply.status_code == 401
