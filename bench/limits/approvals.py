"""Approval cards, and the calls that wait for them."""

from functools import partial

from bench.limits.area import Area, accepted, expect, padded
from bench.limits.rig import PATIENCE_MS, Rig
from mousecat.core.models import Json
from support.gate import cards, decide

area = Area()

# The oven marks this tool as destructive, so each call of it needs a card.
_FIRING: Json = {"upstream": "oven", "capability": "fire"}


def _carded(reply: Json) -> Json:
    """A call that raises its card is refused for now, and is within the limit."""
    return reply.get("approval") or reply


@area.drives("CALLS_AWAITING_APPROVAL")
def _waiting(rig: Rig, limit: int) -> None:
    start = partial(rig.host.start, "mousecat_invoke", **_FIRING, waitMs=PATIENCE_MS)
    waiting = rig.parked(limit, start)
    rig.refused(lambda: start().result(), "card is waiting")
    accepted(decide(rig.daemon, "no"))
    codes = {each.result()["code"] for each in waiting}
    expect(codes == {"permit-denied"}, codes)


@area.drives("APPROVAL_BYTES")
def _request(rig: Rig, limit: int) -> None:
    def list_all(size: int) -> Json:
        arguments = padded(size, lambda text: {"action": "list", "scope": "all", "why": text}, 2)
        return _carded(rig.caller(None).call("mousecat_widget", **arguments))

    rig.either_side(limit, list_all)


@area.drives("PERMISSION_BYTES")
def _payload(rig: Rig, limit: int) -> None:
    def fire(size: int) -> Json:
        payload = padded(size, lambda text: {"text": text}, 2)
        return _carded(rig.host.call("mousecat_invoke", **_FIRING, payload=payload))

    rig.either_side(limit, fire)


@area.drives("PENDING_APPROVALS_PER_HOST")
def _pending(rig: Rig, limit: int) -> None:
    fire = partial(rig.new_host().call, "mousecat_invoke", **_FIRING)
    earlier = len(cards(rig.daemon))
    rig.one_too_many(limit, lambda cone: _carded(fire(payload={"cone": cone})))
    expect(len(cards(rig.daemon)) == earlier + limit, "another number of cards")
