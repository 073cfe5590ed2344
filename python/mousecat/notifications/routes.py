"""Muting notifications, giving them a sound, and trying one out."""

from pydantic import StrictBool
from quart import Blueprint, Response

from mousecat.core.http import json_response, read_input
from mousecat.core.inputs import Input
from mousecat.notifications.service import Notifications


class Prefer(Input):
    """What is left out stays as it is."""

    muted: StrictBool | None = None
    sound: StrictBool | None = None


def notification_routes(notifications: Notifications) -> Blueprint:
    routes = Blueprint("notifications", __name__)

    @routes.get("/api/notifications")
    async def status() -> Response:
        return json_response({"ok": True, **(await notifications.status()).to_json()})

    @routes.post("/api/notifications")
    async def prefer() -> Response:
        sent = await read_input(Prefer)
        await notifications.prefer(sent.model_dump(exclude_none=True))
        return await status()

    @routes.post("/api/notifications/test")
    async def send_test() -> Response:
        await notifications.send_test()
        return await status()

    return routes
