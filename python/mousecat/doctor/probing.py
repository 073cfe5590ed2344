"""Running native code in a process of its own, since a damaged file can crash it outright."""

import subprocess
import sys

_PROBE_SECONDS = 120


class ProbeError(Exception):
    """Says what the probe found wrong, or how it died."""


def probe(name: str, *arguments: str) -> str:
    """Returns what the module `name` of this package prints."""
    command = [sys.executable, "-BP", "-Xutf8", "-m", f"{__package__}.{name}", *arguments]
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_PROBE_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise ProbeError(f"it took more than {_PROBE_SECONDS} s") from None
    if done.returncode != 0:
        said = done.stderr.strip().splitlines()
        raise ProbeError(said[-1] if said else f"it crashed its process (status {done.returncode})")
    return done.stdout.strip()
