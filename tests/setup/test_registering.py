"""`mousecatd setup` against a real daemon: entries, tokens and the handshake."""

import json
import stat
import sys
import tomllib

import pytest
from click.testing import CliRunner
from mcp import Client, StdioServerParameters

from mousecat.cli import main
from mousecat.core.home import Home
from mousecat.setup import handshake
from mousecat.setup.catalog import KNOWN_HOSTS
from support.daemons import ThreadedDaemon

CLINE = "settings/cline_mcp_settings.json"
EXTENSION = "Code/User/globalStorage/saoudrizwan.claude-dev"
LINUX_FILES = {
    "codex": ".codex/config.toml",
    "claude-code": ".claude.json",
    "claude-desktop": ".config/Claude/claude_desktop_config.json",
    "cursor": ".cursor/mcp.json",
    "vscode": ".config/Code/User/mcp.json",
    "gemini": ".gemini/settings.json",
    "cline": f".cline/data/{CLINE}",
}
CODEX_TIMEOUTS = {"startup_timeout_sec": 40, "tool_timeout_sec": 3600}


def entry_of(user, name):
    text = (user / LINUX_FILES[name]).read_text()
    if name == "codex":
        return tomllib.loads(text)["mcp_servers"]["mousecat"]
    return json.loads(text)["servers" if name == "vscode" else "mcpServers"]["mousecat"]


def listed(daemon):
    return {host["name"]: host for host in daemon.post("/api/hosts", action="list")["hosts"]}


@pytest.mark.posix("file modes")
def test_every_host_gets_the_bridge_and_a_token_that_stays_in_the_home(set_up, daemon, user, files):
    home = daemon.home
    set_up(*KNOWN_HOSTS)
    for name, more in {
        "codex": CODEX_TIMEOUTS,
        "claude-code": {"type": "stdio", "timeout": 3_600_000},
        "claude-desktop": {},
        "cursor": {},
        "vscode": {"type": "stdio"},
        "gemini": {"timeout": 3_600_000},
        "cline": {"type": "stdio", "timeout": 3600},
    }.items():
        arguments = ["-P", "-m", "mousecat", "mcp", "--host", name, "--home", str(home.root)]
        assert entry_of(user, name) == {"command": sys.executable, "args": arguments, **more}
        assert stat.S_IMODE(home.host_token(name).stat().st_mode) == 0o600
    assert len({home.host_token(name).read_text() for name in KNOWN_HOSTS}) == len(KNOWN_HOSTS)
    assert not any(b"mousecat_host_" in content for content in files().values())
    waits = {name: host["maxWaitMs"] for name, host in listed(daemon).items()}
    assert waits["cursor"] < 60_000 < waits["vscode"] < 300_000 < waits["codex"] < 3_600_000

    before = files(), home.host_token("codex").read_text()
    assert not set_up(*KNOWN_HOSTS)["changed"]
    assert (files(), home.host_token("codex").read_text()) == before


def test_http_replaces_the_bridge_in_each_hosts_own_words(set_up, daemon, user):
    set_up(*KNOWN_HOSTS)
    report = set_up(*KNOWN_HOSTS, "--http")
    url = daemon.mcp_url
    for name, (headers_key, rest) in {
        "codex": ("http_headers", {"url": url, **CODEX_TIMEOUTS}),
        "claude-code": ("headers", {"type": "http", "url": url, "timeout": 3_600_000}),
        "cursor": ("headers", {"url": url}),
        "vscode": ("headers", {"type": "http", "url": url}),
        "gemini": ("headers", {"httpUrl": url, "timeout": 3_600_000}),
        "cline": ("headers", {"type": "streamableHttp", "url": url, "timeout": 3600}),
    }.items():
        headers = {"Authorization": f"Bearer {daemon.home.host_token(name).read_text()}"}
        assert entry_of(user, name) == {headers_key: headers, **rest}
    assert "command" in entry_of(user, "claude-desktop")
    assert "mousecat_host_" not in json.dumps(report)

    set_up(*KNOWN_HOSTS)
    assert not any("Bearer" in str(entry_of(user, name)) for name in KNOWN_HOSTS)


