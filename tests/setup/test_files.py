"""Hosts' files as people really have them."""

import codecs
import json
import os
import stat

import pytest

from mousecat.setup import config_files

VSCODE = ".config/Code/User/mcp.json"
COMMENTED_JSON = """\
// My servers.
{
\t"servers": {
\t\t"docs": {"url": "https://example.com//mcp"}, // the wiki
\t\t/* "old": {}, */
\t},
\t"inputs": [],
}
"""
COMMENTED_TOML = """\
model = "o"  # quick

[mcp_servers.docs]
url = "https://example.com/mcp"

# How it looks.
[tui]
theme = "é"
"""


@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF8])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("name", "file", "text"),
    [("vscode", VSCODE, COMMENTED_JSON), ("codex", ".codex/config.toml", COMMENTED_TOML)],
    ids=["json", "toml"],
)
def test_setup_and_remove_give_back_the_same_bytes(set_up, save, name, file, text, newline, mark):
    original = mark + text.replace("\n", newline).encode()
    path = save(file, original)
    set_up(name)
    written = path.read_bytes()
    assert b"mousecat" in written
    assert written.startswith(mark + text[:5].encode())
    assert written.count(b"\n") == written.count(newline.encode())
    set_up(name, "--remove")
    assert path.read_bytes() == original
    backups = sorted(path.parent.glob("*.bak"))
    assert [backup.read_bytes() for backup in backups] == [original, written]


@pytest.mark.parametrize("content", [b"", b" \n", codecs.BOM_UTF8, b"{}", b'{"mcpServers":null}'])
def test_an_empty_file_is_as_good_as_none(set_up, save, content):
    path = save(".cursor/mcp.json", content)
    set_up("cursor")
    assert list(json.loads(path.read_bytes())["mcpServers"]) == ["mousecat"]


@pytest.mark.posix("file modes")
def test_a_link_and_a_mode_survive(set_up, save, user):
    target = save("dotfiles/cursor.json", {})
    target.chmod(0o664)
    link = user / ".cursor/mcp.json"
    link.parent.mkdir()
    link.symlink_to("../dotfiles/cursor.json")
    (report,) = set_up("cursor", "--http")["hosts"]
    assert link.is_symlink()
    assert "mousecat" in target.read_text()
    assert stat.S_IMODE(target.stat().st_mode) == 0o664
    assert "other users read it" in report["notes"][-1]
    assert list(target.parent.iterdir()) == [target]
    assert stat.S_IMODE(next(link.parent.glob("*.bak")).stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("name", "file", "content", "cause"),
    [
        ("vscode", VSCODE, '{\n"servers": {', "line 2"),
        ("vscode", VSCODE, "[]", "one JSON object"),
        ("vscode", VSCODE, '{"servers": []}', "servers must be an object"),
        ("vscode", VSCODE, "{}".encode("utf-16"), "save it as UTF-8"),
        ("vscode", VSCODE, "[" * 100_000, "recursion"),
        ("vscode", f"{VSCODE}/inside", "", "cannot be read"),
        ("gemini", ".gemini/settings.json", '// ok\n{"a": 1,}', "line 2 has a trailing comma"),
        ("claude-code", ".claude.json", "{\n// no\n}", "line 2 has a comment"),
        ("claude-code", ".claude/settings.json", '{"permissions": {"deny": 1}}', "must be a list"),
        ("claude-code", ".claude/settings.json", '{"permissions": []}', "must be an object"),
        ("codex", ".codex/config.toml", "a = 1\na = 2\n", "line 2"),
        ("codex", ".codex/config.toml", "[[mcp_servers]]\n", "mcp_servers must be"),
    ],
    ids=range(12),
)
def test_a_malformed_file_stops_everything(refusal, save, files, home, name, file, content, cause):
    path = save(file, content)
    before = files()
    refused = refusal("cursor", name)
    assert refused["code"] == "host-config-malformed"
    assert str(path).removesuffix("/inside") in refused["message"]
    assert cause in refused["message"]
    assert files() == before
    assert not home.root.exists()


