"""Write the reference pages into a folder, from the definitions that the program runs on."""

import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
import trio
from config_reference import config_page

from mousecat import cli
from mousecat.core import limits
from mousecat.core.actions import Action, GrantRule, Tool
from mousecat.core.home import Home
from mousecat.core.models import Json
from mousecat.core.schemas import fields_of
from mousecat.daemon.config import Config
from mousecat.daemon.server import all_tools
from mousecat.daemon.toolbox import example_call
from mousecat.daemon.workspace import open_workspace

GENERATED = "<!-- Written by `make generate`. Change the code, not this page. -->"

# A limit that is missing here fails the run.
LIMIT_NAMES = {
    "BODY_BYTES": "A request's body",
    "REQUESTS_BYTES": "The bodies of all requests under way, apart from small ones",
    "REQUESTS_VALUES": "JSON values in those bodies, apart from the densest",
    "ITEMS_PER_ASK": "Items in one ask",
    "OPTIONS_PER_ITEM": "Options in one item",
    "OPTIONS_PER_ASK": "Options in one ask, defaults included",
    "STORED_BYTES_PER_ASK": "The items of one ask as stored, defaults included",
    "ID_BYTES": "An id",
    "LABEL_CHARS": "A title, label or path",
    "PROMPT_CHARS": "A prompt, or an option's description",
    "TEXT_CHARS": "A description, note or comment",
    "NESTING_DEPTH": "Levels of nesting in `metadata` or an option's value",
    "FREE_JSON_BYTES": "`metadata`, or an option's value",
    "SOURCES_PER_ITEM": "Source references in one item",
    "COMMENTS_PER_ANSWER": "Comments in one answer",
    "IMAGES_PER_ITEM": "Images in one item or answer",
    "IMAGES_PER_ASK": "Images in one ask",
    "IMAGE_BYTES": "One image",
    "IMAGE_PIXELS": "Pixels in one image",
    "IMAGE_BYTES_PER_CALL": "All images of one ask, answer or result",
    "INTERACTIONS_PER_WAIT": "Interactions in one wait",
    "PENDING_APPROVALS_PER_HOST": "Approval cards that one host has waiting",
    "APPROVAL_BYTES": "The request on an approval card",
    "PERMISSION_BYTES": "A host's permission request, or a forwarded payload, on a card",
    "PAYLOAD_BYTES": "The payload of a call to `mousecat_invoke`",
    "AUDIT_RECORDS": "Records of forwarded calls that are kept",
    "CALLS_AWAITING_APPROVAL": "Forwarded calls that wait for an approval; more return at once",
    "ROUTE_PLANS": "Route plans that are kept",
    "RUNNING_DELEGATIONS_PER_HOST": "Delegations that one host has running",
    "DELEGATION_SECONDS": "The longest `timeoutMs` of a delegation",
    "DELEGATION_ATTEMPTS": "Attempts of one delegation",
    "DELEGATION_RESULTS": "Results of delegations in memory; the oldest make room",
    "DELEGATION_RESULT_BYTES": "Those results together",
    "CALLS_AWAITING_DELEGATIONS": "Calls waiting for delegations",
    "RECEIPTS_PER_ITEM": "Verification receipts that one question cites",
    "CHECK_SECONDS": "The longest `timeout_sec` of a check",
    "CHECK_OUTPUT_CHARS": "What is kept from the end of a failed check's output",
    "CHECKS_AT_ONCE": "Verifications that run at once; more wait their turn",
    "JOBS_PER_HOST": "Verifications and executions that one host has under way",
    "CALLS_AWAITING_JOBS": "Calls waiting for those; more return at once",
    "TREE_FILES": "Files in a working tree that is digested",
    "COPIED_BYTES": "A workspace that is copied for a candidate",
    "EDITED_FILES": "Files that one candidate changes",
    "EDITED_FILE_BYTES": "One file that a model reads or writes",
    "MODEL_REPLY_BYTES": "One reply of Ollama",
    "MODEL_REPLY_SECONDS": "The wait for it",
    "CANDIDATES_PER_SCOPE": "Policies proposed for one scope",
    "WORLD_BYTES": "A world's file",
    "WORLD_RECEIPT_BYTES": "The receipt beside it",
    "WORLD_SIDE_SAMPLES": "Columns of its terrain, and rows",
    "WORLD_LANDMARKS": "Its landmarks, and as many parcels",
    "WORLD_MAPS": "Its maps",
    "WORLD_PORTALS": "Its portals",
    "TREES_PER_GROVE": "Trees in one of its groves",
    "BRIDGED_CALLS": "Calls running at once through one stdio bridge",
    "SENSITIVE_BYTES": "Sensitive text in memory, and as much again for images",
    "RESULT_PAGE_BYTES": "One page of a list; the rest comes with `next`",
    "PROJECTS": "Projects, and as many groups",
    "DOCUMENTS_PER_PROJECT": "Governing documents of one project",
    "DATA_SOURCES_PER_PROJECT": "Data sources of one project, each a file or a folder",
    "DATA_SOURCE_BYTES": "The part of a data source that is summarised",
    "INTERACTION_IDS_PER_PROJECT": "`interactionIds` of one project",
    "MEMBERS_PER_GROUP": "Members of one group",
    "INDEXED_FILE_BYTES": "A file that is indexed",
    "INDEXED_FILES_PER_PROJECT": "Files indexed for one project",
    "HISTORY_RECORD_BYTES": "A history record that a host writes",
    "LINKS_PER_RECORD": "Links that a host declares in one history record",
    "QUERY_CHARS": "A search query",
    "IMPORT_BYTES": "A state file to import",
    "ML_REVIEW_BYTES": "An ML review",
    "SCENE_PREVIEW_BYTES": "The scene preview of an ML review",
    "REGISTERED_SKILLS": "Skills that hosts register, and as many frameworks",
    "REGISTRATION_BYTES": "One registration",
    "CREDENTIAL_REFERENCES": "References to credentials",
    "SESSION_FACTS_BYTES": "The facts of one session",
    "GRAPH_BYTES": "A graph's file",
    "GRAPH_NODES": "Nodes in a graph",
    "GRAPH_EDGES": "Edges in a graph",
    "FEEDS": "Feeds; one that is over makes room for a new one",
    "CAMERAS_PER_FEED": "Cameras in one feed",
    "COMMANDS_PER_FEED": "Commands, or controls, that one feed declares",
    "VIDEO_SIDE_PIXELS": "Pixels on a side of a feed's picture",
    "FRAGMENT_BYTES": "One message from a producer",
    "FRAMES_PER_FRAGMENT": "Frames in one fragment",
    "TELEMETRY_BYTES": "One frame's telemetry",
    "BUFFER_SECONDS": "How much of a feed is kept",
    "BUFFER_BYTES_PER_FEED": "Video in memory for one feed",
    "BUFFER_BYTES": "Video in memory in all; feeds that are over share one feed's worth",
    "INPUT_STEPS": "Steps in one input sequence",
    "INPUT_SEQUENCE_MS": "Milliseconds in one input sequence",
    "CALLS_WAITING_PER_FEED": "Calls waiting for one feed's frames",
    "MANIFEST_BYTES": "A folder's manifest, or a pushed observation",
    "PEOPLE_PER_FEED": "People in one observation",
    "REGISTERED_FOLDERS": "Rows in a registry of folder feeds",
    "COMMAND_FILE_BYTES": "One command to a folder feed, or the request for it",
    "COMMANDS_AHEAD": "Command files that a folder's producer has not taken yet",
    "REQUEST_IDS_KEPT": "Request ids of folder commands that are remembered, the newest first",
    "UPSTREAM_MESSAGE_BYTES": "One message from an upstream MCP server",
    "UPSTREAM_MESSAGE_VALUES": "JSON values in that message",
    "UPSTREAM_LIST_PAGES": "Pages in an upstream's list of tools or resources",
    "UPSTREAM_LIST_ENTRIES": "Entries in that list",
    "UPSTREAM_LIST_BYTES": "That whole list",
    "CALLS_PER_UPSTREAM": "Calls that one upstream has at once; more wait their turn",
    "UPSTREAM_CALL_SECONDS": "The longest `timeoutMs` of a connector",
    "PROJECT_ADAPTERS": "Project adapters that hosts register",
    "WORKBENCHES": "Workbenches that are kept; the oldest that has ended makes room",
    "WORKBENCHES_PER_HOST": "Workbenches that one host has open",
    "WORKBENCH_IDLE_SECONDS": "Time with no operation, after which a workbench closes",
    "OPERATION_INPUT_BYTES": "The input of an adapter's operation",
    "OPERATION_OUTPUT_BYTES": "Its output, apart from attached images",
    "OPERATION_RECEIPTS": "Receipts of operations that are kept",
    "APP_ORIGINS": "Origins whose web apps may pair",
    "PAIRINGS": "Open pairings with web apps, including invitations",
    "PAIRINGS_PER_HOST": "Those of one host",
    "PAIRING_SECONDS": "The longest lifetime of a pairing",
    "APP_INVITATION_SECONDS": "How long an invitation to pair works",
    "APP_APPROVAL_SECONDS": "How long a pairing waits for the approval of its scopes",
    "APP_HANDSHAKES": "Tabs proving an invitation at once",
    "APP_HANDSHAKE_SECONDS": "How long a tab may take over that",
    "APP_DECLARATION_BYTES": "What an app declares of itself",
    "APP_OPERATIONS": "Operations of one app",
    "CALLS_PER_APP": "Calls that one tab has at once",
    "APP_SILENCE_SECONDS": "Silence after which a tab is unresponsive",
    "APP_CALL_SECONDS": "One call to a tab; longer work is a job",
    "APP_INPUT_BYTES": "The input of that call",
    "APP_RESULT_BYTES": "Its result, apart from any image",
    "ARTIFACT_CHUNK_BYTES": "One chunk of an app's artifact",
}


