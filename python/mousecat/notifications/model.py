"""The operator's choices about notifications, and what a notice says."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from mousecat.core.models import Model

_NAME_CHARACTERS = 40
_BODY_CHARACTERS = 160
_SENDERS_NAMED = 3


class Preferences(Model):
    muted: bool = False
    sound: bool = False


class NotificationStatus(Model):
    """`notifier` names the command in use, and `problem` says why nothing can be shown."""

    preferences: Preferences
    notifier: str | None
    problem: str | None


@dataclass(frozen=True)
class Notice:
    """Both are one line of plain text."""

    title: str
    body: str


@dataclass(frozen=True)
class Arrival:
    """A card, reduced to what may be shown on a locked or shared screen."""

    kind: Literal["question", "approval"]
    sender: str
    summary: str


TEST_NOTICE = Notice("Mousecat", "This is how you will hear of a question.")


def notice_of(arrivals: Sequence[Arrival]) -> Notice:
    """One notice for a whole burst."""
    first, *others = arrivals
    senders = list(dict.fromkeys(arrival.sender for arrival in arrivals))
    if not others:
        return Notice(f"{first.kind.capitalize()} from {first.sender}", _body(first.summary))
    if len(senders) == 1:
        return Notice(f"{_counted(arrivals)} from {first.sender}", _body(first.summary))
    unnamed = len(senders[_SENDERS_NAMED:])
    named = ", ".join(senders[:_SENDERS_NAMED])
    return Notice(
        f"{_counted(arrivals)} waiting",
        f"From {named} and {unnamed} more" if unnamed else f"From {named}",
    )


def sender_of(client: str, project: str | None, *, verified: bool) -> str:
    name = one_line(client, _NAME_CHARACTERS) or "an agent"
    if not verified:
        name += " (unverified)"
    return f"{name} in {one_line(project, _NAME_CHARACTERS)}" if project else name


def one_line(text: str, length: int) -> str:
    """Without control characters: a command line cannot carry NUL, nor XML most of the rest."""
    # A prompt may be a megabyte, of which only the start is ever shown.
    start = text.lstrip()[: length * 8]
    printable = "".join(each for each in start if each.isprintable() or each.isspace())
    line = " ".join(printable.split())
    return line if len(line) <= length else line[: length - 1].rstrip() + "…"


def _body(summary: str) -> str:
    return one_line(summary, _BODY_CHARACTERS)


def _counted(arrivals: Iterable[Arrival]) -> str:
    kinds = [arrival.kind for arrival in arrivals]
    counts = {kind: kinds.count(kind) for kind in ("question", "approval") if kind in kinds}
    return " and ".join(
        f"{count} {kind}" if count == 1 else f"{count} {kind}s" for kind, count in counts.items()
    )
