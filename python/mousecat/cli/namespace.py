"""`mousecatd namespace`: who owns what in the registry, whether or not the daemon is running."""

from functools import partial
from typing import Any

import click

from mousecat.cli.output import Output, with_output
from mousecat.cli.ownership import administer

_administer = partial(administer, "/api/namespaces")


def _described(summary: dict[str, Any]) -> str:
    claim = f"claimed by {summary['host']}" if summary["host"] else summary["status"]
    return f"{summary['id']} ({claim}): {', '.join(summary['holds']) or 'empty'}"


@click.group()
def namespace() -> None:
    """List the registry's namespaces, or release one whose token is lost."""


@namespace.command("list")
@with_output
def list_namespaces(output: Output) -> None:
    """List the namespaces, with the frameworks and skills in each."""
    listing = _administer(action="list")
    lines = [_described(each) for each in listing["namespaces"]]
    output.show(listing, "\n".join(lines) or "No host has registered anything.")


@namespace.command()
@click.argument("name")
@with_output
def release(output: Output, name: str) -> None:
    """Void a namespace's token. Its frameworks and skills stay."""
    released = _administer(action="release", name=name)
    output.show(released, f"Released {released['id']}. Its next registration gets a new token.")
