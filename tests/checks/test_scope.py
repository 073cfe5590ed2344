from pathlib import Path

import pytest
import trio

from mousecat.checks.scope import PathRules, check_scope
from support.checks import Repository

FILES = {"src/a.py": "a", "docs/b.md": "b" * 100, ".gitignore": "build/\n"}


@pytest.fixture
def kiln(tmp_path):
    return Repository(tmp_path / "kiln", FILES)


def violations(folder, allowed=("src",), base=None):
    check = trio.run(check_scope, folder, list(allowed), base)
    assert check.passed == (check.details["violations"] == [])
    return check.details["violations"]


@pytest.mark.parametrize(
    ("rule", "inside", "outside"),
    [
        ("src", "src/a/b.py", "src2/a.py"),
        ("./src/", "src/a.py", "lib/src/a.py"),
        ("src\\a.py", "src/a.py", "src/a.pyc"),
        ("env", "env", ".env"),
        ("*.md", "docs/a.md", "../a.md"),
        ("src/**/*.py", "src/a.py", "a.py"),
        ("app/[id].ts", "app/[id].ts", "app/x.ts"),
        (".", ".env", "../sibling"),
    ],
)
def test_a_rule_is_a_file_a_folder_or_a_glob(rule, inside, outside):
    assert PathRules([rule]).match(inside)
    assert not PathRules([rule]).match(outside)


@pytest.mark.posix("a line break in a file name")
def test_it_sees_renames_deletions_and_untracked_dot_files(kiln):
    kiln.write({"src/new.py": "", "build/out": "", "__pycache__/a.pyc": ""})
    assert violations(kiln.root) == []
    kiln.git("mv", "docs/b.md", "src/b.md")
    kiln.write({".env": "", "a b/é\n.txt": ""})
    assert violations(kiln.root) == [".env", "a b/é\n.txt", "docs/b.md"]


def test_it_sees_every_commit_since_the_base_but_not_the_bases_own(kiln):
    kiln.git("switch", "--create", "work")
    kiln.write({"leak.txt": "", "src/a.py": "changed"})
    kiln.commit()
    kiln.git("rm", "leak.txt", "docs/b.md")
    kiln.commit()
    kiln.git("switch", "main")
    kiln.write({"theirs.txt": ""})
    kiln.commit()
    kiln.git("switch", "work")
    kiln.git("merge", "--no-edit", "main")
    assert violations(kiln.root) == []
    assert violations(kiln.root, base="main") == ["docs/b.md", "leak.txt"]


def test_in_a_subfolder_the_rest_of_the_repository_is_outside(kiln):
    kiln.write({"src/a.py": "changed", "docs/b.md": "changed"})
    assert violations(kiln.root / "src", ["."]) == ["../docs/b.md"]


def test_it_fails_when_git_cannot_tell(kiln, tmp_path, agent):
    assert not trio.run(check_scope, tmp_path, ["."], None).passed
    assert not trio.run(check_scope, kiln.root, ["."], "no-such-branch").passed
    assert agent.verify(allowed_paths=["."], base="--output=x")["field"] == "base"


MARKS = [["--assume-unchanged"], ["--skip-worktree"], ["--assume-unchanged", "--skip-worktree"]]


@pytest.mark.parametrize("marks", MARKS)
@pytest.mark.parametrize("change", [lambda path: path.write_text("c" * 100), Path.unlink])
def test_it_sees_a_file_that_git_was_told_to_pass_over(kiln, marks, change):
    for mark in marks:
        kiln.git("update-index", mark, "docs/b.md", ".gitignore")
    index = (kiln.root / ".git/index").read_bytes()
    assert violations(kiln.root) == []
    change(kiln.root / "docs/b.md")
    assert violations(kiln.root) == ["docs/b.md"]
    assert violations(kiln.root / "src", ["."]) == ["../docs/b.md"]
    assert (kiln.root / ".git/index").read_bytes() == index


@pytest.mark.parametrize("index", ["--sparse-index", "--no-sparse-index"])
def test_what_a_sparse_checkout_leaves_out_is_no_change(kiln, index):
    kiln.git("sparse-checkout", "set", "--cone", index, "src")
    kiln.git("config", "sparse.expectFilesOutsideOfPatterns", "true")
    assert violations(kiln.root) == []
    kiln.write({"docs/b.md": "changed"})
    assert violations(kiln.root) == ["docs/b.md"]


def test_looking_behind_the_marks_runs_no_hook_and_leaves_no_file(kiln):
    kiln.git("update-index", "--assume-unchanged", "docs/b.md")
    for setting in ("core.ignoreStat", "core.splitIndex"):
        kiln.git("config", setting, "true")
    hook = ".git/hooks/post-index-change"
    kiln.write({hook: "#!/bin/sh\ntouch ran\n", "docs/b.md": "changed"})
    (kiln.root / hook).chmod(0o755)
    before = set(kiln.root.rglob("*"))
    assert violations(kiln.root) == ["docs/b.md"]
    assert set(kiln.root.rglob("*")) == before