def tools_page(tools: list[Tool]) -> Iterator[str]:
    yield "# Tool reference\n"
    yield "[Asking and collecting](asking.md) explains the results. Fields in **bold** are in the"
    yield 'advertised schema. The rest are accepted too, and `"action": "help"` lists them all.'
    yield "[Security](security.md) says which grants a host holds, and how it gets others."
    for tool in tools:
        yield f"\n## `{tool.listed_name}`\n\n{tool.description}"
        for name, action in tool.actions.items():
            if len(tool.actions) > 1:
                yield f"\n### `{name}`\n\n{action.summary}"
            yield f"\nNeeds {needs_of(action)}."
            yield f"\n```json\n{json.dumps(example_call(tool, name))}\n```"
            if action.advertised:
                fields = fields_of(action.input, everyday_only=False)
                yield "\n| Field | Type | |\n|---|---|---|"
                yield from field_rows(fields, fields_of(action.input, everyday_only=True))


def needs_of(action: Action[Any]) -> str:
    grants = filter(None, (action.grant, action.also_needs))
    words = (each.words if isinstance(each, GrantRule) else f"`{each}`" for each in grants)
    return " and ".join(dict.fromkeys(words)) or "no grant"


def field_rows(fields: Json, everyday: Json) -> Iterator[str]:
    for name, schema in fields.items():
        shown = f"**`{name}`**" if name in everyday else f"`{name}`"
        yield f"| {shown} | {type_of(schema)} | {schema.get('description', '')} |"


