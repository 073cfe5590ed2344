"""Each shape, from the operator's response to the typed answer that the host collects."""

import pytest

OPTIONS = [{"label": "SQLite", "value": "sq"}, {"label": "Postgres", "value": "pg"}, "Files"]
CHOICE = {"options": OPTIONS}
MULTIPLE = {"options": OPTIONS, "selectionMode": "multiple"}
CHECKLIST = {"options": OPTIONS, "shape": "checklist"}
RANKING = {"options": OPTIONS, "shape": "ranking"}
RANGE = {"shape": "parameter", "metadata": {"min": 1, "max": 10}}
PRESETS = {**RANGE, "options": [2, {"label": "Many", "value": 8}]}
RANKS = [{"value": "sq", "rank": 3}, {"value": "pg", "rank": 1}, {"value": "Files", "rank": 2}]
UNSET = dict.fromkeys(
    ["value", "selectedOption", "selectedOptions", "ranking", "checklist", "notes"]
)


def chose(value, **others):
    return {"value": value, "selectedOption": value, "selectedOptions": [value], **others}


ANSWERS = {
    "by value": (CHOICE, {"selectedOption": "pg"}, chose("pg")),
    "by label": (CHOICE, {"selectedOption": "Postgres"}, chose("pg")),
    "by position": (CHOICE, {"choices": [2]}, chose("Files")),
    "in value": (CHOICE, {"value": "SQLite"}, chose("sq")),
    "with a note": (
        CHOICE,
        {"choices": [0], "notes": "n"},
        chose("sq", notes="n") | {"value": "n"},
    ),
    "a note alone": (CHOICE, {"notes": "Neither"}, {"value": "Neither", "notes": "Neither"}),
    "typed values": ({"options": [1, 0, False]}, {"choices": [2]}, chose(False)),
    "queue": ({**CHOICE, "shape": "batch"}, {"choices": [0]}, chose("sq")),
    "ratification": ({"shape": "ratification"}, {"value": "Reject"}, chose("reject")),
    "review": ({"shape": "review"}, {"choices": [1]}, chose("request-changes")),
    "multiple": (
        MULTIPLE,
        {"selectedOptions": ["pg", "sq"], "notes": "n"},
        {"value": ["sq", "pg"], "selectedOptions": ["sq", "pg"], "notes": "n"},
    ),
    "checklist": (
        CHECKLIST,
        {"checklist": ["Files"]},
        {"value": ["Files"], "checklist": ["Files"], "selectedOptions": ["Files"]},
    ),
    "none of these": (
        CHECKLIST,
        {"checklist": []},
        {"value": [], "checklist": [], "selectedOptions": []},
    ),
    "ranked names": (
        RANKING,
        {"ranking": ["pg", "Files", "sq"]},
        {"value": RANKS, "ranking": RANKS},
    ),
    "ranked pairs": (RANKING, {"ranking": RANKS}, {"value": RANKS, "ranking": RANKS}),
    "number": (RANGE, {"value": "2.5"}, {"value": 2.5}),
    "number at a bound": (RANGE, {"value": 10}, {"value": 10}),
    "a preset by label": (PRESETS, {"selectedOption": "Many"}, chose(8)),
    "a preset typed": (PRESETS, {"value": "2"}, chose(2)),
    "between presets": (PRESETS, {"value": 5}, {"value": 5}),
    "presets with no range": ({**CHOICE, "shape": "parameter"}, {"choices": [0]}, chose("sq")),
    "parameter with no range": ({"shape": "parameter"}, {"value": "30"}, {"value": "30"}),
    "freeform": ({"shape": "freeform"}, {"value": "kiln"}, {"value": "kiln", "notes": "kiln"}),
    "skipped": ({**CHOICE, "required": False}, {}, {}),
}


@pytest.mark.parametrize(("question", "response", "expected"), ANSWERS.values(), ids=ANSWERS)
def test_the_host_collects_a_typed_answer(daemon, host, question, response, expected):
    id = host.ask("Which?", **question)
    daemon.answer(id, **response)
    (collected,) = host.collect(id)["responses"]
    del collected["shape"]
    assert collected == {"itemId": "item-1", "status": "answered", **UNSET, **expected}


