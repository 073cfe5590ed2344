"""A page's socket: how every feed stands, and the frames of the one that it watches."""

from collections.abc import Callable

import trio
from pydantic import ValidationError

from mousecat.core.inputs import Input, Label
from mousecat.core.sockets import GOING_AWAY, SIGNED_OUT, Socket
from mousecat.feeds.feed import Feed
from mousecat.feeds.relay import Window, relay
from mousecat.feeds.service import Feeds
from mousecat.feeds.wire import FeedsMessage

WATCH_PATH = "/api/feeds/watch"

_HELLO_SECONDS = 10
_STATUS_SECONDS = 0.5
_HEARTBEAT_SECONDS = 15


class _FromPage(Input):
    """A message with neither `token` nor `ack` is a `watch`, perhaps of nothing."""

    token: Label | None = None
    watch: Label | None = None
    ack: int | None = None


async def serve_viewer(socket: Socket, feeds: Feeds, is_operator: Callable[[str], bool]) -> None:
    token = ""
    with trio.move_on_after(_HELLO_SECONDS):
        token = (await _receive(socket)).token or ""
    if is_operator(token):
        async with trio.open_nursery() as nursery:
            nursery.start_soon(_Viewer(socket, feeds).run)
            await _report_statuses(socket, feeds, lambda: is_operator(token))
            nursery.cancel_scope.cancel()
    await socket.close(GOING_AWAY if feeds.stopping.is_set() else SIGNED_OUT)


async def _receive(socket: Socket) -> _FromPage:
    try:
        return _FromPage.model_validate_json(await socket.receive())
    except ValidationError:
        return _FromPage()


async def _report_statuses(socket: Socket, feeds: Feeds, is_signed_in: Callable[[], bool]) -> None:
    """A feed also changes by standing still, so this looks at intervals."""
    sent, repeat_at = "", 0.0
    while is_signed_in() and not feeds.stopping.is_set():
        message = FeedsMessage(feeds=feeds.statuses()).model_dump_json()
        if message != sent or trio.current_time() >= repeat_at:
            await socket.send(message)
            sent, repeat_at = message, trio.current_time() + _HEARTBEAT_SECONDS
        with trio.move_on_after(_STATUS_SECONDS):
            await feeds.stopping.wait()


class _Viewer:
    def __init__(self, socket: Socket, feeds: Feeds) -> None:
        self._socket = socket
        self._feeds = feeds
        self._window = Window()

    async def run(self) -> None:
        feed_id = None
        while True:
            async with trio.open_nursery() as nursery:
                if feed_id is not None:
                    nursery.start_soon(self._show, feed_id)
                feed_id = await self._next_choice()
                nursery.cancel_scope.cancel()

    async def _next_choice(self) -> str | None:
        while (message := await _receive(self._socket)).ack is not None:
            self._window.acknowledge(message.ack)
        return message.watch

    async def _show(self, feed_id: str) -> None:
        """The feed may not exist yet, and may be forgotten and published again."""
        while True:
            feed = self._feeds.get(feed_id)
            async with trio.open_nursery() as nursery:
                if feed:
                    nursery.start_soon(relay, feed, self._socket, self._window)
                await self._until_replaced(feed_id, feed)
                nursery.cancel_scope.cancel()

    async def _until_replaced(self, feed_id: str, feed: Feed | None) -> None:
        while self._feeds.get(feed_id) is feed:
            await self._feeds.membership.next.wait()
