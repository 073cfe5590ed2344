import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mousecat.history.files.formats.parts import PART_CHARS
from mousecat.history.files.formats.reading import read_document

AT = "2026-03-01T10:00:00.000Z"
PROMPT = "Why did firing 7 crack?"
REPLY = "It cooled too fast."
CONTEXT = "<environment_context>\n<cwd>/srv/kiln</cwd>\n</environment_context>"


def read(*rows, tail=""):
    lines = "".join(json.dumps(row) + "\n" for row in rows)
    return read_document((lines + tail).encode(), "session.jsonl", "jsonl")


def claude(role, content, **fields):
    return {"type": role, "timestamp": AT, "message": {"role": role, "content": content}, **fields}


def text(words, kind="text"):
    return {"type": kind, "text": words}


def codex(kind, **payload):
    return {"timestamp": AT, "type": kind, "payload": payload}


def test_claude_codes_log_reads_as_a_conversation():
    queued = {"type": "queued_command", "prompt": "And the glaze?", "commandMode": "prompt"}
    document = read(
        {"type": "file-history-snapshot", "snapshot": {}},
        claude("user", "Caveat: these messages were generated.", isMeta=True),
        claude("user", "<command-name>/clear</command-name>\n<command-args></command-args>"),
        claude("user", "<local-command-stdout></local-command-stdout>"),
        claude("user", [text("<system-reminder>Be brief.</system-reminder>"), text(PROMPT)]),
        claude("assistant", [{"type": "thinking", "thinking": "Hmm."}]),
        claude("assistant", [text("I will read the log.")]),
        claude("assistant", [{"type": "tool_use", "name": "Read", "input": {"file_path": "a"}}]),
        claude("user", [{"type": "tool_result", "content": [text("1240 C")]}]),
        claude("assistant", [text(REPLY)]),
        {"type": "attachment", "attachment": queued},
        claude("user", [text("[Request interrupted by user]")]),
        claude("user", "This session is being continued.", isCompactSummary=True),
        claude("user", "<command-name>/plan</command-name><command-args>a refire</command-args>"),
        claude(
            "assistant", [{"type": "tool_use", "name": "ExitPlanMode", "input": {"plan": "Go"}}]
        ),
        tail='{"type": "assistant", "mess',
    )
    [part] = document.parts
    assert document.title == "Claude Code session of 2026-03-01"
    assert (part.headings, part.line, part.date) == ([PROMPT], 5, AT)
    assert part.body.split("\n\n") == [
        *("**User**", PROMPT),
        *("**Claude Code**", "I will read the log.", REPLY),
        *("**User**", "And the glaze?", "/plan a refire"),
        *("**Claude Code**", "Go"),
    ]


def message(role, words):
    block = text(words, "output_text" if role == "assistant" else "input_text")
    return {"type": "message", "role": role, "content": [block]}


SENT = [
    message("developer", "Work in the sandbox."),
    message("user", "# AGENTS.md instructions for /srv/kiln\n\nBe brief."),
    message("user", CONTEXT),
    message("user", PROMPT),
    {"type": "function_call", "name": "shell", "arguments": "{}"},
    {"type": "function_call_output", "output": "1240 C"},
    message("assistant", REPLY),
]
WRAPPED = [codex("session_meta", id="s1"), *(codex("response_item", **item) for item in SENT)]


def completed(kind, block):
    return codex("event_msg", type="item_completed", item={"type": kind, "content": [block]})


@pytest.mark.parametrize(
    "rows",
    [
        [{"id": "s1", "timestamp": AT}, *SENT],
        WRAPPED,
        [
            *WRAPPED,
            codex("event_msg", type="user_message", message=PROMPT),
            codex("event_msg", type="agent_reasoning", text="Hmm."),
            codex("event_msg", type="agent_message", message=REPLY),
        ],
        [
            *WRAPPED,
            completed("UserMessage", text(PROMPT)),
            completed("Reasoning", text("Hmm.")),
            completed("AgentMessage", text(REPLY, "Text")),
        ],
    ],
    ids=["bare items", "wrapped items", "message events", "completed items"],
)
def test_each_generation_of_codexs_log_reads_alike(rows):
    [part] = read(*rows).parts
    assert part.body == f"**User**\n\n{PROMPT}\n\n**Codex**\n\n{REPLY}"


def test_the_users_replies_to_claude_codes_questions_are_kept():
    result = {"questions": [{"question": "Which cone?"}], "answers": {"Which cone?": "Six"}}
    reply = claude("user", [{"type": "tool_result", "content": "…"}], toolUseResult=result)
    assert read(reply).parts[0].body == "**User**\n\nWhich cone? Six"


def test_a_damaged_line_is_named_but_an_unfinished_one_is_not():
    assert read(claude("user", PROMPT), tail='{"type": "us').remark is None
    assert "line 2." in read(claude("user", PROMPT), tail='{"type": "us\n').remark


def test_markup_that_the_user_typed_stays():
    typed = "Why is <kiln-gauge>hot</kiln-gauge> blank?"
    assert typed in read(claude("user", typed)).parts[0].body


def test_a_growing_session_changes_only_its_last_part():
    rows = []
    for number in range(30):
        rows += claude("user", f"Step {number}?"), claude("assistant", "word " * 300 * (number % 9))
    whole = read(*rows).parts
    assert max(len(part.body) for part in whole) < 1.1 * PART_CHARS
    assert all(part.headings[0].startswith("Step") for part in whole)
    for length in range(1, len(rows), 7):
        earlier = read(*rows[:length]).parts[:-1]
        assert earlier == whole[: len(earlier)]


def test_other_json_lines_are_evidence():
    document = read({"type": "reading", "celsius": 1240}, [1], tail="not JSON")
    assert document.kind == "evidence"
    assert document.parts[0].body == '{"type": "reading", "celsius": 1240}\n[1]\nnot JSON'


WORDS = st.sampled_from(
    ["type", "user", "message", "content", "text", "payload", "timestamp", "role", "user_message"]
)
VALUES = st.recursive(
    WORDS | st.none() | st.integers(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=8,
)


@given(VALUES, VALUES)
def test_rows_of_other_shapes_are_passed_over(row, content):
    rows = claude("user", PROMPT), row, claude("assistant", content, timestamp=content)
    assert PROMPT in read(*rows).parts[0].body
