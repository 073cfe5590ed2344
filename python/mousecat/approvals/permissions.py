"""A host's own permission prompt as an approval card. It lasts as long as its hook waits."""

import secrets

from pydantic_core import to_json

from mousecat.approvals.model import Approval, Asker
from mousecat.core import limits
from mousecat.core.actions import Call
from mousecat.core.clock import timestamp
from mousecat.core.errors import Refusal
from mousecat.core.inputs import check_nesting
from mousecat.core.models import Json
from mousecat.core.redaction import redact_json


def permission_card(call: Call, asker: Asker, tool: str, tool_input: Json) -> Approval:
    try:
        check_nesting(tool_input)
    except ValueError as fault:
        raise Refusal("invalid-input", f"tool_input: {fault}.", http_status=400) from None
    request = to_json(tool_input, indent=2)
    if len(request) > limits.PERMISSION_BYTES:
        raise Refusal("limit-exceeded", f"tool_input: is over {limits.PERMISSION_BYTES} bytes.")
    return Approval(
        id=secrets.token_hex(32),
        host=call.host,
        verified=True,
        client=call.client,
        tool=tool,
        request=request.decode(),
        # Redaction could hide part of a command, so one that holds a secret stays in memory.
        sensitive=redact_json(tool_input) != tool_input,
        asker=asker,
        created_at=timestamp(),
    )
