"""Projects, their groups, and what they declare."""

from typing import Any

from bench.largest import numbered
from bench.limits.area import Area, accepted, expect
from bench.limits.rig import Rig
from mousecat.core.models import Json
from support.projects import folder_with, group_of, surface_at

area = Area()


def register(rig: Rig, id: str, *documents: str, **fields: Any) -> Json:
    root = folder_with(rig.folder / id, dict.fromkeys(("README.md", *documents), "# Kiln\n"))
    surface = surface_at(root, *documents, id=id, **fields)
    return rig.host.call("mousecat_projects", action="register", surface=surface)


def _group(rig: Rig, id: str, *members: str) -> Json:
    return rig.host.call("mousecat_projects", action="register", group=group_of(id, *members))


@area.drives("DATA_SOURCE_BYTES")
def _summarised(rig: Rig, limit: int) -> None:
    row = '{"degrees":999}\n'
    source = {"name": "log", "path": "log.jsonl", "format": "jsonl"}
    root = folder_with(rig.folder / "logs", {"log.jsonl": ""})
    rig.either_side(
        limit, lambda size: register(rig, "logs", dataSources=[{**source, "maxBytes": size}])
    )
    for size in (limit, limit + len(row)):
        (root / "log.jsonl").write_text(row * (size // len(row)))
        reply = rig.host.call("mousecat_projects", action="data", surfaceId="logs", source="log")
        summary = accepted(reply)["summary"]
        expect(
            (summary["rows"], summary["truncated"]) == (limit // len(row), size > limit), summary
        )


@area.drives("DOCUMENTS_PER_PROJECT")
def _documents(rig: Rig, limit: int) -> None:
    paths = [f"{name}.md" for name in numbered(limit + 1)]
    rig.either_side(limit, lambda count: register(rig, "documents", *paths[:count]))


@area.drives("DATA_SOURCES_PER_PROJECT")
def _sources(rig: Rig, limit: int) -> None:
    names = numbered(limit + 1)
    folder_with(rig.folder / "sources", {f"{name}.txt": "Cone 6\n" for name in names})
    sources = [{"name": name, "path": f"{name}.txt", "format": "text"} for name in names]
    rig.either_side(limit, lambda count: register(rig, "sources", dataSources=sources[:count]))


@area.drives("INTERACTION_IDS_PER_PROJECT")
def _interaction_ids(rig: Rig, limit: int) -> None:
    ids = [rig.host.ask()["interactionId"] for _ in range(limit + 1)]
    rig.either_side(limit, lambda count: register(rig, "threads", interactionIds=ids[:count]))


@area.drives("PROJECTS")
def _projects_and_groups(rig: Rig, limit: int) -> None:
    held = len(rig.daemon.post("/api/projects", action="list")["registered"])
    rig.one_too_many(limit, lambda number: register(rig, f"p{number}"), held)
    rig.one_too_many(limit, lambda number: _group(rig, f"g{number}", f"p{held}"))
    accepted(rig.daemon.get("/api/projects"))


@area.drives("MEMBERS_PER_GROUP")
def _members(rig: Rig, limit: int) -> None:
    listed = rig.daemon.post("/api/projects", action="list")["registered"]
    ids = [surface["surfaceId"] for surface in listed]
    rig.either_side(limit, lambda count: _group(rig, "g0", *ids[:count]))
