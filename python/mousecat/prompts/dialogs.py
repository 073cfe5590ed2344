"""Claude Code's questions and plans as asks, and their answers as verdicts."""

import re
from collections.abc import Callable
from pathlib import Path

from pydantic import BaseModel, Field

from mousecat.core.inputs import parse
from mousecat.core.models import Json
from mousecat.prompts.model import PLAN_TOOL, Allowed, Denied, Event, Verdict
from mousecat.questions.model import Answer, Item
from mousecat.questions.requests import Ask

ImagePath = Callable[[str], Path]

_APPROVE = 0
_PLAN_HEADING = re.compile(r"\s*#+ +(.{1,120})")


class _Option(BaseModel):
    label: str
    description: str | None = None
    preview: str | None = None


class _Question(BaseModel):
    question: str
    header: str | None = None
    options: list[_Option] = []
    multiple: bool = Field(False, alias="multiSelect")


class _Questions(BaseModel):
    questions: list[_Question] = Field(min_length=1)


class _Plan(BaseModel):
    plan: str = Field(min_length=1)
    path: str | None = Field(None, alias="planFilePath")


def ask_for(event: Event, interaction_id: str, rejected_plan_id: str | None) -> Ask:
    if event.tool_name == PLAN_TOOL:
        fields = _plan_review(_Plan.model_validate(event.tool_input), rejected_plan_id)
    else:
        questions = _Questions.model_validate(event.tool_input).questions
        fields = {"items": [_item(question) for question in questions]}
    common = {"interactionId": interaction_id, "cwd": event.cwd, "source": event.tool_name}
    return parse(Ask, {**fields, **common})


def verdict_on(event: Event, answered: list[Item], image_path: ImagePath) -> Verdict:
    answers = [item.answer or Answer() for item in answered]
    if event.tool_name == PLAN_TOOL:
        return _plan_verdict(event.tool_input, answers[0], image_path)

    # Wording comes from the host's input, since what was stored may have been redacted.
    questions = _Questions.model_validate(event.tool_input).questions
    chosen: Json = {}
    annotations: Json = {}
    for question, answer in zip(questions, answers, strict=True):
        labels = ", ".join(question.options[at].label for at in answer.choices or ())
        remarks = _remarks(answer, image_path)
        chosen[question.question] = labels or remarks
        if labels and remarks:
            annotations[question.question] = {"notes": remarks}
    # Whatever the model itself put under these keys is not the operator's.
    asked = {key: value for key, value in event.tool_input.items() if key != "annotations"}
    return Allowed(
        {**asked, "answers": chosen, **({"annotations": annotations} if annotations else {})}
    )


def _item(question: _Question) -> Json:
    previews = (
        f"**{option.label}**\n\n{_fenced(option.preview)}"
        for option in question.options
        if option.preview
    )
    return {
        "prompt": question.question,
        "title": question.header,
        "description": "\n\n".join(previews),
        "options": [option.model_dump(exclude={"preview"}) for option in question.options],
        "multiple": question.multiple,
    }


def _fenced(text: str) -> str:
    longest_run = max(map(len, re.findall("`+", text)), default=0)
    fence = "`" * max(3, longest_run + 1)
    return f"{fence}\n{text}\n{fence}"


def _plan_review(plan: _Plan, rejected_plan_id: str | None) -> Json:
    heading = _PLAN_HEADING.match(plan.plan)
    return {
        "shape": "review",
        "prompt": "Go ahead with this plan?",
        "title": heading and heading[1],
        "description": plan.plan,
        "sources": [{"path": plan.path}] if plan.path else [],
        "parentInteractionId": rejected_plan_id,
    }


def _plan_verdict(tool_input: Json, answer: Answer, image_path: ImagePath) -> Verdict:
    remarks = _remarks(answer, image_path)
    if answer.choices != [_APPROVE]:
        return Denied(f"The operator wants changes to this plan.\n\n{remarks}".strip())
    # An approval that does not echo the plan is ignored, and it has no other room for notes.
    if not remarks:
        return Allowed(tool_input)
    plan = f"{tool_input['plan'].rstrip()}\n\n## Notes from the operator\n\n{remarks}\n"
    return Allowed({**tool_input, "plan": plan})


def _remarks(answer: Answer, image_path: ImagePath) -> str:
    comments = (f'On "{comment.quote}": {comment.text}' for comment in answer.comments)
    images = (f"Attached image: {image_path(image.sha256)}" for image in answer.images)
    return "\n\n".join(filter(None, (answer.notes, *comments, *images)))
