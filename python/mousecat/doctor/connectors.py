"""Each connector in the config is well formed, and has its program and its token's variable."""

import os
import shutil
from collections.abc import Iterator

from mousecat.connectors.config import ConnectorSettings
from mousecat.connectors.directory import obstacle_to
from mousecat.core.errors import Refusal
from mousecat.core.home import Home
from mousecat.daemon.next_start import next_config
from mousecat.doctor.findings import Finding, failed, noted, passed

_CHECK = "connectors"


def check(home: Home) -> Iterator[Finding]:
    try:
        upstreams = next_config(home).upstream_settings
    except Refusal:
        # The port's check reports a config that cannot be read at all.
        return
    for name, upstream in upstreams.items():
        settings = upstream.connector
        if settings is None or not (upstream.enabled and settings.enabled):
            continue
        if obstacle := obstacle_to(upstream):
            yield failed(_CHECK, obstacle.message, "Mend that entry, and restart the daemon.")
        else:
            yield _well_formed(name, settings)


def _well_formed(name: str, settings: ConnectorSettings) -> Finding:
    """The daemon's environment may not be this terminal's, so what is absent here is a note."""
    trying = f"`mousecatd connectors check {name}` tries it in the daemon."
    if settings.token_env and not os.environ.get(settings.token_env):
        return noted(_CHECK, f"{name}: {settings.token_env} is not set in this terminal.", trying)
    command = settings.command
    if settings.transport == "stdio" and command:
        is_found = shutil.which(command, path=settings.env.get("PATH"))
        if not (is_found or settings.path_of(command).is_file()):
            return noted(_CHECK, f"{name}: its command is not found from this terminal.", trying)
    if settings.executable_path and not settings.path_of(settings.executable_path).is_file():
        message = f"{name}: its executablePath is not a file."
        return failed(_CHECK, message, "Mend that entry, and restart the daemon.")
    return passed(_CHECK, f"The entry for {name} is well formed.")
