"""What models really send, and what must be refused without a trace."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mousecat.core import limits
from mousecat.core.errors import Refusal
from mousecat.core.inputs import parse
from mousecat.core.redaction import SECRET
from mousecat.core.schemas import fields_of
from mousecat.questions.images import AskImages
from mousecat.questions.preparation import prepare
from mousecat.questions.requests import Ask
from support.images import encoded, png

CLEAN = {"prompt": "Which?", "options": [{"label": "A"}, {"label": "B"}]}
SLOPPY = {
    "bare options": {"prompt": "Which?", "options": ["A", "B"]},
    "options in a string": {"prompt": "Which?", "options": '["A", "B"]'},
    "each option in a string": {"prompt": "Which?", "options": ['{"label":"A"}', '{"value":"B"}']},
    "question for prompt": {"question": "Which?", "options": ["A", None, "B"]},
    "items in a string": {"items": json.dumps([CLEAN])},
    "a lone item": {"items": CLEAN},
    "bare items": {"items": ["Which?"], "options": ["A", "B"]},
    "questions for items": {"questions": [{**CLEAN, "multiSelect": "false"}]},
    "a request in a string": {"request": json.dumps(CLEAN)},
    "nulls": {**dict.fromkeys(fields_of(Ask, everyday_only=False)), **CLEAN},
    "empty strings": {**dict.fromkeys(fields_of(Ask, everyday_only=False), ""), **CLEAN},
    "numbers in strings": {**CLEAN, "waitMs": "0", "constraints": '{"maxItems": "3"}'},
    "unknown keys": {**CLEAN, "invocationId": "i", "source": {"threadId": "t"}, "shape": "odd"},
}


@pytest.mark.parametrize("arguments", SLOPPY.values(), ids=SLOPPY)
def test_a_sloppy_call_asks_the_same_question_as_a_clean_one(host, arguments):
    clean = host.call("mousecat_ask", **CLEAN)["interaction"]["items"]
    assert host.call("mousecat_ask", **arguments)["interaction"]["items"] == clean


def nested(depth):
    return {"deeper": nested(depth - 1)} if depth else 1


REFUSED = {
    "nothing": ({}, "invalid-input", "prompt"),
    "blank id": ({**CLEAN, "interactionId": " "}, "invalid-interaction-id", "interactionId"),
    "long id": ({**CLEAN, "interactionId": "é" * 129}, "invalid-interaction-id", "interactionId"),
    "NUL in an id": ({"items": [{**CLEAN, "id": "a\0b"}]}, "invalid-input", "items[0].id"),
    "repeated item id": (
        {"items": [{**CLEAN, "id": "item-2"}, CLEAN]},
        "duplicate-interaction-item-id",
        "items[1].id",
    ),
    "own status": (
        {"items": [{**CLEAN, "status": "answered"}]},
        "caller-authored-interaction-status",
        "items[0]",
    ),
    "broken JSON": ({"prompt": "?", "options": '["A", '}, "invalid-input", "options"),
    "no label": ({"prompt": "?", "options": ["A", {}]}, "invalid-input", "options[1]"),
    "equal options": ({"prompt": "?", "options": ["A", "A"]}, "invalid-input", "options[1]"),
    "empty ranking": ({"prompt": "?", "shape": "ranking"}, "invalid-input", "options"),
    "backward range": (
        {"prompt": "?", "shape": "parameter", "parameter": {"min": 2, "max": 1}},
        "invalid-input",
        "parameter.min",
    ),
    "words for a wait": ({**CLEAN, "waitMs": "soon"}, "invalid-input", "waitMs"),
    "long prompt": ({"prompt": "x" * (limits.PROMPT_CHARS + 1)}, "limit-exceeded", "prompt"),
    "long description": (
        {**CLEAN, "description": "x" * (limits.TEXT_CHARS + 1)},
        "limit-exceeded",
        "description",
    ),
    "many items": ({"items": ["?"] * (limits.ITEMS_PER_ASK + 1)}, "limit-exceeded", "items"),
    "many options": (
        {"prompt": "?", "options": list(range(limits.OPTIONS_PER_ITEM + 1))},
        "limit-exceeded",
        "options",
    ),
    "multiplied options": (
        {"items": ["?"] * 1000, "options": list(range(1000))},
        "limit-exceeded",
        "items",
    ),
    "multiplied prompt": ({"items": [{}] * 5000, "prompt": "x" * 9999}, "limit-exceeded", "items"),
    "multiplied parameter": (
        {"items": ["?"] * 300, "shape": "parameter", "parameter": {"default": "x" * 60_000}},
        "limit-exceeded",
        "items",
    ),
    "multiplied sensitive options": (
        {"items": ["?"] * 300, "options": [{"label": "A", "value": "x" * 60_000}], "sensitive": 1},
        "limit-exceeded",
        "items",
    ),
    "preset out of range": (
        {"prompt": "?", "shape": "parameter", "min": 1, "max": 10, "options": [2, 40]},
        "invalid-input",
        "options[1].value",
    ),
    "many images": (
        {"items": [{"prompt": "?", "images": [encoded(png())]}] * (limits.IMAGES_PER_ASK + 1)},
        "limit-exceeded",
        f"items[{limits.IMAGES_PER_ASK}].images[0]",
    ),
    "deep metadata": ({**CLEAN, "metadata": nested(17)}, "limit-exceeded", "metadata"),
    "large metadata": ({**CLEAN, "metadata": {"a": "x" * 70_000}}, "limit-exceeded", "metadata"),
    "second image broken": (
        {**CLEAN, "images": [encoded(png()), encoded(png()[:-1])]},
        "invalid-image",
        "images[1]",
    ),
}


@pytest.mark.parametrize(("arguments", "code", "field"), REFUSED.values(), ids=REFUSED)
def test_a_refusal_names_the_field_and_stores_nothing(daemon, host, arguments, code, field):
    before = daemon.workspace.store.sequence
    refusal = host.call("mousecat_ask", **arguments)
    assert (refusal["schema"], refusal["code"]) == ("mousecat.error/1", code)
    assert refusal["message"].startswith(f"{field}: ")
    assert daemon.workspace.store.sequence == before
    assert not list(daemon.home.attachments.iterdir())
    assert daemon.counts()["openQuestions"] == 0


def test_the_call_that_a_refusal_shows_is_valid(host):
    shown = json.loads(host.call("mousecat_ask")["message"].partition("A valid call: ")[2])
    assert host.call("mousecat_ask", **{**shown, "waitMs": 1})["status"] == "pending"


def test_the_largest_ask_is_accepted_and_acknowledged_briefly(host):
    items = [f"Question {number}?" for number in range(limits.ITEMS_PER_ASK)]
    asked = host.call("mousecat_ask", items=items, description="x" * limits.TEXT_CHARS)
    assert len(json.dumps(asked)) < 10_000
    assert host.collect(asked["interactionId"])["progress"]["open"] == len(items)


def test_the_longest_ids_fit_the_store(daemon, connect):
    host = connect(daemon, token=daemon.add_host("h" * 64), name="é" * 200)
    longest = "é" * (limits.ID_BYTES // 2)
    host.ask("?", interactionId=longest, itemId=longest, sessionId=longest, sensitive=True)
    daemon.answer(longest, longest, notes="yes")
    assert host.collect(longest)["status"] == "answered"


def test_sources_are_read_from_strings_and_objects(host):
    sources = ["src/a.py:12", "https://example.org/a:1", "C:\\a.py", {"path": "b", "label": "B"}]
    (item,) = host.call("mousecat_ask", prompt="?", sources=sources)["interaction"]["items"]
    assert item["sources"] == [
        {"path": "src/a.py", "line": 12},
        {"url": "https://example.org/a:1"},
        {"path": "C:\\a.py"},
        {"path": "b", "label": "B"},
    ]


@pytest.mark.parametrize(
    ("items", "description"),
    [(["A?", "B?"], "Two choices.\n\nContext"), (["A?", {"options": ["x"]}], "Context")],
)
def test_a_prompt_that_no_item_takes_introduces_them_all(host, items, description):
    asked = host.call("mousecat_ask", prompt="Two choices.", description="Context", items=items)
    assert asked["interaction"]["description"] == description


def test_a_range_makes_a_parameter_and_keeps_only_a_default_within_it(host):
    items = [
        {"parameter": {"min": 1, "max": 5, "default": 3}},
        {"parameter": {"min": 1, "max": 5, "default": 9}},
        {"parameter": {"min": 0, "max": 0}},
        {"parameter": {"min": 1, "max": 5}, "options": ["A"]},
    ]
    asked = host.call("mousecat_ask", prompt="?", options=["B"], items=items)
    assert [(item["shape"], item.get("parameter")) for item in asked["interaction"]["items"]] == [
        ("parameter", {"min": 1, "max": 5, "default": 3}),
        ("parameter", {"min": 1, "max": 5}),
        ("decision", None),
        ("decision", None),
    ]


def test_options_that_differ_only_in_a_secret_are_refused_with_that_reason(host):
    keys = ["ghp_" + part * 9 for part in ("a1B2", "c3D4")]
    assert "redacted" in host.call("mousecat_ask", prompt="?", options=keys)["message"]
    host.ask("?", options=keys, sensitive=True)


def test_no_text_field_carries_a_secret_to_the_disk(daemon, host):
    secret = "ghp_" + "a1B2" * 9
    texts = dict.fromkeys(("prompt", "title", "description", "notes", "recommendedDefault"), secret)
    evidence = {
        "sources": [dict.fromkeys(("label", "path", "url"), secret)],
        "images": [{"data": encoded(png()), "name": secret}],
        "metadata": {secret: [secret]},
    }
    items = [
        {
            **texts,
            **evidence,
            "options": [dict.fromkeys(("label", "value", "description"), secret)],
        },
        {**texts, "shape": "parameter", "parameter": {"unit": secret, "default": secret}},
    ]
    origin = dict.fromkeys(("source", "skillRef", "projectRef", "cwd"), secret)
    asked = host.call("mousecat_ask", **texts, **evidence, **origin, items=items)
    host.widget("close", interactionId=asked["interactionId"], reason=secret)
    assert asked["question"]["prompt"] == SECRET
    assert secret.encode() not in (daemon.home.store / "data.mdb").read_bytes()


FIELD_NAMES = st.sampled_from([*fields_of(Ask, everyday_only=False), "label", "value", "min"])
ANY_JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=5)
    | st.sampled_from(["parameter", "ranking", "[", "{}"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(FIELD_NAMES, inner, max_size=3)
        | inner.map(json.dumps)
    ),
    max_leaves=8,
)


@given(st.dictionaries(FIELD_NAMES, ANY_JSON, max_size=3))
def test_any_json_is_either_refused_or_stored_as_it_will_be_read(arguments):
    try:
        ask = parse(Ask, {"prompt": "?", **arguments})
        writes = prepare(ask, "anonymous", AskImages("anonymous", {})).item_writes
    except Refusal:
        return
    assert [write.value.model_validate_json(write.body).key for write in writes] == [
        write.id for write in writes
    ]
