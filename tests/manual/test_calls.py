"""The manual's calls, files and short programs work as they are printed."""

import json
import sys

import pytest

from mousecat.connectors.cli_json.manifest import Manifest
from support.checks import Repository
from support.daemons import eventually
from support.feeds import until_frames
from support.folder_producer.files import publish
from support.harnesses import choose_first_options, printed_by, program
from support.images import png
from support.manual import examples_in
from support.one_call import call_tool

CALLS = [
    ("activity.md", 0, "visualize"),
    ("asking.md", 0, "ask"),
    ("bulletin.md", 0, "bulletin"),
    ("graphs.md", 1, "projects"),
    ("history.md", 0, "history"),
    ("ml-reviews.md", 0, "ask"),
    ("registry.md", 0, "registry"),
    ("registry.md", 1, "credentials"),
    ("skills.md", 0, "skill"),
]


def example(page, at):
    return json.loads(examples_in(page, "json")[at])


@pytest.fixture
def kiln(daemon, tmp_path):
    files = {
        "README.md": "# Kiln\n\n## Schedule\n",
        "map.json": json.dumps(example("graphs.md", 0)),
    }
    Repository(tmp_path / "kiln", files).added_to(daemon)
    assert daemon.post("/api/projects", action="declare", id="kiln", paths=["map.json"])["ok"]


@pytest.mark.parametrize(("page", "at", "tool"), CALLS)
def test_a_call_is_accepted(daemon, kiln, page, at, tool):
    result, _ = call_tool(daemon.home, f"mousecat_{tool}", example(page, at))
    assert "code" not in result, result


def test_the_adapters_manifest_is_valid():
    assert Manifest.model_validate(example("cli-adapters.md", 0)).id == "kiln-v1"


def test_the_folder_feed_is_shown(daemon, tmp_path):
    (row,), manifest = example("folder-feeds.md", 0), example("folder-feeds.md", 1)
    manifest["image"] |= publish(tmp_path, "frame-1.png", png(1280, 720))
    (tmp_path / "latest.json").write_text(json.dumps(manifest))
    daemon.home.feed_registry.write_text(json.dumps([{**row, "directory": str(tmp_path)}]))
    look = {"action": "frame", "feedId": "harbour"}
    assert len(eventually(lambda: call_tool(daemon.home, "mousecat_feed", look)[1])) == 1


def test_the_readme_asks_from_a_script(daemon):
    with program(sys.executable, "-c", examples_in("README.md")[0]) as child:
        choose_first_options(daemon)
        assert printed_by(child) == "SQLite"


@pytest.mark.parametrize(
    ("page", "at", "feed"), [("README.md", 1, "noise"), ("feeds.md", 2, "cartpole")]
)
def test_a_simulation_publishes(daemon, page, at, feed):
    with program(sys.executable, "-c", examples_in(page)[at]) as child:
        until_frames(daemon, 2, feed)
        assert child.poll() in (None, 0)
