"""`mousecatd open`."""

import click

from mousecat.cli.output import Output, with_output
from mousecat.core.daemon_client import request
from mousecat.core.home import Home
from mousecat.service import window
from mousecat.service.launching import running_port


@click.command("open")
@click.option("--app", is_flag=True, help="In its own window. Starts the daemon if need be.")
@click.option("--print", "print_only", is_flag=True, help="Print the link and open nothing.")
@with_output
def open_page(output: Output, app: bool, print_only: bool) -> None:
    """Sign a browser in, with a link that works once, for five minutes."""
    home = Home.find()
    port = running_port(home) if app else home.require_port()
    invitation = request(home, "/api/invitations", {})
    link = invitation["url"]
    if window.is_over_ssh():
        forward = f"ssh -N -L {port}:127.0.0.1:{port} USER@HOST"
        click.echo(f"From your own machine, first forward the port: {forward}", err=True)
    if print_only or output.as_json:
        output.show(invitation, link)
        return
    opened = _open(link, app)
    if opened is None:
        click.echo(
            f"No browser could be opened from here. Open this link within five minutes:\n{link}"
        )
    elif window.is_over_ssh() or window.is_in_wsl():
        # A browser that the user cannot see may have spent the first link.
        spare = request(home, "/api/invitations", {})["url"]
        click.echo(f"{opened} If you do not see it, open this link within five minutes:\n{spare}")
    else:
        click.echo(f"{opened} For another browser, run `mousecatd open --print`.")


def _open(link: str, app: bool) -> str | None:
    """Says what was opened, if anything was."""
    if app and window.open_window(link):
        return "Opened Mousecat in its own window. Closing it leaves the daemon running."
    if not window.open_tab(link):
        return None
    if app:
        return "Opened Mousecat in your default browser, since no Chromium-family one would start."
    return "Opened Mousecat."
