"""How often a suggested precedent is right, and what looking for one adds to an ask."""

import random
import shutil
import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from bench.clients import QUESTION, Host
from bench.figures import Figure, interleaved, milliseconds
from bench.precedents import accuracy, corpus
from bench.servers import mousecat, throwaway_home
from mousecat.core.home import Home
from mousecat.core.models import Json
from mousecat.precedents.meaning import files

ROUNDS = 300
ROUNDS_WITH_MODEL = 100
SIZES = (10_000, 100_000)
SETS = ("tuning", "tuning-extra", "tuning-meaning", "held-out")

# Every trial starts on a quiet machine: work that trails the one before is not charged to it.
_SETTLE_SECONDS = 0.004
# Without `observer`, the same host's ask looks nothing up.
_NO_LOOKUP: Json = {"permit": {"profileId": "operator-interaction"}}


def measure() -> Iterator[Figure]:
    model = files.download()
    for name in SETS:
        yield from accuracy.score(name, None).figures(f"{name}, by words")
        yield from accuracy.score(name, model).figures(f"{name}, with the model")
    with throwaway_home() as home:
        for stored, size in zip((0, *SIZES), SIZES, strict=False):
            corpus.add_rulings(home, range(stored, size))
            yield from _asks(home, size, None)
            yield from _asks(home, size, model)


def _asks(home: Home, size: int, model: Path | None) -> Iterator[Figure]:
    folder = files.folder_in(home.root)
    if model:
        files.install(folder, model)
    label = f"{size:,} rulings, {'with the model' if model else 'by words'}"
    chance = random.Random(size)
    unasked = count(max(SIZES))
    with mousecat(home) as daemon:
        host = Host(daemon.port, token=home.local_token.read_text())

        def ask(number: int, extra: Json) -> tuple[float, Json]:
            arguments = {**QUESTION, **corpus.question(number), **extra}
            result: Json = {}
            time.sleep(_SETTLE_SECONDS)
            return milliseconds(lambda: result.update(host.call("mousecat_ask", arguments))), result

        def repeat() -> float:
            elapsed, result = ask(chance.randrange(size), {})
            if not result.get("precedents"):
                raise RuntimeError(f"a repeated question got no precedent: {result}")
            return elapsed

        # The index opens in the background.
        while "precedentsIncomplete" in ask(0, {})[1]:
            pass
        trials = {
            "without": lambda: ask(chance.randrange(size), _NO_LOOKUP)[0],
            "repeats a ruling": repeat,
            "is new": lambda: ask(next(unasked), {})[0],
        }
        taken = interleaved(trials, ROUNDS_WITH_MODEL if model else ROUNDS)
        megabytes = daemon.megabytes()
    if model:
        shutil.rmtree(folder)
    without = taken.pop("without")
    yield Figure(f"{label}: an ask with no lookup", without)
    for name, samples in taken.items():
        yield Figure.ratio(f"{label}: an ask that {name}", samples, without, 1.3)
    yield Figure(f"{label}: the daemon then holds {megabytes:.0f} MB")
