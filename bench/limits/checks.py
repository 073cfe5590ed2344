"""Verifications, and the trees that they digest."""

import time
from functools import partial
from pathlib import Path
from typing import Any

from bench.limits.area import Area, accepted, expect
from bench.limits.rig import PATIENCE_MS, Rig
from mousecat.core.models import Json
from support.checks import Repository, python
from support.daemons import eventually

area = Area()

_PASSES = python("")


def kiln_of(rig: Rig) -> Path:
    """A repository of two files, which is made and added on first use."""
    root = rig.folder / "kiln"
    if not root.exists():
        Repository(root).added_to(rig.daemon)
    return root


def _verify(rig: Rig, command: list[str], **arguments: Any) -> Json:
    workspace = str(kiln_of(rig))
    return rig.host.call("mousecat_verify", workspace=workspace, test_command=command, **arguments)


class _Gate:
    """Checks that leave a mark when they start, and pass once it is opened."""

    def __init__(self, rig: Rig, name: str) -> None:
        self._rig = rig
        self._marks = rig.folder / name
        self._marks.mkdir()
        self._go = self._marks.with_suffix(".go")
        self.jobs: list[Json] = []

    def start(self, number: int) -> Json:
        mark = f"import os, time\nopen({str(self._marks / str(number))!r}, 'w')\n"
        wait = f"while not os.path.exists({str(self._go)!r}): time.sleep(0.05)"
        started = _verify(self._rig, python(mark + wait), waitMs=0)
        if "code" not in started:
            self.jobs.append(started)
        return started

    def running(self) -> int:
        return len(list(self._marks.iterdir()))

    def open(self) -> None:
        self._go.touch()
        for job in self.jobs:
            # This returns at once for as long as the most calls wait already.
            while (ended := self._rig.host.follow(job["next"])).get("status") == "running":
                time.sleep(0.05)
            expect(ended.get("passed"), ended)


@area.drives("CHECK_SECONDS")
def _timeout(rig: Rig, limit: int) -> None:
    rig.either_side(limit, lambda seconds: _verify(rig, _PASSES, timeout_sec=seconds))


@area.drives("CHECK_OUTPUT_CHARS")
def _output(rig: Rig, limit: int) -> None:
    for chars, kept in ((limit, "x" * limit), (100_000_000, "…" + "x" * (limit - 1))):
        failed = _verify(rig, python(f"print('x' * {chars}); raise SystemExit(1)"))
        expect(failed["checks"][0]["output"] == kept, failed)


@area.drives("CHECKS_AT_ONCE")
def _at_once(rig: Rig, limit: int) -> None:
    gate = _Gate(rig, "at-once")
    for number in range(limit + 1):
        accepted(gate.start(number))
    eventually(lambda: gate.running() >= limit)
    time.sleep(0.5)
    expect(gate.running() == limit, "a check that did not wait its turn")
    gate.open()


@area.drives("JOBS_PER_HOST")
def _jobs(rig: Rig, limit: int) -> None:
    gate = _Gate(rig, "jobs")
    rig.one_too_many(limit, gate.start)
    gate.open()


@area.drives("CALLS_AWAITING_JOBS")
def _waiting(rig: Rig, limit: int) -> None:
    gate = _Gate(rig, "waiting")
    wait = {"action": "await", "job_id": gate.start(0)["job_id"], "waitMs": PATIENCE_MS}
    waiting = rig.parked(limit, partial(rig.host.start, "mousecat_verify", **wait))
    gate.open()
    expect(all(each.result()["passed"] for each in waiting), "a wait that missed the result")


@area.drives("RECEIPTS_PER_ITEM")
def _receipts(rig: Rig, limit: int) -> None:
    record = partial(_verify, rig, _PASSES, action="verify_and_record")
    hashes = [record(retry_count=number)["receipt_hash"] for number in range(limit + 1)]
    rig.either_side(limit, lambda count: rig.host.ask(receipts=hashes[:count]))


@area.drives("TREE_FILES")
def _tree(rig: Rig, limit: int) -> None:
    root = kiln_of(rig)
    for number in range(limit - 2):
        folder = root / f"package{number // 1_000}"
        if number % 1_000 == 0:
            folder.mkdir()
            (folder / "first.py").write_text("cone = 6\n")
        else:
            # Much quicker to make than a file, and read like one.
            (folder / f"module{number}.py").hardlink_to(folder / "first.py")
    record = partial(_verify, rig, _PASSES, action="verify_and_record")
    recorded = record()
    expect("receipt_hash" in recorded, recorded)
    (root / "one_more.py").touch()
    rig.refused(record, limit)
