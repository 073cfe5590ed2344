import pytest

from support.rulings import Court


@pytest.fixture
def court(daemon, connect):
    return Court(daemon, connect(daemon, token=daemon.add_host("codex")))
