"""The Graphs view, over real files."""

import itertools
import json
import math
import re

import pytest
from playwright.sync_api import expect

from browser.test_look import AXE, UNBROKEN, VIOLATIONS
from mousecat.demo.graph import kiln_graph
from support.graphs import generated_graph
from support.projects import administration_of, folder_with

# Keeps what the latest frame drew over the backdrop: text, and the emphasised nodes and edges.
NOTE_LABELS = """
const { arc, fillText, quadraticCurveTo, reset } = CanvasRenderingContext2D.prototype;
Object.assign(window, { labels: [], discs: [], curves: 0 });
CanvasRenderingContext2D.prototype.reset = function () {
  if (this.canvas.matches(".canvas-surface")) {
    Object.assign(window, { labels: [], discs: [], curves: 0 });
  }
  reset.call(this);
};
CanvasRenderingContext2D.prototype.arc = function (x, y, radius, ...angles) {
  if (this.canvas.matches(".canvas-surface")) {
    const centre = this.getTransform().transformPoint({ x, y });
    discs.push({ x: centre.x, y: centre.y, radius: radius * this.getTransform().a });
  }
  arc.call(this, x, y, radius, ...angles);
};
CanvasRenderingContext2D.prototype.quadraticCurveTo = function (...points) {
  if (this.canvas.matches(".canvas-surface")) curves += 1;
  quadraticCurveTo.call(this, ...points);
};
CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
  const { x, y } = this.getTransform().transformPoint({ x: place[0], y: place[1] });
  const width = Math.min(place[2], this.measureText(text).width);
  const isFaint = this.globalAlpha < 1;
  const isStrong = this.font.startsWith("600");
  labels.push({ text, x: Math.round(x), y: Math.round(y), width, isFaint, isStrong });
  fillText.call(this, text, ...place);
};
"""
OVERFLOWING = """() => [...document.querySelectorAll(
    "html, .graph-selector, .graph-tile, .title-bar, .graph-filters, .canvas-reading, .callout")]
  .filter((pane) => pane.scrollWidth > pane.clientWidth)
  .map((pane) => pane.className || pane.tagName)"""
MARKUP = '[open](https://example.com) <img src="x" onerror="alert(1)"> https://example.com'


ODD_TEXTS = (
    MARKUP,
    "__proto__",
    "constructor",
    "..",
    "%E0%A4%A",
    "a/b?c#d",
    "two\nlines",
    "\u202eright to left",
    "🔥 釉薬",
)


def small_graph():
    """Glaze depends on Clay and on Kiln, and Trial verifies Glaze."""
    graph = generated_graph(4, 3)
    names = {"Glaze": "concept", "Clay": "concept", "Kiln": "tool", "Trial": "test"}
    for node, (label, kind) in zip(graph["nodes"], names.items(), strict=True):
        node |= {"id": label.lower(), "label": label, "kind": kind, "summary": ""}
    ends = [
        ("glaze", "depends-on", "clay"),
        ("glaze", "depends-on", "kiln"),
        ("trial", "verifies", "glaze"),
    ]
    for edge, (start, relation, end) in zip(graph["edges"], ends, strict=True):
        edge |= {"from": start, "relation": relation, "to": end}
    graph["views"] = [{"id": "ideas", "label": "Ideas", "nodeKinds": ["concept"], "relations": []}]
    return graph


class View:
    def __init__(self, page, daemon, folder):
        self.page, self._daemon, self._folder = page, daemon, folder
        self.details = page.get_by_role("complementary", name="Details")
        self.size = page.locator(".graph-size")

    def write(self, graph, project="kiln"):
        return folder_with(self._folder / project, {"map.json": json.dumps(graph)})

    def declare(self, graph, project="kiln"):
        administer = administration_of(self._daemon)
        administer("add", root=str(self.write(graph, project)))
        administer("declare", id=project, paths=["map.json"])

    def go(self, path=""):
        self.page.goto(f"{self._daemon.url}/#/graphs{path}")

    def open(self, graph, node=""):
        self.declare(graph)
        self.go(f"/kiln/map/{node}")
        return self.labels()

    def labels(self):
        """Once the picture is at rest."""
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        self.page.locator(".canvas-surface[aria-busy=false]").wait_for()
        return self.page.evaluate("labels")

    def places(self):
        return {label["text"]: (label["x"], label["y"]) for label in self.labels()}

    def bright(self):
        return {label["text"] for label in self.labels() if not label["isFaint"]}

    def zoom(self, doublings):
        self.page.mouse.move(640, 430)
        self.page.mouse.wheel(0, -500 * doublings)
        self.page.mouse.move(640, 20)

    def point_at(self, label):
        x, y = self.places()[label]
        top = self.page.get_by_role("application").bounding_box()["y"]
        self.page.mouse.move(x, top + y - 17)

    def section(self, name):
        return self.details.get_by_role("region", name=name, exact=True)

    def shows(self, label):
        expect(self.details.get_by_role("heading", level=2)).to_have_text(label)


