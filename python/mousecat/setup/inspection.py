"""How each host on this machine stands with Mousecat. Nothing here writes or starts anything."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from mousecat.core.errors import Refusal
from mousecat.core.home import Home
from mousecat.setup import hooks
from mousecat.setup.catalog import SERVER_NAME, KnownHost, found_hosts
from mousecat.setup.config_files import ConfigFile, naming
from mousecat.setup.entries import Access, Bridged, Direct, ForeignEntryError, recognise
from mousecat.setup.json_editing import JsonDocument
from mousecat.setup.json_syntax import Dialect
from mousecat.setup.tokens import is_refused, kept_token

State = Literal["registered", "absent", "stale", "conflict", "malformed"]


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


def inspect_hosts(home: Home) -> list[Registration]:
    """While the daemon is stopped, a revoked token or a changed port goes unseen."""
    return [_inspect(host, home) for host in found_hosts()]


def _inspect(host: KnownHost, home: Home) -> Registration:
    """A host with several files is reported by the first that needs attention."""
    places = host.places()
    access = Access(home, home.serving_port(), kept_token(home, host.name))
    command = f"mousecatd setup {host.name}"
    has_hooks, hook_fault = False, None

    def report(path: Path, state: State, detail: str, fix: str | None) -> Registration:
        return Registration(host.name, host.label, path, state, detail, fix, has_hooks)

    try:
        if places.settings:
            path = places.settings
            has_hooks, hook_fault = _hooks_in(path, host, home)
        for path in places.servers:
            entry = _entry_in(path, host, access)
            if entry is None:
                return report(path, "absent", "Mousecat is not registered.", f"Run `{command}`.")
            if isinstance(entry, Direct) and entry.token:
                command = f"mousecatd setup {host.name} --http"
            if fault := _fault_of(entry, access):
                return report(path, "stale", f"{fault}.", f"Run `{command}`.")
    except ForeignEntryError as error:
        fix = f"Rename or remove it in {path}, then run `{command}`."
        return report(path, "conflict", f"The server named {SERVER_NAME} {error}.", fix)
    except Refusal as refusal:
        if refusal.code != "host-config-malformed":
            raise
        return report(path, "malformed", refusal.message, f"Correct it, then run `{command}`.")
    if hook_fault and places.settings:
        return report(places.settings, "stale", f"{hook_fault}.", f"Run `{command}`.")
    return report(path, "registered", _described(entry), None)


def _entry_in(path: Path, host: KnownHost, access: Access) -> Bridged | Direct | None:
    with naming(path):
        servers = host.parse(ConfigFile(path).text).object_at((host.servers_key,))
    entry = servers.get(SERVER_NAME)
    return None if entry is None else recognise(host, entry, access)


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


def _hooks_in(path: Path, host: KnownHost, home: Home) -> tuple[bool, str | None]:
    """Whether there are any of ours, and what is wrong with them."""
    with naming(path):
        settings = JsonDocument(ConfigFile(path).text, Dialect())
        if not hooks.managed_hooks(settings, home):
            return False, None
        before = settings.data
        hooks.set_hooks(settings, home, hooks.wanted_groups(host.name, home))
    is_current = settings.data == before
    return True, None if is_current else "Its hooks are from another version or installation"


def _described(entry: Bridged | Direct | None) -> str:
    if not isinstance(entry, Direct):
        return "It starts the stdio bridge."
    return "It calls the endpoint" + ("." if entry.token else " with no token, as anonymous.")
