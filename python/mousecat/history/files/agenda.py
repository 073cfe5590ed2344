"""Which projects and files are due to be looked at."""

import math

import trio

from mousecat.core.pulse import Pulse

# A log that is written to every second would otherwise gain a revision every second.
_PROMPT_CHANGES = 20
_SECONDS_BETWEEN_LATER_CHANGES = 30

# With no path, the whole project.
_Subject = tuple[str, str | None]


class Agenda:
    """Each subject is on it at most once, so it is no longer than the list of declared files."""

    def __init__(self) -> None:
        self._due: dict[_Subject, float] = {}
        self._paid_off_at: dict[tuple[str, str], float] = {}
        self._added = Pulse()

    def add_project(self, surface_id: str) -> None:
        self._due[surface_id, None] = trio.current_time()
        self._added.fire()

    def add_file(self, surface_id: str, path: str) -> None:
        self._add_change((surface_id, path), cause=(surface_id, path))

    def add_upset(self, surface_id: str, place: str) -> None:
        """Something came or went there, as a file does that is saved by renaming another."""
        self._add_change((surface_id, None), cause=(surface_id, place))

    async def take(self) -> dict[str, list[str] | None]:
        """Wait for what is due: by project, its paths, or None for all of it."""
        while (first := min(self._due.values(), default=math.inf)) > (now := trio.current_time()):
            with trio.move_on_at(first):
                await self._added.next.wait()
        subjects = [subject for subject, due in self._due.items() if due <= now]
        self._due = {subject: due for subject, due in self._due.items() if due > now}
        self._paid_off_at = {each: at for each, at in self._paid_off_at.items() if at > now}
        files: dict[str, list[str]] = {}
        for surface_id, path in subjects:
            if path:
                files.setdefault(surface_id, []).append(path)
        return {**files, **{surface_id: None for surface_id, path in subjects if not path}}

    def _add_change(self, subject: _Subject, cause: tuple[str, str]) -> None:
        """A cause that keeps recurring uses up its allowance, which comes back with time."""
        now = trio.current_time()
        paid_off_at = max(self._paid_off_at.get(cause, now), now) + _SECONDS_BETWEEN_LATER_CHANGES
        due = max(paid_off_at - _PROMPT_CHANGES * _SECONDS_BETWEEN_LATER_CHANGES, now)
        if due < self._due.get(subject, math.inf):
            self._due[subject], self._paid_off_at[cause] = due, paid_off_at
            self._added.fire()
