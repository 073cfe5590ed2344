"""Between the MCP SDK and the toolbox: who is calling, and how a reply is worded."""

import base64
import logging
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import unquote

import mcp.types as mcp_types
import trio
from mcp.server import Server, ServerRequestContext
from pydantic_core import to_json

from mousecat import __version__
from mousecat.access.agents import conversation_named
from mousecat.access.hosts import HOSTS
from mousecat.access.model import Host
from mousecat.core import headers, limits
from mousecat.core.actions import Call, EncodedImage, Reply, Tool
from mousecat.core.clock import timestamp
from mousecat.core.errors import Refusal
from mousecat.core.records import Change
from mousecat.core.redaction import redact
from mousecat.core.schemas import advertised_schema
from mousecat.core.store import Store
from mousecat.daemon.asgi import BODY, Scope, header
from mousecat.daemon.mcp_sessions import client_name_in
from mousecat.daemon.toolbox import Toolbox
from mousecat.hosts.profiles import profile_of

log = logging.getLogger(__name__)

# Where the endpoint leaves the host that it authenticated, and how it will reply.
HOST = "mousecat.host"
IS_STREAMED = "mousecat.is-streamed"

_LARGE_BODY_BYTES = 32 * limits.KIB

INSTRUCTIONS = """\
Mousecat reaches the person who runs you, who may be watching several agents and not your \
terminal. Use mousecat_ask when a choice is theirs, when you would otherwise guess, and to have a \
plan or diff approved. Give options, your recommendation and cwd. Set waitMs to wait; while \
status is "pending", make the call in `next`, again and again if need be. Silence is never \
consent, and only the operator can answer.

Do not ask what the code or docs can tell you. Put related questions in one call, and carry on \
with work that does not depend on the answer. Read notes and comments as well as the selected \
option; "held" means do not proceed. Questions survive restarts and never expire: if a call \
fails or you lose an id, use mousecat_widget's "list" rather than asking again, and "close" what \
you no longer need."""

Context = ServerRequestContext[Any, Any]


class McpCalls:
    def __init__(self, toolbox: Toolbox, store: Store) -> None:
        self._toolbox = toolbox
        self._store = store
        self._listed: dict[str, mcp_types.Tool] = {}
        self._acting_over_time = [
            name.encode()
            for tool in toolbox.tools
            if tool.acts_over_time
            for name in (tool.listed_name, tool.dotted_name)
        ]
        self.waiting_unasked = [
            name
            for tool in toolbox.tools
            if tool.waits_unasked
            for name in (tool.listed_name, tool.dotted_name)
        ]
        self._in_flight: dict[Hashable, Call] = {}
        store.subscribe(self._cancel_for_revoked_hosts)
        self.server: Server[Any] = Server(
            "mousecat",
            version=__version__,
            title="Mousecat",
            instructions=INSTRUCTIONS,
            on_list_tools=self._list_tools,
            on_call_tool=self._call_tool,
            # No argument travels in a header, so the SDK need not list the tools on every call.
            get_tool_input_schema=lambda name: None,
        )
        # The SDK traces every call by default, and Mousecat sends no telemetry.
        self.server.middleware.clear()

    def may_act_over_time(self, body: bytes) -> bool:
        """From a glance at the body: a false alarm costs only a little time."""
        return any(name in body for name in self._acting_over_time)

    def cancel(self, host: str, session_id: str, request_id: str | int) -> None:
        if call := self._in_flight.get((host, session_id, request_id)):
            call.cancel()

    async def _list_tools(self, context: Context, params: object) -> mcp_types.ListToolsResult:
        core_only = _request(context).query_params.get("tools") == "core"
        tools = [tool for tool in self._toolbox.tools if tool.core or not core_only]
        for tool in tools:
            if tool.listed_name not in self._listed:
                self._listed[tool.listed_name] = _listing(tool)
                # The first listing builds every input model, so other calls get turns meanwhile.
                await trio.lowlevel.checkpoint()
        return mcp_types.ListToolsResult(tools=[self._listed[tool.listed_name] for tool in tools])

    async def _call_tool(
        self, context: Context, params: mcp_types.CallToolRequestParams
    ) -> mcp_types.CallToolResult:
        scope = _request(context).scope
        call = _call_from(context, scope)
        session = header(scope, b"mcp-session-id") or object()
        try:
            with self._cancellable((call.host, session, context.request_id), call):
                reply = await self._toolbox.call(call, params.name, params.arguments or {})
        except Exception:
            log.exception("A tool call failed")
            failure = Refusal("internal-error", "Mousecat failed on this call; see its log.")
            reply = Reply(failure.to_json())
        return _result(reply)

    @contextmanager
    def _cancellable(self, key: Hashable, call: Call) -> Iterator[None]:
        self._in_flight[key] = call
        try:
            # Its host was authenticated before the SDK parsed the request.
            _cancel_if_revoked(call, self._store.require(HOSTS, call.host).value)
            yield
        finally:
            self._in_flight.pop(key, None)

    def _cancel_for_revoked_hosts(self, changes: list[Change]) -> None:
        for name in {change.id for change in changes if change.collection == HOSTS.name}:
            host = self._store.require(HOSTS, name).value
            for call in self._in_flight.values():
                if call.host == name:
                    _cancel_if_revoked(call, host)


