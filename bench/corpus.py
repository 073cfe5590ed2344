"""A history of varied technical prose, and searches of it.

The sentences are from the standard library's comments and docstrings, so words are as common or
as rare as in real writing. Commit ids add the long tail that a real history has.
"""

import re
import sysconfig
from collections import Counter
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path
from random import Random

from mousecat.core.models import Json
from mousecat.search.queries import Phrase

PROJECTS = ("kiln", "harbour", "atlas", "village", "ledger", "orchard", "beacon", "quarry")

_SENTENCE = re.compile(r"(?<=\s)[A-Z][a-z]+ [A-Za-z_ ,'()\n-]{25,200}\.(?=\s|\")")
_WORD = re.compile("[a-z]{3,}")
_KINDS = ("document", "document", "note", "result", "evidence", "plan")
_DAYS = 730
_COMMONEST = 100
_RARE_BELOW = 5


class Corpus:
    def __init__(self) -> None:
        self._random = Random(1)
        sources = sorted(Path(sysconfig.get_path("stdlib")).glob("*.py"))
        found = (each for path in sources for each in _SENTENCE.findall(path.read_text("utf-8")))
        self._sentences = sorted({" ".join(sentence.split()) for sentence in found})
        counts = Counter(word for sentence in self._sentences for word in _telling(sentence))
        self._common = [word for word, _ in counts.most_common(_COMMONEST)]
        self._rare = [word for word, count in counts.items() if count < _RARE_BELOW]

    def ask(self, items: int) -> Json:
        questions = [
            {
                "prompt": f"{self._prose(1)[:-1]}?",
                "description": self._prose(self._random.randint(1, 6)),
                "options": [
                    {"label": label, "description": self._prose(1)}
                    for label in self._random.sample(self._rare, 3)
                ],
            }
            for _ in range(items)
        ]
        return {"items": questions, "projectRef": self._random.choice(PROJECTS)}

    def record(self, number: int) -> Json:
        sentences = min(200, round(2 + self._random.lognormvariate(1.7, 0.9)))
        return {
            "ref": f"note:bench/{number}",
            "kind": self._random.choice(_KINDS),
            "title": self._prose(1)[:80],
            "body": f"{self._prose(sentences)} See {self._random.randbytes(20).hex()}.",
            "project": self._random.choice(PROJECTS),
            "date": str(date.today() - timedelta(self._random.randrange(_DAYS))),
            "source": {"host": "bench", "sessionId": "bench"},
        }

    def searches(self, count: int) -> dict[str, list[Json]]:
        """By sort. Several words come from one sentence, so that they find something."""
        choose = self._random.choice
        sorts: dict[str, Callable[[], Json]] = {
            "a rare word": lambda: {"query": choose(self._rare)},
            "a common word": lambda: {"query": choose(self._common)},
            "two words": lambda: {"query": self._words(2)},
            "three words in a project": lambda: {
                "query": self._words(3),
                "project": choose(PROJECTS),
            },
            "a phrase": lambda: {"query": f'"{" ".join(self._prose(1).split()[1:4])}"'},
            "a prefix": lambda: {"query": f"{self._words(1)[:5]}*"},
        }
        return {name: [make() for _ in range(count)] for name, make in sorts.items()}

    def _prose(self, sentences: int) -> str:
        return " ".join(self._random.choices(self._sentences, k=sentences))

    def _words(self, count: int) -> str:
        while len(words := _telling(self._prose(1))) < count:
            pass
        return " ".join(self._random.sample(words, count))


def _telling(sentence: str) -> list[str]:
    return [word for word in _WORD.findall(sentence.lower()) if not Phrase((word,)).is_filler]