@pytest.fixture
def view(profile, open_wall, daemon, tmp_path):
    profile.add_init_script(NOTE_LABELS)
    return View(open_wall().page, daemon, tmp_path)


def test_the_empty_view_teaches_a_graph_that_then_appears(view):
    view.go()
    expect(view.page.get_by_text("mousecatd project declare kiln map.json")).to_be_visible()
    view.declare(json.loads(view.page.locator(".code-lines").text_content()))
    expect(view.page.get_by_role("link", name="1 node · 0 connections")).to_be_visible()


def test_the_selector_previews_and_finds_graphs_across_projects(view):
    view.declare(small_graph())
    view.declare(generated_graph(30, 50, project_ref="project:harbour"), "harbour")
    view.go()
    tiles = view.page.locator(".graph-tile")
    expect(tiles).to_have_count(2)
    expect(tiles.filter(has_text="kiln").locator("circle")).to_have_count(4)
    expect(tiles.filter(has_text="kiln").locator("path")).to_have_count(3)
    view.page.keyboard.press("/")
    view.page.keyboard.type("harb")
    expect(tiles).to_have_count(1)
    view.page.keyboard.press("Enter")
    expect(view.size).to_have_text("30 nodes · 50 connections")
    view.page.go_back()
    expect(view.page.get_by_role("searchbox", name="Find a graph")).to_have_value("harb")


def test_details_give_exact_provenance_as_text(view):
    graph = small_graph()
    graph["nodes"][0] |= {
        "summary": MARKUP,
        "status": {"implementation": "mixed", "verification": "fired", "publication": "local"},
        "sources": [{"path": "https://example.com/a", "revision": "a1", "locator": "L7", "by": 3}],
        "mediaRefs": [{"kind": "image", "href": "shots/glaze.png"}],
        "remaining": ["Sieve", "Label"],
        "closedAt": "2026-03-01",
    }
    graph["edges"][2] |= {
        "evidenceClass": "derived-summary",
        "rationale": MARKUP,
        "provenance": [{"path": "LOG.md", "revision": "b2", "locator": "#trial"}],
        "weight": 0,
    }
    view.open(graph, "glaze")
    expect(view.details.get_by_text(MARKUP)).to_be_visible()
    view.details.get_by_role("button", name="Provenance of Trial verifies Glaze").click()
    for section, values in {
        "Status": ["mixed", "fired", "local"],
        "Sources": ["a1", "L7", "3"],
        "Details": ["SieveLabel", "glaze"],
        "Other keys": ["2026-03-01"],
        "Incoming": ["derived-summary", "edge-2", "0", "b2", "#trial"],
    }.items():
        expect(view.section(section).get_by_role("definition")).to_have_text(values)
    expect(view.section("Incoming")).to_contain_text(MARKUP)
    expect(view.section("Sources")).to_contain_text("https://example.com/a")
    expect(view.section("Media")).to_contain_text("shots/glaze.png")
    expect(view.details.locator("[href], [src]")).to_have_text(
        ["depends-on Clay", "depends-on Kiln", "verifies Trial"]
    )


def test_steps_along_relations_emphasise_each_neighbourhood_and_back_retraces_them(view):
    graph = small_graph()
    graph["nodes"][1]["id"] = graph["edges"][0]["to"] = "clay/red #1?"
    view.open(graph, "trial")
    assert view.bright() == {"Trial", "Glaze"}
    for label in ("Glaze", "Clay"):
        view.details.get_by_role("link", name=label).click()
        view.shows(label)
    assert view.bright() == {"Clay", "Glaze"}
    view.page.go_back()
    view.shows("Glaze")


