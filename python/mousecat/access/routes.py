"""Signing browsers in and out, and managing hosts."""

from collections.abc import Collection

from quart import Blueprint, Response, request

from mousecat.access.administration import HostCommand, administer
from mousecat.access.hosts import Hosts
from mousecat.access.operator import INVITATION_SECONDS, Operator
from mousecat.core.http import bearer_token, json_response, read_input
from mousecat.core.inputs import Input, Label


class SignIn(Input):
    invitation: Label


def access_routes(
    operator: Operator, hosts: Hosts, upstreams: Collection[str], url: str
) -> Blueprint:
    routes = Blueprint("access", __name__)

    @routes.post("/api/invitations")
    async def invite() -> Response:
        link = operator.invite(url)
        return json_response({"ok": True, "url": link, "expiresInSeconds": INVITATION_SECONDS})

    @routes.post("/api/session")
    async def sign_in() -> Response:
        sent = await read_input(SignIn)
        return json_response({"ok": True, "token": await operator.sign_in(sent.invitation)})

    @routes.delete("/api/session")
    async def sign_out() -> Response:
        await operator.sign_out(bearer_token(request.headers["Authorization"]) or "")
        return json_response({"ok": True})

    @routes.post("/api/hosts")
    async def manage_hosts() -> Response:
        return json_response(await administer(hosts, await read_input(HostCommand), upstreams))

    return routes
