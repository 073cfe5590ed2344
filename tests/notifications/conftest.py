import pytest

from support.daemons import ThreadedDaemon
from support.notifiers import StandInDesktop


@pytest.fixture
def desktop(tmp_path, monkeypatch):
    return StandInDesktop(tmp_path / "desktop", monkeypatch)


@pytest.fixture
def daemon(home, desktop):
    desktop.hurry()
    with ThreadedDaemon(home) as running:
        yield running
