"""Records that hosts write, files that are indexed, and a state file to import."""

import json
import os
import subprocess
from functools import partial
from pathlib import Path

from bench.corpus import Corpus
from bench.limits.area import Area, accepted, expect, padded, refusal
from bench.limits.projects import register
from bench.limits.rig import Rig
from bench.memory import cap
from bench.servers import MOUSECATD, environment
from mousecat.core import limits
from mousecat.core.models import Json
from support.projects import folder_with

area = Area()

_STATE = Path(__file__).parents[2] / "tests/archive/state.json"


def _indexed(rig: Rig, id: str) -> Json:
    """The counts of the project's files, or why one of them is left out."""
    history = partial(rig.host.call, "mousecat_history")
    counts = accepted(history(action="index", surfaceId=id))["counts"]
    left_out = history(action="coverage", project=id, status="unavailable")["files"]
    return refusal(left_out[0]["reason"]) if left_out else dict(counts)


@area.drives("HISTORY_RECORD_BYTES")
def _record(rig: Rig, limit: int) -> None:
    note = Corpus().record(0)

    def write(size: int) -> Json:
        record = padded(size, lambda text: {**note, "body": text})
        return rig.host.call("mousecat_history", action="register", record=record)

    rig.either_side(limit, write)


@area.drives("INDEXED_FILE_BYTES")
def _file(rig: Rig, limit: int) -> None:
    accepted(register(rig, "long"))
    section = b"## Firing\n\n" + b"The glaze cooled slowly, and did not crack. " * 20 + b"\n\n"
    content = section * (limit // len(section) + 1)
    file = rig.folder / "long" / "README.md"
    file.write_bytes(content[:limit])
    counts = _indexed(rig, "long")
    expect(counts.get("indexed") == 1, counts)
    file.write_bytes(content[: limit + 1])
    rig.refused(lambda: _indexed(rig, "long"), limit)


@area.drives("INDEXED_FILES_PER_PROJECT")
def _files(rig: Rig, limit: int) -> None:
    # The README is one of them.
    files = {f"docs/{at // 100}/{at}.md": f"# Firing {at}\n" for at in range(limit - 1)}
    root = folder_with(rig.folder / "many", files)
    source = {"name": "docs", "path": "docs", "format": "text"}
    accepted(register(rig, "many", dataSources=[source]))
    counts = _indexed(rig, "many")
    expect(counts.get("indexed") == limit, counts)
    folder_with(root, {"docs/more/one.md": "# One more\n"})
    reply = _indexed(rig, "many")
    expect(f"{limit:,} files" in reply.get("message", ""), reply)


@area.drives("IMPORT_BYTES")
def _state_file(rig: Rig, limit: int) -> None:
    """The command parses it, so that is capped too. Its bulk is parsed, and then passed over."""
    state = json.loads(_STATE.read_bytes())
    copy = json.dumps(state, indent=2, ensure_ascii=False).encode()
    file = rig.folder / "state.json"
    with file.open("wb") as output:
        output.write(json.dumps(state).encode().removesuffix(b"}") + b',"runtime":[')
        while output.tell() + len(copy) + limits.KIB < limit:
            output.write(copy + b",")
        output.write(b"0]}".ljust(limit - output.tell()))

    def run() -> Json:
        command = [MOUSECATD, "import", str(file), "--json"]
        with subprocess.Popen(command, env=environment(rig.home), stdout=subprocess.PIPE) as child:
            cap(child.pid)
            report: Json = json.loads(child.communicate()[0])
        return report

    report = accepted(run())
    expect(any(each["imported"] for each in report["counts"].values()), report)
    os.truncate(file, limit + 1)
    rig.refused(run, limit)
