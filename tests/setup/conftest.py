import json
import sys
from pathlib import Path

import pytest

from mousecat.setup import handshake

_VARIABLES = (
    *("XDG_CONFIG_HOME", "XDG_DATA_HOME", "APPDATA", "LOCALAPPDATA", "CODEX_HOME"),
    *("CLAUDE_CONFIG_DIR", "GEMINI_CLI_HOME", "CLINE_DIR", "CLINE_DATA_DIR"),
    *("CLINE_MCP_SETTINGS_PATH", "MOUSECAT_TOKEN"),
)


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    """An empty home folder and an empty PATH, so that no real host or its files can be found."""
    folder = tmp_path / "user"
    folder.mkdir()
    (tmp_path / "bin").mkdir()
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("USERPROFILE", str(folder))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    for variable in _VARIABLES:
        monkeypatch.delenv(variable, raising=False)
    return folder


@pytest.fixture
def set_up(daemon, mousecatd, monkeypatch):
    """`mousecatd setup`, which must succeed. Its handshake is over HTTP, to spare a process."""
    prove = handshake.prove
    monkeypatch.setattr(handshake, "prove", lambda host, home, http: prove(host, home, http=True))

    def run(*arguments):
        result = mousecatd("setup", *arguments, "--json")
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    return run


@pytest.fixture
def refusal(mousecatd):
    def run(*arguments):
        result = mousecatd("setup", *arguments, "--json")
        assert result.exit_code == 1, result.output
        return json.loads(result.stdout)

    return run


@pytest.fixture
def save(user):
    """`save(path, content)` under the user's folder. Anything but text is saved as JSON."""

    def write(name, content):
        path = user / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not isinstance(content, str | bytes):
            content = json.dumps(content, indent=2) + "\n"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def files(user):
    return lambda: {path: path.read_bytes() for path in user.rglob("*") if path.is_file()}


@pytest.fixture
def claude_calls(tmp_path):
    """Puts a stand-in for `claude` on the PATH. Returns a function that lists its calls."""
    program = tmp_path / "bin/claude"
    source = Path(__file__).with_name("claude_stand_in.py").read_text()
    program.write_text(f"#!{sys.executable}\n{source}")
    program.chmod(0o755)
    calls = program.with_name("calls")
    calls.touch()
    return lambda: [json.loads(line) for line in calls.read_text().splitlines()]
