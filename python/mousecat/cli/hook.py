"""`mousecatd hook`."""

from pathlib import Path

import click

from mousecat.core.errors import Refusal
from mousecat.core.home import Home
from mousecat.hooks.reporting import run_hook
from mousecat.hosts.hook_events import HOOK_EVENTS


@click.command()
@click.argument("host")
@click.option("--home", type=Path, metavar="DIR", help="The home, in place of MOUSECAT_HOME.")
@click.option("--json", is_flag=True, expose_value=False, hidden=True)
def hook(host: str, home: Path | None) -> None:
    """Put a prompt of HOST (claude-code or codex) on the wall, and print the host's reply.

    The host runs this, with its event on standard input. `mousecatd setup --hooks` registers it.
    """
    try:
        # Not a click.Choice: its usage error exits with 2, which a host reads as a refusal.
        if host not in HOOK_EVENTS:
            raise Refusal("unknown-host", f"HOST: must be {' or '.join(HOOK_EVENTS)}.")
        status = run_hook(Home(home) if home else Home.find(), host)
    except (Refusal, OSError) as error:
        click.echo(f"mousecatd: {error}", err=True)
        status = 1
    raise SystemExit(status)
