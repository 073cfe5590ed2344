"""`mousecat_projects`: the folders that hosts work in, their documents and their questions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from mousecat.access.model import OBSERVER, OPERATOR_INTERACTION, project_key
from mousecat.core.actions import Action, ActionInput, Call, GrantRule, Reply, Tool
from mousecat.core.errors import Refusal
from mousecat.core.models import Json
from mousecat.core.redaction import redact
from mousecat.projects import describing, discovery
from mousecat.projects.describing import group_view, next_call, page_of, surface_view
from mousecat.projects.model import GRAPH_SCHEMA, Group, Surface
from mousecat.projects.overview import refs_of
from mousecat.projects.registration import Registration
from mousecat.projects.requests import Data, Describe, DraftRequest, Named, Paged, Register, Threads
from mousecat.projects.service import Projects

DESCRIPTION = """\
A project's documents, data and past questions. "describe" (by surfaceId, groupId or projectRef) \
gives document excerpts and threads; "data" summarises one source. "draft" proposes a surface for \
a root, to pass to "register", which has its files indexed for mousecat_history. A folder that the \
operator has not opened raises an approval card first. "graph" summarises a development graph; \
with `query` it searches nodes; with `node` it gives that node's neighbourhood; with `node` and \
`to`, the paths between them. Make the call in `next` for more."""

# The shared machinery's codes, as the protocol spells them for this tool.
_PROTOCOL_CODES = {
    "permit-required": "project-surface-permit-required",
    "unknown-projects-action": "unknown-project-surface-action",
}
_SURFACE: Json = {
    "surfaceId": "kiln",
    "projectRef": "project:kiln",
    "projectKind": "repository",
    "root": "/srv/kiln",
    "identityMarkers": ["README.md"],
    "governingDocuments": [{"role": "readme", "path": "README.md"}],
    "dataSources": [
        {"name": "docs", "path": "docs", "format": "text"},
        {"name": "map", "path": "map.json", "format": "json", "schema": GRAPH_SCHEMA},
    ],
}


def projects_tool(projects: Projects, later: Mapping[str, Action[Any]]) -> Tool:
    """`later` are the actions that features built on projects add. They only read."""
    on = _Handlers(projects, Registration(projects))
    to_read: GrantRule[Any] = GrantRule(f"`{OBSERVER}`", on.to_read)
    to_write: GrantRule[Any] = GrantRule(f"`{OPERATOR_INTERACTION}` and `{OBSERVER}`", on.to_write)
    kiln: Json = {"surfaceId": "kiln"}
    actions: dict[str, Action[Any]] = {
        "list": Action("List the surfaces and groups.", Paged, on.list, {}, to_read),
        "discover": Action(
            "Draft each folder under `projects.roots`.", Paged, on.discover, {}, to_read
        ),
        "draft": Action(
            "Propose a folder's surface.", DraftRequest, on.draft, {"root": "/srv/kiln"}, to_read
        ),
        "register": Action(
            "Add or replace a surface, or a group of surfaces and groups.",
            Register,
            on.register,
            {"surface": _SURFACE},
            to_write,
        ),
        "describe": Action(
            "Give a project's documents and threads.", Describe, on.describe, kiln, to_read
        ),
        "threads": Action(
            "List a project's questions, or everyone's.",
            Threads,
            on.threads,
            {"projectRef": "project:kiln"},
            to_read,
        ),
        "data": Action(
            "Summarise a data source.", Data, on.data, {**kiln, "source": "docs"}, to_read
        ),
        **{name: replace(action, grant=to_read) for name, action in later.items()},
        "unregister": Action(
            "Remove a surface or group. Its files stay.", Named, on.unregister, kiln, to_write
        ),
    }
    return Tool(
        "projects",
        "Projects",
        DESCRIPTION,
        actions,
        failure_fields=lambda code: {"code": _PROTOCOL_CODES.get(code, code)},
    )


@dataclass(frozen=True)
class _Handlers:
    projects: Projects
    registration: Registration

    def to_read(self, call: Call, request: ActionInput) -> str:
        """In the protocol a permit to write also reads. It still gives no host more than it has."""
        is_writer = request.permit and request.permit.profile_id == OPERATOR_INTERACTION
        return (
            OPERATOR_INTERACTION if is_writer and self.registration.is_observer(call) else OBSERVER
        )

    def to_write(self, call: Call, request: ActionInput) -> str:
        """Who may not see the projects needs a card to change them, and a surface has its own."""
        has_own_card = isinstance(request, Register) and request.surface is not None
        may_write = OPERATOR_INTERACTION in call.grants
        is_blind = may_write and not has_own_card and not self.registration.is_observer(call)
        return OBSERVER if is_blind else OPERATOR_INTERACTION

    async def list(self, call: Call, request: Paged) -> Reply:
        async def view(entry: Surface | Group) -> Json:
            if isinstance(entry, Group):
                return group_view(entry)
            return surface_view(self.projects, entry)

        views, rest = await page_of(self.projects.everything(), request.page, view)
        return _reply(
            "projects.list",
            registered=[each for each in views if "surfaceId" in each],
            groups=[each for each in views if "groupId" in each],
            **_more("list", rest),
        )

    async def discover(self, call: Call, request: Paged) -> Reply:
        from_disk = self.projects.from_disk
        folders = await from_disk(discovery.child_folders, self.projects.roots)
        drafts, rest = await page_of(
            folders, request.page, lambda root: from_disk(discovery.discovered, root)
        )
        hint = {} if self.projects.roots else {"hint": "The config sets no `projects.roots`."}
        return _reply("projects.discover", drafts=drafts, **hint, **_more("discover", rest))

    async def draft(self, call: Call, request: DraftRequest) -> Reply:
        root = await self.registration.root_to_survey(call, request.root)
        draft = await self.projects.from_disk(lambda: discovery.draft_of(root, proposes=True))
        note = {"note": redact(request.note)} if request.note else {}
        return Reply({**draft, "ok": True, **note})

    async def register(self, call: Call, request: Register) -> Reply:
        if request.surface and not request.group:
            surface = await self.registration.register(call, request.surface)
            return _reply("projects.register", surface=surface_view(self.projects, surface))
        if request.group and not request.surface:
            await self.projects.put_group(group := request.group.stored())
            return _reply("projects.group-register", group=group_view(group))
        message = "surface: give either a surface or a group."
        raise Refusal("project-surface-required", message, field="surface")

    async def unregister(self, call: Call, request: Named) -> Reply:
        if request.surface_id and not request.group_id:
            await self.registration.unregister(request.surface_id)
            return _reply("projects.unregister", surfaceId=request.surface_id)
        if request.group_id and not request.surface_id:
            await self.projects.remove_group(request.group_id)
            return _reply("projects.unregister", groupId=request.group_id)
        message = "surfaceId: give either a surfaceId or a groupId."
        raise Refusal("project-surface-required", message, field="surfaceId")

    async def describe(self, call: Call, request: Describe) -> Reply:
        named = self._named(request)
        if named and isinstance(named[0], Group):
            described = await describing.describe_group(self.projects, named[0], request.page)
            return _reply("projects.group-describe", **described)
        if surfaces := [each for each in named if isinstance(each, Surface)]:
            described = await describing.describe_surface(self.projects, surfaces[0], request.page)
            if others := [each.surface_id for each in surfaces[1:]]:
                described["otherSurfaceIds"] = others
            return _reply("projects.describe", **described)
        if request.project_ref is None:
            message = "surfaceId: give a surfaceId, a groupId or a projectRef."
            raise Refusal("project-surface-or-ref-required", message, field="surfaceId")
        threads = await describing.first_threads(self.projects, request.project_ref)
        if not threads["live"] and not threads["archived"]:
            message = f"No surface and no question names {request.project_ref!r}."
            raise Refusal("unknown-project-surface", message)
        return _reply("projects.describe", surface=None, page=None, threads=threads)

    async def threads(self, call: Call, request: Threads) -> Reply:
        places = await self.projects.work.places(self.projects.surfaces())
        ref = request.project_ref
        if request.surface_id:
            ref = self.projects.surface(request.surface_id).value.project_ref
        if request.group_id:
            group = self.projects.group(request.group_id).value
            ref, scope = group.project_ref, places.scope(refs_of(self.projects, group))
        else:
            scope = places.scope([ref]) if ref else places.everything()
        page = await self.projects.work.threads(scope, request.page)
        selector = request.model_dump(exclude={"page", "permit"}, exclude_none=True)
        threads = page.model_dump(exclude={"next"})
        more = _more("threads", page.next, **selector)
        return _reply("projects.threads", projectRef=ref, threads=threads, **more)

    async def data(self, call: Call, request: Data) -> Reply:
        summary = await describing.data_summary(self.projects, request.surface_id, request.source)
        return _reply("project-data-summary", summary=summary.model_dump(exclude_none=True))

    def _named(self, request: Describe) -> Sequence[Surface | Group]:
        if request.surface_id:
            return [self.projects.surface(request.surface_id).value]
        if request.group_id:
            return [self.projects.group(request.group_id).value]
        key = request.project_ref and project_key(request.project_ref)
        entries = self.projects.everything()
        return [
            each for each in entries if each.project_ref and project_key(each.project_ref) == key
        ]


def _reply(schema: str, /, **fields: object) -> Reply:
    return Reply({"schema": f"mousecat.{schema}/1", "ok": True, **fields})


def _more(action: str, page: str | None, **selector: object) -> Json:
    return {"next": next_call(action, **selector, page=page)} if page else {}
