"""Operator commands run straight on the store, when no daemon has it open."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import trio

from mousecat.access.administration import HostCommand, administer
from mousecat.access.hosts import Hosts
from mousecat.access.tokens import kept_token
from mousecat.archive.importing.storing import Batch, Deliver, store_batch
from mousecat.bulletin.ledger import Ledger
from mousecat.core.attachments import Attachments
from mousecat.core.errors import Refusal
from mousecat.core.home import Home
from mousecat.core.inputs import parse
from mousecat.core.models import Json
from mousecat.core.store import Store
from mousecat.daemon.config import load_config
from mousecat.daemon.next_start import next_config
from mousecat.questions.service import Questions


def administer_hosts(home: Home, sent: Json) -> Json:
    """The caller must own the home."""
    return trio.run(_administer_hosts, home, parse(HostCommand, sent))


async def _administer_hosts(home: Home, command: HostCommand) -> Json:
    async with _open_store(home) as store:
        return await administer(Hosts(store), command, _upstream_names(home))


def _upstream_names(home: Home) -> list[str]:
    try:
        return list(next_config(home).upstream_settings)
    except Refusal:
        # A broken config must not keep the operator from revoking a host.
        return []


@asynccontextmanager
async def importing_to_store(home: Home) -> AsyncIterator[Deliver]:
    """Takes batches as the daemon's route does. The caller must own the home."""
    config = load_config(home, None)
    capacity = config.capacity
    async with _open_store(home) as store, trio.open_nursery() as nursery:
        attachments = Attachments(home.attachments)
        questions = await Questions.start(nursery, store, attachments, {}, capacity, lambda: None)
        ideas = Ledger(store, config.bulletin_capacity)
        yield lambda sent: store_batch(questions, ideas, parse(Batch, sent))
        nursery.cancel_scope.cancel()


@asynccontextmanager
async def _open_store(home: Home) -> AsyncIterator[Store]:
    async with Store.open(home.store) as store:
        await Hosts(store).add_built_in(kept_token(home.local_token, "host"))
        yield store