def test_a_click_selects_a_node_and_adds_no_step_for_back(view):
    view.open(small_graph())
    view.point_at("Clay")
    view.page.mouse.down()
    view.page.mouse.up()
    view.shows("Clay")
    assert view.page.url.endswith("#/graphs/kiln/map/clay")
    view.page.go_back()
    expect(view.size).to_have_count(0)


def test_a_hub_lists_all_its_relations_on_request(view):
    graph = generated_graph(60, 59)
    for number, edge in enumerate(graph["edges"], 1):
        edge |= {"from": f"node-{number}", "to": "node-0"}
    view.open(graph, "node-0")
    view.details.get_by_role("button", name="Show 47 more relations").click()
    expect(view.section("Incoming").get_by_role("link")).to_have_count(59)


def test_search_reads_summaries_and_keeps_to_the_filters(view):
    graph = small_graph()
    graph["nodes"][1]["summary"] = graph["nodes"][2]["summary"] = "Bought in Stoke."
    view.open(graph)
    view.page.keyboard.press("/")
    view.page.keyboard.type("stoke")
    matches = view.page.get_by_role("status", name="Matches")
    expect(matches).to_have_text("2 found")
    assert view.bright() == {"Clay", "Kiln"}
    view.page.get_by_role("combobox", name="View").select_option("Ideas")
    expect(matches).to_have_text("1 found")
    expect(view.page.get_by_text("The filters hide 1 matching node.")).to_be_visible()


def test_filters_move_nothing_and_outlast_leaving(view):
    view.open(small_graph())
    before = view.places()
    view.page.keyboard.press("v")
    expect(view.size).to_have_text("2 of 4 nodes · 1 of 3 connections")
    assert view.places()["Clay"] == before["Clay"]
    assert "Kiln" not in view.places()

    view.page.keyboard.press("Shift+F")
    view.page.get_by_role("checkbox", name="test").check()
    view.page.get_by_role("button", name="Only verifies").click()
    view.page.keyboard.press("Escape")
    view.page.keyboard.press("u")
    expect(view.page.locator(".graph-tile")).to_be_visible()
    view.page.go_back()
    view.page.reload()
    expect(view.size).to_have_text("3 of 4 nodes · 1 of 3 connections")

    view.go("/kiln/map/kiln")
    view.shows("Kiln")
    view.page.keyboard.press("Shift+F")
    expect(view.page.get_by_role("checkbox", name="tool")).not_to_be_checked()
    view.page.keyboard.press("Escape")
    expect(view.page.get_by_role("checkbox")).to_have_count(0)
    view.shows("Kiln")
    view.page.keyboard.press("x")
    expect(view.size).to_have_text("4 nodes · 3 connections")


def test_labels_come_with_zoom_hubs_first_and_never_overlap_or_leave(view):
    graph = generated_graph(400, 1100)
    for node in graph["nodes"]:
        node["label"] = f"Part {node['id']}"
    view.open(graph)
    assert "Part node-0" in view.places()
    seen = set()
    for _ in range(5):
        labels = view.labels()
        for one, other in itertools.combinations(labels, 2):
            is_beside = abs(one["x"] - other["x"]) >= (one["width"] + other["width"]) / 2
            assert is_beside or abs(one["y"] - other["y"]) >= 14, (one, other)
        names = {label["text"] for label in labels}
        assert seen <= names
        assert names - seen
        # Those near the middle are still on screen after the next step.
        seen = {it["text"] for it in labels if abs(it["x"] - 640) + abs(it["y"] - 350) < 200}
        view.zoom(0.4)


def covers(label, disc):
    beside = max(abs(label["x"] - disc["x"]) - label["width"] / 2, 0)
    above = max(abs(label["y"] - disc["y"]) - 7, 0)
    return math.hypot(beside, above) < disc["radius"]


def test_region_titles_cover_no_node(view):
    graph = kiln_graph()
    for node in graph["nodes"]:
        node["summary"] = "Lit."
    view.open(graph)
    titles = [label for label in view.labels() if label["isStrong"]]
    assert len(titles) > 8
    view.page.keyboard.press("/")
    view.page.keyboard.type("lit.")
    expect(view.page.get_by_role("status", name="Matches")).to_contain_text("found")
    view.labels()
    discs = view.page.evaluate("discs")
    assert len(discs) == len(graph["nodes"])
    assert [title for title in titles if any(covers(title, disc) for disc in discs)] == []


