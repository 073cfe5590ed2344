"""Records that are kept by the ten thousand. Each is written durably, so filling takes minutes."""

from contextlib import closing

from bench.clients import Host
from bench.limits.area import Area, accepted, expect
from bench.limits.folders import post, shown
from bench.limits.rig import Rig
from mousecat.core.models import Json
from support.daemons import eventually

area = Area()

# Calls that come together share a write to the disk.
_CALLERS = 16
# The daemon reads every command that is waiting, so a producer that keeps up is much cheaper.
_TAKEN_EVERY = 10


def _audited(rig: Rig) -> list[int]:
    """The numbers of the records, the newest first."""
    pages = [rig.daemon.get("/api/connectors/audit", limit=500)]
    while cursor := pages[-1]["next"]:
        pages.append(rig.daemon.get("/api/connectors/audit", limit=500, page=cursor))
    return [record["number"] for page in pages for record in page["records"]]


@area.drives("AUDIT_RECORDS")
def _audit(rig: Rig, limit: int) -> None:
    def forward(calls: range) -> None:
        with closing(Host(rig.process.port, token=rig.host.token)) as host:
            for _ in calls:
                host.call("mousecat_invoke", {"upstream": "sized", "capability": "say"})

    list(rig.threads.map(forward, [range(at, limit + 1, _CALLERS) for at in range(_CALLERS)]))
    eventually(lambda: _audited(rig) == list(range(limit + 1, 1, -1)))


@area.drives("REQUEST_IDS_KEPT")
def _request_ids(rig: Rig, limit: int) -> None:
    """A repeat gets the number of the first, until its id has been forgotten."""
    folder = shown(rig, "ids")
    first = folder.body("resume")

    def number_of(order: Json | None = None) -> int:
        return int(accepted(post(rig, folder, order))["sequence"])

    number_of(first)
    for _ in range(limit - 1):
        if (number := number_of()) % _TAKEN_EVERY == 0:
            folder.report(number)
    expect(number_of(first) == 1, "an id that was forgotten too soon")
    number_of()
    expect(number_of(first) == limit + 2, "an id that was kept past the limit")
