"""The History view as an operator meets it, and a small past to look through."""

from urllib.parse import quote

from playwright.sync_api import expect

from browser.wall import STORES, Wall
from support.daemons import eventually

COMMIT = "9fceb02d0ae598e95dc970b74767f19372d61af8"

README = """\
# Kiln

Firing logs for a pottery studio.

## Schedule

Bisque at 950 °C, as [the glaze notes](docs/glaze%20notes.md#Cooling--rate) explain.
See also [safety](#safety), [the neighbours](../harbour/README.md) and [a plan](docs/plan.md).

## Safety

Vent the room before opening the lid.
"""

GLAZE_NOTES = """\
# Glazes

## Cooling & rate

Celadon crazes when it cools faster than 80 °C an hour.
Back to [the schedule](../README.md#schedule).
"""

METHOD = {
    "purpose": "Find cracks before glazing.",
    "applicability": "Bisque ware that has **cooled**.",
    "procedure": "1. Hold the piece by its foot.\n2. Tap the rim and listen.",
    "failures": "Thick ware sounds dull even when it is whole.",
}


class HistoryPage(Wall):
    def __init__(self, page):
        super().__init__(page)
        self.field = page.get_by_role("searchbox", name="Search the history")
        self.results = page.get_by_role("list", name="Results").get_by_role("link")
        self.titles = self.results.locator(".hit-title")
        self.selected = self.results.and_(page.locator("[aria-current]"))
        self.filters = page.get_by_role("navigation", name="Filters")
        self.heading = page.get_by_role("heading", level=1)
        self.files = page.get_by_role("list", name="Files").get_by_role("listitem")

    def go(self, *segments):
        path = "/".join(quote(segment, safe="") for segment in segments)
        self.page.goto(f"{self.page.url.partition('#')[0]}#/{path}")

    def open_record(self, ref):
        self.go("history", "record", ref)

    def open_search(self):
        self.press("g", "h")
        expect(self.field).to_be_focused()

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def scroll_of(self, selector):
        return self.page.locator(selector).evaluate("(pane) => pane.scrollTop")


class Past:
    """Writes history as hosts and the operator do."""

    def __init__(self, daemon, agent, folder):
        self.daemon, self.agent, self.folder = daemon, agent, folder

    def note(self, name, title, body="Nothing to add.", **fields):
        record = {
            "ref": f"note:kiln/{name}",
            "kind": "note",
            "title": title,
            "body": body,
            "project": "project:kiln",
            "source": {"kind": "host", "host": "claude", "sessionId": "s1"},
            **fields,
        }
        result = self.agent.call("mousecat_history", action="register", record=record)
        assert result["ok"], result
        return record["ref"]

    def method(self, based_on):
        link = {"relation": "based-on", "target": based_on, "basis": "It worked there"}
        return self.note(
            "ring-test", "Ring test", "A quick check.", kind="method", method=METHOD, links=[link]
        )

    def ruling(self, prompt="Which store should hold firing logs?", **fields):
        asked = self.agent.ask(prompt, options=STORES, projectRef="project:kiln", **fields)
        self.daemon.answer(asked, selectedOption="SQLite", notes="One file is easy to back up.")
        return asked

    def add(self, files):
        """Adds a folder that holds `files`, by path, as a project."""
        (self.folder / "docs").mkdir(parents=True)
        for path, content in files.items():
            (self.folder / path).write_bytes(content)
        added = self.daemon.post("/api/projects", action="add", root=str(self.folder), id="kiln")
        assert "code" not in added, added

    def project(self):
        """Two readable documents, a missing one and one that is not text."""
        self.add(
            {
                "README.md": README.encode(),
                "docs/glaze notes.md": GLAZE_NOTES.encode(),
                "docs/recipes.md": b"Caf\xe9 glaze",
                "CHANGELOG.md": b"# Changes",
            }
        )
        (self.folder / "CHANGELOG.md").unlink()
        wanted = {"indexed": 2, "missing": 1, "unavailable": 1}
        eventually(lambda: self.daemon.get("/api/coverage")["counts"] == wanted)
