from functools import partial

import pytest
import trio

from mousecat.history.files.coverage import COVERAGE
from mousecat.history.records import ENTRIES, entry_id
from mousecat.projects.model import DataSource, GoverningDocument, Surface
from mousecat.projects.records import SURFACES
from support.daemons import eventually


class Project:
    """A folder called kiln, and what a running daemon has made of it."""

    def __init__(self, daemon, root):
        self.daemon = daemon
        self.root = root

    def write(self, path, content):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    def declare(self, *documents, sources=(), **changes):
        """A document is a path or its fields, and so is a source."""
        surface = Surface(
            surface_id="kiln",
            project_ref="project:kiln",
            project_kind="repository",
            root=str(self.root),
            governing_documents=[GoverningDocument(role="r", **_fields(d)) for d in documents],
            data_sources=[DataSource(name="n", format="text", **_fields(s)) for s in sources],
            permitted_by="operator",
            registered_by="operator",
            registered_at="2026-03-01T10:00:00.000Z",
        ).model_copy(update=changes)
        self._commit(partial(SURFACES.put, "kiln", surface))

    def remove(self):
        self._commit(partial(SURFACES.discard, "kiln"))

    def settle(self):
        self.run(self.daemon.workspace.files.check)

    def run(self, function, *arguments):
        return trio.from_thread.run(function, *arguments, trio_token=self.daemon._trio)

    def record(self, name):
        store = self.daemon.workspace.store
        return self.daemon.on_its_loop(store.get, ENTRIES, entry_id(f"source:kiln:{name}"))

    def entry(self, name):
        return self.record(name).value

    def body(self, name):
        """None for a record that is gone or never was."""
        record = self.record(name)
        return record.value.body if record and not record.value.gone else None

    def until(self, name, body):
        eventually(lambda: self.body(name) == body)

    def coverage(self):
        store = self.daemon.workspace.store
        records = self.daemon.on_its_loop(lambda: list(store.records(COVERAGE)))
        return {record.value.path: record.value for record in records}

    def statuses(self):
        return {path: file.status for path, file in self.coverage().items()}

    def _commit(self, write):
        store = self.daemon.workspace.store
        self.run(store.transact, lambda: [write(store.get(SURFACES, "kiln"))])


def _fields(declared):
    return {"path": declared} if isinstance(declared, str) else declared


@pytest.fixture
def project(daemon, tmp_path):
    root = tmp_path.resolve() / "kiln"
    root.mkdir()
    return Project(daemon, root)
