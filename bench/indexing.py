from collections.abc import Iterator

from bench.figures import Figure


def measure() -> Iterator[Figure]:
    raise NotImplementedError
