"""Running the platform's notifier, which may be missing, fail or hang."""

import logging
import os
import subprocess
import sys
from typing import Any

import trio

from mousecat.notifications.commands import Invocation, Notifier, notifiers
from mousecat.notifications.model import Notice, one_line

log = logging.getLogger(__name__)

SWITCH = "MOUSECAT_NOTIFICATIONS"

# PowerShell can take several seconds to start. The page gives a request twenty.
_PATIENCE_SECONDS = 15
_COMPLAINT_CHARACTERS = 200


class Desktop:
    def __init__(self) -> None:
        self._is_off = os.environ.get(SWITCH) == "off"
        self._one_at_a_time = trio.Lock()
        self._last_failure: str | None = None

    async def standing(self) -> tuple[str | None, str | None]:
        """The notifier's name, and what is wrong."""
        if self._is_off:
            return None, f"Mousecat was started with {SWITCH}=off."
        if found := await _find():
            return found[0].name, self._last_failure
        names = " or ".join(notifier.name for notifier in notifiers())
        return None, f"Mousecat cannot find {names} on its PATH."

    async def show(self, notice: Notice, *, sound: bool) -> None:
        if self._is_off or not (found := await _find()):
            return
        notifier, program = found
        fault: str | None = f"did not finish within {_PATIENCE_SECONDS} seconds."
        with trio.move_on_after(_PATIENCE_SECONDS):
            async with self._one_at_a_time:
                fault = await _run(program, notifier.invocation(notice, sound))
        failure = f"{notifier.name} {fault}" if fault else None
        if failure and failure != self._last_failure:
            log.warning("A notification was not shown: %s", failure)
        self._last_failure = failure


async def _find() -> tuple[Notifier, str] | None:
    def search() -> tuple[Notifier, str] | None:
        return next(((each, path) for each in notifiers() if (path := each.locate())), None)

    # Looked for each time, so that installing one needs no restart.
    return await trio.to_thread.run_sync(search, abandon_on_cancel=True)


async def _run(program: str, invocation: Invocation) -> str | None:
    """What went wrong, if anything did."""
    try:
        finished = await trio.run_process(
            [program, *invocation.arguments],
            stdin=invocation.stdin,
            stdout=subprocess.DEVNULL,
            capture_stderr=True,
            check=False,
            deliver_cancel=_kill,
            **_platform_options(),
        )
    except (OSError, UnicodeEncodeError) as error:
        return f"could not be started: {error}"
    if finished.returncode == 0:
        return None
    complaint = one_line(finished.stderr.decode(errors="replace"), _COMPLAINT_CHARACTERS)
    return f"failed: {complaint or f'exit status {finished.returncode}'}"


def _platform_options() -> dict[str, Any]:
    options: dict[str, Any] = {}
    if sys.platform == "win32":
        options["creationflags"] = subprocess.CREATE_NO_WINDOW
    elif sys.platform == "linux":
        # Some hosts start the daemon with few variables. This one leads to the session bus.
        options["env"] = {"XDG_RUNTIME_DIR": f"/run/user/{os.getuid()}", **os.environ}
    return options


async def _kill(process: trio.Process) -> None:
    process.kill()