def test_it_starts_the_daemon_and_the_written_command_works(mousecatd, home, user, portal):
    home.create()
    home.config.write_text("port = 0")
    try:
        result = mousecatd("setup", "codex")
        assert result.stdout.endswith("Restart Codex for this to take effect.\n")
        entry = entry_of(user, "codex")
        # The SDK, like Codex, does not pass MOUSECAT_HOME on.
        server = StdioServerParameters(command=entry["command"], args=entry["args"])
        with portal.wrap_async_context_manager(Client(server)) as client:
            status = portal.call(client.call_tool, "mousecat_status", {}).structured_content
    finally:
        mousecatd("service", "stop")
    assert status["host"]["name"] == "codex"
    assert status["host"]["maxWaitMs"] == 3_570_000


def test_a_failed_handshake_writes_no_file(daemon, refusal, files, monkeypatch):
    broken = [sys.executable, "-c", "raise SystemExit('No module named mousecat')"]
    monkeypatch.setattr(handshake, "bridge_command", lambda host, home: broken)
    refused = refusal("cursor")
    assert refused["code"] == "handshake-failed"
    assert "No module named mousecat" in refused["message"]
    assert files() == {}


@pytest.mark.parametrize("options", [[], ["--http"], ["--hooks"], ["--remove"]])
def test_check_writes_and_starts_nothing(mousecatd, home, files, options):
    result = mousecatd("setup", "codex", "claude-code", "--check", *options)
    assert result.exit_code == 0
    assert ("Would write" in result.stdout) == (options != ["--remove"])
    assert files() == {}
    assert not home.root.exists()


def test_a_revoked_token_is_issued_again_without_its_grants(set_up, daemon, user):
    set_up("cursor", "--http")
    old = entry_of(user, "cursor")
    daemon.post("/api/hosts", action="grant", name="cursor", grant="feed-publish")
    daemon.post("/api/hosts", action="revoke", name="cursor")
    assert set_up("cursor", "--http")["hosts"][0]["token"] == "issued"
    assert entry_of(user, "cursor") != old
    assert listed(daemon)["cursor"]["grants"] == ["observer", "operator-interaction"]


@pytest.mark.parametrize("damage", [None, b"", b"\xff\xfe", "not\na tökén".encode()])
def test_a_lost_token_is_issued_again_with_its_grants(set_up, daemon, damage):
    set_up("cursor")
    daemon.post("/api/hosts", action="grant", name="cursor", grant="feed-publish")
    daemon.post("/api/hosts", action="ungrant", name="cursor", grant="observer")
    path = daemon.home.host_token("cursor")
    path.unlink() if damage is None else path.write_bytes(damage)
    assert set_up("cursor")["hosts"][0]["token"] == "replaced"
    assert listed(daemon)["cursor"]["grants"] == ["feed-publish", "operator-interaction"]


def test_an_entry_on_an_old_port_is_still_ours_when_its_token_is_replaced(set_up, daemon, user):
    set_up("cursor", "--http")
    path = user / LINUX_FILES["cursor"]
    path.write_text(path.read_text().replace(f":{daemon.port}/", ":9/"))
    daemon.post("/api/hosts", action="revoke", name="cursor")
    set_up("cursor", "--http")
    entry, token = entry_of(user, "cursor"), daemon.home.host_token("cursor").read_text()
    assert f":{daemon.port}/" in entry["url"]
    assert entry["headers"] == {"Authorization": f"Bearer {token}"}


def test_remove_revokes_without_starting_the_daemon(set_up, daemon):
    daemon.add_host("gemini")
    set_up("cursor")
    daemon.stop()
    assert set_up("cursor", "gemini", "--remove")["changed"]
    assert not set_up("cursor", "--remove")["changed"]
    assert daemon.home.serving_port() is None
    assert not daemon.home.host_token("cursor").exists()
    daemon.start()
    assert listed(daemon)["cursor"]["status"] == "revoked"
    assert listed(daemon)["gemini"]["status"] == "active"


@pytest.mark.parametrize(
    "by_hand",
    [
        {"url": "http://127.0.0.1:4317/mcp?tools=core", "type": "streamableHttp"},
        {"url": "http://localhost:PORT/mcp?tools=core"},
        {"command": "mousecatd", "args": ["mcp", "--tools=core"]},
        {"command": "/gone/python", "args": ["-m", "mousecat", "mcp", "--tools", "core"]},
    ],
)
def test_an_entry_made_by_hand_is_upgraded_and_keeps_its_extras(
    set_up, daemon, user, save, by_hand
):
    extras = {"autoApprove": ["mousecat_ask"], "timeout": 9000}
    text = json.dumps({"mcpServers": {"mousecat": by_hand | extras}})
    save(LINUX_FILES["cline"], text.replace("PORT", str(daemon.port)))
    set_up("cline")
    entry = entry_of(user, "cline")
    assert entry.pop("args")[-2:] == ["--tools", "core"]
    assert entry == {"type": "stdio", "command": sys.executable, **extras}


