"""Installing, starting and stopping the service of one home.

Nothing here signals a process. The daemon is asked to stop, over the port that it recorded, or
else its service manager is, so a program that has since taken its pid or its port is left alone.
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from mousecat.core.daemon_client import request
from mousecat.core.errors import Refusal
from mousecat.core.home import Home
from mousecat.service.launch import Launch
from mousecat.service.launchd import Launchd
from mousecat.service.launching import running_port
from mousecat.service.manager import Manager
from mousecat.service.run_key import RunKey
from mousecat.service.shortcuts import AppBundle, DesktopEntry, Shortcut, StartMenuEntry
from mousecat.service.systemd import Systemd

PATIENCE_SECONDS = 20

_POLL_SECONDS = 0.05
_SNAPSHOT_SCHEMA = "mousecat.operator-snapshot/2"


def manager_of(home: Home) -> Manager:
    managers: dict[str, Callable[[Home], Manager]] = {"darwin": Launchd, "win32": RunKey}
    return managers.get(sys.platform, Systemd)(home)


def shortcut_of(home: Home) -> Shortcut:
    kinds: dict[str, Callable[[Home], Shortcut]] = {"darwin": AppBundle, "win32": StartMenuEntry}
    return kinds.get(sys.platform, DesktopEntry)(home)


class Service:
    def __init__(self, home: Home) -> None:
        self.home = home
        self.manager = manager_of(home)
        self.shortcut = shortcut_of(home)

    def install(self, launch: Launch) -> list[Path]:
        """Returns the backups of the files that were in the way."""
        content = self.manager.render(launch.command())
        try:
            self.manager.check_available()
        except Refusal as refusal:
            # The shortcut starts the daemon detached, so it is of use even here.
            launch.remember(self.home)
            message = f"{refusal.message} {self.shortcut_news(self._add_shortcut())}"
            raise Refusal(refusal.code, message, shortcut=str(self.shortcut.entry)) from None
        self.stop()
        # It may be running for another home, from the file that is about to be replaced.
        self.manager.stop()
        launch.remember(self.home)
        backup = self.manager.write(content)
        self.manager.register()
        self.start()
        return ([backup] if backup else []) + self._add_shortcut()

    def shortcut_news(self, backups: list[Path]) -> str:
        kept = "".join(f" What was in the way is kept as {backup}." for backup in backups)
        return f"Added the shortcut {self.shortcut.entry}.{kept}"

    def uninstall(self) -> None:
        self.stop()
        if self.manager.is_installed:
            self.manager.unregister()
        if self.shortcut.is_installed:
            self.shortcut.remove()
        self.home.service_record.unlink(missing_ok=True)

    def start(self, *, detached: bool = False, patience: float | None = None) -> None:
        if self.home.serving_port() is not None:
            return
        if detached:
            running_port(self.home, detached=True)
            return
        self.check_can_start()
        self.manager.start()
        if not _comes_true(lambda: self.home.serving_port() is not None, patience):
            message = "The service did not come up. `mousecatd service logs` shows why."
            raise Refusal("service-timed-out", message)

    def check_can_start(self) -> None:
        self.manager.check_available()
        if not self.manager.is_installed:
            message = "Run `mousecatd service install` first, or start with --detached."
            raise Refusal("service-not-installed", f"{self.home.root} has no service. {message}")

    def stop(self) -> None:
        try:
            self._ask_to_stop()
        except (Refusal, OSError):
            # It hangs, or its key is lost. Only a manager that started it can still end it.
            if not (self._stop_through_manager() and _comes_true(self._is_free)):
                raise
        else:
            self._stop_through_manager()

    def report(self) -> dict[str, Any]:
        status = self._own_status()
        return {
            "schema": "mousecat.user-service/1",
            "ok": True,
            "installed": self.manager.is_installed,
            "shortcut": str(self.shortcut.entry) if self.shortcut.is_installed else None,
            "running": status is not None,
            "managedProcessAlive": self.home.serving_port() is not None,
            "endpoint": status and status["mcpUrl"],
            "operatorUrl": status and status["url"],
        }

    def _ask_to_stop(self) -> None:
        if self.home.serving_port() is None:
            return
        request(self.home, "/api/stop", {})
        if not _comes_true(self._is_free):
            message = f"Mousecat did not stop. Its log is {self.home.log}."
            raise Refusal("service-timed-out", message)

    def _stop_through_manager(self) -> bool:
        """False if this home has no service."""
        if is_installed := self.manager.is_installed:
            self.manager.stop()
        return is_installed

    def _add_shortcut(self) -> list[Path]:
        try:
            return self.shortcut.add()
        except OSError as error:
            state = "installed" if self.manager.is_installed else "not installed"
            message = f"The login service is {state}. The shortcut could not be added: {error}"
            raise Refusal("shortcut-failed", message) from None

    def _own_status(self) -> dict[str, Any] | None:
        """Only this home's daemon knows the operator's key, and so gives its full status."""
        try:
            snapshot = request(self.home, "/api/snapshot?limit=1")
        except Refusal:
            return None
        status: dict[str, Any] = snapshot.get("status", {})
        is_ours = snapshot.get("schema") == _SNAPSHOT_SCHEMA and "home" in status
        return status if is_ours and status["ok"] else None

    def _is_free(self) -> bool:
        try:
            with self.home.own():
                return True
        except Refusal:
            return False


def _comes_true(condition: Callable[[], bool], patience: float | None = None) -> bool:
    deadline = time.monotonic() + (patience or PATIENCE_SECONDS)
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(_POLL_SECONDS)
    return True
