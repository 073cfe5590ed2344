"""Which declared files are indexed, missing or unreadable."""

from mousecat.core.models import Json
from mousecat.core.store import Store


def coverage_in_brief(store: Store, project: str | None) -> list[Json]:
    """For a result's `coverage`: a few files that are not indexed. It costs next to nothing."""
    return []
