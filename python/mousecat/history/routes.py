"""The operator's routes."""

from quart import Blueprint, Response, request

from mousecat.core.http import json_response
from mousecat.core.inputs import parse
from mousecat.history.requests import Named, Search
from mousecat.history.service import History

_HITS_PER_PAGE = 40


def history_routes(history: History) -> Blueprint:
    routes = Blueprint("history", __name__)

    @routes.get("/api/history")
    async def search() -> Response:
        wanted = parse(Search, {"limit": _HITS_PER_PAGE, **request.args.to_dict()})
        return json_response(await history.search(wanted))

    @routes.get("/api/history/record")
    async def record() -> Response:
        named = parse(Named, request.args.to_dict())
        return json_response(await history.read(named.ref, named.revision))

    return routes
