"""Whether a change stayed within the paths that it was allowed."""

import posixpath
import tempfile
from collections.abc import Iterable
from fnmatch import fnmatchcase
from os.path import lexists
from pathlib import Path

import trio

from mousecat.checks.git import BYTECODE, GitError, git, git_line
from mousecat.checks.model import Check

_PATHS_SHOWN = 50


class PathRules:
    """Each rule is a file, a folder or a glob, in which `*` also matches a slash."""

    def __init__(self, rules: Iterable[str]) -> None:
        written = (rule.strip().replace("\\", "/") for rule in rules)
        self._rules = [posixpath.normpath(rule) for rule in written if rule]

    def match(self, path: str) -> bool:
        is_outside = path.startswith("../")
        return any(
            _matches(path, rule) for rule in self._rules if rule.startswith("../") or not is_outside
        )


def _matches(path: str, rule: str) -> bool:
    if rule in (".", path) or path.startswith(f"{rule}/"):
        return True
    # `**/` also stands for no folder at all.
    return fnmatchcase(path, rule) or fnmatchcase(path, rule.replace("**/", ""))


async def check_scope(folder: Path, allowed: list[str], base: str | None) -> Check:
    started = trio.current_time()
    try:
        changed = await _changed_paths(folder, base)
    except GitError as error:
        return Check("scope", "scope", False, f"The changes cannot be listed: {error}.")
    rules = PathRules(allowed)
    outside = await trio.to_thread.run_sync(lambda: [p for p in changed if not rules.match(p)])
    shown = [path.encode(errors="replace").decode() for path in outside[:_PATHS_SHOWN]]
    return Check(
        "scope",
        "scope",
        passed=not outside,
        output=f"Changed paths: {len(changed)}. Outside allowed_paths: {len(outside)}.",
        duration_sec=round(trio.current_time() - started, 3),
        details={"violations": shown},
        suggestion="Undo the changes in the scope check's violations." if outside else None,
    )


async def _changed_paths(folder: Path, base: str | None) -> list[str]:
    """Relative to `folder`. A rename is the deletion of one and the addition of another."""
    prefix = await git_line(folder, "rev-parse", "--show-prefix")
    everything = ("--untracked-files=all", "--ignore-submodules=none", "--no-renames", "-z")
    entries = await git(folder, "status", "--porcelain", *everything)
    changes = ((entry[:2], entry[3:]) for entry in entries)
    paths = {path for state, path in changes if state != "??" or BYTECODE not in path.split("/")}
    paths.update(await _hidden_changes(folder))
    if base:
        # Each commit counts, so a file that was added and then removed is seen too.
        listing = ("--format=", "--name-only", "--no-renames", "--no-relative", "--cc", "-z")
        paths.update(await git(folder, "log", *listing, f"{base}..HEAD", "--"))
    relative = (posixpath.relpath(f"/{path}", f"/{prefix}") for path in paths)
    return await trio.to_thread.run_sync(lambda: sorted(relative))


async def _hidden_changes(folder: Path) -> list[str]:
    """Changes to files marked assume-unchanged or skip-worktree, which `status` passes over."""
    top = Path(await git_line(folder, "rev-parse", "--show-toplevel"))
    # Each is a tag, a space and an entry. A lower-case tag is the first mark, and S the second.
    listed = await git(top, "ls-files", "--stage", "-v", "-z")
    marked = [line for line in listed if line[0].islower() or line[0] == "S"]
    if marked and await _is_sparse(top):
        marked = await trio.to_thread.run_sync(_checked_out, top, marked)
    if not marked:
        return []
    with tempfile.TemporaryDirectory(prefix="mousecat-") as scratch:
        # An index of those files alone, without their marks.
        index = Path(scratch, "index")
        unmarked = (line[2:] for line in marked)
        filling = ("-c", "core.ignoreStat=false", "update-index", "-z", "--index-info")
        await git(top, *filling, lines=unmarked, index=index)
        return await git(top, "ls-files", "--modified", "-z", index=index)


async def _is_sparse(top: Path) -> bool:
    setting = await git_line(top, "config", "--type=bool", "--default=no", "core.sparseCheckout")
    return setting == "true"


def _checked_out(top: Path, marked: list[str]) -> list[str]:
    """A file that a sparse checkout leaves out has not been deleted."""
    return [
        line for line in marked if line[0] not in "Ss" or lexists(top / line.partition("\t")[2])
    ]
