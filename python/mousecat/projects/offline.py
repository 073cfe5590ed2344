"""The operator's commands straight on the store, when no daemon has it open."""

from collections.abc import Sequence

import trio

from mousecat.access.hosts import Hosts
from mousecat.approvals.service import Approvals
from mousecat.core.home import Home
from mousecat.core.models import Json
from mousecat.core.store import Store
from mousecat.projects.administration import administer
from mousecat.projects.service import Projects


def administer_offline(home: Home, roots: Sequence[str], sent: Json) -> Json:
    """The caller must own the home. The next daemon indexes what this declares."""

    async def run() -> Json:
        async with Store.open(home.store) as store:
            return await administer(Projects(store, Approvals(store, Hosts(store)), roots), sent)

    return trio.run(run)
