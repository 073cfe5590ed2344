"""`python -m bench [SUITE...]` prints each figure beside its target, as a Markdown table."""

import traceback

import click

from bench import (
    board,
    calls,
    canvas,
    capacity,
    connectors,
    endurance,
    folder,
    graph,
    indexing,
    limits,
    looking,
    media,
    page,
    peer,
    precedent,
    search,
    skills,
    soak,
    startup,
    verify,
    world,
)
from bench.figures import HEADER

SUITES = {
    "calls": calls.measure,
    "startup": startup.measure,
    "page": page.measure,
    "peer": peer.measure,
    "skills": skills.measure,
    "search": search.measure,
    "indexing": indexing.measure,
    "precedent": precedent.measure,
    "board": board.measure,
    "graph": graph.measure,
    "media": media.measure,
    "canvas": canvas.measure,
    "looking": looking.measure,
    "folder": folder.measure,
    "connectors": connectors.measure,
    "verify": verify.measure,
    "world": world.measure,
    "soak": soak.measure,
    "capacity": capacity.measure,
    "limits": limits.measure,
    "endurance": endurance.measure,
}
CHOICES = SUITES | folder.PARTS | limits.PARTS


@click.command()
@click.argument("suites", nargs=-1, type=click.Choice(list(CHOICES)))
def main(suites: tuple[str, ...]) -> None:
    click.echo(HEADER)
    failed = []
    for name in suites or SUITES:
        try:
            for figure in CHOICES[name]():
                click.echo(figure.as_row(name))
        # One suite's fault should not cost the hour that the others take.
        except Exception:
            traceback.print_exc()
            failed.append(name)
    if failed:
        raise click.ClickException(f"These suites did not finish: {', '.join(failed)}")


main()
