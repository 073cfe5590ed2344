"""`mousecatd mcp`, as a process under the official client and under hand-written lines."""

import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import psutil
import pytest
from mcp import Client, MCPError, StdioServerParameters

from mousecat.bridge.retrying import repeat_of
from mousecat.core import limits
from mousecat.core.locks import try_lock
from support.daemons import MOUSECATD, AttachedDaemon, eventually
from support.hooks import Terminal
from support.hosts import HANDSHAKE, STATELESS, Host

BRIDGE = [*MOUSECATD, "mcp"]
HELLO = {
    "protocolVersion": "2025-11-25",
    "capabilities": {},
    "clientInfo": {"name": "claude-code", "version": "1"},
}


class BridgedHost(Host):
    def __init__(self, portal, *, mode=STATELESS, cwd=None, arguments=(), **variables):
        server = StdioServerParameters(
            command=BRIDGE[0],
            args=[*BRIDGE[1:], *arguments],
            env={**os.environ, **variables},
            cwd=cwd,
        )
        self._use(portal, Client(server, mode=mode))


class Lines:
    def __init__(self, child):
        self.child = child

    def write(self, line):
        self.child.stdin.write(line + b"\n")
        self.child.stdin.flush()

    def send(self, method, id=None, **params):
        identity = {} if id is None else {"id": id}
        message = {"jsonrpc": "2.0", **identity, "method": method, "params": params}
        self.write(json.dumps(message).encode())

    def receive(self):
        return json.loads(self.child.stdout.readline())

    def greet(self):
        self.send("initialize", 0, **HELLO)
        return self.receive()

    def start_asking(self, id, **meta):
        arguments = {"prompt": "Ship it?", "waitMs": 50_000}
        self.send("tools/call", id, name="mousecat_ask", arguments=arguments, _meta=meta)


