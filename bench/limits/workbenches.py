"""Workbenches on a project's adapter, and their operations."""

from typing import Any

from bench.limits.area import Area, accepted, expect, padded, text_of
from bench.limits.rig import Caller, Rig
from mousecat.core import limits
from mousecat.core.models import Json
from support.lab_upstream import SCHEMA
from support.workbenches import PROJECT, TOOL, Bench, opening, register

area = Area()


def _open(host: Caller) -> Json:
    return host.call(TOOL, action="open", **opening())


def _bench(rig: Rig) -> Any:
    if not rig.daemon.get("/api/workbenches")["workbenches"]:
        accepted(register(rig.host))
    return Bench(rig.host)


@area.drives("OPERATION_INPUT_BYTES")
def _input(rig: Rig, limit: int) -> None:
    bench = _bench(rig)
    rig.either_side(limit, lambda size: bench.operate("inspect", text_of(size)))


@area.drives("OPERATION_OUTPUT_BYTES")
def _output(rig: Rig, limit: int) -> None:
    bench = _bench(rig)
    vector = [{"authority": "git", "sourceRevision": "r1"}]
    usual = {"schema": SCHEMA, "sourceVector": vector, "authorized": True}

    def operate(size: int) -> Json:
        # Only this tool of the lab can be made to say more than it is sent.
        rig.lab.rule(**padded(size, lambda text: {**usual, "result": text}))
        return dict(bench.operate("authorize"))

    rig.either_side(limit, operate)


@area.drives("OPERATION_RECEIPTS")
def _receipts(rig: Rig, limit: int) -> None:
    bench = _bench(rig)
    filed = [accepted(bench.operate("inspect"))["receipt"] for _ in range(limit + 1)]
    pages = [bench.call("snapshot")]
    while "next" in pages[-1]:
        pages.append(rig.host.follow(pages[-1]["next"]))
    kept = [receipt for page in pages for receipt in page["receipts"]]
    expect(kept[::-1] == filed[1:], len(kept))


@area.drives("WORKBENCHES_PER_HOST")
def _of_one_host(rig: Rig, limit: int) -> None:
    host = rig.new_host(PROJECT)
    rig.one_too_many(limit, lambda number: _open(host))


@area.drives("WORKBENCHES")
def _in_all(rig: Rig, limit: int) -> None:
    oldest = Bench(rig.new_host(PROJECT))
    held = len(rig.daemon.get("/api/workbenches")["workbenches"])
    hosts = [rig.new_host(PROJECT) for _ in range(limit // limits.WORKBENCHES_PER_HOST)]
    rig.one_too_many(limit, lambda number: _open(hosts[number % len(hosts)]), held)
    accepted(oldest.call("close"))
    accepted(_open(hosts[0]))
    gone = oldest.call("snapshot")
    expect(gone.get("code") == "project-workbench-unknown", gone)
