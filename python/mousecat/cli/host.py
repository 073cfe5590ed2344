"""`mousecatd host`: tokens and grants, whether or not the daemon is running."""

import re
from datetime import UTC, datetime
from functools import partial
from typing import Any

import click

from mousecat.cli.output import Output, printable, with_output
from mousecat.cli.ownership import administer

_UNIT_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}
_DURATION_PART = r"([0-9]+(?:\.[0-9]+)?)([smhdw])"

_administer = partial(administer, "/api/hosts")


def _seconds(context: click.Context, option: click.Parameter, text: str | None) -> float | None:
    if text is None:
        return None
    parts = re.findall(_DURATION_PART, text) if re.fullmatch(f"({_DURATION_PART})+", text) else []
    seconds = sum(float(count) * _UNIT_SECONDS[unit] for count, unit in parts)
    if not seconds:
        raise click.BadParameter("give a duration such as 90s, 30m, 8h or 7d")
    return seconds


def _warn_of(changed: dict[str, Any]) -> None:
    for warning in changed["warnings"]:
        click.echo(f"mousecatd: {printable(warning)}", err=True)


def _grants_of(described: dict[str, Any]) -> str:
    lapses = described.get("lapses", {})
    named = (f"{g} until {lapses[g]}" if g in lapses else g for g in described["grants"])
    return ", ".join(named) or "no grants"


def _last_seen(described: dict[str, Any]) -> str:
    if not (seen_at := described["lastSeenAt"]):
        return "never"
    minutes = int((datetime.now(UTC) - datetime.fromisoformat(seen_at)).total_seconds() // 60)
    if minutes < 1:
        return "just now"
    if minutes < 60:
        return f"{minutes} min ago"
    hours = minutes // 60
    return f"{hours} h ago" if hours < 48 else f"{hours // 24} d ago"


@click.group()
def host() -> None:
    """Issue, list and revoke the tokens that hosts call with."""


@host.command()
@click.argument("name")
@click.option(
    "--grant", "grants", multiple=True, metavar="GRANT", help="One more grant; repeatable."
)
@click.option("--expires", callback=_seconds, metavar="DURATION", help="Such as 8h or 7d.")
@click.option(
    "--max-wait", callback=_seconds, metavar="DURATION", help="How long one call may wait."
)
@with_output
def add(
    output: Output, name: str, grants: list[str], expires: float | None, max_wait: float | None
) -> None:
    """Add a host that may ask and observe, and print its token once."""
    max_wait_ms = round(max_wait * 1000) if max_wait else None
    added = _administer(
        action="add", name=name, grants=grants, expiresInSeconds=expires, maxWaitMs=max_wait_ms
    )
    output.show(
        added,
        f"Added {name}, with {_grants_of(added)}.\n"
        f"token  {added['token']}\n"
        "It is not shown again. The host sends it as `Authorization: Bearer TOKEN`.",
    )
    _warn_of(added)


@host.command()
@click.argument("name")
@click.argument("grant")
@click.option(
    "--expires", callback=_seconds, metavar="DURATION", help="For a checks grant; 8h by default."
)
@with_output
def grant(output: Output, name: str, grant: str, expires: float | None) -> None:
    """Give a host a grant."""
    changed = _administer(action="grant", name=name, grant=grant, expiresInSeconds=expires)
    output.show(changed, f"{name} holds {_grants_of(changed)}.")
    _warn_of(changed)


@host.command()
@click.argument("name")
@click.argument("grant")
@with_output
def ungrant(output: Output, name: str, grant: str) -> None:
    """Take a grant from a host."""
    changed = _administer(action="ungrant", name=name, grant=grant)
    output.show(changed, f"{name} holds {_grants_of(changed)}.")


@host.command()
@click.argument("name")
@with_output
def revoke(output: Output, name: str) -> None:
    """Refuse a host from now on. Its questions stay."""
    output.show(_administer(action="revoke", name=name), f"Revoked {name}.")


@host.command("list")
@with_output
def list_hosts(output: Output) -> None:
    """List the hosts, their grants, and when each last called."""
    from rich.console import Console
    from rich.table import Table

    listing = _administer(action="list")
    table = Table("Host", "Status", "Last seen", "Expires", "Grants", box=None, pad_edge=False)
    for each in listing["hosts"]:
        expires = each["expiresAt"] or "never"
        table.add_row(each["name"], each["status"], _last_seen(each), expires, _grants_of(each))
    console = Console(markup=False, emoji=False)
    with console.capture() as text:
        console.print(table)
    output.show(listing, text.get().rstrip())