@contextmanager
def bridge():
    with subprocess.Popen(BRIDGE, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        yield Lines(child)


@pytest.fixture
def unstarted(home):
    """A home whose daemon the bridge may start, on a free port. It is stopped afterwards."""
    home.create()
    home.config.write_text("port = 0")
    yield home
    if home.serving_port():
        with AttachedDaemon(home.root) as daemon:
            psutil.Process(daemon.get("/api/status")["pid"]).terminate()
        eventually(lambda: home.serving_port() is None)


def asker_of(daemon, interaction_id):
    return daemon.records(interaction_id, "interactions")[0]["value"]


@pytest.mark.parametrize("mode", [STATELESS, HANDSHAKE])
def test_each_bridge_is_one_agent_in_its_own_project(daemon, portal, tmp_path, mode):
    folder = tmp_path / "the kiln 100% é"
    folder.mkdir()
    with BridgedHost(portal, mode=mode, cwd=folder) as one, BridgedHost(portal, mode=mode) as other:
        first, second, others = one.ask("A?"), one.ask("B?"), other.ask("C?")
        waiting = one.start_waiting(first)
        daemon.answer(first, notes="Yes ✓")
        assert waiting.result()["responses"][0]["value"] == "Yes ✓"

    agents = [asker_of(daemon, each)["agent"] for each in (first, second, others)]
    assert agents[0]["id"] == agents[1]["id"] != agents[2]["id"]
    assert agents[0]["host"] == "local"
    assert asker_of(daemon, second)["project"]["ref"] == folder.name


def test_a_token_names_the_host_and_the_short_list_can_be_chosen(daemon, portal):
    token = daemon.add_host("cursor")
    with BridgedHost(portal, arguments=["--tools", "core"], MOUSECAT_TOKEN=token) as host:
        assert host.call("mousecat_status")["host"]["name"] == "cursor"
        names = {tool.name for tool in portal.call(host.client.list_tools).tools}
    assert "mousecat_ask" in names
    assert "mousecat_feed" not in names


@pytest.mark.parametrize("token", ["wrong", "two\nlines é"])
def test_a_bad_token_is_explained(daemon, monkeypatch, token):
    monkeypatch.setenv("MOUSECAT_TOKEN", token)
    with bridge() as lines:
        assert "mousecatd host add" in lines.greet()["error"]["message"]


def test_five_hosts_that_launch_together_start_one_daemon(unstarted):
    with ExitStack() as running:
        bridges = [running.enter_context(bridge()) for _ in range(5)]
        for lines in bridges:
            lines.send("initialize", 0, **HELLO)
        assert all(lines.receive()["result"]["serverInfo"] for lines in bridges)
        started = [psutil.Process(lines.child.pid).children() for lines in bridges]
        assert sum(map(len, started)) == 1
    assert unstarted.serving_port(), "it outlives the hosts"
    assert unstarted.start_log.read_text() == ""


def test_a_daemon_that_cannot_start_is_explained(unstarted):
    with socket.create_server(("127.0.0.1", 0)) as squatter, bridge() as lines:
        port = squatter.getsockname()[1]
        unstarted.config.write_text(f"port = {port}")
        assert str(port) in lines.greet()["error"]["message"]
        unstarted.config.write_text("port = 0")
        assert "result" in lines.greet()


def test_progress_is_passed_on_and_a_cancelled_call_gets_no_reply(daemon):
    with bridge() as lines:
        lines.greet()
        lines.start_asking("a", progressToken="p")
        assert lines.receive()["params"]["progressToken"] == "p"
        lines.send("notifications/cancelled", requestId="a")
        daemon.until_waiting(0)
        lines.send("ping", "b")
        assert lines.receive() == {"jsonrpc": "2.0", "id": "b", "result": {}}
    assert daemon.counts()["openQuestions"] == 1


def test_a_crash_during_an_ask_neither_fails_it_nor_asks_twice(process, portal):
    with BridgedHost(portal) as host:
        asking = host.start("mousecat_ask", prompt="Ship it?", waitMs=50_000)
        process.until_waiting(1)
        with process.home.starting_lock.open("ab") as lock:
            # However slow the restart is, the bridge must not start a daemon of its own.
            assert try_lock(lock)
            process.kill()
            process.start()
        pending = asking.result()
        assert (pending["status"], process.counts()["openQuestions"]) == ("pending", 1)
        process.answer(pending["interactionId"], notes="Yes")
        assert host.follow(pending["next"])["status"] == "answered"


@pytest.mark.parametrize(
    ("name", "arguments"), [("mousecat_later", {}), ("mousecat_widget", {"action": "ask"})]
)
def test_what_could_act_twice_is_not_repeated(name, arguments):
    request = {"method": "tools/call", "params": {"name": name, "arguments": arguments}}
    assert repeat_of(request) is None


def test_it_exits_when_its_input_ends_even_while_a_call_waits(daemon):
    with bridge() as lines:
        lines.greet()
        lines.start_asking(1)
        daemon.until_waiting(1)
        lines.child.stdin.close()
        assert lines.child.wait(10) == 0
    daemon.until_waiting(0)


@pytest.mark.parametrize(
    "line",
    [
        b"not json",
        b"\xff\xfe\xfd",
        b"[1]",
        b"[" * 100_000,
        b" " * limits.BODY_BYTES + b"{}",
        b'{"id": 1, "method": 7}',
        b'{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": []}',
    ],
    ids=range(7),
)
def test_a_bad_line_gets_an_error_and_the_next_is_served(daemon, line):
    with bridge() as lines:
        lines.write(line)
        assert lines.receive()["error"]["message"]
        assert "result" in lines.greet()


def test_it_prints_only_protocol_and_loads_nothing_heavy(daemon):
    requests = [
        {"jsonrpc": "2.0", "id": 0, "method": "initialize", "params": HELLO},
        {"jsonrpc": "2.0", "method": "notifications/initialized"},
        {"jsonrpc": "2.0", "id": 1, "method": "tools/list"},
    ]
    command = [sys.executable, "-X", "importtime", *BRIDGE[1:]]
    sent = "\r\n\r\n".join(map(json.dumps, requests))
    run = subprocess.run(command, input=sent, capture_output=True, text=True, check=True)
    assert [json.loads(line)["id"] for line in run.stdout.splitlines()] == [0, 1]
    loaded = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "http.client" in loaded
    assert not loaded & {"trio", "pydantic", "mcp", "asyncio"}


def test_a_named_host_reads_its_token_from_the_named_home_each_time(daemon, portal, tmp_path):
    path = daemon.home.host_token("codex")
    path.parent.mkdir()
    path.write_text(daemon.add_host("codex"))
    arguments = ["--host", "codex", "--home", str(daemon.home.root)]
    ignored = {"MOUSECAT_HOME": str(tmp_path / "other"), "MOUSECAT_TOKEN": "wrong"}
    with BridgedHost(portal, arguments=arguments, **ignored) as host:
        assert host.call("mousecat_status")["host"]["name"] == "codex"
        daemon.post("/api/hosts", action="revoke", name="codex")
        with pytest.raises(MCPError, match=r"no longer accepted\. Run `mousecatd setup codex`"):
            host.call("mousecat_status")
        path.unlink()
        with pytest.raises(MCPError, match=r"missing\. Run `mousecatd setup codex`"):
            host.call("mousecat_status")
        path.write_text(daemon.add_host("codex"))
        assert host.call("mousecat_status")["ok"]


@pytest.mark.parametrize(("name", "is_one_agent"), [("claude-code", True), ("codex", False)])
def test_only_claude_codes_bridge_takes_its_session_from_the_environment(
    daemon, portal, name, is_one_agent
):
    with (
        Terminal(daemon, name, session="session-1") as terminal,
        BridgedHost(portal, arguments=["--host", name], CLAUDE_CODE_SESSION_ID="session-1") as host,
    ):
        _, permission = terminal.permission("Bash", {"command": "ls"})
        asker = host.call("mousecat_ask", prompt="Tabs?")["interaction"]["agent"]
    assert (asker["name"] == permission["value"]["asker"]["agent"]["name"]) == is_one_agent


@pytest.mark.parametrize("damage", [b"\xff\xfe", None])
def test_a_local_token_that_cannot_be_read_gets_an_error(daemon, damage):
    token = daemon.home.local_token
    token.write_bytes(damage) if damage else token.unlink()
    hello = json.dumps({"jsonrpc": "2.0", "id": 0, "method": "initialize", "params": HELLO})
    run = subprocess.run(BRIDGE, input=hello, capture_output=True, text=True, check=True)
    assert run.stderr == ""
    assert "local.token" in json.loads(run.stdout)["error"]["message"]


def test_an_id_may_be_used_again_once_it_is_answered(daemon):
    with bridge() as lines:
        lines.greet()
        for _ in range(30):
            lines.send("ping", 9)
            assert "result" in lines.receive()
