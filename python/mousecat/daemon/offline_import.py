"""An import run straight on the store, when no daemon has it open."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import trio

from mousecat.access.hosts import Hosts
from mousecat.access.tokens import kept_token
from mousecat.archive.importing.storing import Batch, Deliver, store_batch
from mousecat.bulletin.ledger import Ledger
from mousecat.core.attachments import Attachments
from mousecat.core.home import Home
from mousecat.core.inputs import parse
from mousecat.core.store import Store
from mousecat.daemon.config import load_config
from mousecat.questions.service import Questions


@asynccontextmanager
async def importing_to_store(home: Home) -> AsyncIterator[Deliver]:
    """Takes batches as the daemon's route does. The caller must own the home."""
    config = load_config(home, None)
    capacity = config.capacity
    async with Store.open(home.store) as store, trio.open_nursery() as nursery:
        await Hosts(store).add_built_in(kept_token(home.local_token, "host"))
        attachments = Attachments(home.attachments)
        questions = await Questions.start(nursery, store, attachments, {}, capacity, lambda: None)
        ideas = Ledger(store, config.bulletin_capacity)
        yield lambda sent: store_batch(questions, ideas, parse(Batch, sent))
        nursery.cancel_scope.cancel()
