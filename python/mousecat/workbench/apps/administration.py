"""The operator's commands on apps, the same through the daemon or straight on the store."""

from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import AfterValidator

from mousecat.core.errors import Refusal
from mousecat.core.inputs import Input, Label
from mousecat.core.models import Json
from mousecat.workbench.apps import endings
from mousecat.workbench.apps.origins import Origins, exact_origin
from mousecat.workbench.apps.pairing import Pairing
from mousecat.workbench.apps.views import summary_of
from mousecat.workbench.apps.wire import AppListing


class AppCommand(Input):
    action: Literal["list", "allow", "remove", "disconnect"]
    origin: Annotated[Label, AfterValidator(exact_origin)] | None = None
    id: Label = ""


async def administer(
    origins: Origins, open_pairings: Callable[[], list[Pairing]], command: AppCommand
) -> Json:
    """Every command returns the listing as it then stands."""
    if command.action == "disconnect":
        _disconnect(open_pairings(), command.id)
    elif command.action != "list":
        if command.origin is None:
            message = f"origin: say which to {command.action}, such as http://localhost:5173."
            raise Refusal("invalid-input", message, http_status=400)
        change = origins.allow if command.action == "allow" else origins.remove
        await change(command.origin)
    listing = AppListing(
        origins=origins.all(), pairings=[summary_of(each) for each in open_pairings()]
    )
    return {"schema": "mousecat.apps/1", "ok": True, "origin": command.origin, **listing.to_json()}


def _disconnect(pairings: list[Pairing], id: str) -> None:
    pairing = next((each for each in pairings if each.id == id), None)
    if pairing is None:
        message = "id: there is no such pairing. See `mousecatd app list`."
        raise Refusal("pairing-unknown", message, http_status=404)
    pairing.end(endings.BY_OPERATOR)
