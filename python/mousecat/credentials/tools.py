"""`mousecat_credentials`."""

import os
from typing import Any

from mousecat.access.model import CREDENTIAL_STEWARD
from mousecat.core.actions import Action, Call, GrantRule, Reply, Tool
from mousecat.core.clock import timestamp
from mousecat.core.errors import Refusal
from mousecat.core.models import Json
from mousecat.core.result_pages import first_page
from mousecat.credentials.model import Reference
from mousecat.credentials.requests import List, RegisterReference, RemoveReference, Request
from mousecat.credentials.service import Credentials

DESCRIPTION = """\
Record which environment variable (ref) holds an upstream's secret, and see whether it resolves \
for Mousecat. Never send the secret."""


def credentials_tool(credentials: Credentials) -> Tool:
    async def list_all(call: Call, request: List) -> Reply:
        only = [request.upstream] if request.upstream else []
        references = credentials.references(*only, after=request.page)
        views, cursor = first_page((_view(each), cursor) for each, cursor in references)
        listing: Json = {"policy": "references-only", "refs": views}
        if cursor:
            again = request.model_dump(include={"upstream"}, exclude_none=True)
            arguments = {"action": "list", **again, "page": cursor}
            listing["next"] = {"tool": "mousecat_credentials", "arguments": arguments}
        return _reply(**listing)

    async def register(call: Call, request: RegisterReference) -> Reply:
        reference, is_new = await credentials.add(request.stored(timestamp()))
        return _reply(ref=_view(reference), created=is_new)

    async def remove(call: Call, request: RemoveReference) -> Reply:
        return _reply(removed=await credentials.remove(request.id))

    steward: GrantRule[Any] = GrantRule(f"`{CREDENTIAL_STEWARD}`", _grant)
    actions: dict[str, Action[Any]] = {
        "status": Action(
            "List the references, and whether each resolves.", List, list_all, {}, steward
        ),
        "list": Action("The same as `status`.", List, list_all, {}, steward),
        "register-reference": Action(
            "Record where an upstream's secret is kept.",
            RegisterReference,
            register,
            {"upstream": "github", "ref": "GITHUB_TOKEN"},
            steward,
        ),
        "remove-reference": Action(
            "Forget a reference.", RemoveReference, remove, {"id": "cred-0123456789abcdef"}, steward
        ),
    }
    return Tool("credentials", "Credential references", DESCRIPTION, actions)


def _grant(call: Call, request: Request) -> str:
    """A card shows the whole call, and a field that nothing reads may be a secret by any name."""
    if CREDENTIAL_STEWARD not in call.grants and request.has_unread_fields:
        raise Refusal(
            "permit-required",
            f"This needs the grant {CREDENTIAL_STEWARD}. No approval card was raised, because the "
            "call has fields that this action does not take. Repeat it without them.",
            grant=CREDENTIAL_STEWARD,
        )
    return CREDENTIAL_STEWARD


def _view(reference: Reference) -> Json:
    return {**reference.to_json(), "resolves": reference.resolves_in(os.environ)}


def _reply(**fields: object) -> Reply:
    return Reply({"schema": "mousecat.credentials/1", "ok": True, **fields})