REFUSALS = [
    (CHOICE, {}, "interaction-response-required"),
    (CHOICE, {"notes": "  "}, "interaction-response-required"),
    (CHOICE, {"selectedOption": "Oracle"}, "unknown-interaction-option"),
    (CHOICE, {"choices": [3]}, "unknown-interaction-option"),
    (CHOICE, {"choices": [-1]}, "unknown-interaction-option"),
    (CHOICE, {"selectedOptions": ["sq", "pg"]}, "multiple-options-not-allowed"),
    ({**CHOICE, "allowFreeform": False}, {"notes": "x"}, "interaction-freeform-not-allowed"),
    (
        {**CHOICE, "constraints": {"allowFreeform": False}},
        {"choices": [0], "notes": "x"},
        "interaction-freeform-not-allowed",
    ),
    (MULTIPLE, {"choices": []}, "interaction-response-required"),
    (CHECKLIST, {}, "interaction-response-required"),
    (RANKING, {"choices": [0, 1]}, "interaction-ranking-incomplete"),
    (RANKING, {"choices": [0, 1, 1]}, "interaction-ranking-incomplete"),
    (RANGE, {"value": 10.01}, "interaction-parameter-out-of-range"),
    (RANGE, {"value": 0}, "interaction-parameter-out-of-range"),
    (RANGE, {"value": "nan"}, "interaction-parameter-out-of-range"),
    (RANGE, {"value": True}, "interaction-parameter-out-of-range"),
    (PRESETS, {"value": 999}, "interaction-parameter-out-of-range"),
    (PRESETS, {"notes": "999"}, "interaction-response-required"),
    ({"parameter": {"max": 10}}, {"value": 11}, "interaction-parameter-out-of-range"),
    (RANGE, {"notes": "lots"}, "interaction-response-required"),
]


@pytest.mark.parametrize(("question", "response", "code"), REFUSALS)
def test_a_response_that_is_no_answer_leaves_the_question_open(
    daemon, host, question, response, code
):
    id = host.ask("Which?", **question)
    refusal = daemon.command("respond", id, {"itemId": "item-1", **response})
    assert (refusal["code"], refusal["message"][:12]) == (code, "responses[0]")
    assert host.collect(id)["progress"]["open"] == 1


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ({"options": ["A (Recommended)", "B"]}, {"choices": [0]}),
        ({"options": ["A, not recommended", "B"]}, None),
        ({"options": ["A", {"label": "B", "recommended": "true"}]}, {"choices": [1]}),
        ({**CHOICE, "recommendedDefault": "postgres"}, {"choices": [1]}),
        ({**CHOICE, "recommendedDefault": "something else"}, None),
        ({**CHECKLIST, "recommendation": '["Files", "sq"]'}, {"choices": [2, 0]}),
        ({**RANKING, "recommendedDefault": "pg"}, {"choices": [1, 0, 2]}),
        ({"shape": "parameter", "min": "1", "max": "9", "default": "3"}, {"value": "3"}),
        ({**PRESETS, "recommendedDefault": "Many"}, {"value": "8"}),
        ({**RANGE, "recommendedDefault": 11}, None),
        ({"recommendedDefault": "kiln"}, {"notes": "kiln"}),
    ],
)
def test_advice_becomes_an_answer_that_can_be_accepted(daemon, host, question, expected):
    id = host.ask("Which?", **question)
    recommendation = daemon.records(id, "items")[0]["value"]["question"]["recommendation"]
    if expected is None:
        assert recommendation is None
    else:
        assert {key: value for key, value in recommendation.items() if value} == expected
        daemon.answer(id, **recommendation)


def test_comments_come_back_numbered_with_their_quotes(daemon, host):
    id = host.ask("Plan?", shape="review", description="one\ntwo")
    comments = [
        {"quote": "one", "text": "Why?", "startLine": 1, "endLine": 1},
        {"quote": "two", "text": "Drop this.", "startLine": 2, "endLine": 2},
    ]
    daemon.answer(id, comments=comments)
    (response,) = host.collect(id)["responses"]
    assert response["comments"] == [{"number": 1, **comments[0]}, {"number": 2, **comments[1]}]


@pytest.mark.parametrize("comment", [{"quote": "", "text": "Why?"}, {"quote": "one", "text": ""}])
def test_a_comment_on_a_blank_line_or_not_yet_written_is_kept(daemon, host, comment):
    id = host.ask("Plan?", shape="review", description="one\n\ntwo")
    key = daemon.records(id, "items")[0]["id"]
    answer = {"choices": [0], "comments": [comment]}
    assert daemon.post("/api/drafts", key=key, revision=1, writer="tab", answer=answer)["ok"]
    daemon.answer(id, **answer)
    assert host.collect(id)["responses"][0]["comments"][0].items() >= comment.items()


@pytest.mark.parametrize("shape", ["review", "ratification"])
@pytest.mark.parametrize("words", [{"notes": "Hm"}, {"comments": [{"quote": "a", "text": "Hm"}]}])
def test_words_without_a_verdict_say_that_they_approve_nothing(daemon, host, shape, words):
    id = host.ask("Plan?", shape=shape, description="a")
    daemon.answer(id, **words)
    assert "not an approval" in host.collect(id)["responses"][0]["hint"]
