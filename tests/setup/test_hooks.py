"""Hooks and deny rules, among the user's own."""

import json
import re
import subprocess
import sys
import tomllib
from pathlib import PurePosixPath, PureWindowsPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mousecat.core.home import Home
from mousecat.hosts.hook_events import HOOK_EVENTS, HookEvent
from mousecat.setup import denials, hooks, invocations
from mousecat.setup.inspection import inspect_hosts

SETTINGS = {"claude-code": ".claude/settings.json", "codex": ".codex/hooks.json"}
OWN_HANDLER = {"type": "command", "command": "say 'done"}


def rows_in(path):
    return [
        (event, group.get("matcher"), handler)
        for event, groups in json.loads(path.read_text())["hooks"].items()
        for group in groups
        for handler in group["hooks"]
    ]


@pytest.mark.parametrize("name", HOOK_EVENTS)
def test_each_event_gets_a_hook_and_the_users_own_stay(set_up, save, home, name):
    first = HOOK_EVENTS[name][0].name
    wrapped = {"type": "command", "command": f"mousecatd hook {name} | tee log"}
    path = save(SETTINGS[name], {"hooks": {first: [{"hooks": [OWN_HANDLER, wrapped]}]}})
    original = path.read_bytes()
    set_up(name)
    assert len(rows_in(path)) == 2

    (report,) = set_up(name, "--hooks")["hosts"]
    command = invocations.shell_line(invocations.mousecatd("hook", name, "--home", str(home.root)))
    expected = [
        (event.name, event.matcher, {"type": "command", "command": command, **event.options})
        for event in HOOK_EVENTS[name]
    ]
    assert rows_in(path)[:2] == [(first, None, OWN_HANDLER), (first, None, wrapped)]
    assert sorted(rows_in(path)[2:], key=str) == sorted(expected, key=str)
    assert ("/hooks" in str(report["notes"])) == (name == "codex")
    assert not set_up(name, "--hooks")["changed"]
    assert not set_up(name)["changed"]

    set_up(name, "--remove")
    assert path.read_bytes() == original


def test_a_repeat_drops_stale_hooks_and_updates_the_rest_in_place(set_up, save, monkeypatch):
    old = {"type": "command", "command": "/gone/bin/mousecatd hook codex --home /gone"}
    before = {
        "Stop": [{"matcher": "x", "hooks": [old]}, {"hooks": [old, OWN_HANDLER]}],
        "Retired": [{"hooks": [old]}, {"hooks": [old]}],
    }
    path = save(SETTINGS["codex"], {"hooks": before})
    monkeypatch.setitem(HOOK_EVENTS, "codex", (HookEvent("Stop", {"timeout": 5}),))
    set_up("codex")
    (_, matcher, ours), users = rows_in(path)
    assert (matcher, ours["timeout"]) == (None, 5)
    assert ours["command"].startswith(sys.executable)
    assert users == ("Stop", None, OWN_HANDLER)
    assert list(json.loads(path.read_text())["hooks"]) == ["Stop"]


def first_handler(name, home):
    return next(iter(hooks.wanted_groups(name, home).values()))[0]["hooks"][0]


def test_the_home_is_named_unless_the_host_would_find_it(monkeypatch, user):
    monkeypatch.delenv("MOUSECAT_HOME")
    assert first_handler("codex", Home.find())["command"].endswith(" hook codex")
    monkeypatch.setenv("XDG_DATA_HOME", str(user / "data"))
    assert " --home " in first_handler("codex", Home.find())["command"]


@pytest.mark.posix("/bin/sh")
def test_a_real_shell_passes_an_awkward_home_whole(tmp_path, monkeypatch):
    program = tmp_path / "it's a $python"
    program.write_text('#!/bin/sh\nprintf "%s\\n" "$@"\n')
    program.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(program))
    home = Home(tmp_path / 'é "100%" `a` $HOME; *')
    line = first_handler("claude-code", home)["command"]
    words = subprocess.check_output(["/bin/sh", "-c", line], text=True).splitlines()
    assert words[-4:] == ["hook", "claude-code", "--home", str(home.root)]


def test_on_windows_codex_gets_powershell_and_claude_code_no_shell(monkeypatch):
    monkeypatch.setattr(invocations, "default_home", lambda: None)
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(sys, "executable", r"C:\Program Files\python.exe")
    home = Home(PureWindowsPath(r"D:\it's $mine"))
    assert first_handler("codex", home)["command"] == (
        r"& 'C:\Program Files\python.exe' -P -m mousecat hook codex --home 'D:\it''s $mine'"
    )
    handler = first_handler("claude-code", home)
    assert (handler["command"], handler["args"][-1]) == (sys.executable, str(home.root))


@pytest.mark.parametrize("system", ["linux", "win32"])
@given(words=st.lists(st.text("a\\ '\"$&\u2019é", min_size=1), min_size=1, max_size=3))
def test_a_quoted_line_is_read_back(system, words):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "platform", system)
        read = invocations.words_of(invocations.shell_line(words))
    assert read == words


def test_claude_code_is_denied_the_operators_key(set_up, save, home):
    path = save(SETTINGS["claude-code"], {"permissions": {"deny": ["Read(.env)"]}})
    original = path.read_bytes()
    set_up("claude-code")
    key = home.operator_key
    denied = json.loads(path.read_text())["permissions"]["deny"]
    assert denied == ["Read(.env)", f"Read(/{key})", f"Edit(/{key})"]
    set_up("claude-code", "--remove")
    assert path.read_bytes() == original


@pytest.mark.parametrize(
    ("key", "rule"),
    [
        (PurePosixPath("/a (b)/[c]/operator.key"), r"Read(//a \(b\)/\[c\]/operator.key)"),
        (PureWindowsPath(r"C:\Users\a\operator.key"), "Read(//c/Users/a/operator.key)"),
    ],
)
def test_a_rule_names_exactly_that_file(key, rule):
    assert rule in denials.rules_for(key)


def test_gemini_is_denied_the_operators_key(set_up, user, home):
    set_up("gemini")
    (path,) = (user / ".gemini/policies").iterdir()
    (rule,) = tomllib.loads(path.read_text())["rule"]
    assert rule["decision"] == "deny"
    assert re.search(rule["argsPattern"], json.dumps({"file_path": str(home.operator_key)}))
    assert re.search(rule["argsPattern"], json.dumps({"command": r"type ..\home\operator.key"}))
    assert not re.search(rule["argsPattern"], json.dumps({"file_path": "kiln/operator.key"}))
    set_up("gemini", "--remove")
    assert list(path.parent.iterdir()) == []


@pytest.mark.parametrize("options", [(), ("--hooks",)])
def test_a_pre_tool_use_hook_that_the_user_registered_stays_until_removal(
    set_up, save, home, options
):
    handler = {**first_handler("claude-code", home), "timeout": 600}
    group = {"matcher": "AskUserQuestion", "hooks": [handler]}
    path = save(SETTINGS["claude-code"], {"hooks": {"PreToolUse": [group]}})
    set_up("claude-code", *options)
    registered = json.loads(path.read_text())["hooks"]
    assert registered.pop("PreToolUse") == [group]
    assert bool(registered) == bool(options), "it does not opt in to the others"
    assert [each.state for each in inspect_hosts(home)] == ["registered"]

    set_up("claude-code", "--remove")
    assert "hooks" not in json.loads(path.read_text())
