"""What a check reports."""

from typing import Literal, NamedTuple

REINSTALL = "Install Mousecat again, as with `pip install --force-reinstall`."


class Finding(NamedTuple):
    """A note is something absent that need not be there. Only a failure fails the command."""

    check: str
    status: Literal["ok", "note", "failed"]
    message: str
    fix: str | None = None


def passed(check: str, message: str) -> Finding:
    return Finding(check, "ok", message)


def noted(check: str, message: str, fix: str | None = None) -> Finding:
    return Finding(check, "note", message, fix)


def failed(check: str, message: str, fix: str) -> Finding:
    return Finding(check, "failed", message, fix)
