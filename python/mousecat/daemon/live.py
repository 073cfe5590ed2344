"""The page's WebSocket: everything on the wall, then each change from the change log.

A message is sent only when the one before has been acknowledged. So a page that stalls costs one
message of memory, and catches up from the log when it wakes. The page also says, at any time,
whether it is in front.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import trio
from pydantic import ValidationError
from pydantic_core import to_json
from quart import websocket

from mousecat.approvals.service import APPROVALS
from mousecat.core import limits
from mousecat.core.errors import Refusal
from mousecat.core.inputs import Input, Label
from mousecat.core.models import Json
from mousecat.core.records import Collection
from mousecat.core.sockets import GOING_AWAY, SIGNED_OUT
from mousecat.daemon.workspace import Workspace
from mousecat.notifications.attention import Tab
from mousecat.questions.records import DRAFTS, ITEMS, RECEIPTS
from mousecat.questions.wall import Key, wall_keys, with_context

_HELLO_SECONDS = 10
_HEARTBEAT_SECONDS = 15
_ACKNOWLEDGEMENT_SECONDS = 120
_MESSAGE_BYTES = 256 * limits.KIB
_CHANGES_PER_MESSAGE = 2_000

# An interaction is not here because it travels with its items.
_FOLLOWED: dict[str, Collection[Any]] = {
    collection.name: collection for collection in (ITEMS, DRAFTS, RECEIPTS, APPROVALS)
}


class _Hello(Input):
    token: Label = ""
    run: Label | None = None
    after: int | None = None


class _Presence(Input):
    in_front: bool


class Feed:
    """What one page has been sent, and the next `Update` for it."""

    def __init__(self, workspace: Workspace, run: str | None, after: int | None) -> None:
        self._workspace = workspace
        self._store = store = workspace.store
        self._interactions_sent: set[str] = set()
        self._waiting: list[str] | None = None
        self._unloaded = deque[Key]()
        self._reset = run != workspace.run or after is None or not 0 <= after <= store.sequence
        self._sequence = store.sequence if self._reset or after is None else after
        self._changed: set[str] = set()
        self._fault: str | None = None
        self._counts_seen = dict.fromkeys(self._change_counts(), 0)
        if self._reset:
            self._unloaded.extend((APPROVALS, id) for id in workspace.approvals.pending_ids())
            self._unloaded.extend(wall_keys(store))

    def is_current(self) -> bool:
        knows_unstored = self._counts_seen == self._change_counts()
        return self._is_synced() and self._waiting == self._awaited() and knows_unstored

    def next_update(self) -> str:
        records = _one_message_of(self._load() if self._unloaded else self._follow())
        waiting = self._awaited()
        counts = self._change_counts()
        self._changed |= {name for name, _ in counts.items() - self._counts_seen.items()}
        self._counts_seen = counts
        head = {
            "reset": self._reset,
            "synced": self._is_synced(),
            "run": self._workspace.run,
            "sequence": None if self._unloaded else self._sequence,
            "waiting": None if waiting == self._waiting else waiting,
            "changed": sorted(self._changed),
            "fault": self._fault,
        }
        self._reset, self._changed, self._waiting, self._fault = False, set(), waiting, None
        if self._is_synced():
            self._interactions_sent.clear()
        return to_json({**head, "records": records}).decode()

    def _is_synced(self) -> bool:
        return not self._unloaded and self._sequence == self._store.sequence

    def _change_counts(self) -> dict[str, int]:
        """Of what is not stored, and so is not in the change log."""
        return {
            "connectors": self._workspace.connectors.health_changes,
            "apps": self._workspace.apps.pairings.changes,
        }

    def _awaited(self) -> list[str]:
        return self._workspace.questions.waiting.awaited_ids()

    def _load(self) -> Iterator[list[Json]]:
        while self._unloaded:
            yield self._records(*self._unloaded.popleft())

    def _follow(self) -> Iterator[list[Json]]:
        last = self._sequence + _CHANGES_PER_MESSAGE
        seen: set[tuple[str, str]] = set()
        for change in self._store.changes(self._sequence):
            if change.sequence > last:
                return
            self._sequence = change.sequence
            self._changed.add(change.collection)
            collection = _FOLLOWED.get(change.collection)
            if collection and (change.collection, change.id) not in seen:
                seen.add((change.collection, change.id))
                yield self._records(collection, change.id) or [{**change._asdict(), "value": None}]

    def _records(self, collection: Collection[Any], id: str) -> list[Json]:
        """One damaged record must not keep the operator from the rest."""
        try:
            return self._read(collection, id)
        except Refusal as damage:
            self._fault = f"A card is missing. {damage.message}"
            return []

    def _read(self, collection: Collection[Any], id: str) -> list[Json]:
        record = self._store.get(collection, id)
        if record is None:
            return []
        if collection is not ITEMS:
            return [record.to_json()]
        return [
            each.to_json() for each in with_context(self._store, record, self._interactions_sent)
        ]


def _one_message_of(groups: Iterable[list[Json]]) -> list[Json]:
    records: list[Json] = []
    size = 0
    for group in groups:
        records += group
        size += len(to_json(group))
        if size >= _MESSAGE_BYTES:
            break
    return records


async def serve_page(workspace: Workspace) -> None:
    await websocket.accept()
    hello = await _read_hello()
    if not workspace.operator.recognises(hello.token):
        await websocket.close(SIGNED_OUT)
        return
    acknowledgement = trio.Semaphore(0, max_value=1)
    workspace.open_pages += 1
    try:
        with workspace.notifications.attention.tab() as tab:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(_listen, tab, acknowledgement)
                close_code = await _send_updates(workspace, hello, acknowledgement)
                nursery.cancel_scope.cancel()
        await websocket.close(close_code)
    finally:
        workspace.open_pages -= 1


async def _send_updates(
    workspace: Workspace, hello: _Hello, acknowledgement: trio.Semaphore
) -> int:
    """Return the code with which to close."""
    feed = Feed(workspace, hello.run, hello.after)
    while not workspace.is_stopping:
        if not workspace.operator.recognises(hello.token):
            return SIGNED_OUT
        await websocket.send(feed.next_update())
        if not await _is_acknowledged(acknowledgement):
            break
        await _until_news(workspace, feed)
    return GOING_AWAY


async def _listen(tab: Tab, acknowledgement: trio.Semaphore) -> None:
    while True:
        message = await websocket.receive()
        if message == "ack":
            tab.hear()
            if not acknowledgement.value:
                acknowledgement.release()
        else:
            with suppress(ValidationError):
                tab.report(in_front=_Presence.model_validate_json(message).in_front)


async def _read_hello() -> _Hello:
    with trio.move_on_after(_HELLO_SECONDS):
        try:
            return _Hello.model_validate_json(await websocket.receive())
        except ValidationError:
            pass
    return _Hello()


async def _is_acknowledged(acknowledgement: trio.Semaphore) -> bool:
    with trio.move_on_after(_ACKNOWLEDGEMENT_SECONDS):
        await acknowledgement.acquire()
        return True
    return False


async def _until_news(workspace: Workspace, feed: Feed) -> None:
    with trio.move_on_after(_HEARTBEAT_SECONDS):
        while feed.is_current() and not workspace.is_stopping:
            with trio.move_on_at(workspace.questions.waiting.next_departure()):
                await workspace.pulse.next.wait()
