import pytest

from support.hooks import Terminal


@pytest.fixture(autouse=True)
def _in_a_terminal(monkeypatch):
    monkeypatch.setenv("CLAUDE_CODE_ENTRYPOINT", "cli")


@pytest.fixture
def claude(daemon):
    with Terminal(daemon) as terminal:
        yield terminal


@pytest.fixture
def codex(daemon):
    with Terminal(daemon, "codex") as terminal:
        yield terminal