def _cancel_if_revoked(call: Call, host: Host) -> None:
    if host.standing(timestamp()) != "active" or not call.grants <= set(host.grants):
        call.cancel()


def _request(context: Context) -> Any:
    assert context.request is not None, "this server is only ever reached over HTTP"
    return context.request


def _call_from(context: Context, scope: Scope) -> Call:
    host: Host = scope[HOST]
    session_id = header(scope, b"mcp-session-id")
    bridge_id = header(scope, headers.AGENT.encode())
    cwd = header(scope, headers.WORKING_DIRECTORY.encode())
    client = context.session.client_params
    client_name = client.client_info.name if client else client_name_in(session_id or "")
    # "mcp" is what the SDK calls a client that gave no name of its own.
    profile = profile_of(client_name if client_name not in ("", "mcp") else host.name)
    meta: Any = context.meta or {}
    ceiling_ms = host.max_wait_ms or profile.ceiling_ms(has_progress="progress_token" in meta)
    conversation = meta.get("threadId") or bridge_id or session_id
    return Call(
        host=host.name,
        grants=frozenset(host.grants),
        client=profile.label,
        max_wait_ms=host.within_lifetime(ceiling_ms),
        conversation=conversation_named(conversation) if conversation else None,
        cwd=cwd and redact(unquote(cwd)[: limits.LABEL_CHARS]),
        is_large=len(scope[BODY]) > _LARGE_BODY_BYTES,
        is_streamed=scope[IS_STREAMED],
        report_progress=context.session.report_progress,
    )


def _listing(tool: Tool) -> mcp_types.Tool:
    return mcp_types.Tool(
        name=tool.listed_name,
        title=tool.title,
        description=tool.description,
        input_schema=advertised_schema(tool),
        annotations=mcp_types.ToolAnnotations(
            read_only_hint=tool.read_only,
            destructive_hint=tool.acts_outside,
            open_world_hint=tool.acts_outside,
        ),
    )


def _result(reply: Reply) -> mcp_types.CallToolResult:
    text = mcp_types.TextContent(text=to_json(reply.data).decode())
    is_error = reply.data.get("ok") is False
    if not (reply.images or reply.encoded_images):
        return mcp_types.CallToolResult(
            content=[text], structured_content=reply.data, is_error=is_error
        )
    own = [EncodedImage(base64.b64encode(each).decode(), reply.image_type) for each in reply.images]
    images = [
        mcp_types.ImageContent(data=data, mime_type=mime_type)
        for data, mime_type in (*own, *reply.encoded_images)
    ]
    # In several hosts structured content displaces the rest, and the images with it.
    return mcp_types.CallToolResult(content=[text, *images], is_error=is_error)
