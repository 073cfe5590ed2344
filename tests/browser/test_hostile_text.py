"""Hostile text from hosts and files stays text, runs nothing, and fits, in every view.

A producer's text has its own tests, beside those of the simulation, the inspector and the map.
So has an upstream's.
"""

import json

import pytest
from playwright.sync_api import expect

from browser.hostile import MARKUP, OVERRIDE, Inspection, filled, hostile, poisoned
from mousecat.bulletin.requests import AnchorInput, HostsIdea
from mousecat.daemon.config import Config
from mousecat.history import requests as history
from mousecat.projects import declarations
from mousecat.questions import requests as questions
from mousecat.skills import requests as skills
from support import workbenches, worlds
from support.daemons import ThreadedDaemon
from support.graphs import generated_graph
from support.hooks import Terminal
from support.lab_upstream import Lab
from support.projects import administration_of, folder_with, surface_at
from support.reviews import review

pytest_plugins = ["browser.history_fixtures"]

PROJECT = hostile("projectRef")
# The longest name that a file may have, without the slashes that it may not.
FILE_NAME = f"<img src=x onerror=alert(1)>{'W' * 60}{OVERRIDE}.md"


@pytest.fixture
def daemon(home, tmp_path):
    with ThreadedDaemon(home, Config(connectors={"kiln": Lab(tmp_path / "lab").entry})) as running:
        yield running


@pytest.fixture
def agent(daemon, connect):
    token = daemon.add_host("potter", grants=[workbenches.PROJECT])
    return connect(daemon, token=token, name=hostile("client"))


@pytest.fixture
def inspection(view):
    return Inspection(view.page)


def accepted(result):
    assert "code" not in result, result
    return result


def question(model, **given):
    options = [filled(questions.OptionInput), "Plain"]
    sources = [filled(questions.SourceInput), {"url": "javascript:alert(1)"}]
    return filled(model, options=options, sources=sources, **given)


def test_a_question_is_followed_from_the_wall_into_its_project_and_the_history(
    view, inspection, daemon, agent
):
    facts = {hostile("fact"): hostile("value"), "task": hostile("task")}
    session = {"sessionId": hostile("sessionId"), "facts": facts}
    accepted(agent.call("mousecat_session", action="start", **session))
    ranged = {"shape": "parameter", "parameter": filled(questions.RangeInput, min=1, max=5)}
    items = [question(questions.ItemInput), {"prompt": hostile("prompt"), **ranged}]
    ask = filled(questions.Ask, items=items, prompt=None, parentInteractionId=None, itemId=None)
    asked = agent.ask(**ask)
    inspection.check("card", "prompt", "title", "label", "notes", "path")
    view.press("x")
    inspection.check("work context", "fact", "value")
    view.press("Escape", "j")
    inspection.check("parameter", "unit")
    view.press("Escape", "g", "n")
    inspection.check("activity", "task")

    view.press("g", "p")
    expect(view.heading).to_have_text("Projects")
    inspection.check("projects", "projectRef")
    view.page.locator(".project-tile").first.click()
    expect(view.region("Pending work")).to_be_visible()
    inspection.check("project", "title")

    daemon.answer(asked, hostile("id"), selectedOption="Plain", notes=hostile("answer"))
    view.open_search()
    inspection.check("search", "answer")
    view.results.filter(has_text="answer:").click()
    inspection.check("ruling", "notes", "label", "answer")
    view.press("g", "a")
    expect(view.outcome).to_be_visible()
    inspection.check("answered", "answer")
    inspection.expect_no_harm()


def test_a_skills_seam_and_its_review(view, inspection, agent):
    structure = {"schema", "kind", "coordinateSystem", "frames", "locations", "actors", "decision"}
    ml_review = poisoned(review(), keep={*structure, "label"})
    seam = question(skills.Seam, occurredAt=None, parentThreadId=None, mlReview=ml_review)
    call = {"skillRef": "crucible", "projectRef": PROJECT, "source": filled(skills.Source)}
    accepted(agent.call("mousecat_skill", **call, intake={"seams": [seam]}))
    inspection.check("card", "subject", "scenario", "playerImpact", "approvalEffects", "value")
    view.press("x")
    inspection.check("work context", "sessionId")
    inspection.expect_no_harm()


