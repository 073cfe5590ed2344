"""Each host that is found on this machine is registered with this home."""

from collections.abc import Iterator

from mousecat.core.errors import Refusal
from mousecat.core.home import Home
from mousecat.daemon.next_start import next_port
from mousecat.doctor.findings import Finding, noted, passed
from mousecat.service.control import Service
from mousecat.setup.inspection import inspect_hosts


def check(home: Home) -> Iterator[Finding]:
    registrations = inspect_hosts(home, _next_port(home))
    is_kept_running = home.serving_port() is not None or Service(home).manager.is_installed
    if not registrations:
        yield noted("hosts", "None was found.", "Run `mousecatd setup HOST` to name one.")
    for found in registrations:
        name, message = f"host {found.host}", f"{found.detail} ({found.path})"
        if not (found.can_start_daemon or is_kept_running):
            fix = "It cannot start the daemon, which is down. Run `mousecatd service install`."
            yield Finding(name, "failed", message, fix)
        elif found.state == "registered":
            yield passed(name, message)
        elif found.state == "absent" and not home.host_token(found.host).exists():
            # It was never set up, which may be the user's choice.
            yield noted(name, message, found.fix)
        else:
            yield Finding(name, "failed", message, found.fix)


def _next_port(home: Home) -> int | None:
    try:
        return next_port(home) or None
    except Refusal:
        # The port's own check reports it.
        return None