def type_of(schema: Json) -> str:
    if "enum" in schema:
        return ", ".join(f"`{value}`" for value in schema["enum"])
    if "items" in schema:
        return f"list of {type_of(schema['items'])}"
    if "properties" in schema:
        return f"`{{{', '.join(schema['properties'])}}}`"
    return str(schema["type"])


def commands_page() -> Iterator[str]:
    yield "# Command reference\n"
    yield "A command that fails prints one line to stderr and exits 1; with `--json` it also prints"
    yield '`{"ok": false, "code", "message"}`. A mistake in its flags prints its usage and exits 2.'
    yield "`operator` is another name for `serve`."
    yield from command_sections(click.Context(cli.main, info_name="mousecatd"))


def command_sections(context: click.Context) -> Iterator[str]:
    context.terminal_width = context.max_content_width = 100
    command = context.command
    if not isinstance(command, click.Group):
        yield f"\n## `{context.command_path}`\n\n```\n{context.get_help()}\n```"
        return
    for name in command.list_commands(context):
        if child := command.get_command(context, name):
            yield from command_sections(click.Context(child, context, name))


def limits_page() -> Iterator[str]:
    yield "# Limits\n"
    yield "A request past a limit is refused whole, with a message that names the field."
    yield "\n| | Limit |\n|---|--:|"
    for name, value in vars(limits).items():
        if name.isupper() and name not in ("KIB", "MIB"):
            yield f"| {LIMIT_NAMES[name]} | {amount(name, value)} |"
    yield "\nThe [config](config.md) has those that you can change."


def amount(name: str, value: int) -> str:
    if "BYTES" in name:
        units = (("MiB", limits.MIB), ("KiB", limits.KIB), ("bytes", 1))
        return next(f"{value // size} {unit}" for unit, size in units if value % size == 0)
    unit = {"CHARS": " characters", "SECONDS": " s"}.get(name.rpartition("_")[2], "")
    return f"{value:,}{unit}"


async def served_tools() -> list[Tool]:
    with tempfile.TemporaryDirectory() as folder:
        async with open_workspace(Home(Path(folder)), Config()) as workspace:
            return all_tools(workspace, url="")


def main(folder: Path) -> None:
    pages = {
        "tools.md": tools_page(trio.run(served_tools)),
        "commands.md": commands_page(),
        "config.md": config_page(),
        "limits.md": limits_page(),
    }
    for name, lines in pages.items():
        (folder / name).write_text("\n".join([GENERATED, "", *lines, ""]), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
