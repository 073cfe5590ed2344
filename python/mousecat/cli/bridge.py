"""`mousecatd mcp`."""

import sys

import click

from mousecat.bridge.forwarding import Forwarder
from mousecat.bridge.stdio import Bridge
from mousecat.core.home import Home


@click.command()
@click.option("--tools", type=click.Choice(["all", "core"]), default="all", help="Which to list.")
@click.option("--json", is_flag=True, expose_value=False, hidden=True)
def mcp(tools: str) -> None:
    """Speak MCP on standard input and output, and start the daemon if it is not running.

    It calls as the host `local`, or with the token in MOUSECAT_TOKEN.
    """
    forwarder = Forwarder(Home.find(), core_tools=tools == "core")
    Bridge(forwarder, sys.stdout.buffer).serve(sys.stdin.buffer)
