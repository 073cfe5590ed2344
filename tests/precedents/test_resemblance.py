from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mousecat.precedents.resemblance import Likeness, likeness
from mousecat.precedents.wording import Wording, wording_of
from mousecat.questions.model import Evidence, Option, Question

YES_OR_NO = ["Yes", "No"]


def worded(prompt, options=(), *, description=None, heading=None, **fields):
    question = Question(
        prompt=prompt,
        options=[Option(label=label, value=label) for label in options],
        evidence=Evidence(description=description),
        **fields,
    )
    return wording_of(question, SimpleNamespace(title=heading, evidence=Evidence()))


def alike(one, other):
    return bool(likeness(one, other) or likeness(other, one))


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Should I normalise the café names?", "OK to normalize the cafe names?"),
        ("Which glaze should the second shelf get?", "Which glaze for shelf 2?"),
        ("Which store should hold the firing logs?", "What store do you want for firing logs?"),
        (
            "How long should the kiln cool before opening?",
            "Pots cracked today. Before opening, how long do we let the kiln cool?",
        ),
        ("是否删除测试数据库", "是否删除测试数据库?"),
    ],
)
def test_another_wording_is_the_same_question(earlier, later):
    assert likeness(worded(later), worded(earlier))


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("May I deploy the glaze service to staging?", "May I deploy the glaze service to prod?"),
        ("May I restart the glaze service now?", "May I restart the production glaze service?"),
        ("Can I delete the old cone_table rows?", "Can I delete the old table_cone rows?"),
        ("Should we ship firmware plan A first?", "Should we ship firmware plan B first?"),
        ("Should kiln logs expire after 30 days?", "Should kiln logs expire after 90 days?"),
        ("Should the kiln door lock at night?", "Should the kiln door not lock at night?"),
        ("Should I keep signed kiln reports?", "Should I keep unsigned kiln reports?"),
        ("Turn on the kiln fan?", "Turn off the kiln fan?"),
        ("May I force-push release tags?", "Should we forbid force-pushing release tags?"),
        ("Should I move from MySQL to Postgres?", "Should I move from Postgres to MySQL?"),
        ("Should I alert when drift > limit?", "Should I alert when drift < limit?"),
        ("Should we use C++ for the driver?", "Should we use C for the driver?"),
        ("Where should kiln logs be archived?", "When should kiln logs be archived?"),
        ("Should the audit log be compressed?", "Should the log be compressed?"),
        ("Soll ich die alten Daten löschen?", "Soll ich die alten Daten nicht löschen?"),
        ("删除测试数据库吗", "不删除测试数据库吗"),
    ],
)
def test_a_look_alike_is_not(earlier, later):
    assert not alike(worded(earlier), worded(later))


def test_other_options_make_another_question():
    prompt = "What should happen to the firing logs?"

    assert not alike(worded(prompt, ["Archive", "Trim"]), worded(prompt, ["Encrypt", "Sign"]))


def test_a_title_or_description_can_tell_equal_prompts_apart():
    prompt = "Should the nightly glaze import keep running?"

    assert alike(worded(prompt, description="It is slow."), worded(prompt, description="It fails."))
    assert not alike(worded(prompt, title="North kiln"), worded(prompt, title="South kiln"))
    assert not alike(worded(prompt, heading="Staging"), worded(prompt, description="In production"))


@pytest.mark.parametrize(
    ("prompt", "fields"),
    [
        ("Approve the plan to split the kiln controller?", {"shape": "review"}),
        ("Ratify the new firing schedule for stoneware?", {"shape": "ratification"}),
        ("May I apply this patch to the kiln controller's driver?", {"options": YES_OR_NO}),
        ("Run the migration?", {"options": YES_OR_NO}),
        ("Which one?", {"options": ["Left", "Right"]}),
    ],
)
def test_approving_one_thing_is_no_precedent_for_another(prompt, fields):
    first, again, other = (worded(prompt, description=text, **fields) for text in "aab")

    assert likeness(again, first) == Likeness.RESTATED
    assert not alike(other, first)


def test_a_question_that_says_nothing_resembles_nothing():
    assert not alike(worded("Proceed?", YES_OR_NO), worded("Proceed?", YES_OR_NO))


def test_long_prompts_that_differ_only_at_the_end_are_told_apart():
    opening = "The kiln is hot. " * 100

    assert not alike(worded(f"{opening}Open it?"), worded(f"{opening}Vent it?"))


@given(st.text(min_size=1), st.lists(st.text(max_size=20), max_size=4))
def test_any_text_survives_the_index_and_is_its_own_repeat(prompt, options):
    wording = worded(prompt, options)
    stored = Wording.model_validate_json(wording.model_dump_json())

    assert stored.fingerprint == wording.fingerprint
    if wording.words or wording.exhibit:
        assert likeness(wording, stored) == Likeness.RESTATED
