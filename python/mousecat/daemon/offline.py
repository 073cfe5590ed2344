"""Operator commands run straight on the store, when no daemon has it open."""

import trio

from mousecat.access.administration import HostCommand, administer
from mousecat.access.hosts import Hosts
from mousecat.access.tokens import kept_token
from mousecat.core.home import Home
from mousecat.core.inputs import parse
from mousecat.core.models import Json
from mousecat.core.store import Store


def administer_hosts(home: Home, sent: Json) -> Json:
    """The caller must own the home."""
    return trio.run(_administer_hosts, home, parse(HostCommand, sent))


async def _administer_hosts(home: Home, command: HostCommand) -> Json:
    async with Store.open(home.store) as store:
        hosts = Hosts(store)
        await hosts.add_built_in(kept_token(home.local_token, "host"))
        return await administer(hosts, command)
