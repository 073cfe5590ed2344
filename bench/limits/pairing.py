"""Pairings with web apps, and the calls to their tabs."""

import json
from contextlib import ExitStack
from typing import Any

from bench.largest import numbered
from bench.limits.area import Area, accepted, expect, text_of
from bench.limits.rig import Caller, Rig
from mousecat.core import limits
from mousecat.core.models import Json
from support.tabs import APP, ORIGIN, Bench, Tab, chunk_of, paired

area = Area()


def _allow(rig: Rig, origin: str = ORIGIN) -> Json:
    return dict(rig.daemon.post("/api/apps", action="allow", origin=origin))


def _invite(host: Caller, **terms: Any) -> Json:
    return host.call("mousecat_workbench", action="pair", url=ORIGIN, **terms)


def _invitation(rig: Rig) -> str:
    """One with no scopes, which needs no approval."""
    accepted(_allow(rig))
    return str(Bench(rig.new_host(), scopes=[]).url)


@area.drives("APP_INPUT_BYTES")
def _input(rig: Rig, limit: int) -> None:
    with paired(rig.daemon, rig.host) as (bench, tab):
        call = bench.start("operate", operationId="files.read", input=text_of(limit))
        answering = rig.threads.submit(tab.answer, result="Read")
        accepted(call.result())
        answering.result()
        past = text_of(limit + 1)
        rig.refused(lambda: bench.call("operate", operationId="files.read", input=past), limit)


@area.drives("APP_RESULT_BYTES")
def _result(rig: Rig, limit: int) -> None:
    with paired(rig.daemon, rig.host) as (bench, tab):

        def read(size: int) -> Json:
            call = bench.start("operate", operationId="files.read")
            tab.answer(result=text_of(size))
            return dict(call.result())

        rig.either_side(limit, read)


@area.drives("ARTIFACT_CHUNK_BYTES")
def _chunk(rig: Rig, limit: int) -> None:
    with paired(rig.daemon, rig.host) as (bench, tab):
        call = bench.start("artifact", artifactId="build", length=limit)
        tab.answer(result=chunk_of(bytes(2 * limit), length=limit))
        expect(accepted(call.result())["result"]["nextOffset"] == limit, "a shorter chunk")
        rig.refused(lambda: bench.call("artifact", artifactId="build", length=limit + 1), limit)


@area.drives("CALLS_PER_APP")
def _at_once(rig: Rig, limit: int) -> None:
    with paired(rig.daemon, rig.host) as (bench, tab):
        calls = [bench.start("snapshot") for _ in range(limit)]
        asked = [tab.receive() for _ in calls]
        rig.refused(lambda: bench.call("snapshot"), limit)
        for each in asked:
            tab.send(type="result", id=each["id"], result="Seen")
        for call in calls:
            accepted(call.result())


def _join(rig: Rig, app: Json, size: int = 0) -> Json:
    with Tab(_invitation(rig)) as tab:
        tab.hello()
        tab.send_raw(json.dumps({"type": "proof", "proof": tab.proof(), "app": app}).ljust(size))
        return dict(tab.receive())


@area.drives("APP_DECLARATION_BYTES")
def _declaration(rig: Rig, limit: int) -> None:
    rig.either_side(limit, lambda size: _join(rig, APP, size))


@area.drives("APP_OPERATIONS")
def _operations(rig: Rig, limit: int) -> None:
    operations = [{"id": id, "scope": "read", "kind": "read"} for id in numbered(limit + 1)]
    rig.either_side(limit, lambda count: _join(rig, {**APP, "operations": operations[:count]}))


@area.drives("APP_HANDSHAKES")
def _handshakes(rig: Rig, limit: int) -> None:
    url = _invitation(rig)
    with ExitStack() as tabs:
        for _ in range(limit):
            accepted(tabs.enter_context(Tab(url)).hello())
        rig.refused(lambda: tabs.enter_context(Tab(url)).receive(), "Too many tabs")


@area.drives("PAIRING_SECONDS")
def _lifetime(rig: Rig, limit: int) -> None:
    rig.either_side(limit, lambda seconds: _invite(rig.host, lifetimeSeconds=seconds))


@area.drives("PAIRINGS_PER_HOST")
def _of_one_host(rig: Rig, limit: int) -> None:
    host = rig.new_host()
    rig.one_too_many(limit, lambda number: _invite(host))


@area.drives("PAIRINGS")
def _in_all(rig: Rig, limit: int) -> None:
    hosts = [rig.new_host() for _ in range(limit // limits.PAIRINGS_PER_HOST)]
    held = len(_allow(rig)["pairings"])
    rig.one_too_many(limit, lambda number: _invite(hosts[number % len(hosts)]), held)


@area.drives("APP_ORIGINS")
def _origins(rig: Rig, limit: int) -> None:
    """They are only listed. Nothing connects to them."""
    held = len(_allow(rig)["origins"])
    rig.one_too_many(limit, lambda number: _allow(rig, f"http://localhost:{20_000 + number}"), held)
