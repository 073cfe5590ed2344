import os
import shutil

import pytest
import trio

from mousecat.checks import tree
from mousecat.core import limits
from mousecat.core.errors import Refusal
from support.checks import BROKEN, Repository


@pytest.fixture
def digest(kiln, monkeypatch):
    """Every file counts as settled, so that only its `stat` can tell of a change."""
    monkeypatch.setattr(tree, "_SETTLED_NS", -(10**12))
    trees = tree.Trees()
    return lambda: trio.run(trees.digest, kiln.root)


def disguised(kiln):
    path, before = kiln.root / "ramp.py", (kiln.root / "ramp.py").stat()
    kiln.git("update-index", "--assume-unchanged", "ramp.py")
    while path.stat().st_ctime_ns == before.st_ctime_ns:
        kiln.write({"ramp.py": BROKEN.upper()})
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


CHANGES = {
    "edit": lambda kiln: kiln.write({"ramp.py": ""}),
    "same size and time": disguised,
    "dot file": lambda kiln: kiln.write({".env": ""}),
    "deletion": lambda kiln: (kiln.root / "ramp.py").unlink(),
    "rename": lambda kiln: kiln.git("mv", "ramp.py", "rate.py"),
    "mode": lambda kiln: (kiln.root / "ramp.py").chmod(0o755),
    "link": lambda kiln: (kiln.root / "link").symlink_to("nowhere"),
    "nested repository": lambda kiln: Repository(kiln.root / "inner"),
}
MARKS = {"mode": pytest.mark.posix("file modes")}


@pytest.mark.parametrize(
    "change", [pytest.param(name, marks=MARKS.get(name, ())) for name in CHANGES]
)
def test_any_change_to_the_files_changes_it(kiln, digest, change):
    before = digest()
    CHANGES[change](kiln)
    assert digest() != before


def test_commits_ignored_files_and_git_itself_do_not_count(kiln, digest):
    kiln.write({".gitignore": "target/\n", "new.py": "x"})
    (kiln.root / "check.py").unlink()
    before = digest()
    kiln.commit()
    kiln.write({"target/out": "", "__pycache__/ramp.pyc": "", "new.py": "x"})
    assert digest() == before
    shutil.rmtree(kiln.root / ".git")
    assert digest() == before


def test_a_folder_that_its_repository_ignores_is_still_read(kiln):
    kiln.write({".gitignore": "*\n", "inner/a.py": ""})
    assert list(trio.run(tree.Trees().read, kiln.root / "inner")) == ["a.py"]


def test_reading_it_runs_nothing_that_the_repository_configures(kiln, digest, tmp_path):
    touch = f"touch {tmp_path / 'ran'}; cat"
    kiln.git("config", "core.fsmonitor", touch)
    kiln.git("config", "filter.x.clean", touch)
    kiln.write({".gitattributes": "* filter=x\n", "ramp.py": BROKEN.upper()})
    digest()
    assert not (tmp_path / "ran").exists()


def test_too_many_files_are_refused(digest, monkeypatch):
    monkeypatch.setattr(limits, "TREE_FILES", 1)
    with pytest.raises(Refusal, match="more than 1 files"):
        digest()
