"""The short rows of a recall. What is sensitive is masked in them, whoever reads."""

from pydantic import JsonValue

from mousecat.core.models import Json, without_nulls
from mousecat.history.origins.asks import Asks, ref_of
from mousecat.history.origins.wording import answer_in_brief, shortened
from mousecat.history.records import SUPERSESSIONS
from mousecat.questions.answering import HELD_NOTE
from mousecat.questions.model import SENSITIVE_LOST, Interaction, Item, Question, result_status
from mousecat.questions.options import as_text
from mousecat.questions.records import Standing
from mousecat.questions.views import masked_interaction, masked_item, progress_view
from mousecat.queue.records import Entry
from mousecat.sessions.reader import Reader
from mousecat.sessions.records import WORK_SESSIONS

_QUESTION_CHARS = 160
_REMARK_CHARS = 120
_LABEL_CHARS = 60


def question_row(reader: Reader, interaction: Interaction, item: Item) -> Json:
    question = masked_item(item).question
    advice, sources = question.recommended_default, question.evidence.sources
    if advice is None and question.recommendation and question.recommendation.choices:
        advice = question.options[question.recommendation.choices[0]].value
    places = (source.path or source.url or source.label or "" for source in sources[:2])
    return {
        "id": item.id,
        "shape": question.shape,
        "question": _in_a_line(question),
        "recommendedDefault": brief(advice),
        "evidence": [shortened(place, _REMARK_CHARS) for place in places],
        "interactionId": reader.id_of(interaction),
        **({"status": item.status} if item.status == "deferred" else {}),
    }


def thread_row(reader: Reader, entry: Entry) -> Json:
    item = masked_item(entry.item)
    row: Json = {
        "id": item.id,
        "shape": item.question.shape,
        "prompt": _in_a_line(item.question),
        "status": entry.status,
        "parentThreadId": entry.thread.parent_id,
    }
    if report := entry.thread.standing_report(item):
        row |= {"standing": "reported", "holdReason": brief(report.said)}
    elif item.status == "held":
        row |= {"standing": "ruling", "holdReason": _hold_reason(item)}
    return without_nulls({**row, **_whose(reader, entry.interaction)})


def response_row(reader: Reader, interaction: Interaction, item: Item) -> Json:
    item = masked_item(item)
    row: Json = {
        "ref": ref_of(interaction, item),
        "question": _in_a_line(item.question),
        "answer": answer_in_brief(item),
        "reason": _hold_reason(item) if item.status == "held" else None,
        "at": item.updated_at,
        "corrected": item.corrections > 0 or None,
    }
    if ended := reader.store.get(SUPERSESSIONS, item.key):
        by = ended.value.by and Asks(reader.store).ref_at(ended.value.by)
        row |= {"superseded": True, "supersededBy": by}
    return without_nulls({**row, **_whose(reader, interaction)})


def chain_row(
    reader: Reader, interaction: Interaction, shapes: list[str], is_uncollected: bool
) -> Json:
    states = Standing(reader.store, interaction).counts()
    status = result_status(states)
    title = masked_interaction(interaction).title
    progress = {name: count for name, count in progress_view(states).items() if count}
    extras = {
        "title": title and shortened(title, _REMARK_CHARS),
        "progress": progress if interaction.item_count > 1 else None,
        "uncollected": is_uncollected or None,
        "reason": SENSITIVE_LOST if states["lost"] else None,
    }
    return {
        "interactionId": reader.id_of(interaction),
        "sessionId": _session_id(reader, interaction),
        "status": "open" if status == "pending" else status,
        "shapes": shapes,
        **without_nulls({**extras, **_whose(reader, interaction)}),
    }


def brief(value: JsonValue) -> JsonValue:
    """A short value stays as it is, and a long one becomes the start of its text."""
    text = as_text(value)
    return value if len(text) <= _REMARK_CHARS else shortened(text, _REMARK_CHARS)


def _in_a_line(question: Question) -> str:
    parts = dict.fromkeys(filter(None, (question.candidate, question.prompt)))
    return shortened(": ".join(parts), _QUESTION_CHARS)


def _hold_reason(item: Item) -> str | None:
    notes = item.answer.notes if item.answer else HELD_NOTE
    return None if notes == HELD_NOTE else shortened(notes, _REMARK_CHARS)


def _session_id(reader: Reader, interaction: Interaction) -> str | None:
    if reader.asked(interaction):
        return interaction.session_id
    record = reader.store.get(WORK_SESSIONS, interaction.agent.id)
    return record.value.id if record and reader.may_learn_id(record.value) else None


def _whose(reader: Reader, interaction: Interaction) -> Json:
    """Without what the reader knows already."""
    agent, project = interaction.agent, masked_interaction(interaction).project
    name = f"{shortened(agent.client, _LABEL_CHARS)} {agent.name}"
    return {
        "agent": None if reader.asked(interaction) else name,
        "projectRef": project.ref if project and not reader.project_ref else None,
    }
