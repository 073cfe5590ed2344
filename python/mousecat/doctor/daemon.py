"""The running daemon is the installed one."""

from collections.abc import Iterator

from mousecat import __version__
from mousecat.core.daemon_client import request
from mousecat.core.errors import Refusal
from mousecat.core.home import Home
from mousecat.daemon.build import installed_build
from mousecat.doctor.findings import Finding, failed, noted, passed
from mousecat.doctor.service import restart_advice
from mousecat.service.control import Service


def check(home: Home) -> Iterator[Finding]:
    restart = restart_advice(home)
    if home.serving_port() is not None:
        yield _running(home, restart)
    elif Service(home).manager.is_installed:
        fix = f"{restart} `mousecatd service logs` shows why it stopped."
        yield failed("daemon", "The service is installed, but the daemon is not running.", fix)
    else:
        yield noted("daemon", "It is not running. A stdio bridge starts it when needed.", restart)


def _running(home: Home, restart: str) -> Finding:
    try:
        status = request(home, "/api/status")
    except (Refusal, OSError) as error:
        # `service restart` cannot ask it to stop either, and no manager may have started it.
        fix = f"End the process whose pid is in {home.root / 'daemon.json'}, and start it again."
        if isinstance(error, Refusal) and error.code != "operator-required":
            return failed("daemon", error.message, fix)
        return failed("daemon", f"{home.operator_key} is not the key that the daemon has.", fix)
    if status["version"] != __version__:
        message = f"The daemon is {status['version']}, and {__version__} is installed."
        return failed("daemon", message, restart)
    running = status.get("build", {})
    if stale := [part for part, digest in installed_build().items() if running.get(part) != digest]:
        message = f"The daemon started with another build of {__version__}'s {' and '.join(stale)}."
        return failed("daemon", message, f"{restart} Then reload any open page.")
    return passed("daemon", f"{__version__} is running at {status['url']} (pid {status['pid']}).")
