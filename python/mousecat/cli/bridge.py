"""`mousecatd mcp`."""

import sys
from pathlib import Path

import click

from mousecat.bridge.forwarding import Forwarder
from mousecat.bridge.stdio import Bridge
from mousecat.core.home import Home


@click.command()
@click.option("--tools", type=click.Choice(["all", "core"]), default="all", help="Which to list.")
@click.option("--host", metavar="NAME", help="Call with the token that `setup` keeps for it.")
@click.option(
    "--home", type=click.Path(path_type=Path), metavar="DIR", help="In place of MOUSECAT_HOME."
)
@click.option("--probe", is_flag=True, hidden=True)
@click.option("--json", is_flag=True, expose_value=False, hidden=True)
def mcp(tools: str, host: str | None, home: Path | None, probe: bool) -> None:
    """Speak MCP on standard input and output, and start the daemon if it is not running.

    Without --host, it calls as the host `local`, or with the token in MOUSECAT_TOKEN.
    """
    chosen = Home(home.expanduser().absolute()) if home else Home.find()
    forwarder = Forwarder(chosen, host=host, core_tools=tools == "core", is_probe=probe)
    Bridge(forwarder, sys.stdout.buffer).serve(sys.stdin.buffer)
