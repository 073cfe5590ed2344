"""Where each host keeps its files, on this system and under the variables that it honours."""

import os
import sys
from pathlib import Path
from typing import NamedTuple


class Places(NamedTuple):
    """Any of `signs` shows that the host is installed.

    `servers` list MCP servers, `settings` holds hooks, and `policy` is a file that is all ours.
    """

    servers: list[Path]
    signs: list[Path]
    settings: Path | None = None
    policy: Path | None = None


def codex() -> Places:
    folder = _chosen("CODEX_HOME") or Path.home() / ".codex"
    return Places([folder / "config.toml"], [folder], folder / "hooks.json")


def claude_code() -> Places:
    chosen = _chosen("CLAUDE_CONFIG_DIR")
    folder = chosen or Path.home() / ".claude"
    state = (chosen or Path.home()) / ".claude.json"
    return Places([state], [state, folder], folder / "settings.json")


def claude_desktop() -> Places:
    folders = [_applications() / "Claude"]
    if sys.platform == "win32":
        # The packaged app reads its own copy of the roaming folder.
        local = _chosen("LOCALAPPDATA") or Path.home() / "AppData/Local"
        folders[:0] = sorted(local.glob("Packages/Claude_*/LocalCache/Roaming/Claude"))
    return _in_those_present(folders, "claude_desktop_config.json")


def cursor() -> Places:
    return _in_those_present([Path.home() / ".cursor"], "mcp.json")


def vscode() -> Places:
    return _in_those_present(_vscode_folders(), "mcp.json")


def gemini() -> Places:
    folder = (_chosen("GEMINI_CLI_HOME") or Path.home()) / ".gemini"
    policy = folder / "policies/mousecat-operator-key.toml"
    return Places([folder / "settings.json"], [folder], policy=policy)


def cline() -> Places:
    """Its CLI has one file, and its extension another in each editor."""
    if chosen := _chosen("CLINE_MCP_SETTINGS_PATH"):
        return Places([chosen], [chosen])
    data = _chosen("CLINE_DATA_DIR") or (_chosen("CLINE_DIR") or Path.home() / ".cline") / "data"
    editors = [*_vscode_folders(), _applications() / "Cursor/User"]
    extensions = [editor / "globalStorage/saoudrizwan.claude-dev" for editor in editors]
    return _in_those_present([data, *extensions], "settings/cline_mcp_settings.json")


def _in_those_present(folders: list[Path], name: str) -> Places:
    """Or in the first, if the host has yet to make any."""
    present = [folder for folder in folders if folder.is_dir()]
    files = [folder / name for folder in present or folders[:1]]
    # One edition's file is often a link to another's.
    return Places(list({os.path.realpath(file): file for file in files}.values()), folders)


def _vscode_folders() -> list[Path]:
    return [_applications() / edition / "User" for edition in ("Code", "Code - Insiders")]


def _applications() -> Path:
    """Where Electron puts an application's settings."""
    if sys.platform == "darwin":
        return Path.home() / "Library/Application Support"
    if sys.platform == "win32":
        return _chosen("APPDATA") or Path.home() / "AppData/Roaming"
    return _chosen("XDG_CONFIG_HOME") or Path.home() / ".config"


def _chosen(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return Path(value).expanduser().absolute() if value else None
