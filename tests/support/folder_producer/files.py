"""Everything that the producer writes."""

import hashlib
import json
import time
from collections import deque


def replace(path, content):
    temporary = path.with_name(f"{path.name}.tmp")
    temporary.write_bytes(content)
    temporary.replace(path)


def compact(value):
    return json.dumps(value, separators=(",", ":")).encode()


def publish(folder, name, content):
    """Returns the file's receipt."""
    replace(folder / name, content)
    return {"file": name, "sha256": hashlib.sha256(content).hexdigest()}


def register(registry, row):
    # Here, so that tests which list no feed can load this on Windows.
    import fcntl

    registry.parent.mkdir(parents=True, exist_ok=True)
    with registry.with_name(f"{registry.name}.lock").open("ab") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        rows = json.loads(registry.read_bytes()) if registry.exists() else []
        replace(registry, compact([row, *(other for other in rows if other["id"] != row["id"])]))


class Rotation:
    """Files of one kind, of which only the newest are kept."""

    def __init__(self, folder, kept):
        self._folder = folder
        self._kept = kept
        self._names = deque()

    def publish(self, name, content):
        if len(self._names) == self._kept:
            (self._folder / self._names.popleft()).unlink(missing_ok=True)
        self._names.append(name)
        return publish(self._folder, name, content)


class Journal:
    """What happened and when, in Unix milliseconds, for tests and measurements."""

    def __init__(self, root):
        self._path = root / "journal.jsonl"

    def note(self, kind, **facts):
        with self._path.open("ab") as file:
            file.write(compact({"kind": kind, "at": time.time() * 1000, **facts}) + b"\n")

    def read(self, kind):
        *lines, _unfinished = self._path.read_bytes().split(b"\n")
        return [entry for entry in map(json.loads, lines) if entry["kind"] == kind]
