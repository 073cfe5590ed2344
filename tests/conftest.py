import gc
import os
import sys
from contextlib import ExitStack

import pytest
from anyio.from_thread import start_blocking_portal
from click.testing import CliRunner
from hypothesis import settings

from mousecat.cli import main
from mousecat.core.home import Home
from support.daemons import DaemonProcess, ThreadedDaemon
from support.hosts import Host
from support.ollama import ScriptedOllama

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# Most of their tests start a browser's tab or several processes.
LONG = (
    "archive/",
    "bridge/",
    "browser/",
    "cli/test_commands.py",
    "connectors/test_real_servers.py",
    "connectors/upstream/test_children.py",
    "daemon/test_damage.py",
    "daemon/test_faults.py",
    "daemon/test_kills.py",
    "demo/",
    "doctor/",
    "execution/test_crashes.py",
    "feeds/folder/test_process.py",
    "graphs/test_following.py",
    "history/files/test_watching.py",
    "manual/test_shell.py",
    "precedents/test_meaning.py",
    "sdk/test_conformance.py",
    "sdk/test_docs.py",
    "sdk/test_javascript.py",
    "sdk/test_workbench.py",
    "service/",
    "setup/",
    "test_end_to_end.py",
)

# Whether this system runs a test with that mark, as in `@pytest.mark.posix("signals")`.
PLATFORMS = {"posix": os.name == "posix", "linux": sys.platform == "linux"}

# Set here, and not in a fixture, so that no daemon of any scope notifies the user's desktop.
os.environ["MOUSECAT_NOTIFICATIONS"] = "off"


def pytest_itemcollected(item):
    if item.nodeid.removeprefix("tests/").startswith(LONG) or "process" in item.fixturenames:
        item.add_marker(pytest.mark.long)
    if "machine" in item.fixturenames:
        item.add_marker(pytest.mark.posix("#! scripts, and file names that Windows forbids"))
    for platform, is_this_one in PLATFORMS.items():
        if not is_this_one and (mark := item.get_closest_marker(platform)):
            item.add_marker(pytest.mark.skip(reason=f"needs {platform}: {mark.args[0]}"))


def pytest_collection_finish():
    """Walking all that has been imported, again and again, would take a third of the run."""
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test can reach the user's own workspace, or open their browser."""
    root = tmp_path / "home"
    monkeypatch.setenv("MOUSECAT_HOME", str(root))
    monkeypatch.setenv("BROWSER", "false")
    return Home(root)


@pytest.fixture(autouse=True)
def unhurried_precedents(request, monkeypatch):
    """An ask goes without them after half a second, which a busy machine can use up."""
    if not request.node.get_closest_marker("hurried"):
        monkeypatch.setattr("mousecat.precedents.service._PATIENCE_SECONDS", 25)
        monkeypatch.setattr("mousecat.precedents.service._MODEL_PATIENCE_SECONDS", 20)


@pytest.fixture
def daemon(home):
    """The whole daemon on a real port, in a thread because a process takes a second to start."""
    with ThreadedDaemon(home) as running:
        yield running


@pytest.fixture
def process(home):
    """`mousecatd serve`, for tests of signals, crashes and the log."""
    with DaemonProcess(home) as running:
        yield running


@pytest.fixture(scope="session")
def portal():
    with start_blocking_portal(backend="trio") as running:
        yield running


@pytest.fixture
def connect(portal):
    """`connect(daemon, token=, name=, mode=)` gives one more official MCP client."""
    with ExitStack() as clients:
        yield lambda daemon, **options: clients.enter_context(
            Host(portal, options.pop("url", daemon.mcp_url), **options)
        )


@pytest.fixture
def host(daemon, connect):
    """A client with no token, as a bare URL registration is."""
    return connect(daemon, name="codex-mcp-client")


@pytest.fixture
def ollama(tmp_path, monkeypatch):
    """A local server with the model `coder:7b`, in a store of its own."""
    with ScriptedOllama(tmp_path / "ollama") as server:
        monkeypatch.setenv("OLLAMA_MODELS", str(server.store))
        monkeypatch.setenv("OLLAMA_HOST", server.url)
        yield server


@pytest.fixture
def mousecatd():
    yield lambda *arguments: CliRunner().invoke(main, arguments, catch_exceptions=False)
    # `serve` turns it off until it is ready, and here it is made to fail before that.
    gc.enable()
