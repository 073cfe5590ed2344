"""Delegations, their results, and the calls that wait for them."""

import uuid
from functools import partial
from typing import Any

from bench.limits.area import Area, accepted, expect
from bench.limits.rig import PATIENCE_MS, Rig
from mousecat.core import limits
from mousecat.core.models import Json
from support.delegations import TOOL, finish, held, held_origin, look, start

area = Area()


class _Delegator:
    """A new host, with an item that the operator has held."""

    def __init__(self, rig: Rig) -> None:
        self.host = rig.new_host("tool-invocation")
        self._origin = held_origin(rig.daemon, self.host, id=uuid.uuid4().hex)

    def start(self, id: str, upstream: str, capability: str, payload: Json, **more: Any) -> Json:
        options = {"upstream": upstream, "delegationId": id, **more}
        return dict(start(self.host, self._origin, capability, payload, **options))

    def complete(self, id: str, **payload: int) -> Json:
        ended = finish(self.host, accepted(self.start(id, "sized", "say", payload)))
        expect(ended.get("status") == "completed", ended)
        return {"continuation": ended["continuation"]}

    def has_result(self, delegation: Json) -> bool:
        return bool(look(self.host, delegation)["resultAvailable"])


def _oldest_makes_room(rig: Rig, name: str, count: int, **payload: int) -> None:
    delegator = _Delegator(rig)
    oldest, second, *_ = [delegator.complete(f"{name}-{at}", **payload) for at in range(count)]
    expect(delegator.has_result(oldest), "a result that was dropped too soon")
    delegator.complete(f"{name}-more", **payload)
    expect(not delegator.has_result(oldest), "a result that was kept past the limit")
    expect(delegator.has_result(second), "a second result that was dropped")


@area.drives("DELEGATION_RESULTS")
def _results(rig: Rig, limit: int) -> None:
    _oldest_makes_room(rig, "small", limit)


@area.drives("DELEGATION_RESULT_BYTES")
def _result_bytes(rig: Rig, limit: int) -> None:
    size = 4 * limits.MIB
    _oldest_makes_room(rig, "large", limit // size, bytes=size)


@area.drives("DELEGATION_SECONDS")
def _timeout(rig: Rig, limit: int) -> None:
    delegate = _Delegator(rig).start
    rig.either_side(limit * 1000, lambda ms: delegate(f"t{ms}", "sized", "say", {}, timeoutMs=ms))


@area.drives("DELEGATION_ATTEMPTS")
def _attempts(rig: Rig, limit: int) -> None:
    delegator = _Delegator(rig)
    attempt = partial(delegator.start, "failing", "oven", "crack", {})
    ended = finish(delegator.host, attempt())

    def retry(number: int) -> Json:
        started = attempt(retry=True, **held(ended))
        return started if "code" in started else finish(delegator.host, started)

    rig.one_too_many(limit, retry, held=1)


@area.drives("RUNNING_DELEGATIONS_PER_HOST")
def _running(rig: Rig, limit: int) -> None:
    delegate, go = _Delegator(rig).start, rig.folder / "go-running"
    rig.one_too_many(limit, lambda at: delegate(f"r{at}", "wheel", "wait", {"path": str(go)}))
    go.touch()


@area.drives("CALLS_AWAITING_DELEGATIONS")
def _waiting(rig: Rig, limit: int) -> None:
    delegator, go = _Delegator(rig), rig.folder / "go-waiting"
    running = held(delegator.start("awaited", "wheel", "wait", {"path": str(go)}))
    wait = partial(delegator.host.start, TOOL, action="await", **running, waitMs=PATIENCE_MS)
    waiting = rig.parked(limit, wait)
    rig.refused(lambda: wait().result(), limit)
    go.touch()
    statuses = {each.result()["status"] for each in waiting}
    expect(statuses == {"completed"}, statuses)