def test_a_file_that_is_linked_from_two_places_is_edited_once(set_up, refusal, save, user):
    path = save(VSCODE, {})
    (user / ".config/Code - Insiders").symlink_to("Code")
    assert len(set_up("vscode")["hosts"][0]["files"]) == 1
    (user / ".cursor").symlink_to(path.parent)
    assert "also the file of vscode" in refusal("vscode", "cursor")["message"]


def test_a_huge_file_is_refused_unread(refusal, save):
    os.truncate(save(VSCODE, ""), config_files.CONFIG_BYTES + 1)
    assert "larger than 64 MiB" in refusal("vscode")["message"]


def test_a_read_only_file_stops_everything(refusal, save, files, monkeypatch):
    path = save(VSCODE, {})
    # A mode would not stop root, who runs the tests in a container.
    monkeypatch.setattr(os, "access", lambda checked, mode: checked != path)
    assert refusal("cursor", "vscode")["code"] == "host-config-read-only"
    assert list(files()) == [path]


def test_what_the_host_saves_meanwhile_is_not_overwritten(set_up, refusal, save, monkeypatch):
    path = save(VSCODE, {})
    monkeypatch.setattr(config_files.ConfigFile, "back_up", lambda _: save(VSCODE, {"new": 1}))
    assert refusal("vscode")["code"] == "host-config-changed"
    assert json.loads(path.read_text()) == {"new": 1}


def test_a_server_that_was_switched_off_stays_off_and_is_mentioned(set_up, save):
    entry = '[mcp_servers.mousecat]\nenabled = false\nurl = "http://127.0.0.1:4317/mcp"\n'
    path = save(".codex/config.toml", entry)
    assert "switched off" in set_up("codex")["hosts"][0]["notes"][0]
    assert "enabled = false" in path.read_text()


BARE = {"type": "http", "url": "http://127.0.0.1:4317/mcp"}


@pytest.mark.posix("#! scripts")
def test_claude_code_edits_its_own_file(set_up, save, claude_calls):
    path = save(".claude.json", {"numStartups": 3, "mcpServers": {"mousecat": BARE}})
    set_up("claude-code")
    assert json.loads(path.read_text())["mcpServers"]["mousecat"]["type"] == "stdio"
    set_up("claude-code")
    set_up("claude-code", "--remove")
    assert [call[1] for call in claude_calls()] == ["remove", "add-json", "remove"]
    assert json.loads(path.read_text()) == {"numStartups": 3, "mcpServers": {}}


def test_a_token_is_never_put_on_its_command_line(set_up, save, claude_calls):
    path = save(".claude.json", {"numStartups": 3})
    set_up("claude-code", "--http")
    assert "Bearer" in path.read_text()
    assert claude_calls() == []


@pytest.mark.posix("#! scripts")
def test_the_old_entry_returns_if_its_cli_fails(set_up, refusal, save, claude_calls, monkeypatch):
    path = save(".claude.json", {"mcpServers": {"mousecat": BARE}})
    before = path.read_bytes()
    monkeypatch.setenv("STAND_IN_REFUSES", "Blocked by policy")
    assert "Blocked by policy" in refusal("claude-code")["message"]
    assert path.read_bytes() == before


@pytest.mark.posix("#! scripts")
def test_what_claude_code_saves_while_its_cli_fails_stays(
    set_up, refusal, save, claude_calls, monkeypatch
):
    path = save(".claude.json", {"numStartups": 3, "mcpServers": {"mousecat": BARE}})
    monkeypatch.setenv("STAND_IN_REFUSES", "Blocked by policy")
    monkeypatch.setenv("STAND_IN_SAVES", '{"numStartups": 4}')
    assert refusal("claude-code")["code"] == "host-cli-failed"
    assert json.loads(path.read_text()) == {"numStartups": 4, "mcpServers": {"mousecat": BARE}}


def test_a_claude_in_the_working_directory_is_not_run(
    set_up, save, claude_calls, monkeypatch, tmp_path
):
    path = save(".claude.json", {"numStartups": 3})
    # Windows looks there whatever the PATH says.
    monkeypatch.setenv("PATH", ".")
    monkeypatch.chdir(tmp_path / "bin")
    set_up("claude-code")
    assert claude_calls() == []
    assert "mousecat" in json.loads(path.read_text())["mcpServers"]
