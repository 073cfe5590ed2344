"""Projects in the shapes that hosts read, a page at a time."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from pydantic_core import to_json

from mousecat.core import limits
from mousecat.core.errors import Refusal
from mousecat.core.models import Json
from mousecat.projects.drafting import label_from
from mousecat.projects.excerpts import look_at, read_document
from mousecat.projects.model import GoverningDocument, Group, Surface
from mousecat.projects.service import Projects, how_to_allow
from mousecat.projects.summaries import summarise
from mousecat.projects.wire import DataSummary, ThreadPage

EntryT = TypeVar("EntryT")

# A description starts the list of threads, and leaves most of its room to the documents.
_THREAD_BYTES = 2 * limits.KIB


def next_call(action: str, **arguments: object) -> Json:
    return {"tool": "mousecat_projects", "arguments": {"action": action, **arguments}}


async def page_of(
    entries: Sequence[EntryT],
    start: int,
    view: Callable[[EntryT], Awaitable[Json]],
    room: int = limits.RESULT_PAGE_BYTES,
) -> tuple[list[Json], str | None]:
    """The views that fit a result, at least one, and the `page` that goes on from there."""
    views: list[Json] = []
    for at in range(start, len(entries)):
        shown = await view(entries[at])
        if views and len(to_json([*views, shown])) > room:
            return views, str(at)
        views.append(shown)
    return views, None


def surface_view(projects: Projects, surface: Surface) -> Json:
    fields = surface.model_dump(exclude={"operator_paths"}, exclude_none=True)
    view = {"schema": "mousecat.project-surface/1", **fields, "readable": True}
    if projects.may_read(surface):
        return view
    return {**view, "readable": False, "hint": how_to_allow(surface)}


def group_view(group: Group) -> Json:
    return {"schema": "mousecat.project-group/1", **group.to_json()}


def threads_view(page: ThreadPage, **selector: str) -> Json:
    view = page.model_dump(exclude={"next"})
    return {**view, "next": next_call("threads", **selector, page=page.next)} if page.next else view


async def first_threads(projects: Projects, ref: str) -> Json:
    scope = (await projects.work.places(projects.surfaces())).scope([ref])
    return threads_view(await projects.work.threads(scope, room=_THREAD_BYTES), projectRef=ref)


async def describe_surface(projects: Projects, surface: Surface, start: int = 0) -> Json:
    """Later pages hold only further documents."""
    if not projects.may_read(surface):
        threads = await first_threads(projects, surface.project_ref)
        return {"surface": surface_view(projects, surface), "page": None, "threads": threads}

    async def read(declared: GoverningDocument) -> Json:
        document = await projects.from_disk(read_document, surface.root, declared)
        return document.model_dump(exclude={"is_directory"}, exclude_none=True)

    shown = surface_view(projects, surface)
    room = limits.RESULT_PAGE_BYTES - (0 if start else len(to_json(shown)))
    documents, rest = await page_of(surface.governing_documents, start, read, room)
    page = surface.model_dump(include={"surface_id", "project_ref", "project_kind", "root"})
    page["governingDocuments"] = documents
    more = {"next": next_call("describe", surfaceId=surface.surface_id, page=rest)} if rest else {}
    if start:
        return {"page": page, **more}
    return {
        "surface": shown,
        "page": {**page, **await projects.from_disk(_markers_and_sources, surface)},
        "threads": await first_threads(projects, surface.project_ref),
        **more,
    }


async def describe_group(projects: Projects, group: Group, start: int = 0) -> Json:
    async def describe_member(id: str) -> Json:
        member = {"surfaceId": id, "surface": None, "page": None, "threads": None, "missing": False}
        record = projects.member(id)
        if record is None:
            return {**member, "missing": True}
        if isinstance(record.value, Surface):
            return {**member, **await describe_surface(projects, record.value)}
        inner = group_view(record.value)
        return {**member, "group": inner, "next": next_call("describe", groupId=id)}

    members, rest = await page_of(group.member_surface_ids, start, describe_member)
    more = {"next": next_call("describe", groupId=group.group_id, page=rest)} if rest else {}
    return {"group": group_view(group), "members": members, **more}


async def data_summary(projects: Projects, surface_id: str, name: str) -> DataSummary:
    surface = projects.surface(surface_id).value
    sources = {source.name: source for source in surface.data_sources}
    if name not in sources:
        message = f"source: {surface_id} declares {', '.join(sources) or 'no data sources'}."
        raise Refusal("project-surface-data-source-unknown", message, http_status=404)
    projects.check_may_read(surface)
    return await projects.from_disk(summarise, surface.root, sources[name])


def _markers_and_sources(surface: Surface) -> Json:
    markers = [look_at(surface.root, path) for path in surface.identity_markers]
    sources = [
        {
            "label": label_from(source.name),
            **source.model_dump(exclude={"max_bytes"}, exclude_none=True),
            **look_at(surface.root, source.path).model_dump(exclude_none=True),
        }
        for source in surface.data_sources
    ]
    return {
        "identityMarkers": [marker.model_dump(include={"path", "exists"}) for marker in markers],
        "dataSources": sources,
    }
