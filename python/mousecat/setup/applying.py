"""Carrying out the plans. No host's file is written until every host's plan has been made."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple

from mousecat.core.errors import Refusal
from mousecat.core.home import Home
from mousecat.service.launching import running_port
from mousecat.setup import claude_cli, hooks, tokens
from mousecat.setup.catalog import KnownHost
from mousecat.setup.planning import Edit, Plan, Wishes, plan_for

TokenChange = Literal["issued", "replaced", "revoked"] | None


class Outcome(NamedTuple):
    plan: Plan
    token: TokenChange
    backups: dict[Path, Path]

    @property
    def is_change(self) -> bool:
        return bool(self.token or self.plan.edits)


def preview(hosts: list[KnownHost], wishes: Wishes, home: Home, port: int | None) -> list[Outcome]:
    """`port` is where the daemon is or will be, if that is known."""
    _check_unshared(hosts)
    return [
        Outcome(plan_for(host, wishes, home, port), _token_change(host, wishes, home), {})
        for host in hosts
    ]


def register(hosts: list[KnownHost], wishes: Wishes, home: Home) -> list[Outcome]:
    # The MCP SDK takes a second to load, and only this needs it.
    from mousecat.setup.handshake import prove

    port = running_port(home)
    previewed = preview(hosts, wishes, home, port)
    former_tokens = {host.name: tokens.kept_token(home, host.name) for host in hosts}
    for outcome in previewed:
        if outcome.token:
            tokens.issue(home, outcome.plan.host)
        prove(outcome.plan.host, home, http=outcome.plan.wishes.http)
    # Again, now with the new tokens, and from the files as they are after that wait.
    plans = [plan_for(host, wishes, home, port, former_tokens[host.name]) for host in hosts]
    return [
        _carry_out(outcome._replace(plan=plan), home)
        for outcome, plan in zip(previewed, plans, strict=True)
    ]


def unregister(
    previewed: list[Outcome], home: Home, revoke: Callable[[str], bool]
) -> list[Outcome]:
    """`revoke` says whether the host had a token to revoke."""
    outcomes = []
    for outcome in previewed:
        name = outcome.plan.host.name
        done = _carry_out(outcome, home)
        # With no trace of `setup`, a host of this name is one that the operator added.
        if outcome.is_change:
            done = done._replace(token="revoked" if revoke(name) else outcome.token)
            home.host_token(name).unlink(missing_ok=True)
        outcomes.append(done)
    return outcomes


def _check_unshared(hosts: list[KnownHost]) -> None:
    """Hosts that share a file through a link would each overwrite the other's entry."""
    owners: dict[str, str] = {}
    for host in hosts:
        for path in host.places().servers:
            owner = owners.setdefault(os.path.realpath(path), host.name)
            if owner != host.name:
                message = f"{path} is also the file of {owner}. Name only one of the two hosts."
                raise Refusal("host-config-conflict", message, path=str(path))


def _token_change(host: KnownHost, wishes: Wishes, home: Home) -> TokenChange:
    if wishes.remove:
        return "revoked" if home.host_token(host.name).exists() else None
    if not tokens.is_refused(home, tokens.kept_token(home, host.name)):
        return None
    return "replaced" if home.serving_port() and tokens.active_host(home, host.name) else "issued"


def _carry_out(outcome: Outcome, home: Home) -> Outcome:
    plan = outcome.plan
    backups = {edit.file.path: _write(plan, edit) for edit in plan.edits}
    hooks.note_installed(home, plan.host.name, has_hooks=plan.leaves_hooks)
    return outcome._replace(backups={path: kept for path, kept in backups.items() if kept})


def _write(plan: Plan, edit: Edit) -> Path | None:
    if edit.after is None:
        edit.file.path.unlink()
        return None
    program = claude_cli.program_for(plan, edit)
    backup = edit.file.back_up()
    if program:
        claude_cli.apply(program, plan.host, edit.file, edit.after)
    else:
        edit.file.check_unchanged()
        edit.file.write(edit.after.text)
    return backup
