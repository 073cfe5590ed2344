"""How the workspace stands: `mousecat_status` for hosts, and the same for the operator."""

import os

import trio

from mousecat import __version__
from mousecat.access.model import ANONYMOUS
from mousecat.connectors.overview import overview
from mousecat.core.actions import Action, ActionInput, Call, Reply, Tool
from mousecat.core.database import FORMAT
from mousecat.core.models import Json
from mousecat.daemon.build import installed_build
from mousecat.daemon.workspace import Workspace

_SCHEMA = "mousecat.status/1"
# Taken on loading, since an upgrade changes the files under a running daemon.
_BUILD = installed_build()
_DESCRIPTION = """\
Check that Mousecat is running, whether the operator has its page open, what your host may do, \
how long one call may wait, and which upstreams it can reach."""


def _common(workspace: Workspace, url: str) -> Json:
    return {
        "schema": _SCHEMA,
        "ok": True,
        "version": __version__,
        "startedAt": workspace.started_at,
        "url": url,
        "mcpUrl": f"{url}/mcp",
        "config": workspace.config.model_dump(include={"host_profile", "adapter_profile"}),
        "state": {"persistence": {"enabled": True}},
    }


def operator_status(workspace: Workspace, url: str) -> Json:
    return {
        **_common(workspace, url),
        "running": True,
        "pid": os.getpid(),
        "home": str(workspace.home.root),
        "build": _BUILD,
        "storeFormat": FORMAT,
        "tasks": trio.lowlevel.current_statistics().tasks_living,
        "counts": {
            "openQuestions": workspace.questions.open_counts.total(),
            "pendingApprovals": len(workspace.approvals.pending_ids()),
            "waitingCalls": len(workspace.questions.waiting),
            "openPages": workspace.open_pages,
        },
    }


def status_tool(workspace: Workspace, url: str) -> Tool:
    async def status(call: Call, request: ActionInput) -> Reply:
        host = {
            "name": call.host,
            "verified": call.host != ANONYMOUS,
            "grants": sorted(call.grants),
            "maxWaitMs": call.max_wait_ms,
        }
        counts = {
            "openQuestions": workspace.questions.open_counts.of(call.host),
            "pendingApprovals": len(workspace.approvals.pending_ids(call.host)),
        }
        operator = {"hasPageOpen": workspace.open_pages > 0}
        own = {"host": host, "counts": counts, "operator": operator}
        upstreams = overview(workspace.connectors.directory, with_problems=call.host != ANONYMOUS)
        return Reply({**_common(workspace, url), **own, **upstreams})

    action = Action("Report on the daemon and on your host.", ActionInput, status, {})
    return Tool("status", "Status", _DESCRIPTION, {"status": action}, core=True, read_only=True)
