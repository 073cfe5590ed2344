"""A host that may read and write the history."""

import trio

from mousecat.history.model import Entry, FileSource
from mousecat.history.records import revising


class Historian:
    def __init__(self, daemon, connect, name="claude"):
        self.daemon = daemon
        self.host = connect(daemon, token=daemon.add_host(name))

    def call(self, **arguments):
        return self.host.call("mousecat_history", **arguments)

    def register(self, name, body="Nothing more.", **fields):
        record = {
            "ref": f"note:{name}",
            "kind": "note",
            "title": "A note",
            "body": body,
            "source": {"kind": "host", "host": "claude", "sessionId": "s1"},
        }
        return self.call(action="register", record=record | fields)

    def note(self, name, body="Nothing more.", **fields):
        """Register, expect it to be accepted, and return the summary."""
        result = self.register(name, body, **fields)
        assert result["ok"], result
        return result["record"]

    def find(self, query="", **filters):
        return [record["ref"] for record in self.call(query=query, **filters)["records"]]

    def show(self, ref, **options):
        return self.call(ref=ref, **options)

    def pages(self, first):
        """A result, and each that its `next` leads to."""
        pages = [first]
        while "next" in pages[-1]:
            pages.append(self.host.follow(pages[-1]["next"]))
        return pages

    def decide(self, prompt, choice="SQLite", **arguments):
        id = self.host.ask(prompt, options=["SQLite", "Postgres"], **arguments)
        self.daemon.answer(id, selectedOption=choice)
        return id

    def file(self, path, body, **fields):
        """As indexing a declared file would, but with no file."""
        entry = Entry(
            ref=f"source:kiln:{path}",
            kind="document",
            title=path,
            body=body,
            date="2026-03-01",
            standing="source-record",
            source=FileSource(surface_id="kiln", path=path),
            indexed_at="2026-03-01T10:00:00.000Z",
        )
        self.commit(lambda store: revising(store, entry.model_copy(update=fields)))
        return entry.ref

    def commit(self, plan):
        store = self.daemon.workspace.store
        trio.from_thread.run(store.transact, lambda: plan(store), trio_token=self._token())

    def _token(self):
        return self.daemon.on_its_loop(trio.lowlevel.current_trio_token)
