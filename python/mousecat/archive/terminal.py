"""Progress on a terminal."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress as Display

from mousecat.archive.progress import Advance, Progress

# A bar has no finer steps, and telling it of each record would cost more than the record.
_STEPS = 200


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """One line on standard error, which is gone when the work ends."""
    console = Console(stderr=True)
    with Display(console=console, transient=True, redirect_stdout=False) as display:

        def begin(stage: str, total: int | None) -> Advance:
            for finished in display.task_ids:
                display.remove_task(finished)
            task = display.add_task(stage, total=total)
            untold = 0

            def advance(amount: int) -> None:
                nonlocal untold
                untold += amount
                if untold * _STEPS >= (total or 0):
                    display.advance(task, untold)
                    untold = 0

            return advance

        yield begin
