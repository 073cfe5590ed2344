"""What each of the format's routes does, and whom for."""

from collections.abc import Callable, Mapping
from functools import partial

import trio

from mousecat.core.errors import Refusal
from mousecat.core.models import Json
from mousecat.core.store import Store
from mousecat.feeds.folder.callers import BASE_PATH, Caller, Callers
from mousecat.feeds.folder.claims import claim_of
from mousecat.feeds.folder.continuity import BINDING_CHANGED
from mousecat.feeds.folder.feed import FolderFeed
from mousecat.feeds.folder.manifest import Manifest
from mousecat.feeds.folder.media import load_image, load_video
from mousecat.feeds.folder.orders import PostedOrder, read_order
from mousecat.feeds.folder.receipts import ImageReceipt, Kind
from mousecat.feeds.folder.snapshots import launchers_snapshot, listed, whole_snapshot
from mousecat.feeds.folder.stamps import off_the_loop
from mousecat.feeds.service import Feeds

# Each may have 16 MiB.
_FILES_READ_AT_ONCE = 4


class NativeViews:
    def __init__(self, feeds: Feeds, store: Store, callers: Callers) -> None:
        self._feeds = feeds
        self._store = store
        self._callers = callers
        self._readers = trio.CapacityLimiter(_FILES_READ_AT_ONCE)

    def listing(self, caller: Caller) -> list[Json]:
        caller.require_observer()
        return [listed(feed.binding) for feed in self._feeds.folders()]

    async def snapshot(self, caller: Caller, feed_id: str) -> bytes:
        feed = await self._attend(feed_id)
        render = whole_snapshot if caller.may_observe else launchers_snapshot
        return render(feed.binding, _manifest_of(feed))

    async def file(
        self, caller: Caller, feed_id: str, kind: Kind, query: Mapping[str, str]
    ) -> bytes:
        caller.require_observer()
        feed = self._find(feed_id)
        if query.get("binding") != feed.binding.binding_id:
            raise Refusal(BINDING_CHANGED, f"binding: is not that of {feed.id} now.")
        load = _loader_of(feed, kind, query.get("file", ""), query.get("sha256", ""))
        try:
            async with self._readers:
                return await off_the_loop(load)
        except ValueError as fault:
            raise Refusal("native-view-file-invalid", f"{fault}.") from None

    async def command(self, caller: Caller, feed_id: str, body: bytes) -> int:
        """The number of its file."""
        order = read_order(feed_id, body)
        claimant = order.claimant(caller.host)
        # A repeat is answered whatever has become of the feed, and of an approval given once.
        if (claim := claim_of(self._store, claimant)) and claim.is_written:
            return claim.sequence
        feed = await self._attend(feed_id)
        if not caller.may_steer(feed_id):
            await self._seek_approval(caller, feed, order)
        _manifest_of(feed)
        order.check_binding(feed)
        return await feed.producer.send_once(claimant, partial(order.prepared, feed, caller.host))

    async def _seek_approval(self, caller: Caller, feed: FolderFeed, order: PostedOrder) -> None:
        # The operator is not asked to approve what would be refused anyway.
        if caller.may_observe:
            order.check_binding(feed)
            order.check(feed)
        route = f"POST {BASE_PATH}/{feed.id}/command"
        await self._callers.require_approval(caller, feed.id, route, order.to_json())

    def _find(self, feed_id: str) -> FolderFeed:
        """The refusal names no other feed, because anyone may ask."""
        feed = self._feeds.get(feed_id)
        if not isinstance(feed, FolderFeed):
            raise _unavailable(f"No folder is registered as {feed_id[:80]!r}.")
        return feed

    async def _attend(self, feed_id: str) -> FolderFeed:
        feed = self._find(feed_id)
        feed.attention.glance()
        await feed.catch_up()
        return self._find(feed_id)


def _loader_of(feed: FolderFeed, kind: Kind, file: str, sha256: str) -> Callable[[], bytes]:
    """What is loaded is the receipt's file, so a caller's text never becomes a path."""
    directory, images, video = feed.binding.directory, feed.ledger.images, feed.ledger.video
    receipt = (images if kind == "image" else video.announced).recent(file, sha256)
    if isinstance(receipt, ImageReceipt):
        return partial(load_image, directory, receipt)
    if receipt and video.descriptor:
        return partial(load_video, directory, video.descriptor, receipt)
    message = f"file: no recent manifest of {feed.id} names that {kind} with that hash."
    raise Refusal("native-view-file-not-announced", message)


def _manifest_of(feed: FolderFeed) -> Manifest:
    if not (feed.manifest and feed.is_present):
        raise _unavailable(f"{feed.id} has no valid manifest. `mousecatd feed check` says why.")
    return feed.manifest


def _unavailable(message: str) -> Refusal:
    return Refusal("native-view-unavailable", message)
