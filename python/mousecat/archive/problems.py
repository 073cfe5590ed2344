"""What a check found, gathered by kind, each with what to do about it."""

from collections import Counter, defaultdict
from typing import Literal

from mousecat.archive.copying import RESTORE_ADVICE
from mousecat.core.models import Json

Kind = Literal[
    "pages", "revisions", "changes", "collections", "models", "indexes", "references", "attachments"
]

_EXAMPLES = 10
_SALVAGE = f"Save what can be read with `mousecatd export FILE`. {RESTORE_ADVICE}"
_MEANING_AND_FIX: dict[Kind, tuple[str, str]] = {
    "pages": ("The store's file is damaged", RESTORE_ADVICE),
    "revisions": ("Records and their revisions disagree", _SALVAGE),
    "changes": ("The change log disagrees with the records", _SALVAGE),
    "collections": (
        "Records are of a kind that this version does not know, and were not checked",
        "Upgrade Mousecat to the version that wrote them. Backups and exports include them.",
    ),
    "models": ("Records cannot be read", _SALVAGE),
    "indexes": ("The store's lists disagree with the records", _SALVAGE),
    "references": ("Records refer to others that are missing", _SALVAGE),
    "attachments": (
        "Images are missing or changed",
        "Copy them into the home's attachments folder from that of a backup, which is a zip file. "
        "Nothing else is affected.",
    ),
}


class Problems:
    """Counts all and keeps a few, since one fault can touch every record."""

    def __init__(self) -> None:
        self._counts = Counter[Kind]()
        self._examples = defaultdict[Kind, list[str]](list)

    def add(self, kind: Kind, detail: str) -> None:
        self._counts[kind] += 1
        if self._counts[kind] <= _EXAMPLES:
            self._examples[kind].append(detail)

    def to_json(self) -> list[Json]:
        return [
            {
                "kind": kind,
                "message": meaning,
                "count": self._counts[kind],
                "examples": self._examples[kind],
                "fix": fix,
            }
            for kind, (meaning, fix) in _MEANING_AND_FIX.items()
            if self._counts[kind]
        ]