def test_a_record_and_an_idea(view, inspection, agent):
    record = filled(
        history.RecordInput,
        ref="note:kiln/odd",
        kind="method",
        date=None,
        project=PROJECT,
        source=filled(history.SourceInput),
        method=filled(history.MethodInput),
        links=[filled(history.LinkInput, relation="based-on")],
    )
    accepted(agent.call("mousecat_history", action="register", record=record))
    anchor = filled(AnchorInput, host=f"host:{MARKUP}{OVERRIDE}", at="2026-03-01T10:00:00Z")
    idea = filled(HostsIdea, ideaId="odd", surfaceId=None, reviewAt=None, source=anchor)
    accepted(agent.call("mousecat_bulletin", action="capture", record=idea))

    view.open_search()
    inspection.check("search", "title", "projectRef")
    view.open_record("note:kiln/odd")
    inspection.check("method", "purpose", "procedure", "failures", "target", "basis")
    view.open_record("idea:odd")
    inspection.check("idea's record", "proposition")
    view.card.locator("a[href^='#/bulletin/']").click()
    inspection.check("board", "messageId", "author", "proposition")
    inspection.expect_no_harm()


def test_a_projects_files_and_workbench(view, inspection, daemon, agent, tmp_path):
    files = {
        "README.md": f"# {hostile('heading')}\n\n{hostile('paragraph')}\n",
        f"docs/{FILE_NAME}": hostile("file"),
        "rows.jsonl": json.dumps({hostile("key"): hostile("row")}),
    }
    document = filled(declarations.DocumentInput, role="readme", path="README.md")
    sources = [
        filled(declarations.SourceInput, name="rows", path="rows.jsonl", format="jsonl"),
        filled(declarations.SourceInput, name="docs", path="docs", format="text"),
    ]
    root = folder_with(tmp_path / FILE_NAME, files)
    surface = surface_at(root, governingDocuments=[document], dataSources=sources)
    agent.call("mousecat_projects", action="register", surface=surface)
    expect(view.button("Deny")).to_be_visible()
    inspection.check("folder's approval", "client")
    view.button("Allow").click()
    expect(view.button("Deny")).to_have_count(0)
    accepted(agent.call("mousecat_projects", action="register", surface=surface))
    group = filled(declarations.GroupInput, groupId="studio", memberSurfaceIds=["kiln"])
    administration_of(daemon)("group", group=group)

    accepted(workbenches.register(agent))
    ids = {"layerId", "layerRef", "layerRefs", "viewId", "id", "from", "to"}
    shown = poisoned(workbenches.REPRESENTATION, keep={*ids, "form", "evidenceClass", "data"})
    bench = workbenches.Bench(agent, intent=hostile("intent"), subjectRefs=[hostile("subject")])
    accepted(bench.show(shown))

    view.go("projects", "surface", "kiln")
    inspection.check("project", "label", "paragraph", "key", "intent", "purpose", "meaning")
    view.button("text").click()
    inspection.check("workbench's text", "content")
    view.go("history", "coverage")
    expect(view.files).to_have_count(3)
    inspection.check("coverage")
    view.open_record("source:kiln:README.md")
    inspection.check("document", "paragraph")
    view.press("g", "s")
    expect(view.page.get_by_role("listitem", name="potter", exact=True)).to_be_visible()
    inspection.check("settings")
    inspection.expect_no_harm()


def test_a_graph_and_a_world(view, inspection, daemon, tmp_path):
    types = {"schema", "kind", "relation", "evidenceClass", "nodeKinds", "relations"}
    graph = poisoned(generated_graph(3, 2), keep={*types, "id", "from", "to", "tags", "projectRef"})
    root = folder_with(tmp_path / "kiln", {"map.json": json.dumps(graph)})
    yard = worlds.world(
        landmarks=[worlds.block("wall", [0, -4], [6, 4, 1])],
        portals=[worlds.portal("away", [9, 9], "absent")],
    )
    colours = {"color", "lowColor", "midColor", "highColor", "waterColor"}
    keep = {*colours, "schema", "id", "kind", "authority", "destination"}
    worlds.declare(daemon, root, poisoned(yard, keep=keep))
    administration_of(daemon)("declare", id="kiln", paths=["map.json"], label=hostile("name"))

    view.go("graphs")
    inspection.check("graphs", "name", "revision")
    view.go("graphs", "kiln", "map", "node-0")
    inspection.check("node", "summary", "implementation", "path", "locator")
    view.button("Show what it was made from").click()
    inspection.check("sources", "sourceRef")
    view.go("worlds", "kiln", "yard")
    inspection.check("world", "displayName", "sourceLabel")
    inspection.expect_no_harm()


def test_a_hosts_permission_prompt(view, inspection, daemon):
    sent = {"command": hostile("command"), "description": hostile("reason"), hostile("key"): 1}
    with Terminal(daemon, cwd=f"/srv/{FILE_NAME}") as terminal:
        terminal.permission("Bash", sent)
        terminal.permission(hostile("tool"), {})
        inspection.check("card", "command", "reason", "key", "tool")
        view.press("g", "n")
        expect(view.heading).to_have_text("Activity")
        inspection.check("activity", "command")
    inspection.expect_no_harm()
