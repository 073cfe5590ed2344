"""How often a suggested precedent is right, and what looking for one adds to an ask."""

import random
import time
from collections.abc import Iterator
from itertools import count

from bench.clients import QUESTION, Host
from bench.figures import Figure, interleaved, milliseconds
from bench.precedents import accuracy, corpus
from bench.servers import mousecat, throwaway_home
from mousecat.core.home import Home
from mousecat.core.models import Json

ROUNDS = 400
SIZES = (10_000, 100_000)
SETS = ("tuning", "tuning-extra", "held-out")

# Every trial starts on a quiet machine: work that trails the one before is not charged to it.
_SETTLE_SECONDS = 0.004
# Without `observer`, the same host's ask looks nothing up.
_NO_LOOKUP: Json = {"permit": {"profileId": "operator-interaction"}}


def measure() -> Iterator[Figure]:
    for name in SETS:
        yield from accuracy.score(name).figures(name)
    with throwaway_home() as home:
        for stored, size in zip((0, *SIZES), SIZES, strict=False):
            corpus.add_rulings(home, range(stored, size))
            yield from _asks(home, size)


def _asks(home: Home, size: int) -> Iterator[Figure]:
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
            "finds a precedent": repeat,
            "looks and finds none": lambda: ask(next(unasked), {})[0],
        }
        taken = interleaved(trials, ROUNDS)
    without = taken.pop("without")
    yield Figure(f"{size:,} rulings: an ask with no lookup", without)
    for name, samples in taken.items():
        yield Figure.ratio(f"{size:,} rulings: an ask that {name}", samples, without, 1.3)
