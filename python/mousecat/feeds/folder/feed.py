"""A feed whose producer publishes into a folder. A `Watcher` brings it what is there."""

from typing import ClassVar, Literal

import trio

from mousecat.core.models import Json
from mousecat.core.pulse import Pulse
from mousecat.core.store import Store
from mousecat.feeds.declarations import Hello
from mousecat.feeds.feed import Feed
from mousecat.feeds.folder.binding import Binding
from mousecat.feeds.folder.declaring import action_of, commands_of
from mousecat.feeds.folder.envelope import Outline
from mousecat.feeds.folder.manifest import Ledger, Manifest
from mousecat.feeds.folder.producer import FolderProducer
from mousecat.feeds.observation.model import Diagnostic, Observation
from mousecat.feeds.protocol import StateReport

Stage = Literal["reading", "manifest", "images", "video"]

_HOST = "folder"
# After this, a request makes do with what was read before.
_CATCH_UP_SECONDS = 10


class FolderFeed(Feed):
    """It stays the feed of its registry id while one binding follows another."""

    source: ClassVar[Literal["socket", "folder"]] = "folder"
    producer: FolderProducer

    def __init__(self, binding: Binding, store: Store) -> None:
        super().__init__(_hello_of(binding), _HOST)
        self.binding = binding
        self.ledger = Ledger(binding.session_id)
        self.found: dict[Stage, tuple[Diagnostic, ...]] = {}
        # A request is waiting for the folder to be read, from the start.
        self.asked = trio.Event()
        self.caught_up = Pulse()
        self._store = store
        self._state = "running"
        self._disconnect()

    @property
    def manifest(self) -> Manifest | None:
        return self.ledger.manifest

    @property
    def is_present(self) -> bool:
        """Whether its folder was there at the last look."""
        return self.producer.is_connected

    @property
    def diagnostics(self) -> list[Diagnostic]:
        found = (diagnostic for stage in self.found.values() for diagnostic in stage)
        return [*found, *self.producer.diagnostics, *super().diagnostics]

    async def catch_up(self) -> None:
        self.asked.set()
        with trio.move_on_after(_CATCH_UP_SECONDS):
            await self.caught_up.next.wait()

    def bind(self, binding: Binding, *, is_present: bool) -> None:
        """Another binding drops the past. A folder that has vanished leaves it on show."""
        earlier, self.binding = self.binding, binding
        if binding.binding_id != earlier.binding_id:
            self.producer.disconnect()
            self.reconnect(_hello_of(binding), _HOST)
            self._disconnect()
            self.ledger, self.found, self._state = Ledger(binding.session_id), {}, "running"
        elif binding != earlier:
            self.hello = _hello_of(binding).model_copy(update={"commands": self.hello.commands})
        if is_present and not self.is_present:
            self.producer = FolderProducer(binding, self._store)
        elif self.is_present and not is_present:
            self.producer.disconnect()
            self.news.fire()

    def in_producers_terms(self, command: Json) -> Json:
        assert self.observation, "a folder takes commands only once it has a manifest"
        return action_of(command, self.observation.scene)

    def describe(self, observation: Observation) -> None:
        self.hello = self.hello.model_copy(update={"commands": commands_of(observation.scene)})
        self.observe(observation)

    def stand(self, outline: Outline, unread_seconds: float = 0) -> None:
        """It does not age in the `unread_seconds` to come, as no newer picture could be seen."""
        self._fresh_at = trio.current_time() - outline.age_ms / 1000 + unread_seconds
        if outline.state != self._state:
            self._state = outline.state
            self.report(StateReport(state=outline.state))
        self.producer.hear(outline)

    def _disconnect(self) -> None:
        """A binding starts out so, until its folder has been seen."""
        self.producer = FolderProducer(self.binding, self._store)
        self.producer.disconnect()

    def _note_life(self, fresh_at: float) -> None:
        """The format goes by the manifest's clocks, whichever of its files have been read."""


def _hello_of(binding: Binding) -> Hello:
    # The same session in a new folder counts from 1 again, so to a viewer it is another run.
    run = f"{binding.session_id}.{binding.binding_id[:8]}"
    return Hello.model_construct(
        feed_id=binding.id, session_id=run, label=binding.label, project_ref=binding.project_ref
    )
