"""Whether a question means what an earlier one does, whatever their words.

To the model, as to a count of words, a look-alike is closer than a rewording. So it is only asked
about pairs that `contrasts` does not part, and that are not one sentence with its subject swapped.
"""

from typing import Protocol

from mousecat.precedents.contrasts import differ
from mousecat.precedents.resemblance import Match, agreement_of, is_parallel, shared_phrasing
from mousecat.precedents.wording import Wording

# These were set on the tuning cases in bench/precedents.
_SAME_SENTENCE = 0.6
_LEAST_IF_PARALLEL = 0.85
_LEAST_FOR_YES_OR_NO = 0.8
_LEAST_WITHOUT_OPTIONS = 0.6
_LEAST_WITH_OPTIONS = 0.43
_LEAST_IF_WORDS_MATCH = 0.4
_LEAST_BETWEEN_OPTIONS = 0.22


class Gauge(Protocol):
    def closeness(self, new: str, *olds: str) -> list[float]: ...


def is_worth_judging(new: Wording, old: Wording) -> bool:
    is_english = bool(new.wants or old.wants)
    return is_english and shared_phrasing(new, old) < _SAME_SENTENCE and not differ(new, old)


def judge(gauge: Gauge, new: Wording, matches: list[Match]) -> list[Match]:
    """Those that are close enough in meaning."""
    cosines = gauge.closeness(_text(new), *(_text(match.wording) for match in matches))
    return [
        match._replace(closeness=cosine)
        for match, cosine in zip(matches, cosines, strict=True)
        if cosine >= _least(new, match) and _offer_alike(gauge, new, match.wording)
    ]


def _text(wording: Wording) -> str:
    return f"{wording.prompt} {wording.labels}"


def _least(new: Wording, match: Match) -> float:
    """The less else there is to vouch for a pair, the closer it must be."""
    old = match.wording
    if match.likeness:
        return _LEAST_IF_WORDS_MATCH
    if is_parallel(new, old):
        return _LEAST_IF_PARALLEL
    if old.is_yes_or_no:
        return _LEAST_FOR_YES_OR_NO
    return _LEAST_WITH_OPTIONS if new.offered and old.offered else _LEAST_WITHOUT_OPTIONS


def _offer_alike(gauge: Gauge, new: Wording, old: Wording) -> bool:
    """The next question on a subject is close to the last, but its options are not."""
    if agreement_of(new, old) != 0:
        return True
    return gauge.closeness(new.labels, old.labels)[0] >= _LEAST_BETWEEN_OPTIONS
