"""`mousecatd app`: which web apps may pair, whether or not the daemon is running."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from mousecat.cli.output import Output, with_output
from mousecat.cli.ownership import administer

_administer = partial(administer, "/api/apps")


def _described(pairing: dict[str, Any]) -> str:
    state = pairing["state"] if pairing["isResponsive"] else "unresponsive"
    scopes = ", ".join(pairing["scopes"]) or "no scopes"
    return f"  {pairing['id']}: {pairing['host']} ({scopes}), {state} until {pairing['expiresAt']}"


@click.group()
def app() -> None:
    """Choose which web apps in your browser a host may ask to pair with."""


@app.command()
@click.argument("origin")
@with_output
def allow(output: Output, origin: str) -> None:
    """Let the pages of one exact origin, such as http://localhost:5173, be invited."""
    listing = _administer(action="allow", origin=origin)
    output.show(listing, f"Allowed {listing['origin']}. You still approve each pairing's scopes.")


@app.command("list")
@with_output
def list_apps(output: Output) -> None:
    """List the allowed origins, with the pairings of each."""
    listing = _administer(action="list")
    lines = []
    for origin in (allowed["origin"] for allowed in listing["origins"]):
        lines.append(origin)
        lines += [_described(each) for each in listing["pairings"] if each["origin"] == origin]
    output.show(listing, "\n".join(lines) or "No origin is allowed. See `mousecatd app allow`.")


@app.command()
@click.argument("origin")
@with_output
def remove(output: Output, origin: str) -> None:
    """Stop allowing an origin, and end its pairings."""
    listing = _administer(action="remove", origin=origin)
    output.show(listing, f"Removed {listing['origin']}, and ended any pairing with it.")


@app.command()
@click.argument("pairing")
@with_output
def disconnect(output: Output, pairing: str) -> None:
    """End one pairing, named by its id in the list."""
    output.show(_administer(action="disconnect", id=pairing), f"Disconnected {pairing}.")


@app.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@with_output
def catalog(output: Output, folder: Path) -> None:
    """Write catalog.json for an app's .md and .txt files, and print the hash to declare."""
    from mousecat.workbench.apps.docs.writing import write_catalog

    written = write_catalog(folder)
    output.show(written, written["sha256"])
