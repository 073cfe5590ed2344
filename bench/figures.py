"""Samples, and how they are set against a target."""

import statistics
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass

HEADER = (
    "| Suite | Measure | Median | p99 | Figure | Target | To the target | |\n"
    "|---|---|--:|--:|--:|--:|--:|---|"
)

_WARM_UP_SHARE = 0.1


@dataclass(frozen=True)
class Samples:
    """Milliseconds."""

    values: list[float]

    @property
    def median(self) -> float:
        return statistics.median(self.values)

    @property
    def p99(self) -> float:
        return statistics.quantiles(self.values, n=100, method="inclusive")[-1]


@dataclass(frozen=True)
class Figure:
    name: str
    samples: Samples | None = None
    result: float | None = None
    target: float | None = None
    unit: str = ""

    @classmethod
    def ratio(cls, name: str, samples: Samples, baseline: Samples, target: float) -> "Figure":
        return cls(name, samples, samples.median / baseline.median, target, "x")

    @classmethod
    def time(cls, name: str, samples: Samples, target: float) -> "Figure":
        return cls(name, samples, samples.median, target, " ms")

    def as_row(self, suite: str) -> str:
        cells = [self.name, "", "", "", "", "", ""]
        if self.samples:
            cells[1:3] = f"{self.samples.median:.2f} ms", f"{self.samples.p99:.2f} ms"
        if self.result is not None and self.target is not None:
            digits = 2 if self.unit == "x" else 1
            cells[3] = f"{self.result:.{digits}f}{self.unit}"
            cells[4] = f"{self.target:g}{self.unit}"
            cells[5] = f"{self.result / self.target:.2f}" if self.target else ""
            cells[6] = "met" if self.result <= self.target else "**missed**"
        return f"| {suite} | {' | '.join(cells)} |"


def milliseconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return (time.perf_counter() - started) * 1000


def interleaved(trials: Mapping[str, Callable[[], float]], rounds: int) -> dict[str, Samples]:
    """Run each trial once a round, so that a noisy moment weighs on all of them alike."""
    warm_up = round(rounds * _WARM_UP_SHARE)
    taken: dict[str, list[float]] = {name: [] for name in trials}
    for _ in range(warm_up + rounds):
        for name, trial in trials.items():
            taken[name].append(trial())
    return {name: Samples(values[warm_up:]) for name, values in taken.items()}
