"""Running an import through the daemon or, when there is none, straight on the store."""

from functools import partial

import click
import trio

from mousecat.archive.importing.running import import_state
from mousecat.archive.importing.state_file import StateFile
from mousecat.archive.progress import Progress
from mousecat.cli.ownership import owned_or_served
from mousecat.core.daemon_client import post_and_wait
from mousecat.core.home import Home
from mousecat.core.models import Json
from mousecat.daemon.offline_import import importing_to_store


def run_import(home: Home, state: StateFile, host: str, progress: Progress) -> Json:
    async def through_daemon() -> Json:
        post = partial(post_and_wait, home, home.operator_key, "/api/import")
        deliver = partial(trio.to_thread.run_sync, post, abandon_on_cancel=True)
        return await import_state(state, host, deliver, progress)

    async def on_store() -> Json:
        async with importing_to_store(home) as deliver:
            return await import_state(state, host, deliver, progress)

    try:
        with owned_or_served(home) as serving_port:
            return trio.run(through_daemon if serving_port else on_store)
    except* KeyboardInterrupt:
        click.echo("What was imported so far stays. Run it again for the rest.", err=True)
        raise SystemExit(1) from None
