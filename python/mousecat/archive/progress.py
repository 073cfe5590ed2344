"""How long work says where it is, without knowing who shows it."""

from collections.abc import Callable

Advance = Callable[[int], None]
# Begins a stage, given its name and, where known, its size.
Progress = Callable[[str, int | None], Advance]


def silently(stage: str, total: int | None) -> Advance:
    return lambda amount: None
