"""Claude Code rewrites `.claude.json` as it runs, so its own CLI is the safest one to edit it."""

import json
import subprocess
from pathlib import Path

from mousecat.core.errors import Refusal
from mousecat.hosts.programs import installed_program
from mousecat.setup.catalog import SERVER_NAME, KnownHost
from mousecat.setup.config_files import ConfigFile, naming
from mousecat.setup.documents import Document
from mousecat.setup.planning import Edit, Plan

_PATIENCE_SECONDS = 60


def program_for(plan: Plan, edit: Edit) -> str | None:
    """None if the edit is ours to make."""
    if plan.host.name != "claude-code" or edit not in plan.servers:
        return None
    # Every user can read a command line, token and all. And the CLI calls an empty file corrupt.
    if plan.wishes.http or not edit.file.text.strip():
        return None
    program = installed_program("claude")
    # Windows runs these through cmd, which would mangle the JSON.
    return None if not program or Path(program).suffix.lower() in (".cmd", ".bat") else program


def apply(program: str, host: KnownHost, file: ConfigFile, after: Document) -> None:
    """The CLI cannot replace an entry. If adding fails after removing, the old entry returns."""
    path, keys = file.path, host.entry_keys
    old, new = host.parse(file.text).get(keys), after.get(keys)
    if old is not None:
        _run(program, path, "remove")
    if new is not None:
        try:
            _run(program, path, "add-json", json.dumps(new))
        except Refusal:
            if old is not None:
                _put_back(host, file, old)
            raise
    with naming(path):
        written = host.parse(ConfigFile(path).text).get(keys)
    if (written is None) != (new is None):
        raise _failure(program, path, "it reported success, but did not make the change")


def _put_back(host: KnownHost, before: ConfigFile, entry: object) -> None:
    """The old bytes, unless Claude Code has saved something of its own since."""
    with naming(before.path):
        file = ConfigFile(before.path)
        document = host.parse(file.text)
        document.set(host.entry_keys, entry)
    is_as_before = document.data == host.parse(before.text).data
    file.write(before.text if is_as_before else document.text)


def _run(program: str, path: Path, action: str, *arguments: str) -> None:
    try:
        finished = subprocess.run(
            [program, "mcp", action, "--scope", "user", SERVER_NAME, *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_PATIENCE_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise _failure(program, path, str(error)) from None
    if finished.returncode:
        said = (finished.stderr or finished.stdout).strip()
        raise _failure(program, path, said or f"it exited with {finished.returncode}")


def _failure(program: str, path: Path, cause: str) -> Refusal:
    return Refusal("host-cli-failed", f"{program} could not edit {path}: {cause}", path=str(path))
