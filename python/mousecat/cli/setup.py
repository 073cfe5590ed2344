"""`mousecatd setup`."""

from functools import partial

import click

from mousecat.cli.output import Output, with_output
from mousecat.cli.ownership import administer
from mousecat.core.errors import Refusal
from mousecat.core.home import Home
from mousecat.hosts.hook_events import HOOK_EVENTS
from mousecat.setup import applying, reporting
from mousecat.setup.catalog import KNOWN_HOSTS, KnownHost, found_hosts
from mousecat.setup.planning import Wishes


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(KNOWN_HOSTS)), metavar="[HOST]...")
@click.option("--http", is_flag=True, help="Register the endpoint in place of the stdio bridge.")
@click.option("--hooks", is_flag=True, help="Also bring the host's own prompts to the wall.")
@click.option("--check", is_flag=True, help="Say what would change, and write nothing.")
@click.option("--remove", is_flag=True, help="Take Mousecat out, and revoke the host's token.")
@click.option("-y", "--yes", is_flag=True, help="With no HOST, take every one that is found.")
@with_output
def setup(
    output: Output, names: list[str], http: bool, hooks: bool, check: bool, remove: bool, yes: bool
) -> None:
    """Register Mousecat with hosts, each under its own token.

    HOST is codex, claude-code, claude-desktop, cursor, vscode, gemini or cline. With none, it
    offers those that it finds.
    """
    if remove and (http or hooks):
        raise click.UsageError("--remove takes out everything of ours, so give it alone.")
    home, wishes = Home.find(), Wishes(http, hooks, remove)
    hosts = [KNOWN_HOSTS[name] for name in dict.fromkeys(names)]
    hosts = hosts or _offer(output, wishes, ask=not (yes or check))
    _check_possible(hosts, wishes)
    outcomes = applying.preview(hosts, wishes, home, _expected_port(home))
    if remove and not check:
        outcomes = applying.unregister(outcomes, home, partial(_revoke, home))
    elif not check:
        outcomes = applying.register(hosts, wishes, home)
    output.show(
        reporting.as_json(outcomes, wishes, check=check),
        reporting.as_text(outcomes, wishes, check=check),
    )


def _offer(output: Output, wishes: Wishes, *, ask: bool) -> list[KnownHost]:
    found = found_hosts()
    if not found:
        message = f"No host was found here. Name one of {', '.join(KNOWN_HOSTS)}."
        raise Refusal("no-host-found", message)
    if not ask:
        return found
    names = [host.name for host in found]
    message = f"Nothing was changed. Found {', '.join(names)}: name those you want, or give --yes."
    none_chosen = Refusal("no-host-chosen", message, found=names)
    if output.as_json:
        raise none_chosen
    verb = "Remove Mousecat from" if wishes.remove else "Set up"
    try:
        chosen = [host for host in found if click.confirm(f"{verb} {host.label}?", default=True)]
    except click.Abort:
        click.echo()
        chosen = []
    if not chosen:
        raise none_chosen
    return chosen


def _check_possible(hosts: list[KnownHost], wishes: Wishes) -> None:
    """An option that suits only some of the hosts is noted for the rest."""
    granted = [wishes.granted_by(host) for host in hosts]
    if wishes.hooks and not any(each.hooks for each in granted):
        raise Refusal("not-supported", f"--hooks works only for {' and '.join(HOOK_EVENTS)}.")
    if wishes.http and not any(each.http for each in granted):
        message = f"{hosts[0].label} cannot call a local address. Leave out --http."
        raise Refusal("not-supported", message)


def _expected_port(home: Home) -> int | None:
    """None if the daemon is stopped and will take any free port."""
    if port := home.serving_port():
        return port
    from mousecat.daemon.next_start import next_port

    return next_port(home) or None


def _revoke(home: Home, name: str) -> bool:
    """Without starting a daemon, since removal may be the last step of uninstalling."""
    if not home.store.exists():
        return False
    listed = administer("/api/hosts", action="list")["hosts"]
    is_active = any(each["name"] == name and each["status"] == "active" for each in listed)
    if is_active:
        administer("/api/hosts", action="revoke", name=name)
    return is_active
