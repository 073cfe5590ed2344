"""The official MCP client, pointed at a Mousecat daemon."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp.types import Implementation

from mousecat import __version__
from mousecat.core.headers import PROBE


@asynccontextmanager
async def connect(
    mcp_url: str,
    *,
    token: str | None = None,
    name: str = "mousecat",
    mode: str = "auto",
    is_probe: bool = False,
) -> AsyncIterator[Client]:
    """`mode` is the SDK's: "auto", "legacy" for the handshake, or a protocol revision."""
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    if is_probe:
        headers[PROBE] = "1"
    # No proxy from the environment may see a token. Certificates take 100 ms to load.
    verify = mcp_url.lower().startswith("https:")
    http = httpx2.AsyncClient(headers=headers, timeout=None, trust_env=False, verify=verify)
    transport = streamable_http_client(mcp_url, http_client=http)
    identity = Implementation(name=name, version=__version__)
    async with http, Client(transport, client_info=identity, mode=mode) as client:
        yield client
