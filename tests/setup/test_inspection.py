"""What `doctor` is told about each host."""

import json
import sys
from pathlib import Path

import pytest

from mousecat.hosts.hook_events import HOOK_EVENTS
from mousecat.setup.inspection import inspect_hosts

CURSOR = ".cursor/mcp.json"


def only(home):
    (registration,) = inspect_hosts(home)
    return registration


def test_only_hosts_on_this_machine_are_reported_and_nothing_is_written(home, claude_calls, files):
    found = only(home)
    assert (found.host, found.label, found.state) == ("claude-code", "Claude Code", "absent")
    assert "mousecatd setup claude-code" in found.fix
    assert (files(), claude_calls(), home.root.exists()) == ({}, [], False)


@pytest.mark.parametrize(
    ("entry", "state"),
    [
        ('{"url": "http://127.0.0.1:4317/mcp"}', "registered"),
        ('{"command": "/gone/mousecatd", "args": ["mcp"]}', "stale"),
        ('{"command": "/bin/sh", "args": ["-m", "mousecat", "mcp"]}', "stale"),
        ('{"command": "node"}', "conflict"),
        ("{", "malformed"),
    ],
)
def test_an_entry_made_by_hand(home, save, entry, state):
    path = save(CURSOR, f'{{"mcpServers": {{"mousecat": {entry}}}}}')
    found = only(home)
    assert (found.state, found.path) == (state, path)
    assert (found.fix is None) == (state == "registered")


@pytest.mark.parametrize("options", [[], ["--http"]])
def test_a_revoked_token_is_stale_until_the_fix_is_run(set_up, daemon, home, options):
    set_up("cursor", *options)
    assert only(home).state == "registered"
    daemon.post("/api/hosts", action="revoke", name="cursor")
    found = only(home)
    assert found.state == "stale"
    assert found.fix == f"Run `{' '.join(['mousecatd setup cursor', *options])}`."
    set_up("cursor", *options)
    assert only(home).state == "registered"


def test_an_old_port_is_stale(set_up, daemon, home, user):
    set_up("cursor", "--http")
    path = user / CURSOR
    path.write_text(path.read_text().replace(f":{daemon.port}/", ":9/"))
    assert only(home).state == "stale"
    assert "port 9" in only(home).detail
    set_up("cursor", "--http")
    assert only(home).state == "registered"


def test_a_home_that_moved_is_stale(set_up, home, user):
    set_up("cursor")
    path = user / CURSOR
    path.write_text(path.read_text().replace(str(home.root), "/gone"))
    assert only(home).state == "stale"
    set_up("cursor")
    assert json.loads(path.read_text())["mcpServers"]["mousecat"]["command"] == sys.executable
    assert only(home).state == "registered"


def test_hooks_from_another_version_are_stale(set_up, home, user, monkeypatch):
    set_up("codex")
    assert not only(home).has_hooks
    set_up("codex", "--hooks")
    assert (only(home).state, only(home).has_hooks) == ("registered", True)
    monkeypatch.setitem(HOOK_EVENTS, "codex", HOOK_EVENTS["codex"][1:])
    assert (only(home).state, only(home).path) == ("stale", user / ".codex/hooks.json")


HOOK_FILES = {"codex": ".codex/hooks.json", "claude-code": ".claude/settings.json"}


def without_one_event(path):
    settings = json.loads(path.read_text())
    settings["hooks"].popitem()
    path.write_text(json.dumps(settings))


@pytest.mark.parametrize("name", HOOK_FILES)
def test_deleted_hooks_are_stale_until_the_fix_is_run(set_up, home, user, name):
    path = user / HOOK_FILES[name]
    set_up(name, "--hooks")
    for delete in (Path.unlink, lambda path: path.write_text("{}"), without_one_event):
        delete(path)
        found = only(home)
        assert (found.state, found.path) == ("stale", path)
        set_up(*found.fix.split("`")[1].split()[2:])
        assert (only(home).state, only(home).has_hooks) == ("registered", True)


def test_hooks_that_are_not_wanted_are_not_missed(set_up, home, user):
    set_up("codex", "--hooks")
    (user / HOOK_FILES["codex"]).unlink()
    set_up("codex", "--check")
    assert only(home).state == "stale"
    set_up("codex")
    assert (only(home).state, only(home).has_hooks) == ("registered", False)


@pytest.mark.parametrize(
    ("file", "old", "new", "state"),
    [
        (".codex/config.toml", "command =", "enabled = false\ncommand =", "off"),
        (".codex/config.toml", "tool_timeout_sec = 3600", "tool_timeout_sec = 60", "stale"),
        (".claude/settings.json", '"permissions"', '"disableAllHooks": true, "permissions"', "off"),
    ],
)
def test_an_entry_that_cannot_work_is_not_passed(set_up, home, user, file, old, new, state):
    name = "codex" if "codex" in file else "claude-code"
    set_up(name, "--hooks")
    assert "prompts are captured" in only(home).detail
    path = user / file
    path.write_text(path.read_text().replace(old, new))
    assert (only(home).state, only(home).path) == (state, path)
    (checked,) = set_up(name, "--check")["hosts"]
    assert checked["changed"] or str(path) in checked["notes"][0]


def test_a_host_that_may_not_ask_is_not_passed(set_up, daemon, home):
    set_up("cursor")
    daemon.post("/api/hosts", action="ungrant", name="cursor", grant="operator-interaction")
    assert only(home).fix == "Run `mousecatd host grant cursor operator-interaction`."


@pytest.mark.parametrize("options", [[], ["--http"]])
def test_checking_a_host_is_not_seeing_it(mousecatd, daemon, home, options):
    assert mousecatd("setup", "cursor", *options).exit_code == 0
    assert only(home).state == "registered"
    hosts = daemon.post("/api/hosts", action="list")["hosts"]
    assert [host["lastSeenAt"] for host in hosts if host["name"] == "cursor"] == [None]
