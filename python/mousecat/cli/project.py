"""`mousecatd project`: the folders that Mousecat may read, whether or not the daemon is running."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click

from mousecat.cli.output import Output, with_output
from mousecat.cli.ownership import administer

Json = dict[str, Any]

_KINDS = {"development.continuity-graph/1": "(graph)", "mousecat.world-manifest/1": "(world)"}

_administer = partial(administer, "/api/projects")


def _columns(rows: Sequence[Sequence[str]], indent: str = "") -> list[str]:
    """Never wrapped or cut, so that a path can be copied."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [indent + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def _index_and_show(output: Output, reply: Json, verb: str) -> None:
    """So that the very next search finds what is shown."""
    surface = reply["surface"]
    id = surface["surfaceId"]
    administer("/api/coverage", is_slow=True, surfaceId=id)
    declared = [*surface["governingDocuments"], *surface["dataSources"]]
    lines = _columns(
        [
            (each["path"], each["label"] or "", _KINDS.get(each.get("schema"), ""))
            for each in declared
        ],
        indent="  ",
    )
    advice = "To declare more" if declared else "It has no documents yet. To declare some"
    heading = f"{verb} {id} ({surface['projectRef']}) at {surface['root']}"
    output.show(
        reply, "\n".join([heading, *lines, f"{advice}: mousecatd project declare {id} PATH"])
    )


def _within(id: str, paths: Sequence[str]) -> list[str]:
    """A path as the shell completed it, if that lies in the project; else it is from the root."""
    registered = _administer(action="list")["registered"]
    roots = [Path(each["root"]) for each in registered if each["surfaceId"] == id.lower()]

    def from_root(path: Path) -> str:
        whole = path.parent.resolve() / path.name
        is_inside = roots and whole.is_relative_to(roots[0]) and whole.exists()
        return (whole.relative_to(roots[0]) if is_inside else path).as_posix()

    return [from_root(Path(path)) for path in paths]


@click.group()
def project() -> None:
    """Add, list and remove the folders whose documents Mousecat reads."""


@project.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path, readable=False))
@click.option("--id", metavar="ID", help="Its id, if not the folder's name.")
@click.option("--ref", metavar="REF", help="The projectRef to collect under, if not project:ID.")
@with_output
def add(output: Output, folder: Path, id: str | None, ref: str | None) -> None:
    """Add a folder with the documents found in it. Run it again to find new ones."""
    added = _administer(action="add", root=str(folder.absolute()), id=id, projectRef=ref)
    _index_and_show(output, added, "Added")


@project.command()
@click.argument("id")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--label", metavar="TEXT", help="What to call it on the page.")
@click.option("--graph", "is_graph", is_flag=True, help="A graph, whatever it holds now.")
@with_output
def declare(output: Output, id: str, paths: list[str], label: str | None, is_graph: bool) -> None:
    """Have more of a project's files or folders read, such as transcripts, a graph or a world."""
    changed = _administer(
        action="declare", id=id, paths=_within(id, paths), label=label, isGraph=is_graph
    )
    _index_and_show(output, changed, "Changed")


@project.command()
@click.argument("id")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@with_output
def undeclare(output: Output, id: str, paths: list[str]) -> None:
    """Stop reading some of a project's files or folders."""
    changed = _administer(action="undeclare", id=id, paths=_within(id, paths))
    _index_and_show(output, changed, "Changed")


@project.command()
@click.argument("id")
@with_output
def allow(output: Output, id: str) -> None:
    """Let Mousecat read the files that an imported project declares."""
    _index_and_show(output, _administer(action="allow", id=id), "Allowed")


@project.command()
@click.argument("id")
@click.argument("members", metavar="MEMBER...", nargs=-1, required=True)
@click.option("--label", metavar="TEXT", help="What to call it on the page.")
@click.option("--ref", metavar="REF", help="A projectRef for work on the group as a whole.")
@with_output
def group(output: Output, id: str, members: list[str], label: str | None, ref: str | None) -> None:
    """Make or replace a group of projects and other groups."""
    fields = {"groupId": id, "label": label or id, "projectRef": ref, "memberSurfaceIds": members}
    made = _administer(action="group", group=fields)
    output.show(made, f"{id} holds {', '.join(made['group']['memberSurfaceIds'])}.")


@project.command()
@click.argument("id", metavar="ID|DIR")
@click.option("--group", "is_group", is_flag=True, help="The group, if a project has the same id.")
@with_output
def remove(output: Output, id: str, is_group: bool) -> None:
    """Remove a project or group. Its files, questions and rulings stay."""
    listing = _administer(action="list")
    by_root = {each["root"]: each["surfaceId"] for each in listing["registered"]}
    ids = [
        each.get("surfaceId") or each["groupId"]
        for each in listing["registered"] + listing["groups"]
    ]
    named = id if id in ids else by_root.get(str(Path(id).resolve()), id)
    removed = _administer(action="remove", id=named, isGroup=is_group)
    output.show(removed, f"Removed {removed['removed']}. Its files were not touched.")


@project.command("list")
@with_output
def list_projects(output: Output) -> None:
    """List the projects and groups."""
    listing = _administer(action="list")
    surfaces, groups = listing["registered"], listing["groups"]
    rows = [
        (
            each["surfaceId"],
            each["projectRef"],
            str(len(each["governingDocuments"])),
            str(len(each["dataSources"])),
            each["root"],
        )
        for each in surfaces
    ]
    lines = _columns([("Project", "Ref", "Documents", "Sources", "Folder"), *rows])
    if not surfaces:
        lines = ["No projects yet. Add one with `mousecatd project add DIR`."]
    if groups:
        rows_of_groups = [
            (g["groupId"], g["label"], ", ".join(g["memberSurfaceIds"])) for g in groups
        ]
        lines += ["", *_columns([("Group", "Label", "Members"), *rows_of_groups])]
    for id in (each["surfaceId"] for each in surfaces if not each["readable"]):
        lines.append(f"{id} is not read until you run `mousecatd project allow {id}`.")
    output.show(listing, "\n".join(lines))
