import pytest

from browser.history import HistoryPage, Past


@pytest.fixture
def past(daemon, connect, tmp_path):
    agent = connect(daemon, token=daemon.add_host("claude"), name="claude-code")
    return Past(daemon, agent, tmp_path / "kiln")


@pytest.fixture
def view(wall):
    return HistoryPage(wall.page)
