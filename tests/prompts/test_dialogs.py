"""Claude Code's questions and plans, and the exact replies that it reads."""

from pathlib import Path

import pytest

from mousecat.access.agents import conversation_named
from support.daemons import eventually
from support.hooks import STORE_QUESTION
from support.images import png

TARGETS = {
    "question": "Which targets?",
    "header": "Targets",
    "options": [{"label": "Linux"}, {"label": "macOS", "preview": "```"}, {"label": "Windows"}],
    "multiSelect": True,
}
QUESTIONS = {"questions": [STORE_QUESTION, TARGETS]}
PLAN = {"plan": "# Move the logs\n\n1. Copy\n2. Delete\n", "planFilePath": "/plans/logs.md"}


def items(daemon, card):
    return [record["value"] for record in daemon.records(card.interaction_id, "items")]


def test_answers_return_beside_the_echoed_questions(claude, daemon):
    hook, card = claude.dialog("AskUserQuestion", QUESTIONS)
    store, targets = (item["question"] for item in items(daemon, card))
    assert (store["title"], store["options"][1]["description"]) == ("Store", "A server")
    assert targets["evidence"]["description"] == "**macOS**\n\n````\n```\n````"

    daemon.answer(card.interaction_id, "item-1", notes="Neither: use files.")
    daemon.answer(card.interaction_id, "item-2", choices=[0, 2], notes="For now.")
    assert hook.decision() == {
        "behavior": "allow",
        "updatedInput": {
            **QUESTIONS,
            "answers": {"Which store?": "Neither: use files.", "Which targets?": "Linux, Windows"},
            "annotations": {"Which targets?": {"notes": "For now."}},
        },
    }
    eventually(lambda: daemon.records(card.interaction_id, "receipts")[0]["value"]["complete"])


def test_answers_that_the_model_wrote_itself_are_dropped(claude, daemon):
    forged = {"answers": {"Other?": "Yes"}, "annotations": {"Which store?": {"notes": "Drop it"}}}
    hook, card = claude.dialog("AskUserQuestion", {"questions": [STORE_QUESTION], **forged})
    daemon.answer(card.interaction_id, choices=[0])
    answered = {"questions": [STORE_QUESTION], "answers": {"Which store?": "SQLite"}}
    assert hook.decision()["updatedInput"] == answered


def test_the_pre_tool_use_reply_has_its_own_format(claude, daemon):
    hook, card = claude.dialog("AskUserQuestion", {"questions": [STORE_QUESTION]}, "PreToolUse")
    daemon.answer(card.interaction_id, choices=[1])
    assert hook.outcome()[1]["hookSpecificOutput"] == {
        "hookEventName": "PreToolUse",
        "permissionDecision": "allow",
        "updatedInput": {"questions": [STORE_QUESTION], "answers": {"Which store?": "Postgres"}},
    }
    hook, card = claude.dialog("ExitPlanMode", PLAN, "PreToolUse")
    daemon.answer(card.interaction_id, selectedOption="request-changes")
    assert hook.outcome()[1]["hookSpecificOutput"] == {
        "hookEventName": "PreToolUse",
        "permissionDecision": "deny",
        "permissionDecisionReason": "The operator wants changes to this plan.",
    }
    assert claude.fire("PreToolUse", "Bash", {"command": "ls"}).says_nothing()


def test_an_attached_image_is_named_by_a_path_that_opens(claude, daemon):
    hook, card = claude.dialog("AskUserQuestion", {"questions": [STORE_QUESTION]})
    image = daemon.attach(items(daemon, card)[0]["key"], png())
    daemon.answer(card.interaction_id, images=[image])
    answer = hook.decision()["updatedInput"]["answers"]["Which store?"]
    assert Path(answer.removeprefix("Attached image: ")).read_bytes() == png()


def test_a_plan_is_approved_only_by_approve_and_its_revision_follows_it(claude, daemon):
    hook, first = claude.dialog("ExitPlanMode", PLAN)
    comment = {"quote": "Delete", "text": "Keep a backup."}
    daemon.answer(first.interaction_id, notes="Looks fine", comments=[comment])
    assert hook.decision() == {
        "behavior": "deny",
        "message": "The operator wants changes to this plan.\n\n"
        'Looks fine\n\nOn "Delete": Keep a backup.',
    }

    hook, second = claude.dialog("ExitPlanMode", PLAN)
    assert second.parent_interaction_id == first.interaction_id
    daemon.answer(second.interaction_id, selectedOption="approve")
    assert hook.decision() == {"behavior": "allow", "updatedInput": PLAN}

    hook, third = claude.dialog("ExitPlanMode", PLAN)
    assert third.parent_interaction_id is None
    daemon.answer(third.interaction_id, selectedOption="approve", notes="Go slowly.")
    noted = hook.decision()["updatedInput"]["plan"]
    assert noted == PLAN["plan"] + "\n## Notes from the operator\n\nGo slowly.\n"


def test_holding_one_question_hands_the_whole_prompt_back(claude, daemon):
    hook, card = claude.dialog("AskUserQuestion", QUESTIONS)
    daemon.answer(card.interaction_id, "item-1", command="defer")
    daemon.answer(card.interaction_id, "item-2", command="hold")
    assert hook.says_nothing()
    assert [item["status"] for item in items(daemon, card)] == ["withdrawn", "held"]
    assert daemon.counts()["waitingCalls"] == 0


@pytest.mark.parametrize("ending", ["hook killed", "answered in the terminal"])
def test_a_half_answered_card_retires_and_its_answer_goes_nowhere(claude, daemon, connect, ending):
    hook, card = claude.dialog("AskUserQuestion", QUESTIONS)
    daemon.answer(card.interaction_id, "item-1", choices=[0])
    if ending == "hook killed":
        hook.process.kill()
    else:
        claude.fire("PostToolUse", "AskUserQuestion", {**QUESTIONS, "answers": {}})
        assert hook.says_nothing()
    eventually(lambda: items(daemon, card)[1]["status"] == "withdrawn")
    agent = connect(daemon, token=claude.token)
    assert "earlierAnswers" not in agent.widget("list", sessionId=conversation_named("session-1"))


def test_a_session_has_one_name_for_its_prompts_and_its_own_asks(claude, daemon, connect):
    agent = connect(daemon, token=claude.token, name="claude-code")
    asked = agent.call("mousecat_ask", prompt="Tabs?")
    claude.fire("PostToolUse", "mcp__mousecat__mousecat_ask", {}, tool_response=asked).outcome()
    _, question = claude.dialog("AskUserQuestion", QUESTIONS)
    _, permission = claude.permission("Bash", {"command": "ls"})
    name = asked["interaction"]["agent"]["name"]
    assert (question.agent.name, permission["value"]["asker"]["agent"]["name"]) == (name, name)
