"""Running the areas, each against a daemon of its own."""

import time
import traceback
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from bench.figures import Figure
from bench.limits import (
    approvals,
    bodies,
    checks,
    delegation,
    execution,
    feeds,
    folders,
    graphs,
    history,
    images,
    pairing,
    projects,
    questions,
    registry,
    retention,
    upstreams,
    workbenches,
    worlds,
)
from bench.limits.area import Area
from bench.limits.rig import new_rig
from bench.memory import HEAP_MEGABYTES, capped
from mousecat.core import limits

AREAS = {
    "bodies": bodies.area,
    "questions": questions.area,
    "images": images.area,
    "approvals": approvals.area,
    "projects": projects.area,
    "history": history.area,
    "registry": registry.area,
    "graphs": graphs.area,
    "worlds": worlds.area,
    "feeds": feeds.area,
    "folders": folders.area,
    "upstreams": upstreams.area,
    "delegation": delegation.area,
    "checks": checks.area,
    "execution": execution.area,
    "workbenches": workbenches.area,
    "pairing": pairing.area,
    "retention": retention.area,
}
# It takes nearly as long as all the others together, so it runs only when it is named.
_USUAL = [name for name in AREAS if name != "retention"]

_DURATION = "A time that has to pass, which the tests cover with a clock of their own."
EXEMPT = {
    "MODEL_REPLY_SECONDS": "It would take a quarter of an hour. The tests shorten it.",
    "BUFFER_SECONDS": _DURATION,
    "WORKBENCH_IDLE_SECONDS": "It would take a day. The tests shorten it.",
    "APP_INVITATION_SECONDS": _DURATION,
    "APP_APPROVAL_SECONDS": _DURATION,
    "APP_HANDSHAKE_SECONDS": _DURATION,
    "APP_SILENCE_SECONDS": _DURATION,
    "APP_CALL_SECONDS": _DURATION,
}

_QUICK_MS = 1_000


@dataclass
class _Findings:
    """Each of `refusals` is a time in ms and a limit, and each of `peaks` MB and an area."""

    held: set[str] = field(default_factory=set)
    failed: set[str] = field(default_factory=set)
    refusals: list[tuple[float, str]] = field(default_factory=list)
    peaks: list[tuple[float, str]] = field(default_factory=list)


def measure(*names: str) -> Iterator[Figure]:
    found = _Findings()
    for name in names or _USUAL:
        yield _drive(name, AREAS[name], found)
    yield Figure(f"{len(found.held - found.failed)} limits held")
    for elapsed, limit in sorted(found.refusals, reverse=True)[:3]:
        label = f"Among the slowest of {len(found.refusals)} refusals: {limit}"
        yield Figure(label, result=elapsed, target=_QUICK_MS, unit=" ms")
    peak, area = max(found.peaks)
    yield Figure(f"Most heap seen, in {area}", result=peak, target=HEAP_MEGABYTES, unit=" MB")
    if found.failed:
        raise RuntimeError(f"these did not hold: {', '.join(sorted(found.failed))}")


def _drive(name: str, area: Area, found: _Findings) -> Figure:
    started = time.monotonic()
    with new_rig() as rig, capped(rig.process) as peak:
        for limit, probe in area.probes:
            try:
                probe(rig, getattr(limits, limit))
                rig.check_answers()
                found.held.add(limit)
            # One limit that gives way should not hide how the others stand.
            except Exception:
                traceback.print_exc()
                found.failed.add(limit)
            found.refusals += [(elapsed, limit) for elapsed in rig.refusals_ms]
            rig.refusals_ms.clear()
    found.peaks.append((peak(), name))
    label = f"Heap in {name}: {len(area.probes)} probes in {time.monotonic() - started:.0f} s"
    return Figure(label, result=peak(), target=HEAP_MEGABYTES, unit=" MB")


PARTS = {f"limits-{name}": partial(measure, name) for name in AREAS}
