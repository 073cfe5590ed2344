import pytest

from support.history import Historian


@pytest.fixture
def history(daemon, connect):
    return Historian(daemon, connect)
