"""The operator's routes."""

from typing import Annotated

from pydantic import Field
from quart import Blueprint, Response, request

from mousecat.core import limits
from mousecat.core.http import json_response, read_input
from mousecat.core.inputs import Input, Label, parse
from mousecat.precedents.service import Precedents
from mousecat.precedents.wire import Successors
from mousecat.questions.commands import ItemKey


class _OneItem(Input):
    key: ItemKey


class _SuccessorSearch(_OneItem):
    query: Annotated[str, Field(max_length=limits.QUERY_CHARS)] = ""


class _Supersession(_OneItem):
    by: ItemKey | None = None


class _Export(Input):
    project: Label


def precedent_routes(precedents: Precedents) -> Blueprint:
    routes = Blueprint("precedent", __name__)

    @routes.get("/api/precedent")
    async def precedent() -> Response:
        return json_response(await precedents.for_item(parse(_OneItem, request.args.to_dict()).key))

    @routes.get("/api/rulings/successors")
    async def successors() -> Response:
        sent = parse(_SuccessorSearch, request.args.to_dict())
        return json_response(Successors(rulings=await precedents.successors(sent.key, sent.query)))

    @routes.post("/api/rulings/supersede")
    async def supersede() -> Response:
        sent = await read_input(_Supersession)
        await precedents.superseding.supersede(sent.key, sent.by)
        return json_response({"ok": True})

    @routes.post("/api/rulings/restore")
    async def restore() -> Response:
        await precedents.superseding.restore((await read_input(_OneItem)).key)
        return json_response({"ok": True})

    @routes.post("/api/rulings/export")
    async def export() -> Response:
        return json_response(await precedents.export((await read_input(_Export)).project))

    return routes
