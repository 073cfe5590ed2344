"""Forwarded calls, and what an upstream sends back."""

import json
import time
from functools import partial
from typing import Any

from bench.limits.area import Area, accepted, expect, is_accepted, text_of
from bench.limits.rig import Rig
from mousecat.core.models import Json
from support.daemons import eventually

area = Area()


def _invoke(rig: Rig, upstream: str, capability: str, **arguments: Any) -> Json:
    return rig.host.call("mousecat_invoke", upstream=upstream, capability=capability, **arguments)


def _listed(rig: Rig, **changes: int) -> Json:
    listing = {"pages": 8, "entries": 2_000, "bytes": 0} | changes
    (rig.folder / "listing.json").write_text(json.dumps(listing))
    reply = _invoke(rig, "sized", "resources/list", unpaged=True)
    if is_accepted(reply):
        count = len(reply["result"]["resources"])
        expect(count == listing["entries"], count)
    return reply


@area.drives("PAYLOAD_BYTES")
def _payload(rig: Rig, limit: int) -> None:
    rig.either_side(limit, lambda size: _invoke(rig, "sized", "say", payload=text_of(size)))


@area.drives("UPSTREAM_LIST_PAGES")
def _pages(rig: Rig, limit: int) -> None:
    rig.either_side(limit, lambda count: _listed(rig, pages=count))


@area.drives("UPSTREAM_LIST_ENTRIES")
def _entries(rig: Rig, limit: int) -> None:
    rig.either_side(limit, lambda count: _listed(rig, entries=count))


@area.drives("UPSTREAM_LIST_BYTES")
def _list(rig: Rig, limit: int) -> None:
    rig.either_side(limit, lambda size: _listed(rig, bytes=size), f"{limit >> 20} MiB")


def _said(rig: Rig, **wanted: int) -> Json:
    return _invoke(rig, "sized", "say", payload=wanted)


@area.drives("UPSTREAM_MESSAGE_BYTES")
def _message(rig: Rig, limit: int) -> None:
    rig.either_side(limit, lambda size: _said(rig, bytes=size), f"{limit >> 20} MiB")


@area.drives("UPSTREAM_MESSAGE_VALUES")
def _values(rig: Rig, limit: int) -> None:
    # The flood before has cost the upstream its process.
    eventually(lambda: is_accepted(_said(rig)))
    rig.either_side(limit, lambda count: _said(rig, values=count))


@area.drives("CALLS_PER_UPSTREAM")
def _at_once(rig: Rig, limit: int) -> None:
    go = rig.folder / "go"
    wait = {"upstream": "wheel", "capability": "wait", "payload": {"path": str(go)}}
    calls = [rig.host.start("mousecat_invoke", **wait) for _ in range(limit + 1)]
    eventually(lambda: len(rig.wheel.calls()) >= limit, 30)
    time.sleep(0.5)
    expect(len(rig.wheel.calls()) == limit, "a call that did not wait its turn")
    go.touch()
    for call in calls:
        accepted(call.result())


@area.drives("UPSTREAM_CALL_SECONDS")
def _timeout(rig: Rig, limit: int) -> None:
    rig.either_side(limit * 1000, lambda ms: _invoke(rig, f"patient-{ms}", "echo"), "timeoutMs")


@area.drives("ROUTE_PLANS")
def _plans(rig: Rig, limit: int) -> None:
    route = partial(rig.host.call, "mousecat_route", upstream="oven")
    sizes = [route()["routeCache"]["size"] for _ in range(limit + 1)]
    expect(sizes[-3:] == [limit - 1, limit, limit], sizes)
