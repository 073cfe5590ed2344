"""Registered projects, and which of their folders may be read."""

from collections.abc import Sequence
from pathlib import Path

from mousecat.approvals.service import Approvals
from mousecat.core.store import Store
from mousecat.projects.model import Surface


class Projects:
    def __init__(self, store: Store, approvals: Approvals, roots: Sequence[str]) -> None:
        self.store = store
        self._approvals = approvals
        self._roots = [Path(root).expanduser().resolve() for root in roots]

    def may_read(self, surface: Surface) -> bool:
        is_under_roots = any(Path(surface.root).is_relative_to(root) for root in self._roots)
        return surface.permitted_by is not None or is_under_roots