def test_no_label_covers_a_selected_hub(view):
    view.open(generated_graph(1000, 2900), "node-0")
    for _ in range(3):
        bright = [label for label in view.labels() if not label["isFaint"]]
        hub = max(view.page.evaluate("discs"), key=lambda disc: disc["radius"])
        hub["radius"] -= 3  # Its ring.
        assert len(bright) > 3
        assert [label for label in bright if covers(label, hub)] == []
        view.zoom(-0.5)


def test_hovering_lights_the_relations_of_a_node_and_dims_nothing(view):
    view.open(small_graph())
    everything = view.bright()
    for label, relations in (("Glaze", 3), ("Clay", 1)):
        view.point_at(label)
        assert view.bright() == everything
        assert view.page.evaluate("curves") == relations
    view.page.mouse.move(640, 20)
    view.labels()
    assert view.page.evaluate("curves") == 0


def test_the_details_list_relations_as_the_keyboard_visits_them(view):
    graph = generated_graph(30, 70)
    for number, node in enumerate(graph["nodes"]):
        node["label"] = f"{'pP'[number % 2]}art {number}."
    view.open(graph, "node-3")
    links = view.details.get_by_role("link")
    links.first.wait_for()
    listed = links.all_inner_texts()
    assert len(listed) > 5
    for text in listed:
        view.page.keyboard.press("j")
        guide = view.page.locator(".canvas-guide .canvas-panel")
        for part in text.split(maxsplit=1):
            expect(guide).to_contain_text(part.strip())


def test_the_sources_that_a_graph_was_made_from_are_listed(view):
    sources = [{"sourceRef": f"log-{at}.md", "revision": f"a{at}"} for at in range(2)]
    view.open(small_graph() | {"sourceVector": sources})
    view.page.get_by_role("button", name="Show what it was made from").click()
    listed = view.page.get_by_role("dialog").get_by_role("listitem")
    expect(listed).to_have_text(["log-0.md a0", "log-1.md a1"])


def test_any_text_is_an_id_a_label_and_a_key_like_another(view):
    graph = generated_graph(len(ODD_TEXTS), len(ODD_TEXTS) - 1)
    for node, text in zip(graph["nodes"], ODD_TEXTS, strict=True):
        node |= {"id": text, "label": text, "tags": [text], "kind": "constructor", text: text}
    for edge, (start, end) in zip(graph["edges"], itertools.pairwise(ODD_TEXTS), strict=True):
        edge |= {"from": start, "to": end, "relation": "toString"}
    graph["views"][1]["label"] = MARKUP
    view.open(graph)
    view.page.keyboard.press("/")
    view.page.keyboard.type("onerror")
    expect(view.page.get_by_role("status", name="Matches")).to_have_text("1 found")
    view.page.keyboard.press("Enter")
    view.shows(MARKUP)
    for text in ODD_TEXTS[1:]:
        view.section("Outgoing").get_by_role("link").click()
        shown = text.replace("\u202e", "⟨U+202E⟩")
        view.shows(shown)
        expect(view.section("Other keys").get_by_role("definition")).to_have_text(shown)
    expect(view.page.locator("main img")).to_have_count(0)
    with view.page.expect_download() as download:
        view.page.keyboard.press("Shift+E")
    assert json.loads(download.value.path().read_bytes()) == graph


def test_it_can_be_explored_offline_and_catches_up(view, daemon, failing_requests):
    graph = small_graph()
    view.open(graph)
    daemon.stop()
    view.point_at("Glaze")
    view.page.mouse.down()
    view.page.mouse.up()
    expect(view.details).to_contain_text("This loads once Mousecat is back.")
    view.section("Outgoing").get_by_role("link", name="Clay").click()
    view.shows("Clay")
    view.page.keyboard.press("/")
    view.page.keyboard.type("trial")
    expect(view.page.get_by_role("status", name="Matches")).to_have_text("1 found")

    graph["nodes"][1]["summary"] = "Dug meanwhile."
    view.write(graph)
    daemon.start()
    expect(view.details).to_contain_text("Dug meanwhile.", timeout=15_000)
    expect(view.page.get_by_role("alert")).to_have_count(0)


