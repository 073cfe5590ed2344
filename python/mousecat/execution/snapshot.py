"""A frozen copy of a workspace, and the throwaway copies of it in which candidates are tried."""

import os
import shutil
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

import trio

from mousecat.checks.environment import VIRTUAL_ENVIRONMENTS
from mousecat.checks.places import Place
from mousecat.checks.tree import LINK, Tree, Trees, entry_of, listed_bytes
from mousecat.core import limits
from mousecat.core.errors import Refusal
from mousecat.execution.edits import Edits, tree_after

# They are too large to copy, so a copy links to them.
_DEPENDENCIES = (*VIRTUAL_ENVIRONMENTS, "node_modules")
_DIFFERENCES_SHOWN = 5


@dataclass(frozen=True)
class Snapshot:
    """`tree` is the workspace's part of the `checkout_tree`. `source` is what was copied."""

    folder: Path
    source: Path
    tree: Tree
    checkout_tree: Tree

    @classmethod
    async def take(
        cls, trees: Trees, place: Place, template: Path | None, scratch: Path
    ) -> "Snapshot":
        # Before the digest, which would read all of a workspace that is far too large.
        _check_size(await listed_bytes(place.folder))
        whole = await trees.read(place.checkout)
        tree = await trio.to_thread.run_sync(part_of, whole, place.prefix)
        if template:
            await check_template(trees, template, tree)
        source = template or place.folder
        folder = await trio.to_thread.run_sync(_copy, source, tree, scratch)
        return cls(folder, source, tree, whole)

    @asynccontextmanager
    async def trial(self, edits: Edits) -> AsyncIterator[Path]:
        folder = await trio.to_thread.run_sync(_copy, self.folder, self.tree, self.folder.parent)
        try:
            await trio.to_thread.run_sync(self._prepare, folder, edits)
            yield folder
        finally:
            await remove(folder)

    def altered_in(
        self, trial: Path, edits: Edits, is_protected: Callable[[str], bool]
    ) -> str | None:
        """A file of the candidate or of the checks that running them changed. It reads the disk."""
        expected = tree_after(self.tree, "", edits)
        watched = (*(edit.path for edit in edits), *filter(is_protected, self.tree))
        return next((p for p in watched if entry_of(trial / p) != expected.get(p)), None)

    def variables_for(self, trial: Path) -> dict[str, str]:
        """An editable install points at the real workspace, whose code would be tested instead."""
        roots = (trial, trial / "src", *(trial / each for each in _editable_roots(self.source)))
        variables = {"PYTHONPATH": os.pathsep.join(map(str, dict.fromkeys(roots)))}
        # uv would point the workspace's own environment at the copy, which is soon gone.
        return variables | ({"UV_NO_SYNC": "1"} if (trial / ".venv").is_symlink() else {})

    def _prepare(self, folder: Path, edits: Edits) -> None:
        for edit in edits:
            target = folder / edit.path
            if edit.new is None:
                target.unlink()
            else:
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(edit.new.encode())
        packages = (p.rpartition("/")[0] for p in self.tree if p.endswith("/package.json"))
        for path in (*_DEPENDENCIES, *(f"{package}/node_modules" for package in packages)):
            if (self.source / path).is_dir() and not os.path.lexists(folder / path):
                (folder / path).symlink_to(self.source / path, target_is_directory=True)


def _editable_roots(source: Path) -> Iterator[Path]:
    """The folders of it that its virtual environments put on Python's path."""
    for name in VIRTUAL_ENVIRONMENTS:
        for packages in ("lib/*/site-packages", "Lib/site-packages"):
            for file in sorted(source.glob(f"{name}/{packages}/*.pth")):
                yield from _named_within(source, file)


def _named_within(source: Path, file: Path) -> list[Path]:
    with suppress(OSError, ValueError):
        if file.is_file() and file.stat().st_size <= 64 * limits.KIB:
            named = map(Path, os.fsdecode(file.read_bytes()).splitlines())
            folders = (Path(os.path.realpath(each)) for each in named if each.is_absolute())
            return [each.relative_to(source) for each in folders if each.is_relative_to(source)]
    return []


def part_of(tree: Tree, prefix: str) -> Tree:
    return {path.removeprefix(prefix): tree[path] for path in tree if path.startswith(prefix)}


async def check_template(trees: Trees, template: Path, tree: Tree) -> None:
    other = await trees.read(template)
    if other != tree:
        paths = sorted(path for path in {*tree, *other} if tree.get(path) != other.get(path))
        shown = ", ".join(map(repr, paths[:_DIFFERENCES_SHOWN]))
        message = f"verification_workspace: differs from the workspace, as in {shown}."
        raise Refusal("template-mismatch", message)


def template_at(written: str, place: Place) -> Path:
    """This reads the disk."""
    named = Path(written)
    template = Path(os.path.realpath(named)) if not named.drive.startswith("\\\\") else None
    if not (template and named.is_absolute() and template.is_dir()):
        reason = "must be the absolute path of a local folder"
    elif template.is_relative_to(place.folder) or place.folder.is_relative_to(template):
        reason = "must not overlap the workspace"
    else:
        return template
    field = "verification_workspace"
    raise Refusal("invalid-input", f"{field}: {reason}.", http_status=400, field=field)


async def remove(folder: Path) -> None:
    with trio.CancelScope(shield=True):
        await trio.to_thread.run_sync(lambda: shutil.rmtree(folder, ignore_errors=True))


def _check_size(size: int) -> None:
    if size > limits.COPIED_BYTES:
        message = f"workspace: has more than {limits.COPIED_BYTES} bytes to copy."
        raise Refusal("limit-exceeded", message)


def _copy(source: Path, tree: Tree, scratch: Path) -> Path:
    """Each file is checked, so the copy is exactly the tree that a receipt will name."""
    scratch.mkdir(parents=True, exist_ok=True)
    copy = Path(mkdtemp(dir=scratch)).resolve()
    size = 0
    for path, entry in tree.items():
        trio.from_thread.check_cancelled()
        original, target = source / path, copy / path
        if os.path.lexists(original):
            size += 0 if entry.startswith(LINK) else original.stat().st_size
            _check_size(size)
            target.parent.mkdir(parents=True, exist_ok=True)
            # Git may still list files beneath what has become a link, which leads out of the copy.
            if target.parent.resolve() == target.parent:
                shutil.copy(original, target, follow_symlinks=False)
        if entry_of(target) != entry:
            raise Refusal("workspace-changed", f"{path!r} changed while it was being copied.")
    return copy
