import errno
import hashlib
import os
import sys

import pytest

from mousecat.core import limits
from mousecat.history.files import ledger, reader
from mousecat.history.model import FileSource
from support.daemons import eventually

README = (
    "Read this first.\n\n# Schedule\n\nSee [ash](docs/ash.md#recipe).\n\n# Cooling\n\nSlowly.\n"
)


def test_a_document_is_indexed_when_it_is_declared(project):
    project.write("README.md", README)
    project.declare({"path": "README.md", "label": "Studio handbook"})
    project.until("README.md#cooling", "Slowly.")
    own, schedule = project.entry("README.md"), project.entry("README.md#schedule")
    digest = hashlib.sha256(README.encode()).hexdigest()
    assert (own.title, own.body) == ("Studio handbook", "Read this first.")
    assert own.aliases == [digest, f"source:kiln:README.md@sha256:{digest}"]
    assert [(link.relation, link.target) for link in (*own.links, *schedule.links)] == [
        ("contains", "source:kiln:README.md#schedule"),
        ("contains", "source:kiln:README.md#cooling"),
        ("references", "source:kiln:docs/ash.md#recipe"),
    ]
    assert schedule.title == "Studio handbook: Schedule"
    assert (schedule.kind, schedule.standing) == ("document", "source-record")
    assert schedule.project == "project:kiln"
    covered = project.coverage()["README.md"]
    assert (covered.status, covered.revision, covered.bytes) == ("indexed", digest, len(README))


def test_only_the_sections_that_changed_are_revised(project):
    os.utime(project.write("README.md", README), (0, 1_000_000_000))
    project.declare("README.md")
    project.settle()
    project.write("README.md", "# New\n\nOn top.\n\n" + README.replace("Slowly", "Overnight"))
    project.settle()
    schedule, cooling = project.record("README.md#schedule"), project.record("README.md#cooling")
    assert (schedule.revision, schedule.value.date[:4]) == (1, "2001")
    assert (cooling.revision, cooling.value.body) == (2, "Overnight.")
    assert cooling.value.date > schedule.value.date


def test_unchanged_files_are_not_read_again(project):
    project.write("README.md", README)
    project.write("old.md", b"caf\xe9")
    project.declare("README.md", "old.md", "absent.md")
    project.settle()
    before = project.coverage()
    project.daemon.restart()
    project.settle()
    assert project.coverage() == before


def test_what_leaves_is_gone_but_kept_and_can_come_back(project):
    project.write("README.md", README)
    project.write("LOG.md", "Fired.")
    project.declare("README.md", "LOG.md")
    project.until("LOG.md", "Fired.")

    project.write("README.md", README.partition("# Cooling")[0])
    project.declare("README.md")
    eventually(lambda: project.statuses() == {"README.md": "indexed"})
    for name, body in (("README.md#cooling", "Slowly."), ("LOG.md", "Fired.")):
        assert (project.entry(name).gone, project.entry(name).body) == (True, body)

    project.remove()
    eventually(lambda: not project.statuses())
    assert project.entry("README.md#schedule").gone
    project.declare("LOG.md")
    project.until("LOG.md", "Fired.")


def test_a_folder_declares_the_text_files_beneath_it(project):
    for path in ("a.md", "deep/b.TXT", "c.png", ".hidden/d.md", "node_modules/e.md", "../f.md"):
        project.write(f"docs/{path}", "# Ash glaze\n\nWords.")
    project.write("docs/run.json", '{"cone": 6, "password": "hunter two"}')
    project.declare(sources=[{"path": "docs/", "label": "Notes"}])
    project.settle()
    assert set(project.statuses()) == {"docs/a.md", "docs/deep/b.TXT", "docs/run.json"}
    assert project.entry("docs/a.md").title == "Ash glaze"
    run = project.entry("docs/run.json")
    assert (run.kind, run.standing, run.source.label) == ("evidence", "redacted", "Notes")


@pytest.mark.linux("pipes, links and names that are not UTF-8")
def test_a_file_that_cannot_be_read_is_listed_with_its_cause(project, tmp_path):
    (tmp_path / "private.md").write_text("Private.")
    project.write("docs/good.md", "Good.")
    project.write("docs/latin.md", b"caf\xe9")
    project.write("docs/large.md", "word " * 100)
    project.write("docs/caf\udce9.md", "Named long ago.")
    (project.root / "docs/link.md").symlink_to(tmp_path / "private.md")
    (project.root / "away").symlink_to(tmp_path)
    os.mkfifo(project.root / "docs/pipe.md")
    project.declare(
        "absent.md", "../private.md", sources=[{"path": "docs", "max_bytes": 99}, "away"]
    )
    project.settle()
    causes = {
        "docs/latin.md": "not UTF-8 text",
        "docs/large.md": "limit of 99 bytes",
        "docs/caf?.md": "name is not UTF-8",
        "docs/link.md": "leads out",
        "docs/pipe.md": "not an ordinary file",
        "../private.md": "leads out",
        "away": "leads out",
    }
    others = {"docs/good.md": "indexed", "absent.md": "missing"}
    assert project.statuses() == dict.fromkeys(causes, "unavailable") | others
    for path, cause in causes.items():
        assert cause in project.coverage()[path].reason
        assert project.record(path) is None


