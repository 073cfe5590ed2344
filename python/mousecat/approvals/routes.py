"""Deciding approval cards, one at a time."""

from quart import Blueprint, Response

from mousecat.approvals.model import Decide
from mousecat.approvals.service import APPROVALS, Approvals
from mousecat.core.http import json_response, read_input
from mousecat.core.store import Store


def approval_routes(approvals: Approvals, store: Store) -> Blueprint:
    routes = Blueprint("approvals", __name__)

    @routes.get("/api/approvals")
    async def list_pending() -> Response:
        records = [store.require(APPROVALS, id).to_json() for id in approvals.pending_ids()]
        return json_response({"ok": True, "records": records})

    @routes.post("/api/approvals")
    async def decide() -> Response:
        records = await approvals.decide(await read_input(Decide))
        return json_response({"ok": True, "records": [record.to_json() for record in records]})

    return routes
