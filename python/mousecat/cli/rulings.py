"""`mousecatd rulings`."""

from pathlib import Path
from typing import Any

import click

from mousecat.cli.output import Output, with_output
from mousecat.cli.ownership import owned_or_served
from mousecat.core.daemon_client import post_and_wait
from mousecat.core.errors import Refusal
from mousecat.core.home import Home


@click.command()
@click.argument("project")
@click.option(
    "--output",
    "-o",
    "file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write this file, in place of standard output.",
)
@with_output
def rulings(output: Output, project: str, file: Path | None) -> None:
    """Export a project's rulings as Markdown that can be committed."""
    exported = _export(Home.find(), project)
    # A mistyped name must not empty the file.
    if not exported["count"]:
        message = f"The project {project!r} has no rulings. Name it as its cards do."
        raise Refusal("no-rulings", message)
    # As bytes, so that they are the same on every system.
    content = exported["markdown"].encode()
    if file:
        file.write_bytes(content)
        report = {"project": exported["project"], "count": exported["count"], "file": str(file)}
        output.show(report, f"Wrote {file}. Rulings: {exported['count']}.")
    elif output.as_json:
        output.show(exported, "")
    else:
        click.echo(content, nl=False)


def _export(home: Home, project: str) -> dict[str, Any]:
    with owned_or_served(home) as port:
        if port is None:
            from mousecat.precedents.offline import export_offline

            return export_offline(home, project).to_json()
    return post_and_wait(home, home.operator_key, "/api/rulings/export", {"project": project})
