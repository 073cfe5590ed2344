"""A project's questions, as pages of threads."""

import heapq
from collections.abc import Iterator
from itertools import groupby
from typing import Annotated

from pydantic import Field

from mousecat.access.model import Project
from mousecat.core import limits
from mousecat.core.pacing import Pacer
from mousecat.core.redaction import SENSITIVE
from mousecat.core.store import Store
from mousecat.projects.model import Surface
from mousecat.projects.places import Places, Scope
from mousecat.projects.wire import Thread, ThreadPage
from mousecat.questions.model import Interaction, interaction_key_of, item_key, result_status
from mousecat.questions.records import (
    INTERACTIONS,
    ITEMS,
    NO_PLACE,
    Standing,
    has_pending,
)
from mousecat.questions.views import masked_interaction, masked_item

_TITLE_CHARS = 200

# Which list to go on with, and from before which interaction.
ThreadCursor = Annotated[str, Field(pattern=r"^(live|archived):[ -~]{0,256}$")]


class Work:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._projects: dict[str, Project] = {}

    async def places(self, surfaces: list[Surface]) -> Places:
        pacer = Pacer()
        for id, place in list(self._store.distinct(INTERACTIONS, "place")):
            if place != NO_PLACE and place not in self._projects:
                if project := self._store.require(INTERACTIONS, id).value.project:
                    self._projects[place] = Project(ref=project.ref, root=project.root)
                await pacer.pause()
        return Places(dict(self._projects), surfaces)

    async def threads(
        self,
        scope: Scope,
        cursor: ThreadCursor | None = None,
        *,
        room: int = limits.RESULT_PAGE_BYTES,
        for_operator: bool = False,
    ) -> ThreadPage:
        """Those that wait for the operator and then the others, each newest first."""
        part, _, before = (cursor or "live:").partition(":")
        lists: dict[str, list[Thread]] = {"live": [], "archived": []}
        pacer = Pacer()
        for listed in ["live", "archived"] if part == "live" else [part]:
            find = self._pending if listed == "live" else self._settled
            for interaction in find(scope, before if listed == part else ""):
                if interaction:
                    thread = self._thread(interaction, for_operator)
                    room -= len(thread.model_dump_json())
                    if room < 0 and any(lists.values()):
                        return ThreadPage(**lists, next=cursor)
                    lists[listed].append(thread)
                    cursor = f"{listed}:{interaction.id}"
                await pacer.pause()
        return ThreadPage(**lists, next=None)

    def _pending(self, scope: Scope, before: str) -> Iterator[Interaction | None]:
        """It gives None for each that it passes over, and may be left across an await."""
        an_item_of = {
            interaction_key_of(key): key for key, _ in self._store.index(ITEMS, "pending")
        }
        for key in sorted(an_item_of, reverse=True):
            if not before or key < before:
                id = self._store.require(ITEMS, an_item_of[key]).value.interaction_id
                interaction = self._store.require(INTERACTIONS, id).value
                yield interaction if scope.holds(interaction) else None

    def _settled(self, scope: Scope, before: str) -> Iterator[Interaction | None]:
        """Likewise."""
        found = (self._store.get(INTERACTIONS, id) for id in scope.added if _fits_a_key(id))
        added = sorted(((each.value.id, each.id) for each in found if each), reverse=True)
        earlier = [(key, id) for key, id in added if not before or key < before]
        placed = (self._at(place, before) for place in scope.places)
        for (_, id), _ in groupby(heapq.merge(earlier, *placed, reverse=True)):
            interaction = self._store.require(INTERACTIONS, id).value
            is_settled = not has_pending(self._store, interaction)
            yield interaction if is_settled and scope.holds(interaction) else None

    def _at(self, place: str, before: str) -> Iterator[tuple[str, str]]:
        """Pairs of key and id. It seeks anew for each, since a cursor ends at an await."""
        while found := self._store.last_before(INTERACTIONS, "place", place, before=before):
            id, before = found
            yield before, id

    def _thread(self, interaction: Interaction, for_operator: bool) -> Thread:
        standing = Standing(self._store, interaction)
        counts = standing.counts()
        status = result_status(counts)
        shown = masked_interaction(interaction)
        first = self._store.require(ITEMS, item_key(interaction.id, interaction.first_item_id))
        question = masked_item(first.value).question
        title = shown.title or question.title or question.candidate or question.prompt
        # Its id is what lets a caller collect a sensitive answer.
        hides_id = interaction.sensitive and not for_operator
        return Thread(
            interaction_id=SENSITIVE if hides_id else interaction.interaction_id,
            title=title[:_TITLE_CHARS],
            source=shown.source[:_TITLE_CHARS],
            project_ref=shown.project.ref if shown.project else None,
            agent=f"{shown.agent.client} · {shown.agent.name}",
            status="open" if status == "pending" else status,
            created_at=interaction.created_at,
            updated_at=standing.updated_at() or interaction.created_at,
            item_count=interaction.item_count,
            open_count=counts["open"],
            deferred_count=counts["deferred"],
            held_count=counts["held"],
            withdrawn_count=counts["withdrawn"] + counts["lost"],
        )


def _fits_a_key(interaction_id: str) -> bool:
    return len(interaction_id.encode()) <= limits.ID_BYTES
