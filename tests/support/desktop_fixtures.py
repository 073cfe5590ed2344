"""A daemon that notifies a stand-in desktop. Import both fixtures to use it."""

import pytest

from support.daemons import ThreadedDaemon
from support.notifiers import StandInDesktop


@pytest.fixture(name="desktop")
def stand_in_desktop(tmp_path, monkeypatch):
    return StandInDesktop(tmp_path / "desktop", monkeypatch)


@pytest.fixture(name="daemon")
def notifying_daemon(home, desktop):
    desktop.hurry()
    with ThreadedDaemon(home) as running:
        yield running
