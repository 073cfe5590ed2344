"""What tells a look-alike from the same question. Any one of these rules a precedent out."""

from collections.abc import Callable
from itertools import pairwise

from mousecat.precedents import english
from mousecat.precedents.wording import Wording
from mousecat.precedents.words import sides_of, stems

_CONTRASTS = [sides_of(contrast) for contrast in english.CONTRASTS]
_CONTRASTING = frozenset[str]().union(*_CONTRASTS)
_REVERSALS = frozenset(stems(english.REVERSALS))
_DIRECTIONS = frozenset(stems(english.DIRECTIONS))
# How many words the name of a thing may have.
_NAME_WORDS = 3
# These can all be asked with "what" or "which", too.
_PARTICULARS = {"amount", "place", "person", "time"}


def differ(one: Wording, other: Wording) -> bool:
    return any(rule(one, other) for rule in _RULES)


def _environments(one: Wording, other: Wording) -> bool:
    return one.environments != other.environments


def _negation(one: Wording, other: Wording) -> bool:
    def negates(these: frozenset[str], those: frozenset[str]) -> bool:
        prefixed = {prefix + word for word in those - these for prefix in english.NEGATING_PREFIXES}
        return not prefixed.isdisjoint(these - those)

    return (
        one.is_negated != other.is_negated
        or negates(one.asked, other.asked)
        or negates(other.asked, one.asked)
    )


def _opposites(one: Wording, other: Wording) -> bool:
    if (one.asked ^ other.asked) & _REVERSALS:
        return True
    if _CONTRASTING.isdisjoint(one.asking) or _CONTRASTING.isdisjoint(other.asking):
        return False
    for sides in _CONTRASTS:
        these = {sides[word] for word in one.asking if word in sides}
        those = {sides[word] for word in other.asking if word in sides}
        if these and those and these.isdisjoint(those):
            return True
    return False


def _names(one: Wording, other: Wording) -> bool:
    return bool(one.names - other.names and other.names - one.names)


def _numbers(one: Wording, other: Wording) -> bool:
    """Those in the question itself, and those in the same place, as in "error 500"."""

    def places(this: Wording, that: Wording) -> set[str]:
        own = {word for word in this.words - that.words - that.offered if word[0].isdigit()}
        leads = {lead for lead, word in pairwise(this.sequence) if word in own} & this.words
        return leads | {"?"} if own & this.asked else leads

    return bool(places(one, other) & places(other, one))


def _titles(one: Wording, other: Wording) -> bool:
    """The items of one ask often share a prompt, and only their titles say what each is about."""
    return bool(one.title - other.title - other.words and other.title - one.title - one.words)


def _sorts_of_answer(one: Wording, other: Wording) -> bool:
    wanted = {one.wants, other.wants}
    if len(wanted) == 1 or None in wanted:
        return False
    if "choice" in wanted:
        # "Should I mask it?" with three ways to do so is a choice.
        leave = next((each for each in (one, other) if each.wants == "leave"), None)
        return not (wanted & _PARTICULARS or (leave and leave.options))
    return True


def _qualifiers(one: Wording, other: Wording) -> bool:
    """As in "the audit log" and "the access log"."""

    def qualified(this: Wording, that: Wording) -> set[str]:
        own = this.words - that.words - that.offered
        return {head for word, head in pairwise(this.sequence) if word in own}

    return bool(qualified(one, other) & qualified(other, one) & (one.asked | other.asked))


def _directions(one: Wording, other: Wording) -> bool:
    """The same two things, the other way round."""
    if _DIRECTIONS.isdisjoint(one.asking) or one.asking == other.asking:
        return False
    shared = one.asked & other.asked

    def moves(wording: Wording) -> set[tuple[str, str, str]]:
        path = [word for word in wording.asking if word in shared or word in _DIRECTIONS]
        return {
            (origin, word, goal)
            for at, word in enumerate(path)
            if word in _DIRECTIONS
            for origin in path[max(0, at - _NAME_WORDS) : at]
            for goal in path[at + 1 : at + 1 + _NAME_WORDS]
        }

    these, those = moves(one), moves(other)
    turned = {(goal, word, origin) for origin, word, goal in these - those}
    return not turned.isdisjoint(those - these)


_RULES: tuple[Callable[[Wording, Wording], bool], ...] = (
    _environments,
    _sorts_of_answer,
    _names,
    _numbers,
    _titles,
    _qualifiers,
    _negation,
    _opposites,
    _directions,
)
