"""Every feed. They live in memory: after a restart, producers reconnect and bring them back."""

from typing import TYPE_CHECKING, cast

import trio

from mousecat.core import limits
from mousecat.core.errors import Refusal
from mousecat.core.pulse import Pulse
from mousecat.core.references import Resolved
from mousecat.feeds.declarations import Hello
from mousecat.feeds.feed import Feed
from mousecat.feeds.model import FeedStatus
from mousecat.feeds.observation.model import Diagnostic
from mousecat.feeds.pictures import Pictures
from mousecat.feeds.references import FRAME_KIND, LATEST, Reference, frame_named, reference_to

if TYPE_CHECKING:
    from mousecat.feeds.folder.feed import FolderFeed

__all__ = ["FRAME_KIND", "LATEST", "Feeds", "frame_named", "reference_to"]


class Feeds:
    def __init__(self, nursery: trio.Nursery) -> None:
        self._nursery = nursery
        self._feeds: dict[str, Feed] = {}
        self._pictures: dict[str, Pictures] = {}
        self.registry_diagnostics: list[Diagnostic] = []
        self.membership = Pulse()
        self.stopping = trio.Event()

    def get(self, id: str) -> Feed | None:
        return self._feeds.get(id)

    def all(self) -> list[Feed]:
        """Folders in the order of their registries, and then pushed feeds as they came."""
        return list(self._feeds.values())

    def folders(self) -> list["FolderFeed"]:
        return [cast("FolderFeed", feed) for feed in self.all() if feed.source == "folder"]

    def find(self, id: str) -> Feed:
        if id not in self._feeds:
            known = f"The feeds are {', '.join(self._feeds)}" if self._feeds else "There are none"
            message = f"feedId: there is no feed {id[:80]!r}. {known}."
            raise Refusal("unknown-feed", message, http_status=404)
        return self._feeds[id]

    async def attend(self, id: str) -> Feed:
        """The feed as it is now, for a request that looks at it or steers it."""
        feed = self.find(id)
        feed.attention.glance()
        await feed.catch_up()
        return self.find(id)

    def statuses(self) -> list[FeedStatus]:
        return [feed.status() for feed in self._feeds.values()]

    def pictures(self, feed: Feed) -> Pictures:
        return self._pictures[self.find(feed.id).id]

    def connect(self, hello: Hello, host: str) -> Feed:
        if self.stopping.is_set():
            raise Refusal("stopping", "Mousecat is stopping.")
        if feed := self._feeds.get(hello.feed_id):
            if feed.source == "folder":
                message = f"feedId: {feed.id} is a registered folder. Choose another id."
                raise Refusal("feed-in-use", message)
            feed.reconnect(hello, host)
            self.share_memory()
            return feed
        self._make_room()
        feed = self._feeds[hello.feed_id] = Feed(hello, host)
        self._pictures[feed.id] = Pictures(feed, self._nursery)
        self._membership_changed()
        return feed

    def set_folders(self, folders: list[Feed]) -> None:
        """These take the place of all earlier ones, and of any pushed feed with the same id."""
        listed = {feed.id: feed for feed in folders}
        pushed = {feed.id: feed for feed in self._pushed() if feed.id not in listed}
        for feed in self.all():
            if feed not in folders and feed.id not in pushed:
                self._remove(feed)
        for id in listed.keys() - self._pictures.keys():
            self._pictures[id] = Pictures(listed[id], self._nursery)
        self._feeds = listed | pushed
        self._membership_changed()

    def forget(self, id: str) -> None:
        feed = self.find(id)
        if feed.source == "folder":
            message = f"{id} is a registered folder. Remove it with `mousecatd feed remove {id}`."
            raise Refusal("feed-in-use", message)
        if not feed.is_over:
            raise Refusal("feed-in-use", f"{id} is still being published. Stop its producer first.")
        self._remove(feed)
        self._membership_changed()

    def share_memory(self) -> None:
        """Feeds that take in nothing share one feed's worth, and the others what that leaves."""
        filling = [feed for feed in self.all() if _is_filling(feed)]
        idle = [feed for feed in self.all() if feed not in filling and feed.reel.weight]
        for feed in idle:
            feed.reel.limit_to(limits.BUFFER_BYTES_PER_FEED // len(idle))
        taken = sum(feed.reel.weight for feed in idle)
        # Even their last pictures may take too much.
        if taken > limits.BUFFER_BYTES // 2 and self._give_up_one_of(idle):
            self.share_memory()
            return
        for feed in filling:
            share = (limits.BUFFER_BYTES - taken) // len(filling)
            feed.reel.limit_to(min(share, limits.BUFFER_BYTES_PER_FEED))

    def stop(self) -> None:
        self.stopping.set()
        for feed in self._feeds.values():
            feed.producer.disconnect()
            feed.news.fire()

    async def resolve(self, reference: str) -> Resolved:
        named = Reference.parse(reference)
        feed = await self.attend(named.feed_id)
        return await named.resolve(feed, self.pictures(feed))

    def _pushed(self) -> list[Feed]:
        return [feed for feed in self.all() if feed.source == "socket"]

    def _give_up_one_of(self, idle: list[Feed]) -> bool:
        """A folder's pictures can be read again, so they go first."""
        for feed in reversed(idle):
            if feed.source == "folder" and (feed.buffer.last or feed.reel.images.last):
                feed.reel.clear()
                return True
        oldest = next((feed for feed in idle if feed.source == "socket"), None)
        if oldest:
            self.forget(oldest.id)
        return oldest is not None

    def _remove(self, feed: Feed) -> None:
        feed.producer.disconnect()
        # A departed viewer's traceback holds the feed until the next full collection.
        feed.reel.discard()
        feed.news.fire()
        del self._feeds[feed.id], self._pictures[feed.id]

    def _make_room(self) -> None:
        if len(self._pushed()) < limits.FEEDS:
            return
        oldest_over = next((feed for feed in self._pushed() if feed.is_over), None)
        if oldest_over is None:
            raise Refusal("limit-exceeded", f"{limits.FEEDS} feeds are already being published.")
        self.forget(oldest_over.id)

    def _membership_changed(self) -> None:
        self.share_memory()
        self.membership.fire()


def _is_filling(feed: Feed) -> bool:
    """A folder is read only while someone looks at it."""
    return feed.attention.is_paid if feed.source == "folder" else not feed.is_over
