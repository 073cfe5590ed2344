import pytest

from support.rulings import STORE, STORES

LIMIT = "What temperature limit should the bisque firing have?"
FAN = "Should the kiln fan run overnight?"


def draft(court, *arguments, **fields):
    return court.offer(court.ask(*arguments, **fields))["draft"]


def celsius(most, unit="°C"):
    return {"shape": "parameter", "parameter": {"min": 0, "max": most, "unit": unit}}


def test_an_option_is_found_by_its_label_and_keeps_its_note(court):
    court.rule({"selectedOption": "SQLite", "notes": "Until the second studio."})

    found = draft(court, STORE, ["Postgres", "sqlite (Recommended)"])

    assert (found["choices"], found["notes"]) == ([1], "Until the second studio.")


def test_a_missing_option_gives_a_note_that_cites_the_ruling(court):
    ruling = court.rule("SQLite")

    found = draft(court, STORE, ["Postgres", "SQLite on NFS"])

    assert found["choices"] is None
    assert found["notes"].startswith("SQLite\nAs decided on 20")
    assert found["notes"].endswith(f"for “{STORE}” ({ruling.ref})")


def test_a_condition_is_never_dropped_to_fit_a_question_that_takes_no_note(court):
    court.rule({"selectedOption": "SQLite", "notes": "Only for now."})

    assert draft(court, allowFreeform=False) is None


def test_a_lettered_option_is_its_description(court):
    def lettered(*descriptions):
        pairs = zip(("Option A", "Option B"), descriptions, strict=True)
        return [{"label": label, "description": text} for label, text in pairs]

    court.rule("Option A", STORE, lettered("SQLite", "Postgres"))

    assert draft(court, STORE, lettered("SQLite", "Files"))["choices"] == [0]
    assert draft(court, STORE, lettered("Postgres", "SQLite"))["choices"] is None


@pytest.mark.parametrize(
    ("shape", "chosen", "reversed_"), [("ranking", [1, 2, 0], [1, 0, 2]), ("checklist", [0], [2])]
)
def test_a_list_carries_over_only_to_the_same_options(court, shape, chosen, reversed_):
    court.rule({"choices": chosen}, shape=shape)

    assert draft(court, STORE, STORES[::-1], shape=shape)["choices"] == reversed_
    assert draft(court, STORE, [*STORES, "Redis"], shape=shape)["choices"] is None
    assert draft(court)["choices"] is None


def test_a_value_carries_over_in_its_unit_and_range(court):
    court.rule("950", LIMIT, [], **celsius(1300))

    assert draft(court, LIMIT, [], **celsius(1000))["value"] == "950"
    assert draft(court, LIMIT, [], **celsius(900))["value"] is None
    assert draft(court, LIMIT, [], **celsius(2400, "°F"))["notes"].startswith("950 °C")


def test_the_yes_of_a_successor_is_not_this_questions_yes(court):
    older = court.rule("Yes", FAN, ["Yes", "No"])
    assert draft(court, FAN, ["No", "Yes"])["choices"] == [1]
    court.supersede(older, court.rule("Yes", "Stop the kiln fan overnight?", ["Yes", "No"]))

    found = draft(court, FAN, ["Yes", "No"])

    assert found["choices"] is None
    assert "Stop the kiln fan" in found["notes"]
