"""The operator's routes for questions."""

from collections.abc import Iterable
from itertools import islice
from typing import cast, get_args

import trio
from quart import Blueprint, Response, request

from mousecat.core import attachments
from mousecat.core.errors import Refusal
from mousecat.core.http import json_response, read_body, read_input
from mousecat.core.inputs import Identifier, Input, Label, PageCursor, parse
from mousecat.core.models import Json
from mousecat.core.records import Change, Record
from mousecat.core.references import resolve
from mousecat.core.store import Store
from mousecat.questions.commands import Command, CommandId, CommandValues, ItemKey, SaveDraft
from mousecat.questions.model import Item
from mousecat.questions.records import ITEMS, find_interaction, items_of
from mousecat.questions.service import Questions
from mousecat.questions.views import interaction_view, masked_interaction, values_of
from mousecat.questions.wall import RECENT_ITEMS, with_context

_ACTION_SCHEMA = "mousecat.operator-action/1"


class _OneInteraction(Input):
    id: Identifier


class _RecentPage(Input):
    before: PageCursor | None = None


class _AttachmentTarget(Input):
    item: ItemKey


class _Referenced(_AttachmentTarget):
    kind: Label
    id: Label


def question_routes(questions: Questions) -> Blueprint:
    routes = Blueprint("questions", __name__)
    store = questions.store

    def shown(items: Iterable[Record[Item]]) -> list[Json]:
        sent: set[str] = set()
        return [record.to_json() for item in items for record in with_context(store, item, sent)]

    @routes.post("/api/command")
    async def command() -> Response:
        sent = await read_input(Command)
        if sent.command_id not in get_args(CommandId):
            message = f"commandId: must be one of {', '.join(get_args(CommandId))}."
            raise Refusal("command-not-allowed", message, http_status=403)
        try:
            values = parse(CommandValues, sent.values)
            changes = await questions.answering.command(cast(CommandId, sent.command_id), values)
        except Refusal as refusal:
            failure = {**refusal.to_json(_ACTION_SCHEMA), "commandId": sent.command_id}
            return json_response(failure, 507 if refusal.http_status == 507 else 409)
        applied = _changed_records(store, changes) if sent.brief else _whole(store, values)
        return json_response(
            {"schema": _ACTION_SCHEMA, "ok": True, "commandId": sent.command_id, **applied}
        )

    @routes.post("/api/drafts")
    async def save_draft() -> Response:
        await questions.answering.save_draft(await read_input(SaveDraft))
        return json_response({"ok": True})

    @routes.get("/api/interaction")
    async def interaction() -> Response:
        found = find_interaction(store, parse(_OneInteraction, request.args.to_dict()).id)
        return json_response({"ok": True, "records": shown(items_of(store, found))})

    @routes.get("/api/recent")
    async def recent() -> Response:
        before = parse(_RecentPage, request.args.to_dict()).before
        settled = store.index(ITEMS, "settled", after=before, reverse=True)
        page = list(islice(settled, RECENT_ITEMS))
        records = shown(store.require(ITEMS, key) for key, _ in page)
        more = page[-1][1] if any(settled) else None
        return json_response({"ok": True, "records": records, "next": more})

    @routes.post("/api/attachments")
    async def upload() -> Response:
        key = parse(_AttachmentTarget, request.args.to_dict()).item
        item = questions.answering.item_at(key).value
        content = await read_body("image/png")
        verified = await trio.to_thread.run_sync(
            lambda: attachments.verify(content, field="body", sensitive=item.sensitive)
        )
        await questions.attachments.save([verified], item.interaction_key)
        return json_response(verified.image)

    @routes.post("/api/attachments/referenced")
    async def attach_referenced() -> Response:
        sent = await read_input(_Referenced)
        item = questions.answering.item_at(sent.item).value
        resolved = await resolve(questions.resolvers, sent.kind, sent.id, field="id")
        verified = await trio.to_thread.run_sync(
            lambda: attachments.verify_resolved(resolved, field="id", sensitive=item.sensitive)
        )
        await questions.attachments.save([verified], item.interaction_key)
        return json_response(verified.image)

    @routes.get("/api/attachments/<sha256>")
    async def download(sha256: str) -> Response:
        return Response(await questions.attachments.read(sha256), content_type="image/png")

    return routes


def _changed_records(store: Store, changes: list[Change]) -> Json:
    keys = [change.id for change in changes if change.collection == ITEMS.name]
    return {"records": [store.require(ITEMS, key).to_json() for key in keys]}


def _whole(store: Store, values: CommandValues) -> Json:
    interaction = find_interaction(store, values.interaction_id)
    items = values_of(items_of(store, interaction), masked=False)
    return {"interaction": interaction_view(interaction, items, abridged=False)}


def snapshot_widget(questions: Questions, limit: int) -> Json:
    """The newest pending interactions, with sensitive text left out."""
    views = [
        interaction_view(
            masked_interaction(interaction),
            values_of(items_of(questions.store, interaction), masked=True),
            abridged=False,
        )
        for interaction in islice(questions.pending(), limit)
    ]
    pending_items = [
        {"interactionId": view["interactionId"], **item}
        for view in views
        for item in view["items"]
        if item["status"] in ("open", "deferred")
    ]
    return {
        "interaction": views[0] if views else None,
        "interactions": views,
        "pendingItems": pending_items,
    }
