"""A desktop made of stand-in commands, which note how they were called."""

import json
import sys

from support.daemons import eventually

_SCRIPT = """#!{python} -IS
import json, os, sys, time
call = dict(name={name!r}, arguments=sys.argv[1:], stdin=sys.stdin.read(), pid=os.getpid())
with open({calls!r}, "a") as calls:
    print(json.dumps(dict(call, runtime=os.environ.get("XDG_RUNTIME_DIR"))), file=calls)
{then}
"""

HANG = "time.sleep(60)"
FAIL = "sys.exit('Cannot reach the session bus')"


class StandInDesktop:
    """Make it before the daemon. Its folder is all of PATH, so no real notifier can be found."""

    def __init__(self, folder, monkeypatch):
        self.folder = folder
        self._calls = folder / "calls"
        self._monkeypatch = monkeypatch
        folder.mkdir()
        self._calls.touch()
        monkeypatch.setenv("PATH", str(folder))
        monkeypatch.delenv("MOUSECAT_NOTIFICATIONS")
        monkeypatch.setattr("mousecat.notifications.commands._POWERSHELL", "absent")
        self.become("Linux")
        self.install("notify-send")

    def become(self, system, release="6.1.0"):
        self._monkeypatch.setattr("platform.system", lambda: system)
        self._monkeypatch.setattr("platform.release", lambda: release)

    def hurry(self):
        self._monkeypatch.setattr("mousecat.notifications.service._GATHERING_SECONDS", 0.01)
        self._monkeypatch.setattr("mousecat.notifications.service._QUIET_SECONDS", 0)

    def install(self, name, then=""):
        script = _SCRIPT.format(python=sys.executable, name=name, calls=str(self._calls), then=then)
        (self.folder / name).write_text(script)
        (self.folder / name).chmod(0o755)

    def uninstall(self, name):
        (self.folder / name).unlink()

    def calls(self):
        *whole_lines, _ = self._calls.read_text().split("\n")
        return [json.loads(line) for line in whole_lines]

    def notices(self, count):
        """The title and body of each call to notify-send, once there have been `count`."""
        eventually(lambda: len(self.calls()) >= count)
        return [tuple(call["arguments"][-2:]) for call in self.calls()]
