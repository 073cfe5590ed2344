"""The login service runs this installation, for this home."""

import filecmp
import sys
from collections.abc import Iterator
from pathlib import Path

from mousecat.core.errors import Refusal
from mousecat.core.home import Home
from mousecat.doctor.findings import Finding, failed, noted, passed
from mousecat.service.control import Service
from mousecat.service.manager import Manager

_INSTALL = "Run `mousecatd service install`."


def check(home: Home) -> Iterator[Finding]:
    manager = Service(home).manager
    if manager.path.exists():
        yield from list(_faults(manager)) or [
            passed("service", f"{manager.path} runs this installation, for this home.")
        ]
        return
    try:
        manager.check_available()
    except Refusal as refusal:
        yield noted("service", refusal.message)
    else:
        yield noted("service", "Mousecat does not start at login.", _INSTALL)


def restart_advice(home: Home) -> str:
    verb = "start" if home.serving_port() is None else "restart"
    flag = "" if Service(home).manager.is_installed else " --detached"
    return f"Run `mousecatd service {verb}{flag}`."


def _faults(manager: Manager) -> Iterator[Finding]:
    try:
        command, root = manager.read()
        program = Path(command[0])
    except (ValueError, LookupError):
        yield failed("service", f"{manager.path} names no command or no home.", _INSTALL)
        return
    if Path(root).resolve() != manager.home.root.resolve():
        fix = f"{_INSTALL} To keep that home, set MOUSECAT_HOME to it instead."
        yield failed("service", f"The service is for another home, {root}.", fix)
    if not program.exists():
        yield failed("service", f"The service runs {program}, which is gone.", _INSTALL)
    elif not _is_this_python(program):
        message = f"The service runs {program}, and this installation is {sys.executable}."
        yield failed("service", message, _INSTALL)
    try:
        manager.check_available()
        if not manager.is_registered():
            yield failed("service", "The service is not enabled at login.", _INSTALL)
    except Refusal as refusal:
        fix = "Check from a desktop login, or run `mousecatd service uninstall`."
        yield failed("service", refusal.message, fix)


def _is_this_python(program: Path) -> bool:
    """Every venv links to one interpreter, and each has several names for it."""
    ours = Path(sys.executable)
    return program.parent.samefile(ours.parent) and filecmp.cmp(program, ours)
