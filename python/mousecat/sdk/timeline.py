"""A source's times, made to rise steadily across loops, splices and missing values."""

# Two frames closer than this would round to one tick.
_LEAST_STEP_SECONDS = 1e-4


class Timeline:
    def __init__(self, frame_seconds: float) -> None:
        self.frame_seconds = frame_seconds
        self._shift: float | None = None
        self._last = -frame_seconds
        # The source's own time for the frame that was placed last.
        self.position = 0.0

    @property
    def is_at_start(self) -> bool:
        return self._shift is None

    def rewind(self) -> None:
        self._shift = None

    def place(self, source_seconds: float | None) -> float:
        if source_seconds is None:
            source_seconds = 0 if self.is_at_start else self.position + self.frame_seconds
        if self.is_at_start or source_seconds <= self.position:
            self._shift = self._last + self.frame_seconds - source_seconds
        self.position = source_seconds
        self._last = max(self.shifted(source_seconds), self._last + _LEAST_STEP_SECONDS)
        return self._last

    def shifted(self, source_seconds: float) -> float:
        return max(source_seconds + (self._shift or 0), 0)
