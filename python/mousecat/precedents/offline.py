"""Exporting straight from the store, when no daemon has it open."""

import trio

from mousecat.core.home import Home
from mousecat.core.store import Store
from mousecat.precedents.service import Precedents
from mousecat.precedents.wire import RulingsExport


def export_offline(home: Home, project_ref: str) -> RulingsExport:
    """The caller must own the home."""
    return trio.run(_export, home, project_ref)


async def _export(home: Home, project_ref: str) -> RulingsExport:
    async with Store.open(home.store) as store, trio.open_nursery() as nursery:
        exported = await Precedents.start(nursery, store, home).export(project_ref)
        nursery.cancel_scope.cancel()
    return exported
