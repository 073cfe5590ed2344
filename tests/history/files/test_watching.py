"""Nothing here asks for indexing: the daemon must notice by itself."""

import shutil
import subprocess

import pytest
import watchfiles

from mousecat.history.files import agenda
from mousecat.history.files.survey import survey_of
from mousecat.projects import watching
from mousecat.projects.records import SURFACES
from support.daemons import eventually


@pytest.fixture
def watched(project, monkeypatch):
    """Declares, then waits out the check that follows a new watch, which would hide a deaf one."""
    watcher = project.daemon.workspace.files._watcher
    on_gap, gaps = watcher._on_gap, []
    monkeypatch.setattr(watcher, "_on_gap", lambda: gaps.append(on_gap()))

    def declare(*documents, **options):
        project.declare(*documents, **options)
        eventually(lambda: gaps)
        project.settle()

    return declare


def test_saving_in_place_saving_by_rename_and_deleting(project, watched):
    file = project.write("docs/plan.md", "One.")
    watched("docs/plan.md")
    file.write_text("Two.")
    project.until("docs/plan.md", "Two.")
    for text in ("Three.", "Four."):
        project.write("docs/.plan.md.tmp", text).replace(file)
        project.until("docs/plan.md", text)
    file.unlink()
    project.until("docs/plan.md", None)
    assert project.statuses() == {"docs/plan.md": "missing"}


def test_folders_that_appear_later(project, watched):
    watched("a/b/plan.md", sources=["notes"])
    project.write("a/b/plan.md", "Plan.")
    project.until("a/b/plan.md", "Plan.")
    project.write("notes/2026/one.md", "One.")
    project.until("notes/2026/one.md", "One.")
    eventually(lambda: project.statuses().keys() == {"a/b/plan.md", "notes/2026/one.md"})


def test_files_come_to_a_declared_folder_and_leave_it(project, watched):
    (project.root / "notes/empty").mkdir(parents=True)
    watched(sources=["notes"])
    file = project.write("notes/empty/one.md", "One.")
    project.until("notes/empty/one.md", "One.")
    file.rename(project.root / "notes/two.md")
    eventually(lambda: project.statuses() == {"notes/two.md": "indexed"})
    assert project.entry("notes/empty/one.md").gone


def test_a_projects_folder_that_goes_and_returns(project, watched):
    project.write("README.md", "Here.")
    watched("README.md")
    moved = project.root.rename(project.root.with_name("moved"))
    project.until("README.md", None)
    moved.rename(project.root)
    project.until("README.md", "Here.")


@pytest.mark.posix("links without a privilege")
def test_a_link_within_the_project_follows_its_target(project, watched):
    target = project.write("docs/index.md", "One.")
    (project.root / "README.md").symlink_to(target)
    watched("README.md")
    target.write_text("Two.")
    project.until("README.md", "Two.")


def test_a_folder_that_is_replaced_is_still_watched(project, watched):
    project.write("docs/plan.md", "One.")
    watched(sources=["docs"])
    shutil.rmtree(project.root / "docs")
    file = project.write("docs/plan.md", "Two.")
    for text in ("Two.", "Three.", "Four.", "Five."):
        file.write_text(text)
        project.until("docs/plan.md", text)


def test_git_checkout(project, watched):
    def git(*arguments):
        author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        subprocess.run(["git", *author, *arguments], cwd=project.root, check=True)

    git("init", "-qb", "main")
    for branch in ("first", "second"):
        git("checkout", "-qb", branch)
        shutil.rmtree(project.root / "docs", ignore_errors=True)
        project.write("README.md", branch)
        project.write(f"docs/{branch}/plan.md", branch)
        git("add", "-A")
        git("commit", "-qm", branch)
    watched("README.md", sources=["docs"])
    git("checkout", "-q", "first")
    eventually(lambda: project.statuses().keys() == {"README.md", "docs/first/plan.md"})
    project.until("README.md", "first")


def test_changes_made_while_the_daemon_was_down(project):
    project.write("docs/kept.md", "One.")
    deleted = project.write("docs/deleted.md", "Deleted.")
    project.declare(sources=["docs"])
    project.settle()
    project.daemon.stop()
    project.write("docs/kept.md", "Two.")
    deleted.unlink()
    project.daemon.start()
    project.until("docs/kept.md", "Two.")
    project.until("docs/deleted.md", None)


def test_a_project_that_was_removed_unheard_is_retired_at_the_next_start(project, monkeypatch):
    project.write("README.md", "Here.")
    project.declare("README.md")
    project.settle()
    monkeypatch.setattr(project.daemon.workspace.files._agenda, "add_project", lambda id: None)
    project.remove()
    project.daemon.restart()
    project.until("README.md", None)


def test_polling_takes_over_where_the_system_cannot_watch(project, watched, monkeypatch):
    def refuse(*folders, **options):
        raise OSError("OS file watch limit reached")

    monkeypatch.setattr(watchfiles, "watch", refuse)
    monkeypatch.setattr(watching, "_RETRY_SECONDS", 0.1)
    file = project.write("README.md", "One.")
    watched("README.md")
    file.write_text("Two.")
    project.until("README.md", "Two.")


def test_only_the_folders_on_the_way_to_declared_files_are_watched(project):
    for path in ("README.md", "src/main.py", "docs/adr/1.md", "docs/node_modules/x/y.md"):
        project.write(path, "Words.")
    project.declare("README.md", sources=["docs"])
    daemon = project.daemon
    survey = survey_of(daemon.on_its_loop(daemon.workspace.store.get, SURFACES, "kiln").value)
    assert survey.watched_folders == {str(project.root / each) for each in ("", "docs", "docs/adr")}
    assert not survey.is_upset_by(str(project.root / "build.log"))


@pytest.mark.linux("names that are not UTF-8")
def test_a_folder_whose_name_is_not_utf_8_does_not_stop_the_watch(project, watched):
    project.write("docs/caf\udce9/menu.md", "Named long ago.")
    file = project.write("docs/plan.md", "One.")
    watched(sources=["docs"])
    file.write_text("Two.")
    project.until("docs/plan.md", "Two.")
    assert "not UTF-8" in project.coverage()["docs/caf?/menu.md"].reason


def test_a_file_that_keeps_being_replaced_slows_down_alone(project, watched, monkeypatch):
    monkeypatch.setattr(agenda, "_PROMPT_CHANGES", 1)
    for path in ("status.md", "plan.md"):
        project.write(path, "One.")
    watched("status.md", "plan.md")
    project.write(".new", "Two.").replace(project.root / "status.md")
    project.until("status.md", "Two.")
    project.write(".new", "Three.").replace(project.root / "status.md")
    project.write("plan.md", "Two.")
    project.until("plan.md", "Two.")
    assert project.body("status.md") == "Two."
