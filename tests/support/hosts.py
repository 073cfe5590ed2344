"""The official MCP client, driven from synchronous tests."""

import json
from concurrent.futures import wait
from functools import partial

from mousecat.hosts.client import connect

STATELESS = "2026-07-28"
HANDSHAKE = "legacy"


class Host:
    def __init__(self, portal, url, *, mode=STATELESS, **options):
        self._use(portal, connect(url, mode=mode, **options))

    def _use(self, portal, connection):
        self.portal = portal
        self._connection = portal.wrap_async_context_manager(connection)
        self._started = []

    def __enter__(self):
        self.client = self._connection.__enter__()
        return self

    def __exit__(self, *error):
        # The client fails if a reply arrives while it is closing.
        wait(self._started, timeout=0.2)
        self._connection.__exit__(None, None, None)

    def raw(self, tool, arguments, **options):
        """The whole `CallToolResult`, with any images."""
        return self.portal.call(partial(self.client.call_tool, tool, arguments, **options))

    def call(self, tool, **arguments):
        return self.portal.call(self._call, tool, arguments)

    def start(self, tool, **arguments):
        """Call in the background; the returned future gives the result."""
        self._started.append(self.portal.start_task_soon(self._call, tool, arguments))
        return self._started[-1]

    def ask(self, prompt=None, **arguments):
        """Ask, expect it to be accepted, and return the interaction's id."""
        result = self.call("mousecat_ask", prompt=prompt, **arguments)
        assert "code" not in result, result
        return result["interactionId"]

    def widget(self, action, **arguments):
        return self.call("mousecat_widget", action=action, **arguments)

    def collect(self, interaction_id, **arguments):
        return self.widget("await", interactionId=interaction_id, **arguments)

    def start_waiting(self, interaction_id, **arguments):
        arguments = {"interactionId": interaction_id, "waitMs": 30_000, **arguments}
        return self.start("mousecat_widget", action="await", **arguments)

    def follow(self, next_call):
        return self.call(next_call["tool"], **next_call["arguments"])

    async def _call(self, tool, arguments):
        result = await self.client.call_tool(tool, arguments)
        data = json.loads(result.content[0].text)
        assert result.is_error == (data.get("ok") is False)
        return data
