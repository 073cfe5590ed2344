"""The operator's routes for projects."""

from pydantic import ConfigDict
from quart import Blueprint, Response, request

from mousecat.core.http import json_response, read_input
from mousecat.core.inputs import Input, Label, parse
from mousecat.projects.administration import administer
from mousecat.projects.declarations import Id
from mousecat.projects.describing import data_summary
from mousecat.projects.excerpts import read_document
from mousecat.projects.overview import overview, scope_of
from mousecat.projects.service import Projects
from mousecat.projects.wire import Contents, NodeKind
from mousecat.projects.work import ThreadCursor


class _Command(Input):
    """Each action reads its own fields."""

    model_config = ConfigDict(extra="allow")


class _OneSurface(Input):
    id: Id


class _OneSource(_OneSurface):
    source: Id


class _Threads(Input):
    kind: NodeKind
    id: Label = ""
    page: ThreadCursor | None = None


def project_routes(projects: Projects) -> Blueprint:
    routes = Blueprint("projects", __name__)

    @routes.get("/api/projects")
    async def everything() -> Response:
        return json_response(await overview(projects))

    @routes.post("/api/projects")
    async def manage() -> Response:
        return json_response(await administer(projects, (await read_input(_Command)).to_json()))

    @routes.get("/api/projects/contents")
    async def contents() -> Response:
        surface = projects.surface(parse(_OneSurface, request.args.to_dict()).id).value
        readable = projects.may_read(surface)
        declared = surface.governing_documents if readable else []
        documents = [await projects.from_disk(read_document, surface.root, d) for d in declared]
        return json_response(Contents(surface=surface, readable=readable, documents=documents))

    @routes.get("/api/projects/data")
    async def data() -> Response:
        sent = parse(_OneSource, request.args.to_dict())
        return json_response(await data_summary(projects, sent.id, sent.source))

    @routes.get("/api/projects/threads")
    async def threads() -> Response:
        """The page has the live ones already."""
        sent = parse(_Threads, request.args.to_dict())
        scope = await scope_of(projects, sent.kind, sent.id)
        cursor = sent.page or "archived:"
        return json_response(await projects.work.threads(scope, cursor, for_operator=True))

    return routes
