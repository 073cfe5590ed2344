"""Pages of questions, for an agent that has lost track of its own."""

from collections.abc import Iterator

from mousecat.access.model import OBSERVER
from mousecat.core.actions import Call
from mousecat.core.models import Json
from mousecat.core.redaction import SENSITIVE
from mousecat.core.store import Store
from mousecat.questions.model import Interaction, item_key, result_status
from mousecat.questions.ownership import is_known_asker
from mousecat.questions.receipts import agent_owner, client_owner
from mousecat.questions.records import INTERACTIONS, ITEMS, Standing, find_interaction, items_of
from mousecat.questions.requests import List, Snapshot
from mousecat.questions.service import Questions
from mousecat.questions.views import (
    fits_a_page,
    masked_interaction,
    masked_item,
    page_sized_view,
    progress_view,
    values_of,
)

_SUMMARY_CHARS = 200


def uncollected(questions: Questions, call: Call, request: List) -> Json:
    """Questions that are open, and answers that their host has not yet collected."""
    store = questions.store
    owner = _owner(questions, call, request)
    entries = () if owner is None else questions.receipts.uncollected(owner, request.page)
    rows = (
        (_summary(store, call, request.session_id, find_interaction(store, id)), cursor)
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
        (_masked_view(questions.store, call, request.session_id, interaction), interaction.id)
        for interaction in questions.pending(*hosts, before=request.page)
    )
    again = {"action": "snapshot", **request.model_dump(exclude_defaults=True)}
    return {"schema": "mousecat.widget.snapshot/1", **_page(rows, again)}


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


def _summary(store: Store, call: Call, session_id: str | None, interaction: Interaction) -> Json:
    first = store.require(ITEMS, item_key(interaction.id, interaction.first_item_id)).value
    states = Standing(store, interaction).counts()
    shown = interaction
    if not is_known_asker(call, session_id, interaction):
        shown, first = _for_others(store, interaction), masked_item(first)
    return {
        "interactionId": shown.interaction_id,
        "status": result_status(states),
        "title": shown.title and shown.title[:_SUMMARY_CHARS],
        "prompt": first.question.prompt[:_SUMMARY_CHARS],
        "projectRef": shown.project.ref if shown.project else None,
        "agent": f"{shown.agent.client} {shown.agent.name}",
        "createdAt": shown.created_at,
        "progress": {name: count for name, count in progress_view(states).items() if count},
    }


def _masked_view(
    store: Store, call: Call, session_id: str | None, interaction: Interaction
) -> Json:
    items = values_of(items_of(store, interaction), masked=True)
    if is_known_asker(call, session_id, interaction):
        return page_sized_view(masked_interaction(interaction), items)
    return page_sized_view(_for_others(store, interaction), items)


def _for_others(store: Store, interaction: Interaction) -> Interaction:
    """Without its sensitive text, and without any id that would collect some."""
    hidden: Json = {"session_id": None}
    if interaction.sensitive:
        hidden["interaction_id"] = SENSITIVE
    parent_id = interaction.parent_interaction_id
    if parent_id and (parent := store.get(INTERACTIONS, parent_id)) and parent.value.sensitive:
        hidden["parent_interaction_id"] = SENSITIVE
    return masked_interaction(interaction).model_copy(update=hidden)