def test_a_file_that_turns_unreadable_keeps_its_last_text(project):
    project.write("run.json", "[1]")
    project.declare(sources=["run.json"])
    project.settle()
    project.write("run.json", "[1,")
    project.settle()
    assert (project.statuses(), project.body("run.json")) == ({"run.json": "unavailable"}, "[1]")


def test_a_folder_without_permission_is_not_read(project):
    project.write("README.md", README)
    project.write("LOG.md", "Fired.")
    project.declare("README.md")
    project.settle()
    project.declare("README.md", "LOG.md", permitted_by=None)
    project.settle()
    assert "may not read" in project.coverage()["LOG.md"].reason
    assert project.record("LOG.md") is None
    assert project.entry("README.md").gone


def test_files_past_the_limit_are_reported(project, monkeypatch):
    monkeypatch.setattr(limits, "INDEXED_FILES_PER_PROJECT", 2)
    for name in "abc":
        project.write(f"docs/{name}.md", name)
    project.declare(sources=["docs"])
    project.settle()
    assert set(project.statuses()) == {"docs", "docs/a.md", "docs/b.md"}
    assert "may have 2 files" in project.coverage()["docs"].reason


def test_sections_that_the_file_cannot_list_link_to_it(project):
    project.write("LOG.md", "".join(f"# Day {day}\n\nFired.\n" for day in range(1, 151)))
    project.declare("LOG.md")
    project.settle()
    assert project.entry("LOG.md").links[-1].target.endswith("#day-100")
    [link] = project.entry("LOG.md#day-101").links
    assert (link.relation, link.target) == ("part-of", "source:kiln:LOG.md")


def test_a_write_that_was_cut_short_leaves_no_stray_sections(project, monkeypatch):
    revising = ledger.revising

    def fail_midway(store, entry):
        if entry.ref.endswith("#day-140"):
            raise OSError("the disk is full")
        return revising(store, entry)

    monkeypatch.setattr(ledger, "revising", fail_midway)
    project.write("LOG.md", "".join(f"# Day {day}\n\nFired.\n" for day in range(150)))
    project.declare("LOG.md")
    project.until("LOG.md#day-1", "Fired.")
    assert project.statuses() == {"LOG.md": "unavailable"}
    project.write("LOG.md", "Begun again.")
    project.until("LOG.md", "Begun again.")
    project.settle()
    assert project.entry("LOG.md#day-1").gone


FAULTY_WORKER = """
import os, time
from mousecat.history.files import worker

answer = worker.answer
faults = {"hangs.md": lambda job: time.sleep(600), "crashes.md": lambda job: os._exit(1)}
worker.answer = lambda job: faults.get(job.path, answer)(job)
worker.main()
"""


def test_a_file_that_hangs_or_ends_the_reader_fails_alone(project, monkeypatch):
    monkeypatch.setattr(reader, "_COMMAND", [sys.executable, "-c", FAULTY_WORKER])
    monkeypatch.setattr(reader, "SECONDS_PER_FILE", 3)
    paths = ("a.md", "hangs.md", "b.md", "crashes.md", "c.md")
    for path in paths:
        project.write(path, "Words.")
    project.declare(*paths)
    project.settle()
    reasons = {path: file.reason for path, file in project.coverage().items() if file.reason}
    assert reasons == {
        "hangs.md": "Reading it took more than 3 seconds.",
        "crashes.md": "The process that was reading it ended.",
    }
    assert project.body("c.md") == "Words."


@pytest.mark.parametrize("locked", ["docs", "docs/deep"])
def test_a_folder_that_cannot_be_listed_is_listed_with_its_cause(project, monkeypatch, locked):
    scandir = os.scandir

    def refuse(path="."):
        if str(path) == str(project.root / locked):
            raise PermissionError(errno.EACCES, "Permission denied", path)
        return scandir(path)

    project.write("docs/deep/a.md", "Words.")
    monkeypatch.setattr(os, "scandir", refuse)
    project.declare(sources=["docs"])
    project.settle()
    assert project.statuses() == {locked: "unavailable"}
    assert "permission denied" in project.coverage()[locked].reason


@pytest.mark.parametrize("is_indexed_first", [True, False])
def test_an_imported_section_that_its_file_lacks_is_gone(project, history, is_indexed_first):
    project.write("README.md", README)
    if is_indexed_first:
        project.declare("README.md")
        project.settle()
    for name in ("README.md#cooling", "README.md#glazes", "absent.md#glazes"):
        source = FileSource(surface_id="kiln", path=name.partition("#")[0])
        history.file(name, "As it was.", source=source)
    project.declare("README.md", "absent.md")
    project.settle()
    assert project.entry("README.md#glazes").gone
    assert not project.entry("README.md#cooling").gone
    # The import may be the only copy.
    assert project.body("absent.md#glazes") == "As it was."


def test_a_file_that_begins_with_a_heading_opens_with_its_first_text(project, history):
    project.write("README.md", "# Kiln\n\n## Schedule\n\nSlowly.\n")
    project.declare("README.md")
    project.settle()
    first = history.show("source:kiln:README.md")["record"]
    assert first["body"] == "Slowly."
    assert history.find("slowly") == ["source:kiln:README.md#schedule"]
    project.write("README.md", "# Kiln\n\nOvernight.\n")
    project.settle()
    assert history.show(first["ref"])["record"]["body"] == "Overnight."
    assert history.show(first["ref"], revision=first["revision"])["record"]["body"] == ""
