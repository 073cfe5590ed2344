"""The digest of a working tree: the names and contents of its files, whatever is committed.

Git only lists the files. Its own hashing would run the repository's filters, and believe an index
in which a file can be marked unchanged.
"""

import hashlib
import os
import stat
import time
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import trio

from mousecat.checks.environment import VIRTUAL_ENVIRONMENTS
from mousecat.checks.git import BYTECODE, GitError, git
from mousecat.core import limits
from mousecat.core.errors import Refusal

# By path, a letter for the kind of file and then the SHA-256 of its content.
Tree = dict[str, str]
# By path, the `stat` facts under which that entry was computed.
_Known = dict[str, tuple[tuple[int, ...], str]]

FILE, EXECUTABLE, LINK = "f", "x", "l"

_SKIPPED_WITHOUT_GIT = {
    *(".git", "node_modules", "target", BYTECODE, *VIRTUAL_ENVIRONMENTS),
    *(".pytest_cache", ".mypy_cache", ".ruff_cache"),
}
# Within the coarsest file system's tick, a second write could leave the times as they were.
_SETTLED_NS = 2_000_000_000
_FOLDERS_REMEMBERED = 8
_READERS = 2


def digest_of(tree: Tree) -> str:
    lines = "".join(f"{path}\0{tree[path]}\0" for path in sorted(tree))
    return hashlib.sha256(os.fsencode(lines)).hexdigest()


def entry_for(content: bytes, kind: str = FILE) -> str:
    return kind + hashlib.sha256(content).hexdigest()


def entry_of(path: Path) -> str | None:
    """None if it is neither a file nor a link."""
    is_there = path.is_symlink() or path.is_file()
    return _entry(str(path), path.lstat().st_mode) if is_there else None


class Trees:
    """It remembers the last few folders, and reads only the files that have changed."""

    def __init__(self) -> None:
        self._known: OrderedDict[Path, _Known] = OrderedDict()
        self._readers = trio.CapacityLimiter(_READERS)

    async def digest(self, folder: Path) -> str:
        return await trio.to_thread.run_sync(digest_of, await self.read(folder))

    async def read(self, folder: Path) -> Tree:
        known = self._known.get(folder, {})
        tree: Tree = {}
        settled: _Known = {}
        prefixes = [""]
        for prefix in prefixes:
            names = await _listed_by_git(folder / prefix)
            scan = _Scan(folder, prefix, known, tree, settled)
            prefixes += await trio.to_thread.run_sync(
                scan.run, names, limiter=self._readers, abandon_on_cancel=True
            )
        self._known[folder] = settled
        self._known.move_to_end(folder)
        if len(self._known) > _FOLDERS_REMEMBERED:
            self._known.popitem(last=False)
        return tree


async def listed_bytes(folder: Path) -> int:
    """The size of the files that Git lists there, none of which is read. Without Git it is 0."""
    return await trio.to_thread.run_sync(_bytes_in, folder, await _listed_by_git(folder))


def _bytes_in(folder: Path, names: list[str]) -> int:
    size = 0
    # Git lists a file that is in conflict once for each side.
    for name in set(names):
        with suppress(OSError):
            facts = (folder / name).lstat()
            size += facts.st_size if stat.S_ISREG(facts.st_mode) else 0
    return size


async def _listed_by_git(folder: Path) -> list[str]:
    """Empty outside a repository, and in a folder that one ignores."""
    unignored = ("--cached", "--others", "--exclude-standard", f"--exclude={BYTECODE}/")
    with suppress(GitError):
        return await git(folder, "ls-files", "-z", *unignored)
    return []


class _Scan:
    def __init__(self, root: Path, prefix: str, known: _Known, tree: Tree, settled: _Known) -> None:
        self._root = f"{root}{os.sep}"
        self._prefix = prefix
        self._known = known
        self._tree = tree
        self._settled = settled
        self._settled_before = time.time_ns() - _SETTLED_NS

    def run(self, listed: list[str]) -> list[str]:
        """Returns the repositories that it met, which Git lists as one name each."""
        nested = []
        self._check_room(len(listed))
        for name in listed or self._walk():
            path = self._prefix + name.removesuffix("/")
            try:
                facts = os.lstat(self._root + path)
                if stat.S_ISREG(facts.st_mode) or stat.S_ISLNK(facts.st_mode):
                    self._add(path, facts)
                elif stat.S_ISDIR(facts.st_mode) and self._is_repository(path):
                    nested.append(f"{path}/")
            except (FileNotFoundError, NotADirectoryError):
                continue
            except OSError as error:
                message = f"{path!r} cannot be read, so the tree has no digest: {error.strerror}."
                raise Refusal("workspace-unreadable", message) from None
        return nested

    def _is_repository(self, path: str) -> bool:
        is_this_one = os.path.normpath(path) == os.path.normpath(self._prefix)
        return not is_this_one and Path(self._root, path, ".git").exists()

    def _add(self, path: str, facts: os.stat_result) -> None:
        stamp = (facts.st_mtime_ns, facts.st_ctime_ns, facts.st_size, facts.st_ino)
        known = self._known.get(path)
        if known is None or known[0] != stamp:
            trio.from_thread.check_cancelled()
            known = (stamp, _entry(self._root + path, facts.st_mode))
        self._tree[path] = known[1]
        if max(stamp[:2]) < self._settled_before:
            self._settled[path] = known

    def _walk(self) -> Iterator[str]:
        top = Path(self._root, self._prefix)
        for parent, folders, files in os.walk(top):
            folders[:] = [name for name in folders if name not in _SKIPPED_WITHOUT_GIT]
            links = [name for name in folders if Path(parent, name).is_symlink()]
            self._check_room(len(files))
            yield from (Path(parent, n).relative_to(top).as_posix() for n in (*files, *links))

    def _check_room(self, more: int) -> None:
        if len(self._tree) + more > limits.TREE_FILES:
            message = f"workspace: has more than {limits.TREE_FILES} files that are not ignored."
            raise Refusal("limit-exceeded", message)


def _entry(path: str, mode: int) -> str:
    if stat.S_ISLNK(mode):
        return entry_for(os.fsencode(Path(path).readlink()), LINK)
    content = hashlib.sha256()
    # `file_digest` would set up a large buffer for each of thousands of small files.
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123
        while chunk := file.read(64 * limits.KIB):
            content.update(chunk)
    return (EXECUTABLE if mode & stat.S_IXUSR else FILE) + content.hexdigest()
