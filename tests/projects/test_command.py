"""`mousecatd project`, with the daemon running and without."""

import json

import pytest

from support.projects import folder_with


@pytest.fixture(params=["served", "offline"])
def project(request, mousecatd):
    if request.param == "served":
        request.getfixturevalue("daemon")

    def run(*arguments):
        return json.loads(mousecatd("project", *map(str, arguments), "--json").stdout)

    return run


def labels(reply):
    declared = reply["surface"]["governingDocuments"] + reply["surface"]["dataSources"]
    return {each["path"]: each["label"] for each in declared}


def test_the_next_search_finds_what_was_just_declared(project, elsewhere, mousecatd):
    def found(word):
        return json.loads(mousecatd("history", "search", word, "--json").stdout)["total"]

    folder_with(elsewhere, {"misc/late.txt": "Tenmoku"})
    id = project("add", elsewhere)["surface"]["surfaceId"]
    assert (found("celadon"), found("tenmoku")) == (1, 0)
    project("declare", id, "misc")
    assert found("tenmoku") == 1
    project("undeclare", id, "misc")
    assert found("tenmoku") == 0


def test_add_proposes_the_documents_of_an_ordinary_folder(project, elsewhere, monkeypatch):
    others = ("LICENSE.md", "main.py", "FIRING_GUIDE.md", "decisions/1.md", "bad\nname.md")
    folder_with(elsewhere, dict.fromkeys(others, ""))
    (elsewhere / "CLAUDE.md").symlink_to("AGENTS.md")
    monkeypatch.chdir(elsewhere)
    added = project("add", ".")
    assert (added["surface"]["surfaceId"], added["surface"]["root"]) == ("kiln", str(elsewhere))
    assert labels(added) == {
        "README.md": "Read me",
        "AGENTS.md": "Instructions for agents",
        "CHANGELOG.md": "Changelog",
        "FIRING_GUIDE.md": "Firing guide",
        "docs": "Documentation",
        "decisions": "Decision records",
    }


def test_declarations_outlast_adding_again(project, elsewhere, monkeypatch):
    project("add", elsewhere, "--id", "oven")
    folder_with(elsewhere, {"old/2024.jsonl": "{}\n", "ROADMAP.md": ""})
    project("declare", "oven", elsewhere / "old", "--label", "Transcripts")
    monkeypatch.chdir(elsewhere / "docs")
    declared = project("declare", "oven", "glazes.md", "firings.jsonl")
    assert declared["surface"]["dataSources"][-1]["format"] == "jsonl"

    again = project("add", elsewhere)
    assert again["surface"]["surfaceId"] == "oven"
    assert {"ROADMAP.md", "docs/glazes.md", "firings.jsonl"} < set(labels(again))
    assert labels(again)["old"] == "Transcripts"
    assert "old" not in labels(project("undeclare", "oven", "old"))
    for path in ("absent.md", "../../../roots", elsewhere.parent):
        assert project("declare", "oven", path)["ok"] is False


def test_folders_with_awkward_names_get_ids_of_their_own(project, tmp_path):
    names = ("a/Café App", "b/Café App", "窯")
    added = [project("add", folder_with(tmp_path / name, {}))["surface"] for name in names]
    assert [(each["surfaceId"], each["projectRef"]) for each in added] == [
        ("cafe-app", "project:Café App"),
        ("cafe-app-2", "project:cafe-app-2"),
        ("project", "project:窯"),
    ]


def test_an_id_moves_only_when_its_folder_has(project, kiln, elsewhere):
    project("add", elsewhere)
    assert project("add", kiln, "--id", "kiln")["code"] == "project-surface-id-taken"
    moved = elsewhere.rename(elsewhere.with_name("oven"))
    assert project("add", moved, "--id", "kiln")["surface"]["root"] == str(moved)


def test_mistakes_are_named(project, elsewhere):
    assert project("add", elsewhere / "absent")["code"] == "project-surface-root-unreadable"
    assert project("add", elsewhere / "README.md")["code"] == "project-surface-root-not-a-directory"
    assert "a-z" in project("add", elsewhere, "--id", "no good")["message"]
    assert project("remove", "kiln")["code"] == "unknown-project-surface"
    assert project("list")["registered"] == []


def test_groups_are_made_listed_and_removed(project, mousecatd, elsewhere):
    project("add", elsewhere)
    project("group", "studio", "kiln", "--label", "The studio")
    listing = mousecatd("project", "list").stdout
    assert str(elsewhere) in listing
    assert "The studio" in listing
    project("remove", "studio")
    project("remove", elsewhere)
    assert (project("list")["registered"], project("list")["groups"]) == ([], [])