def test_the_selector_has_every_page_of_graphs(view, daemon, tmp_path):
    files = {f"map-{number:02}.json": json.dumps(small_graph()) for number in range(26)}
    root = folder_with(tmp_path / "kiln", files)
    administer = administration_of(daemon)
    administer("add", root=str(root))
    administer("declare", id="kiln", paths=list(files))
    view.go()
    tiles = view.page.locator(".graph-tile")
    expect(tiles).to_have_count(26)
    view.page.keyboard.press("/")
    view.page.keyboard.type("map-25")
    expect(tiles).to_have_count(1)
    (root / "map-25.json").write_text(json.dumps(generated_graph(5, 4)))
    # Its turn comes after the other files, each of which starts a process.
    expect(tiles).to_contain_text("5 nodes", timeout=50_000)


def test_it_follows_the_file_and_keeps_the_last_good_graph(view):
    graph = small_graph()
    view.open(graph, "glaze")
    view.zoom(0.3)
    before = view.places()["Glaze"]
    graph["nodes"][0]["summary"] = "Now celadon."
    graph["nodes"].append(graph["nodes"][1] | {"id": "slip", "label": "Slip"})
    view.write(graph)
    expect(view.size).to_have_text("5 nodes · 3 connections")
    expect(view.details).to_contain_text("Now celadon.")
    assert view.places()["Glaze"] == before

    view.write(graph | {"edges": [graph["edges"][0] | {"to": "nowhere"}]})
    expect(view.page.get_by_role("alert")).to_contain_text(re.compile(r"edges\[0\]\.to.*nowhere"))
    view.shows("Glaze")
    assert view.places()["Glaze"] == before
    view.page.keyboard.press("v")
    with view.page.expect_download() as download:
        view.page.get_by_role("button", name="Export as JSON").click()
    assert json.loads(download.value.path().read_text()) == graph

    view.write(graph | {"nodes": graph["nodes"][1:], "edges": []})
    expect(view.page.get_by_text("has no node glaze")).to_be_visible()
    expect(view.page.get_by_role("alert")).to_have_count(0)


def test_a_graph_that_was_never_valid_says_why_until_it_is(view):
    view.declare(small_graph() | {"views": []})
    view.go("/kiln/map")
    expect(view.page.get_by_role("alert")).to_contain_text("views")
    view.write(small_graph() | {"nodes": [], "edges": []})
    expect(view.page.get_by_text("This graph has no nodes yet.")).to_be_visible()


def test_an_unknown_graph_says_so(view, failing_requests):
    view.go("/harbour/map")
    expect(view.page.get_by_role("alert")).to_contain_text("harbour")


def test_every_screen_is_accessible_and_fits(view):
    graph = small_graph() | {"revision": UNBROKEN}
    graph["nodes"][0] |= {"label": UNBROKEN, "tags": [UNBROKEN], UNBROKEN: {"deep": [UNBROKEN]}}
    graph["edges"][0] |= {"relation": UNBROKEN[:120], "rationale": UNBROKEN}

    def screens():
        view.go()
        expect(view.page.get_by_role("heading", name="No graphs yet")).to_be_visible()
        yield "empty"
        view.open(graph, "glaze")
        view.details.get_by_role("button", name="Provenance").first.click()
        view.write(graph | {"views": []})
        expect(view.page.get_by_role("alert")).to_be_visible()
        yield "details"
        view.page.get_by_role("button", name="Filters").click()
        yield "filters"
        view.go()
        expect(view.page.locator(".graph-sample")).to_be_visible()
        yield "selector"

    view.page.evaluate(AXE.read_text())
    found = []
    for screen in screens():
        for theme, width in (("manuscript", 390), ("bw", 768), ("light", 1920)):
            view.page.set_viewport_size({"width": width, "height": 800})
            view.page.evaluate("(it) => { document.documentElement.dataset.theme = it }", theme)
            problems = view.page.evaluate(VIOLATIONS) + view.page.evaluate(OVERFLOWING)
            found += [f"{screen}, {theme}, {width}: {problem}" for problem in problems]
    assert found == []
