"""The routes that the folder format gives its launchers and clients. Each checks its own caller."""

from functools import cache
from typing import TYPE_CHECKING

from quart import Blueprint, Response, request

from mousecat.core.errors import Refusal
from mousecat.core.http import ERROR_SCHEMA, bearer_token, json_response, read_body
from mousecat.core.store import Store
from mousecat.feeds.folder.callers import BASE_PATH, Caller, Callers
from mousecat.feeds.service import Feeds

if TYPE_CHECKING:
    from mousecat.feeds.folder.native_views import NativeViews
    from mousecat.feeds.folder.receipts import Kind

NATIVE_VIEW_ENDPOINTS = {
    f"native_views.{name}" for name in ("listing", "snapshot", "media", "command")
}

_CONTENT_TYPES = {"image": "image/png", "video": "video/mp4"}
# The format answers every other failure with 409.
_OWN_STATUSES = (401, 403, 415)


def native_view_routes(feeds: Feeds, store: Store, callers: Callers) -> Blueprint:
    routes = Blueprint("native_views", __name__, url_prefix=BASE_PATH)
    routes.register_error_handler(Refusal, _failure)

    @cache
    def views() -> "NativeViews":
        # Most daemons never see a folder, and should not pay for the code that reads one.
        from mousecat.feeds.folder.native_views import NativeViews

        return NativeViews(feeds, store, callers)

    def identify() -> Caller:
        return callers.identify(bearer_token(request.headers.get("Authorization")))

    @routes.get("")
    async def listing() -> Response:
        return json_response({"views": views().listing(identify())})

    @routes.get("/<feed_id>/snapshot")
    async def snapshot(feed_id: str) -> Response:
        content = await views().snapshot(identify(), feed_id)
        return Response(content, content_type="application/json")

    @routes.get("/<feed_id>/<any(image, video):kind>")
    async def media(feed_id: str, kind: "Kind") -> Response:
        content = await views().file(identify(), feed_id, kind, request.args)
        return Response(content, content_type=_CONTENT_TYPES[kind])

    @routes.post("/<feed_id>/command")
    async def command(feed_id: str) -> Response:
        # The guard has already refused any origin but our own.
        if "Origin" not in request.headers:
            message = f"Origin: is required, and must be http://{request.host}."
            raise Refusal("same-origin-required", message, http_status=403)
        number = await views().command(identify(), feed_id, await read_body("application/json"))
        return json_response({"ok": True, "sequence": number, "status": "requested"}, 202)

    return routes


async def _failure(refusal: Refusal) -> Response:
    status = refusal.http_status if refusal.http_status in _OWN_STATUSES else 409
    return json_response(refusal.to_json(ERROR_SCHEMA), status)
