"""`mousecat_execute`."""

from typing import Any

from mousecat.checks.jobs import deadline_of
from mousecat.checks.requests import OnJob
from mousecat.checks.rules import TO_RUN_CODE
from mousecat.checks.tools import EXAMPLE_WORKSPACE
from mousecat.core.actions import Action, Call, Reply, Tool
from mousecat.core.models import Json
from mousecat.execution.policies.tools import policy_actions
from mousecat.execution.requests import AgentExecute, Execute, SwarmExecute
from mousecat.execution.service import Executions

_DESCRIPTION = """\
Hand a small coding task to the local Ollama model pinned by mousecat_verify's "setup_workspace". \
Its change is tried in a copy, where its code runs with the user's rights, and is applied only if \
the checks pass and the operator approves the diff. While status is "running", make the call in \
`next`."""

_TASK: Json = {"id": "ramp-1", "instruction": "Cap ramp_rate at 150.", "files": ["ramp.py"]}


def execute_tool(executions: Executions) -> Tool:
    async def execute(call: Call, request: Execute) -> Reply:
        return _reply(await executions.execute(call, request))

    async def wait(call: Call, request: OnJob) -> Reply:
        deadline = deadline_of(call, request.wait_ms)
        return _reply(await executions.wait(call, request.job_id, deadline))

    async def cancel(call: Call, request: OnJob) -> Reply:
        return _reply(await executions.cancel(call, request.job_id))

    example = {**EXAMPLE_WORKSPACE, "task": _TASK, "test_command": "pytest -q"}
    job: Json = {"job_id": "execute-1"}
    actions: dict[str, Action[Any]] = {
        "agent_execute": Action(
            "One candidate a round. It needs the grant `tool-invocation:checks:PROJECT`.",
            AgentExecute,
            execute,
            example,
            TO_RUN_CODE,
        ),
        "swarm_execute": Action(
            "A plan, then several candidates a round, of which the checks choose one.",
            SwarmExecute,
            execute,
            example,
            TO_RUN_CODE,
        ),
        "await": Action("Wait for an execution, or read how it ended.", OnJob, wait, job),
        "cancel": Action("End one that has not been applied.", OnJob, cancel, job),
        **policy_actions(executions.policies, executions.verifier),
    }
    promoting = ("operator-required", "Only the operator does that: `mousecatd policy`.")
    return Tool(
        "execute",
        "Execute",
        _DESCRIPTION,
        actions,
        acts_over_time=True,
        acts_outside=True,
        waits_unasked=True,
        refused=dict.fromkeys(("policy_promote", "policy_unpin"), promoting),
    )


def _reply(result: Json) -> Reply:
    """A run that broke down is an error. One whose candidates all failed is a result."""
    broken = {"ok": False, "message": result["reason"]} if "code" in result else {"ok": True}
    return Reply({"schema": "mousecat.execution/1", **broken, **result})
