"""Pages of questions, for an agent that has lost track of its own."""

from collections.abc import Iterator

from mousecat.access.model import OBSERVER
from mousecat.core.actions import Call
from mousecat.core.models import Json
from mousecat.questions.model import Interaction, result_status
from mousecat.questions.receipts import agent_owner, client_owner
from mousecat.questions.records import find_interaction, items_of
from mousecat.questions.requests import List, Snapshot
from mousecat.questions.service import Questions
from mousecat.questions.views import (
    fits_a_page,
    masked_interaction,
    page_sized_view,
    progress_view,
    values_of,
)

_SUMMARY_CHARS = 200


def uncollected(questions: Questions, call: Call, request: List) -> Json:
    """Questions that are open, and answers that their host has not yet collected."""
    owner = _owner(questions, call, request)
    entries = () if owner is None else questions.receipts.uncollected(owner, request.page)
    rows = (
        (_summary(questions, call, find_interaction(questions.store, id)), cursor)
        for id, cursor in entries
    )
    again = {"action": "list", **request.model_dump(exclude_defaults=True)}
    page = {"schema": "mousecat.widget.list/1", **_page(rows, again)}
    is_empty = request.scope == "agent" and not page["interactions"]
    if is_empty and any(questions.receipts.uncollected([call.host], None)):
        page["hint"] = 'Other conversations of this host have some: list with scope "host".'
    return page


def snapshot(questions: Questions, call: Call, request: Snapshot) -> Json:
    """Pending interactions in full: every host's for an observer, else the caller's own."""
    hosts = () if OBSERVER in call.grants else (call.host,)
    rows = (
        (_masked_view(questions, interaction), interaction.id)
        for interaction in questions.pending(*hosts, before=request.page)
    )
    return {"schema": "mousecat.widget.snapshot/1", **_page(rows, {"action": "snapshot"})}


def _owner(questions: Questions, call: Call, request: List) -> list[str] | None:
    if request.scope != "agent":
        return [call.host] if request.scope == "host" else []
    conversation = request.session_id or call.conversation
    if conversation is None:
        return client_owner(call.host, call.client)
    agent = questions.agents.find(call, conversation)
    return agent_owner(agent) if agent else None


def _page(rows: Iterator[tuple[Json, str]], again: Json) -> Json:
    page: list[Json] = []
    last_cursor = None
    for row, cursor in rows:
        if page and not fits_a_page([*page, row]):
            more = {"tool": "mousecat_widget", "arguments": {**again, "page": last_cursor}}
            return {"interactions": page, "next": more}
        page.append(row)
        last_cursor = cursor
    return {"interactions": page}


def _summary(questions: Questions, call: Call, interaction: Interaction) -> Json:
    masked = interaction.agent.host != call.host
    items = values_of(items_of(questions.store, interaction), masked=masked)
    shown = masked_interaction(interaction) if masked else interaction
    return {
        "interactionId": shown.interaction_id,
        "status": result_status(items),
        "title": shown.title and shown.title[:_SUMMARY_CHARS],
        "prompt": items[0].question.prompt[:_SUMMARY_CHARS],
        "projectRef": shown.project.ref if shown.project else None,
        "agent": f"{shown.agent.client} {shown.agent.name}",
        "createdAt": shown.created_at,
        "progress": {name: count for name, count in progress_view(items).items() if count},
    }


def _masked_view(questions: Questions, interaction: Interaction) -> Json:
    items = values_of(items_of(questions.store, interaction), masked=True)
    return page_sized_view(masked_interaction(interaction), items)
