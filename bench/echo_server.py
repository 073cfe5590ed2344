"""The floor: the SDK's low-level server under hypercorn's Trio worker.

Its one tool commits its arguments to LMDB, from a worker thread, and returns them.
"""

import itertools
import json
import sys
from typing import Any

import lmdb
import mcp.types as mcp_types
import trio
from hypercorn.config import Config
from hypercorn.trio import serve
from mcp.server import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager


class Echo:
    def __init__(self, folder: str) -> None:
        self._store = lmdb.open(folder, lib_version=0)
        self._keys = itertools.count()

    async def call(self, context: object, params: mcp_types.CallToolRequestParams) -> Any:
        text = json.dumps(params.arguments)
        await trio.to_thread.run_sync(self._commit, text.encode())
        content: list[Any] = [mcp_types.TextContent(text=text)]
        return mcp_types.CallToolResult(content=content, structured_content=params.arguments)

    def _commit(self, value: bytes) -> None:
        with self._store.begin(write=True) as transaction:
            transaction.put(b"%012d" % next(self._keys), value)


async def main(folder: str) -> None:
    echo = Echo(folder)
    # JSON replies, no schema lookup, no tracing: every saving that Mousecat makes in the SDK.
    server = Server[Any]("echo", on_call_tool=echo.call, get_tool_input_schema=lambda name: None)
    server.middleware.clear()
    manager = StreamableHTTPSessionManager(server, stateless=True, json_response=True)
    config = Config()
    config.bind = ["127.0.0.1:0"]
    config.errorlog = None
    config.keep_alive_timeout = 600
    config.keep_alive_max_requests = sys.maxsize

    async def app(scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] == "http":
            await manager.handle_request(scope, receive, send)
            return
        for stage in ("startup", "shutdown"):
            await receive()
            await send({"type": f"lifespan.{stage}.complete"})

    async with manager.run(), trio.open_nursery() as nursery:
        urls = await nursery.start(serve, app, config)
        print(json.dumps({"url": urls[0]}), flush=True)


if __name__ == "__main__":
    trio.run(main, sys.argv[1])
