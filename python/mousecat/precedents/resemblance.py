"""Whether a question is an earlier one asked again.

Shared words alone cannot say: a look-alike has more of them than a rewording does, because it is
the same sentence with its subject swapped. So a question resembles an earlier one if nothing in
`contrasts` parts them, and it is either

    a restatement: the same words, give or take one, or
    a rewording: a different sentence, on enough of the same words and options.
"""

from collections.abc import Callable
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from mousecat.precedents.contrasts import differ
from mousecat.precedents.wording import Wording

# 1 for a word that one of a project's rulings has, and less the more of them have it.
Rarity = Callable[[str], float]

# These were set on the tuning cases in bench/precedents.
_WORDS_TO_SPARE_ONE = 4
_LEAST_SHARED = 2.3
_LEAST_COVER = 0.4
_SCENE_WEIGHT = 0.4
_OPTIONS_WEIGHT = 0.5
_PARALLEL = 0.25


class Likeness(IntEnum):
    NONE = 0
    REWORDED = 1
    RESTATED = 2


class Match(NamedTuple):
    """A ruling, by its item's key. `closeness` is the sentence model's, if that has judged it."""

    key: str
    wording: Wording
    likeness: Likeness
    closeness: float = 0


def likeness(new: Wording, old: Wording, rarity: Rarity = lambda word: 1) -> Likeness:
    if new.exhibit or old.exhibit:
        return Likeness.RESTATED if new.exhibit == old.exhibit else Likeness.NONE
    if new.words.isdisjoint(old.words):
        return Likeness.NONE
    agreement = agreement_of(new, old)
    if agreement == 0:
        return Likeness.NONE
    if not (new.wants or old.wants):
        # It may not be English, and then nothing in `contrasts` would notice a "not".
        found = Likeness.RESTATED if _in_order(new) == _in_order(old) else Likeness.NONE
    elif _is_restated(new, old):
        found = Likeness.RESTATED
    elif _is_reworded(new, old, agreement or 0, rarity) and not is_parallel(new, old):
        found = Likeness.REWORDED
    else:
        return Likeness.NONE
    return Likeness.NONE if differ(new, old) else found


def _in_order(wording: Wording) -> list[str]:
    return [word for word in wording.sequence if word in wording.words]


def agreement_of(new: Wording, old: Wording) -> float | None:
    """The share of the shorter list of options that the other has too. None if one has none."""
    if not (new.offered and old.offered):
        return None
    these = sum(not option.isdisjoint(old.offered) for option in new.options)
    those = sum(not option.isdisjoint(new.offered) for option in old.options)
    return min(these, those) / min(len(new.options), len(old.options))


def _is_restated(new: Wording, old: Wording) -> bool:
    spare = [*new.words - old.words - old.offered, *old.words - new.words - new.offered]
    if not spare:
        return True
    is_particular = new.names != old.names or spare[0][0].isdigit()
    is_long_enough = len(new.words & old.words) >= _WORDS_TO_SPARE_ONE
    return len(spare) == 1 and is_long_enough and not is_particular


def _is_reworded(new: Wording, old: Wording, agreement: float, rarity: Rarity) -> bool:
    dropped = old.words - new.words - new.offered
    # Yes and no fit any question, so only its words can vouch for one that takes them.
    if old.is_yes_or_no and dropped & old.asked:
        return False
    if sum(map(rarity, new.words & old.words)) + agreement < _LEAST_SHARED:
        return False

    def weight(words: frozenset[str]) -> float:
        return sum(rarity(word) * (1 if word in old.asked else _SCENE_WEIGHT) for word in words)

    cover = 1 - weight(dropped) / weight(old.words)
    return cover + _OPTIONS_WEIGHT * agreement >= _LEAST_COVER


def is_parallel(new: Wording, old: Wording) -> bool:
    """The same sentence about something else. Merely to set the scene for it is not that."""
    if new.asked == old.asked and (new.words <= old.words or old.words <= new.words):
        return False
    return shared_phrasing(new, old) >= _PARALLEL


def shared_phrasing(new: Wording, old: Wording) -> float:
    """The share of their pairs of neighbouring words that both have."""
    these, those = (set(pairwise(("", *each.sequence, ""))) for each in (new, old))
    return 2 * len(these & those) / (len(these) + len(those))
