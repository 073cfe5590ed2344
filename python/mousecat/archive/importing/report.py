"""What an import took, and what it could not."""

import re
from collections import Counter, defaultdict

from mousecat.archive.importing.importer import Outcome
from mousecat.core.models import Json

_POSITION = re.compile(r"\[\d+\]")
_COUNTED = ("imported", "updated", "unchanged", "leftOut")

_Causes = defaultdict[tuple[str, str], list[str]]


class Report:
    def __init__(self) -> None:
        self._counts = defaultdict[str, Counter[str]](Counter)
        self._left_out = _Causes(list)
        self._partly_taken = _Causes(list)

    def took(self, kind: str, id: str, outcome: Outcome, losses: set[str]) -> None:
        self._counts[kind][outcome] += 1
        for cause in sorted(losses):
            self._partly_taken[kind, cause].append(id)

    def left_out(self, kind: str, id: str, cause: str) -> None:
        self._counts[kind]["leftOut"] += 1
        self._left_out[kind, _POSITION.sub("[]", cause)].append(id)

    def to_json(self) -> Json:
        return {
            "counts": {
                kind: {name: counts[name] for name in _COUNTED}
                for kind, counts in self._counts.items()
            },
            "leftOut": _listed(self._left_out),
            "partlyTaken": _listed(self._partly_taken),
        }


def _listed(causes: _Causes) -> list[Json]:
    return [
        {"kind": kind, "cause": cause, "count": len(ids), "ids": ids}
        for (kind, cause), ids in causes.items()
    ]
