"""Reading the operator's response to a question, and deciding whether it is a whole answer."""

from pydantic import JsonValue

from mousecat.core import limits
from mousecat.core.errors import Refusal
from mousecat.core.inputs import number_in
from mousecat.questions.commands import ResponseInput
from mousecat.questions.model import Answer, Parameter, Question
from mousecat.questions.options import OptionNames, as_text


def range_fault(parameter: Parameter, text: str) -> str | None:
    number = number_in(text)
    if number is None:
        return "must be a number" if parameter.is_numeric else None
    if parameter.min is not None and number < parameter.min:
        return f"must be at least {parameter.min:.15g}"
    if parameter.max is not None and number > parameter.max:
        return f"must be at most {parameter.max:.15g}"
    return None


def answer_to(question: Question, response: ResponseInput, where: str) -> Answer:
    """`where` is the response's path, for error messages."""
    answer = _read(question, response, where)
    has_words = bool(answer.notes or answer.comments or answer.images)
    if has_words and not question.allow_freeform and (question.options or question.parameter):
        raise _refuse("interaction-freeform-not-allowed", f"{where}.notes", "are not allowed here")
    if sum(image.size for image in answer.images) > limits.IMAGE_BYTES_PER_CALL:
        reason = f"are larger than {limits.IMAGE_BYTES_PER_CALL} bytes in all"
        raise _refuse("limit-exceeded", f"{where}.images", reason)

    if question.parameter:
        given = answer.value is not None
        if answer.value and (fault := range_fault(question.parameter, answer.value)):
            raise _refuse("interaction-parameter-out-of-range", f"{where}.value", fault)
    else:
        given = has_words or answer.choices is not None
    if question.required and not given:
        raise _refuse("interaction-response-required", where, "holds no answer")
    return answer


def _read(question: Question, response: ResponseInput, where: str) -> Answer:
    names = OptionNames(question.options)
    named = _named_options(response)
    # `value` is whatever the question makes it: a parameter, options, or the note.
    text = None if response.value is None else as_text(response.value).strip()
    if question.options and text is not None:
        if isinstance(response.value, list):
            named, text = (response.value if named is None else named), None
        elif names.position(response.value) is not None:
            named, text = ([response.value] if named is None else named), None

    choices = response.choices
    if choices is None and named is not None:
        choices = [_position(names, name, where) for name in _best_first(named)]
    choices = _checked(question, choices, f"{where}.selectedOptions")
    if question.parameter and choices:
        # A preset only stands for its value.
        text = text or as_text(question.options[choices[0]].value)
        choices = None
    notes = response.notes.strip()
    if text and not question.parameter and text != notes:
        notes = f"{text}\n\n{notes}".strip()
    return response.as_entered().model_copy(
        update={
            "choices": choices,
            "value": text or None if question.parameter else None,
            "notes": notes,
        }
    )


def _named_options(response: ResponseInput) -> list[JsonValue] | None:
    for names in (response.ranking, response.checklist, response.selected_options):
        if names:
            return names
    if response.selected_option is not None:
        return [response.selected_option]
    # An empty list that was really sent means "none of these".
    return response.selected_options if response.checklist is None else response.checklist


def _best_first(names: list[JsonValue]) -> list[JsonValue]:
    """A ranking comes as names in order, or as `{value, rank}` pairs in any order."""
    ranked = [
        (rank, name["value"])
        for name in names
        if isinstance(name, dict) and "value" in name and isinstance(rank := name.get("rank"), int)
    ]
    if len(ranked) != len(names):
        return names
    return [value for _, value in sorted(ranked, key=lambda pair: pair[0])]


def _position(names: OptionNames, name: JsonValue, where: str) -> int:
    position = names.position(name)
    if position is None:
        reason = f"{as_text(name)[:80]!r} does not name one option"
        raise _refuse("unknown-interaction-option", f"{where}.selectedOptions", reason)
    return position


def _checked(question: Question, choices: list[int] | None, field: str) -> list[int] | None:
    if not choices:
        return choices if question.shape == "checklist" else None
    count = len(question.options)
    if not all(0 <= choice < count for choice in choices):
        raise _refuse("unknown-interaction-option", field, "names an option that does not exist")
    if question.shape == "ranking":
        if sorted(choices) != list(range(count)):
            raise _refuse("interaction-ranking-incomplete", field, "must rank each option once")
        return choices
    distinct = sorted(set(choices))
    if len(distinct) > 1 and not (question.multiple or question.shape == "checklist"):
        raise _refuse("multiple-options-not-allowed", field, "takes one option")
    return distinct


def _refuse(code: str, field: str, reason: str) -> Refusal:
    return Refusal(code, f"{field}: {reason}.", field=field)
