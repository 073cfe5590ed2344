"""Where `mousecatd hook` reports. It takes a host's token, not the operator's."""

from pydantic import ValidationError
from quart import Blueprint, Response, request

from mousecat.access.hosts import Hosts
from mousecat.core import limits
from mousecat.core.errors import Refusal
from mousecat.core.http import bearer_token, json_response, read_body
from mousecat.hosts.hook_events import HOOK_EVENTS
from mousecat.prompts.model import Event
from mousecat.prompts.service import Prompts

_LARGE_BODY_BYTES = 32 * limits.KIB


def prompt_routes(prompts: Prompts, hosts: Hosts) -> Blueprint:
    routes = Blueprint("prompts", __name__)

    @routes.post(f"/api/hooks/<any({', '.join(map(repr, HOOK_EVENTS))}):client>")
    async def hook(client: str) -> Response:
        # Without a token anyone could raise a card that looks like a host's own prompt.
        host = hosts.authenticate(bearer_token(request.headers.get("Authorization")) or "")
        body = await read_body("application/json")
        try:
            event = Event.model_validate_json(body)
            is_large = len(body) > _LARGE_BODY_BYTES
            outcome = await prompts.handle(host, client, event, is_large=is_large)
        except ValidationError as error:
            fault = error.errors()[0]
            where = ".".join(map(str, fault["loc"])) or "input"
            raise Refusal("invalid-input", f"{where}: {fault['msg']}.", http_status=400) from None
        return json_response({"ok": True, **outcome})

    return routes
