"""How each host on this machine stands with Mousecat. Nothing here writes or starts anything."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from mousecat.access.model import OPERATOR_INTERACTION
from mousecat.core.errors import Refusal
from mousecat.core.home import Home
from mousecat.hosts.hook_events import HOOK_EVENTS
from mousecat.setup import hooks
from mousecat.setup.catalog import SERVER_NAME, KnownHost, found_hosts
from mousecat.setup.config_files import ConfigFile, naming
from mousecat.setup.entries import (
    Access,
    Bridged,
    Direct,
    Entry,
    ForeignEntryError,
    is_switched_off,
    raised_timeouts,
    recognise,
)
from mousecat.setup.json_editing import JsonDocument
from mousecat.setup.json_syntax import Dialect
from mousecat.setup.tokens import is_refused, is_silenced, kept_token

State = Literal["registered", "absent", "off", "stale", "conflict", "malformed"]


@dataclass(frozen=True)
class Registration:
    """`path` is the file that `detail` is about. `fix` is None when nothing needs fixing."""

    host: str
    label: str
    path: Path
    state: State
    detail: str
    fix: str | None
    has_hooks: bool = False
    can_start_daemon: bool = True


def inspect_hosts(home: Home, next_port: int | None = None) -> list[Registration]:
    """A stopped daemon will take `next_port`. While it is stopped, a revoked token goes unseen."""
    return [_inspect(host, home, home.serving_port() or next_port) for host in found_hosts()]


def _inspect(host: KnownHost, home: Home, port: int | None) -> Registration:
    """A host with several files is reported by the first that needs attention."""
    places = host.places()
    access = Access(home, port, kept_token(home, host.name))
    command = f"mousecatd setup {host.name}"
    has_hooks, hook_fault = False, None

    def report(path: Path, state: State, detail: str, fix: str | None) -> Registration:
        return Registration(host.name, host.label, path, state, detail, fix, has_hooks)

    try:
        if places.settings:
            path = places.settings
            settings = _settings_in(path)
            has_hooks, hook_fault = _hooks_in(path, settings, host, home)
            if has_hooks and hooks.are_all_disabled(settings):
                return report(path, "off", "No hook runs.", "Take out disableAllHooks there.")
        for path in places.servers:
            written = _entry_in(path, host)
            if written is None:
                return report(path, "absent", "Mousecat is not registered.", f"Run `{command}`.")
            entry = recognise(host, written, access)
            if isinstance(entry, Direct) and entry.token:
                command = f"mousecatd setup {host.name} --http"
            if fault := _fault_of(entry, access) or _timeout_fault(host, written, access):
                return report(path, "stale", f"{fault}.", f"Run `{command}`.")
            if is_switched_off(written):
                return report(path, "off", "Mousecat is switched off.", "Switch it on in the host.")
    except ForeignEntryError as error:
        fix = f"Rename or remove it in {path}, then run `{command}`."
        return report(path, "conflict", f"The server named {SERVER_NAME} {error}.", fix)
    except Refusal as refusal:
        if refusal.code != "host-config-malformed":
            raise
        cause = refusal.message.removeprefix(f"{path}: ")
        return report(path, "malformed", cause, f"Correct it, then run `{command}`.")
    if hook_fault and places.settings:
        return report(places.settings, "stale", f"{hook_fault}.", f"Run `{command}`.")
    if places.settings and not has_hooks and hooks.were_installed(home, host.name):
        fix = f"Run `{command} --hooks`, or `{command}` to do without them."
        return report(places.settings, "stale", "Its hooks have been deleted since setup.", fix)
    if access.token and is_silenced(home, host.name):
        fix = f"Run `mousecatd host grant {host.name} {OPERATOR_INTERACTION}`."
        return report(path, "off", "It has lost the grant to ask.", fix)
    detail = _described(entry)
    if host.name in HOOK_EVENTS:
        detail += " Its prompts are captured." if has_hooks else " It has no hooks."
    registered = report(path, "registered", detail, None)
    return replace(registered, can_start_daemon=isinstance(entry, Bridged))


def _entry_in(path: Path, host: KnownHost) -> Entry | None:
    with naming(path):
        servers = host.parse(ConfigFile(path).text).object_at((host.servers_key,))
    return servers.get(SERVER_NAME)


def _timeout_fault(host: KnownHost, written: Entry, access: Access) -> str | None:
    """Only a host that `setup` gave a token is made to wait that long."""
    too_short = raised_timeouts(host, written) if access.token else {}
    return f"Its {' and '.join(too_short)} would cut a wait short" if too_short else None


def _fault_of(entry: Bridged | Direct, access: Access) -> str | None:
    home = access.home
    if isinstance(entry, Direct):
        if access.port not in (None, entry.port):
            return f"It calls port {entry.port}, but Mousecat is on {access.port}"
        # A token with a variable in it is the host's to fill in.
        if entry.token and "$" not in entry.token and is_refused(home, entry.token):
            return "Its token is no longer accepted"
        return None
    named_home, named_host = entry.invocation.option("--home"), entry.invocation.option("--host")
    if fault := entry.invocation.fault():
        return f"Its command {fault}"
    if named_home and Path(named_home).resolve() != home.root.resolve():
        return f"Its home {named_home} is gone"
    if named_host and is_refused(home, kept_token(home, named_host)):
        return "Its token is lost or revoked"
    return None


def _settings_in(path: Path) -> JsonDocument:
    with naming(path):
        return JsonDocument(ConfigFile(path).text, Dialect())


def _hooks_in(
    path: Path, settings: JsonDocument, host: KnownHost, home: Home
) -> tuple[bool, str | None]:
    """Whether there are any of ours, and what is wrong with them."""
    with naming(path):
        if not hooks.managed_hooks(settings, home):
            return False, None
        before = settings.data
        hooks.set_hooks(settings, home, hooks.wanted_groups(host.name, home))
    is_current = settings.data == before
    fault = "Its hooks are incomplete, or from another version or installation"
    return True, None if is_current else fault


def _described(entry: Bridged | Direct | None) -> str:
    if not isinstance(entry, Direct):
        return "It starts the stdio bridge."
    return "It calls the endpoint" + ("." if entry.token else " with no token, as anonymous.")
