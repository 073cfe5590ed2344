"""What `setup` did or would do, as data and in words. Neither ever holds a token."""

import stat
import sys
from typing import Any

from mousecat.setup.applying import Outcome
from mousecat.setup.planning import Wishes


def as_json(outcomes: list[Outcome], asked: Wishes, *, check: bool) -> dict[str, Any]:
    return {
        "schema": "mousecat.setup/1",
        "ok": True,
        "action": "remove" if asked.remove else "register",
        "check": check,
        "changed": any(outcome.is_change for outcome in outcomes),
        "hosts": [_host_json(outcome, asked, check=check) for outcome in outcomes],
    }


def as_text(outcomes: list[Outcome], asked: Wishes, *, check: bool) -> str:
    lines = []
    for outcome in outcomes:
        lines.append(f"{outcome.plan.host.label}: {_headline(outcome, check=check)}")
        details = [*_changes(outcome, check=check), *_notes(outcome, asked, check=check)]
        lines += [f"  {detail}" for detail in details]
    changed = [outcome.plan.host.label for outcome in outcomes if outcome.is_change]
    if check:
        lines.append("Nothing was written.")
    elif changed:
        lines.append(f"Restart {', '.join(changed)} for this to take effect.")
    return "\n".join(lines)


def _host_json(outcome: Outcome, asked: Wishes, *, check: bool) -> dict[str, Any]:
    host = outcome.plan.host
    paths = [edit.file.path for edit in outcome.plan.edits]
    backups = {path: str(backup) for path, backup in outcome.backups.items()}
    return {
        "host": host.name,
        "label": host.label,
        "transport": "http" if outcome.plan.wishes.http else "stdio",
        "maxWaitMs": host.max_wait_ms,
        "changed": outcome.is_change,
        "token": outcome.token,
        "files": [{"path": str(path), "backup": backups.get(path)} for path in paths],
        "notes": _notes(outcome, asked, check=check),
    }


def _headline(outcome: Outcome, *, check: bool) -> str:
    wishes = outcome.plan.wishes
    if not outcome.is_change:
        return "nothing to remove." if wishes.remove else "already set up."
    route = "the endpoint" if wishes.http else "the stdio bridge"
    if wishes.remove:
        return "would remove Mousecat." if check else "removed Mousecat."
    return f"would register {route}." if check else f"registered {route}. The handshake works."


def _changes(outcome: Outcome, *, check: bool) -> list[str]:
    lines = []
    if outcome.token:
        lines.append(f"Its token {'would be' if check else 'was'} {outcome.token}.")
    for edit in outcome.plan.edits:
        backup = outcome.backups.get(edit.file.path)
        kept = f" (backup: {backup.name})" if backup else ""
        would, did = ("Would write", "Wrote") if edit.after else ("Would delete", "Deleted")
        lines.append(f"{would if check else did} {edit.file.path}{kept}")
    return lines


def _notes(outcome: Outcome, asked: Wishes, *, check: bool) -> list[str]:
    plan, notes = outcome.plan, list(outcome.plan.notes)
    if asked.remove:
        return notes
    if asked.http and not plan.wishes.http:
        notes.append("It cannot call a local address, so it gets the bridge.")
    if asked.hooks and not plan.wishes.hooks:
        notes.append("It has no hooks that Mousecat can use.")
    if plan.host.name == "codex" and (plan.changes_hooks or plan.wishes.hooks):
        notes.append("Codex skips these hooks until you trust them in `/hooks`.")
    if plan.wishes.http and not check and sys.platform != "win32":
        notes += [
            f"{edit.file.path} now holds a token, and its mode lets other users read it."
            for edit in plan.servers
            if edit.file.path.stat().st_mode & stat.S_IROTH
        ]
    return notes
