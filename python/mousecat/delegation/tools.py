"""`mousecat_delegation`."""

from typing import Any

from mousecat.access.grants import capability_grant, check_permit
from mousecat.access.model import OPERATOR_INTERACTION
from mousecat.connectors.gate import NEEDED_TO_FORWARD
from mousecat.core.actions import Action, Call, GrantRule, Tool
from mousecat.core.models import Json
from mousecat.delegation.requests import Await, Rejoin, Start
from mousecat.delegation.service import Delegations
from mousecat.questions.ownership import NEEDED_TO_ASK, grant_to_ask

_DESCRIPTION = """\
When the operator holds a skill's item, "start" an upstream call that informs it, under \
mousecat_invoke's rules. It returns at once: follow `next`, then "rejoin" with a new seam."""

_START_EXAMPLE: Json = {
    "origin": {"interactionId": "skill-1", "itemId": "seam-1"},
    "originContinuationToken": "continuation-1",
    "target": {"upstream": "kiln", "capability": "echo"},
    "payload": {"message": "How often is the cache hit?"},
}
_HELD_EXAMPLE: Json = {"delegationId": "delegation-1", "delegationToken": "continuation-2"}
_SEAM_EXAMPLE: Json = {"id": "ttl-2", "prompt": "Nine in ten hits come within an hour. Use 1h?"}


def delegation_tool(delegations: Delegations) -> Tool:
    def grant_to_rejoin(call: Call, request: Rejoin) -> str:
        """The token is checked first, so that a wrong one raises no approval card."""
        _check_permit(request, "rejoin", OPERATOR_INTERACTION)
        delegations.held_by(call, request)
        return grant_to_ask(call, [request.seam])

    actions: dict[str, Action[Any]] = {
        "start": Action(
            "Call an upstream in the background, for a held item. With `retry`, call it again.",
            Start,
            delegations.start,
            _START_EXAMPLE,
            GrantRule(NEEDED_TO_FORWARD, _grant_to_start),
        ),
        "await": Action(
            "Collect the result, waiting for it if `waitMs` is given.",
            Await,
            delegations.wait,
            {**_HELD_EXAMPLE, "waitMs": 50000},
        ),
        "rejoin": Action(
            "Open a Crucible that descends from the held item, once the work has completed.",
            Rejoin,
            delegations.rejoin,
            {**_HELD_EXAMPLE, "seam": _SEAM_EXAMPLE},
            GrantRule(NEEDED_TO_ASK, grant_to_rejoin),
        ),
    }
    return Tool(
        "delegation",
        "Delegate",
        _DESCRIPTION,
        actions,
        acts_over_time=True,
        acts_outside=True,
        implied_action=_implied_action,
    )


def _grant_to_start(call: Call, request: Start) -> None:
    """The gate checks the grant itself, since only it learns whether the call is consequential."""
    target = request.target
    _check_permit(request, "start", capability_grant(target.upstream, target.capability))


def _check_permit(request: Start | Rejoin, action: str, grant: str) -> None:
    # To attach a frame is to read it, which the toolbox weighs against the permit.
    attaches = isinstance(request, Rejoin) and request.seam.images
    if request.permit and not attaches:
        check_permit(request.permit.profile_id, grant, f"delegation-{action}-permit-required")


def _implied_action(arguments: Json) -> str | None:
    if arguments.get("seam"):
        return "rejoin"
    return "await" if arguments.get("delegationId") and not arguments.get("target") else None
