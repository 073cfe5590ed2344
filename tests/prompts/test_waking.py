"""An answer that no call is waiting for wakes its idle agent."""

import json
import os
import sys

import pytest

from mousecat.prompts import waking
from support.daemons import eventually


@pytest.fixture(autouse=True)
def _without_pauses(monkeypatch):
    monkeypatch.setattr(waking, "_GATHER_SECONDS", 0)
    monkeypatch.setattr(waking, "_LATE_REPORT_SECONDS", 0)


def ask_and_go_idle(terminal, agent):
    asked = agent.call("mousecat_ask", prompt="Tabs?", sessionId="mine")
    as_text = [{"type": "text", "text": json.dumps(asked, separators=(",", ":"))}]
    terminal.fire("PostToolUse", "mcp__mousecat__mousecat_ask", {}, tool_response=as_text).outcome()
    return asked["interactionId"], go_idle(terminal)


def go_idle(terminal):
    hook = terminal.fire("Stop")
    eventually(lambda: len(terminal.daemon.workspace.prompts) == 1)
    return hook


def test_claude_code_is_woken_once_even_across_a_restart(claude, daemon, connect):
    agent = connect(daemon, token=claude.token)
    id, idle = ask_and_go_idle(claude, agent)
    daemon.restart()
    daemon.answer(id, notes="Spaces.")
    assert idle.outcome() == (2, None, waking.WAKE_MESSAGE + "\n")
    assert claude.fire("Stop").says_nothing()
    (result,) = agent.widget("list", sessionId="mine")["earlierAnswers"]["results"]
    assert result["responses"][0]["notes"] == "Spaces."


@pytest.fixture
def codex_arguments(tmp_path):
    """Puts a stand-in for `codex` in `bin`. Returns the file in which it notes its arguments."""
    called = tmp_path / "called.json"
    stand_in = tmp_path / "bin" / "codex"
    stand_in.parent.mkdir()
    stand_in.write_text(
        f"#!{sys.executable}\nimport json, sys\njson.dump(sys.argv[1:], open({str(called)!r}, 'w'))"
    )
    stand_in.chmod(0o755)
    return called


@pytest.mark.posix("#! scripts")
def test_codex_is_woken_through_its_queue(
    codex, daemon, connect, codex_arguments, tmp_path, monkeypatch
):
    monkeypatch.setenv("PATH", os.fspath(tmp_path / "bin"))
    id, idle = ask_and_go_idle(codex, connect(daemon, token=codex.token))
    daemon.answer(id, command="hold")
    assert idle.says_nothing()
    queued = ["queue", "--thread=session-1", f"--message={waking.WAKE_MESSAGE}"]
    assert json.loads(codex_arguments.read_text()) == queued


def test_a_codex_that_the_agent_left_in_its_project_is_not_run(
    codex, daemon, connect, codex_arguments, tmp_path, monkeypatch
):
    # Windows looks there whatever the PATH says.
    monkeypatch.setenv("PATH", ".")
    monkeypatch.chdir(tmp_path / "bin")
    id, idle = ask_and_go_idle(codex, connect(daemon, token=codex.token))
    daemon.answer(id, notes="Spaces.")
    assert idle.says_nothing()
    assert not codex_arguments.exists()


def test_an_answer_that_a_call_takes_wakes_no_one(claude, daemon, connect):
    agent = connect(daemon, token=claude.token)
    id, idle = ask_and_go_idle(claude, agent)
    waiting = agent.start_waiting(id, sessionId="mine")
    daemon.until_waiting(1)
    daemon.answer(id, notes="Spaces.")
    assert waiting.result()["status"] == "answered"
    assert idle.says_nothing()


def test_a_later_turn_takes_over_the_wait(claude, daemon, connect):
    id, earlier = ask_and_go_idle(claude, connect(daemon, token=claude.token))
    later = claude.fire("Stop")
    assert earlier.says_nothing()
    daemon.answer(id, notes="Spaces.")
    assert later.outcome()[0] == 2


def test_another_agents_question_keeps_no_hook_waiting(claude, daemon, connect):
    connect(daemon, token=claude.token).ask("Tabs?", sessionId="other")
    assert claude.fire("Stop").says_nothing()


def test_a_scripted_run_is_left_to_exit(claude, daemon, connect, monkeypatch):
    ask_and_go_idle(claude, connect(daemon, token=claude.token))
    monkeypatch.setenv("CLAUDE_CODE_ENTRYPOINT", "sdk-cli")
    assert claude.fire("Stop").says_nothing()
