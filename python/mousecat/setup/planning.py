"""What would change in a host's files. Whatever stands in the way is refused here."""

from pathlib import Path
from typing import NamedTuple

from mousecat.core.errors import Refusal
from mousecat.core.home import Home
from mousecat.hosts.hook_events import HOOK_EVENTS
from mousecat.service.control import Service
from mousecat.setup import denials, hooks
from mousecat.setup.catalog import SERVER_NAME, KnownHost
from mousecat.setup.config_files import ConfigFile, naming
from mousecat.setup.documents import Document
from mousecat.setup.entries import (
    Access,
    Direct,
    Entry,
    ForeignEntryError,
    is_switched_off,
    recognise,
    wanted_entry,
)
from mousecat.setup.json_editing import JsonDocument
from mousecat.setup.json_syntax import Dialect
from mousecat.setup.tokens import kept_token
from mousecat.setup.toml_editing import TomlDocument


class Wishes(NamedTuple):
    http: bool = False
    hooks: bool = False
    remove: bool = False

    def granted_by(self, host: KnownHost) -> "Wishes":
        return self._replace(
            http=self.http and host.url_key is not None,
            hooks=self.hooks and host.name in HOOK_EVENTS,
        )


class Edit(NamedTuple):
    """With no `after`, the file is deleted."""

    file: ConfigFile
    after: Document | None


class Plan(NamedTuple):
    """`servers` and `settings` hold only the files that change."""

    host: KnownHost
    wishes: Wishes
    servers: list[Edit]
    settings: Edit | None
    changes_hooks: bool
    leaves_hooks: bool
    notes: list[str]

    @property
    def edits(self) -> list[Edit]:
        """Settings come first, because a host's CLI may migrate them when it runs."""
        return [self.settings, *self.servers] if self.settings else self.servers


class _SettingsChange(NamedTuple):
    edit: Edit | None
    changes_hooks: bool
    leaves_hooks: bool


def plan_for(
    host: KnownHost, wishes: Wishes, home: Home, port: int | None, former_token: str | None = None
) -> Plan:
    wishes, places = wishes.granted_by(host), host.places()
    access = Access(home, port, kept_token(home, host.name), former_token)
    servers: list[Edit] = []
    notes: list[str] = []
    for path in places.servers:
        try:
            if edit := _server_edit(path, host, wishes, access, notes):
                servers.append(edit)
        except ForeignEntryError as error:
            finding = f"{path}: the server named {SERVER_NAME} {error}."
            if not wishes.remove:
                message = f"{finding} Rename or remove it, and run setup again."
                raise Refusal("host-config-conflict", message, path=str(path)) from None
            notes.append(f"{finding} It stays.")
    settings, changes_hooks, leaves_hooks = None, False, False
    if places.settings:
        settings, changes_hooks, leaves_hooks = _settings_edit(
            places.settings, host, wishes, home, notes
        )
    elif places.policy:
        settings = _policy_edit(places.policy, wishes, home)
    if wishes.http and not Service(home).manager.is_installed:
        notes.append("It cannot start the daemon by itself: run `mousecatd service install`.")
    plan = Plan(host, wishes, servers, settings, changes_hooks, leaves_hooks, notes)
    for edit in plan.edits:
        edit.file.check_writable()
    return plan


def _server_edit(
    path: Path, host: KnownHost, wishes: Wishes, access: Access, notes: list[str]
) -> Edit | None:
    with naming(path):
        file = ConfigFile(path)
        document = host.parse(file.text)
        current: Entry | None = document.object_at((host.servers_key,)).get(SERVER_NAME)
        if not wishes.remove:
            document.update(host.entry_keys, wanted_entry(host, current, access, http=wishes.http))
            if current and is_switched_off(current):
                notes.append(f"Mousecat is switched off in {path}, and stays so.")
            if current and not wishes.http and isinstance(recognise(host, current, access), Direct):
                notes.append("The bridge takes the endpoint's place; --http keeps the endpoint.")
        elif current is not None:
            recognise(host, current, access)
            document.delete(host.entry_keys)
    return _edit(file, document)


def _settings_edit(
    path: Path, host: KnownHost, wishes: Wishes, home: Home, notes: list[str]
) -> _SettingsChange:
    """Hooks that are there already are kept current, asked for or not."""
    with naming(path):
        file = ConfigFile(path)
        settings = JsonDocument(file.text, Dialect())
        if wishes.remove:
            hooks.remove_hooks(settings, home)
        elif wishes.hooks or hooks.managed_hooks(settings, home):
            hooks.set_hooks(settings, home, hooks.wanted_groups(host.name, home))
            if hooks.are_all_disabled(settings):
                notes.append(f"No hook runs while {path} sets disableAllHooks.")
        changes_hooks = settings.text != file.text
        leaves_hooks = bool(hooks.managed_hooks(settings, home))
        if host.name == "claude-code":
            change_rules = denials.lift if wishes.remove else denials.deny
            change_rules(settings, home.operator_key)
    return _SettingsChange(_edit(file, settings), changes_hooks, leaves_hooks)


def _policy_edit(path: Path, wishes: Wishes, home: Home) -> Edit | None:
    with naming(path):
        file = ConfigFile(path)
    policy = denials.policy_for(home.operator_key)
    if wishes.remove:
        return Edit(file, None) if file.text == policy else None
    return _edit(file, TomlDocument(policy))


def _edit(file: ConfigFile, document: Document) -> Edit | None:
    return None if document.text == file.text else Edit(file, document)