@pytest.mark.parametrize(
    "foreign",
    [
        {"command": "node", "args": ["mousecat.js", "mcp"]},
        {"url": "https://example.com/mcp"},
        {"url": "http://127.0.0.1:9/mcp"},
        "a string",
        {},
    ],
)
def test_a_conflict_stops_every_host_and_survives_remove(set_up, refusal, save, files, foreign):
    path = save(LINUX_FILES["cursor"], {"mcpServers": {"mousecat": foreign}})
    before = files()
    refused = refusal("codex", "cursor")
    assert refused["code"] == "host-config-conflict"
    assert str(path) in refused["message"]
    assert "It stays" in set_up("cursor", "--remove")["hosts"][0]["notes"][0]
    assert files() == before
    assert not Home.find().host_token("codex").exists()


@pytest.mark.parametrize("options", [[], ["--http"]])
def test_another_homes_registration_is_left_alone(
    set_up, refusal, files, tmp_path, monkeypatch, options
):
    set_up("claude-code", "--hooks", *options)
    before = files()
    monkeypatch.setenv("MOUSECAT_HOME", str(tmp_path / "other"))
    with ThreadedDaemon(Home.find()):
        assert refusal("claude-code")["code"] == "host-config-conflict"
        set_up("claude-code", "--remove")
    assert files() == before


def test_with_no_host_named_it_offers_those_found(set_up, refusal, user):
    assert refusal()["code"] == "no-host-found"
    (user / ".cursor").mkdir()
    (user / ".gemini").mkdir()
    assert refusal()["found"] == ["cursor", "gemini"]
    assert "give --yes" in CliRunner().invoke(main, ["setup"], input="").stderr

    assert CliRunner().invoke(main, ["setup"], input="n\ny\n").exit_code == 0
    changed = {host["host"]: host["changed"] for host in set_up("--yes")["hosts"]}
    assert changed == {"cursor": True, "gemini": False}


@pytest.mark.parametrize("arguments", [["claude-desktop", "--http"], ["cursor", "--hooks"]])
def test_an_option_that_no_named_host_supports_is_refused(refusal, arguments):
    assert refusal(*arguments)["code"] == "not-supported"


@pytest.mark.parametrize(
    ("system", "variable", "name", "expected"),
    [
        ("darwin", None, "vscode", "Library/Application Support/Code/User/mcp.json"),
        ("win32", None, "claude-desktop", "AppData/Roaming/Claude/claude_desktop_config.json"),
        ("win32", "APPDATA", "vscode", "chosen/Code/User/mcp.json"),
        ("linux", "XDG_CONFIG_HOME", "vscode", "chosen/Code/User/mcp.json"),
        ("linux", "CODEX_HOME", "codex", "chosen/config.toml"),
        ("linux", "CLAUDE_CONFIG_DIR", "claude-code", "chosen/.claude.json"),
        ("linux", "GEMINI_CLI_HOME", "gemini", "chosen/.gemini/settings.json"),
        ("linux", "CLINE_DIR", "cline", f"chosen/data/{CLINE}"),
        ("linux", "CLINE_MCP_SETTINGS_PATH", "cline", "chosen"),
    ],
)
def test_files_follow_the_system_and_variables(monkeypatch, user, system, variable, name, expected):
    monkeypatch.setattr(sys, "platform", system)
    if variable:
        monkeypatch.setenv(variable, str(user / "chosen"))
    assert KNOWN_HOSTS[name].places().servers == [user / expected]


def test_the_packaged_claude_desktop_has_its_own_folder(monkeypatch, user):
    packaged = user / "AppData/Local/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude"
    packaged.mkdir(parents=True)
    monkeypatch.setattr(sys, "platform", "win32")
    assert [path.parent for path in KNOWN_HOSTS["claude-desktop"].places().servers] == [packaged]


def test_cline_is_registered_in_its_cli_and_its_extension(set_up, save):
    paths = [save(f"{folder}/{CLINE}", "") for folder in (".cline/data", f".config/{EXTENSION}")]
    set_up("cline")
    assert all("mousecat" in json.loads(path.read_text())["mcpServers"] for path in paths)
