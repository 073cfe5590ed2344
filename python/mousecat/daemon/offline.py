"""Operator commands run straight on the store, when no daemon has it open."""

import trio

from mousecat.access import administration as hosts
from mousecat.access.hosts import Hosts
from mousecat.access.tokens import kept_token
from mousecat.approvals.service import Approvals
from mousecat.core.errors import Refusal
from mousecat.core.home import Home
from mousecat.core.inputs import parse
from mousecat.core.models import Json
from mousecat.core.store import Store
from mousecat.daemon.next_start import next_config
from mousecat.projects import administration as projects
from mousecat.projects.service import Projects
from mousecat.registry import administration as namespaces
from mousecat.registry.service import Registry
from mousecat.workbench.apps import administration as apps
from mousecat.workbench.apps.origins import Origins


def administer_offline(home: Home, route: str, sent: Json) -> Json:
    """What the daemon would reply on that route. The caller must own the home."""
    return trio.run(_administer, home, route, sent)


async def _administer(home: Home, route: str, sent: Json) -> Json:
    async with Store.open(home.store) as store:
        return await _ADMINISTRATORS[route](home, store, sent)


async def _hosts(home: Home, store: Store, sent: Json) -> Json:
    command = parse(hosts.HostCommand, sent)
    known = Hosts(store)
    await known.add_built_in(kept_token(home.local_token, "host"))
    return await hosts.administer(known, command, _upstream_names(home))


async def _projects(home: Home, store: Store, sent: Json) -> Json:
    return await projects.administer(_projects_in(home, store), sent)


async def _coverage(home: Home, store: Store, sent: Json) -> Json:
    # The parsers and the watcher would slow every other command.
    from mousecat.history.files.service import Files

    await Files(store, _projects_in(home, store)).check(sent["surfaceId"])
    return {"ok": True}


def _projects_in(home: Home, store: Store) -> Projects:
    return Projects(store, Approvals(store, Hosts(store)), next_config(home).projects.roots)


async def _namespaces(home: Home, store: Store, sent: Json) -> Json:
    return await namespaces.administer(Registry(store), parse(namespaces.NamespaceCommand, sent))


async def _apps(home: Home, store: Store, sent: Json) -> Json:
    # With no daemon, no pairing is open.
    return await apps.administer(Origins(store), list, parse(apps.AppCommand, sent))


_ADMINISTRATORS = {
    "/api/hosts": _hosts,
    "/api/projects": _projects,
    "/api/coverage": _coverage,
    "/api/namespaces": _namespaces,
    "/api/apps": _apps,
}


def _upstream_names(home: Home) -> list[str] | None:
    try:
        return list(next_config(home).upstream_settings)
    except Refusal:
        # A broken config must not keep the operator from revoking a host.
        return None
