"""Proof that a host will get through: the official client, by the route that it is given."""

import tempfile
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import TextIO

import trio
from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client

from mousecat.core.errors import Refusal, innermost
from mousecat.core.home import Home, url_of
from mousecat.hosts.client import connect
from mousecat.setup.catalog import KnownHost
from mousecat.setup.entries import bridge_command
from mousecat.setup.tokens import kept_token

_PATIENCE_SECONDS = 30


def prove(host: KnownHost, home: Home, *, http: bool) -> None:
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        Path(folder, "stderr").open("w+", encoding="utf-8", errors="replace") as complaints,
    ):
        try:
            trio.run(_greet, _client(host, home, complaints, http=http), host.name)
        # The SDK passes on whatever its transport raised, in nested groups.
        except Exception as error:
            complaints.seek(0)
            cause = complaints.read().strip().rpartition("\n")[2] or _cause_of(error)
            message = f"{host.label} could not reach Mousecat, so no file was changed: {cause}"
            raise Refusal("handshake-failed", message) from None


def _client(
    host: KnownHost, home: Home, complaints: TextIO, *, http: bool
) -> AbstractAsyncContextManager[Client]:
    if http:
        url = f"{url_of(home.require_port())}/mcp"
        return connect(url, token=kept_token(home, host.name), mode="legacy", is_probe=True)
    program, *arguments = bridge_command(host, home)
    # Like a desktop host, this passes on few of our variables, and starts in no project.
    server = StdioServerParameters(
        command=program, args=[*arguments, "--probe"], cwd=home.root.anchor
    )
    return Client(stdio_client(server, errlog=complaints), mode="legacy")


async def _greet(connection: AbstractAsyncContextManager[Client], name: str) -> None:
    with trio.fail_after(_PATIENCE_SECONDS):
        async with connection as client:
            await client.list_tools()
            status = (await client.call_tool("mousecat_status", {})).structured_content
    if not status.get("ok"):
        raise ValueError(status["message"])
    if status["host"]["name"] != name:
        raise ValueError(f"its token belongs to the host {status['host']['name']}")


def _cause_of(error: BaseException) -> str:
    error = innermost(error)
    is_late = isinstance(error, trio.TooSlowError)
    return f"no answer came within {_PATIENCE_SECONDS} s" if is_late else str(error)
