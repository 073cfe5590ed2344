"""`mousecatd open`."""

import webbrowser

import click

from mousecat.cli.output import Output, with_output
from mousecat.core.daemon_client import request
from mousecat.core.home import Home


@click.command("open")
@click.option("--print", "print_only", is_flag=True, help="Print the link and open nothing.")
@with_output
def open_page(output: Output, print_only: bool) -> None:
    """Sign a browser in, with a link that works once, for five minutes."""
    invitation = request(Home.find(), "/api/invitations", {})
    link = invitation["url"]
    if print_only or output.as_json:
        output.show(invitation, link)
    elif webbrowser.open(link):
        click.echo("Opened Mousecat. For another browser, run `mousecatd open --print`.")
    else:
        click.echo(f"No browser was found. Open this link within five minutes:\n{link}")
