"""The operator's routes."""

from quart import Blueprint, Response, request

from mousecat.core.http import json_response, read_input
from mousecat.core.inputs import Identifier, Input, parse
from mousecat.core.limits import KIB
from mousecat.history.files.listing import CoverageQuery, coverage_page
from mousecat.history.files.service import Files

_PAGE_BYTES = 32 * KIB


class Check(Input):
    surface_id: Identifier


def file_routes(files: Files) -> Blueprint:
    routes = Blueprint("files", __name__)

    @routes.get("/api/coverage")
    async def coverage() -> Response:
        query = parse(CoverageQuery, request.args.to_dict())
        return json_response(await coverage_page(files, query, _PAGE_BYTES))

    @routes.post("/api/coverage")
    async def check() -> Response:
        await files.check((await read_input(Check)).surface_id)
        return json_response({"ok": True})

    return routes
