"""Searching and reading straight from the store, when no daemon has it open."""

from collections.abc import Awaitable, Callable

import trio

from mousecat.core.home import Home
from mousecat.core.inputs import parse
from mousecat.core.models import Json, Model
from mousecat.core.store import Store
from mousecat.history.requests import Named, Search
from mousecat.history.service import History


def search_offline(home: Home, sent: Json) -> Json:
    """The caller must own the home."""
    wanted = parse(Search, sent)
    return trio.run(_consult, home, lambda history: history.search(wanted))


def read_offline(home: Home, sent: Json) -> Json:
    """The caller must own the home."""
    named = parse(Named, sent)
    return trio.run(_consult, home, lambda history: history.read(named.ref, named.revision))


async def _consult(home: Home, ask: Callable[[History], Awaitable[Model]]) -> Json:
    async with Store.open(home.store) as store, trio.open_nursery() as nursery:
        page = await ask(History.start(nursery, store, home.indexes))
        nursery.cancel_scope.cancel()
    return page.to_json()
