"""`mousecat_verify`."""

from dataclasses import dataclass
from typing import Any

from mousecat.access.model import OBSERVER
from mousecat.checks import checklists, setups
from mousecat.checks.jobs import Job, deadline_of, seconds_until, still_running
from mousecat.checks.places import locate
from mousecat.checks.requests import (
    Audit,
    OnJob,
    Protocol,
    SetupWorkspace,
    Verify,
    VerifyAndRecord,
)
from mousecat.checks.rules import AS_NAMED_HOST, TO_RUN_CODE
from mousecat.checks.service import TOOL, Verifier
from mousecat.core.actions import Action, Call, Reply, Tool
from mousecat.core.errors import Refusal
from mousecat.core.models import Json

_DESCRIPTION = """\
Have Mousecat run a project's tests, lint and build, so that the operator need not take your word. \
"verify_and_record" returns a receipt_hash: put it in mousecat_ask's `receipts`, and the card \
shows the result and whether files have changed since. While status is "running", make the call \
in `next`."""

EXAMPLE_WORKSPACE: Json = {"workspace": "/srv/kiln"}


@dataclass(frozen=True)
class _Handlers:
    verifier: Verifier

    async def verify(self, call: Call, request: Verify) -> Reply:
        return _standing_of(await self.verifier.verify(call, request))

    async def wait(self, call: Call, request: OnJob) -> Reply:
        job = self._job(call, request)
        await self.verifier.jobs.wait(call, job, seconds_until(deadline_of(call, request.wait_ms)))
        return _standing_of(job)

    async def cancel(self, call: Call, request: OnJob) -> Reply:
        job = self._job(call, request)
        await self.verifier.jobs.cancel(job)
        return _standing_of(job)

    async def audit(self, call: Call, request: Audit) -> Reply:
        verifier = self.verifier
        place = await locate(verifier.projects, request.workspace)
        receipt = verifier.receipts.get(request.receipt_hash)
        found: Json = {"recorded": False, "passed": False, "current": False}
        if receipt is None:
            found["reason"] = "Mousecat has no such receipt."
        elif not place.lies_in(receipt.checkout_id, receipt.subfolder_id):
            found["reason"] = "That receipt is of another folder."
        elif receipt.recorded_at < request.after:
            found["reason"] = f"That receipt is from {receipt.recorded_at}, before {request.after}."
        else:
            is_current = await verifier.tree_state(receipt, place.checkout) == "unchanged"
            found = {"recorded": True, "passed": receipt.passed, "current": is_current}
        count = verifier.receipts.count_since(place, request.after)
        return _reply("audit", {**found, "recent_receipt_count": count})

    async def setup(self, call: Call, request: SetupWorkspace) -> Reply:
        place = await locate(self.verifier.projects, request.workspace)
        setup, has_changed = await setups.pin(self.verifier.store, call, place.project, request)
        pinned = {
            "configured": has_changed,
            "model_digest": f"sha256:{setup.model_digest}",
            "execution_profile_id": setup.profile_id,
        }
        return _reply("setup", pinned)

    def _job(self, call: Call, request: OnJob) -> Job:
        job = self.verifier.jobs.find(call, request.job_id)
        if job is None or not job.id.startswith("verify-"):
            message = "job_id: this host has no such verification. A restart forgets them."
            raise Refusal("unknown-job", message)
        return job


async def _protocol(call: Call, request: Protocol) -> Reply:
    checklist = {
        "task_description": request.task_description,
        "complexity": request.complexity,
        "protocol_version": checklists.VERSION,
        "protocol_prompt": checklists.CHECKLISTS[request.complexity],
        "verification_reminder": checklists.REMINDER,
    }
    return _reply("protocol", checklist)


def _standing_of(job: Job) -> Reply:
    if job.failure:
        raise job.failure
    if not job.has_ended:
        standing = {"status": "running", **still_running(TOOL, job)}
    elif job.result is None:
        standing = {"status": "cancelled", "passed": False}
    else:
        standing = {"status": "completed", **job.result}
    return _reply("result", {"job_id": job.id, **standing})


def _reply(kind: str, fields: Json) -> Reply:
    return Reply({"schema": f"mousecat.verify.{kind}/1", "ok": True, **fields})


def verify_tool(verifier: Verifier) -> Tool:
    handlers = _Handlers(verifier)
    job: Json = {"job_id": "verify-1"}
    actions: dict[str, Action[Any]] = {
        "verify": Action(
            "Run the checks. It needs the grant `tool-invocation:checks:PROJECT`.",
            Verify,
            handlers.verify,
            {**EXAMPLE_WORKSPACE, "test_command": "pytest -q", "allowed_paths": ["src"]},
            TO_RUN_CODE,
        ),
        "verify_and_record": Action(
            "The same, and keep a receipt, whether they pass or fail.",
            VerifyAndRecord,
            handlers.verify,
            {**EXAMPLE_WORKSPACE, "task_category": "debugging"},
            TO_RUN_CODE,
        ),
        "await": Action("Wait for checks that are running.", OnJob, handlers.wait, job),
        "cancel": Action("End them, with all that they started.", OnJob, handlers.cancel, job),
        "recording_audit": Action(
            "Whether that receipt was recorded here since then, passed, and is still current.",
            Audit,
            handlers.audit,
            {**EXAMPLE_WORKSPACE, "receipt_hash": "0" * 64, "after": "2026-03-01T10:00:00Z"},
            OBSERVER,
        ),
        "setup_workspace": Action(
            "Pin the model and profile that this host's receipts and executions are under.",
            SetupWorkspace,
            handlers.setup,
            {**EXAMPLE_WORKSPACE, "repository": "studio/kiln", "ollama_model": "coder:7b"},
            AS_NAMED_HOST,
        ),
        "protocol": Action(
            "A working checklist for a task of low, medium or high complexity.",
            Protocol,
            _protocol,
            {"task_description": "Fix the ramp rate", "complexity": "low"},
        ),
    }
    return Tool(
        "verify",
        "Verify",
        _DESCRIPTION,
        actions,
        acts_over_time=True,
        acts_outside=True,
        waits_unasked=True,
    )
