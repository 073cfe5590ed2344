"""Each host that is found on this machine is registered with this home."""

from collections.abc import Iterator

from mousecat.core.home import Home
from mousecat.doctor.findings import Finding, noted, passed
from mousecat.setup.inspection import inspect_hosts


def check(home: Home) -> Iterator[Finding]:
    registrations = inspect_hosts(home)
    if not registrations:
        yield noted("hosts", "None was found.", "Run `mousecatd setup HOST` to name one.")
    for found in registrations:
        name, message = f"host {found.host}", f"{found.detail} ({found.path})"
        if found.state == "registered":
            yield passed(name, message)
        elif found.state == "absent" and not home.host_token(found.host).exists():
            # It was never set up, which may be the user's choice.
            yield noted(name, message, found.fix)
        else:
            yield Finding(name, "failed", message, found.fix)
