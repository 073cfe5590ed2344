"""The bulletin's ideas as records. No anchor's session id gets this far."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal
from urllib.parse import unquote

from mousecat.bulletin.model import OPERATOR_HOST, Anchor, Idea
from mousecat.bulletin.records import IDEAS, citation_of, idea_ref
from mousecat.core.models import digest
from mousecat.core.pacing import Pacer
from mousecat.core.records import Change, Record
from mousecat.core.store import Store
from mousecat.history.model import Link
from mousecat.history.origins.model import Filing, Opened, fits_a_key
from mousecat.history.wire import Captured, RecordPage, Revision, Said, Summary

_SCHEME = idea_ref("")
_EDITS = {
    "capture": "Captured",
    "amend": "Amended",
    "relocate": "Moved",
    "disposition": "Standing changed",
    "prune": "Pruned",
}


@dataclass(frozen=True)
class Ideas:
    """A key is an `ideaId`. An idea that has lost its text can be cited, but is never a hit."""

    store: Store
    name = "idea"
    collections = (IDEAS.name,)

    def every_key(self) -> Iterator[str]:
        return (id for id, _ in self.store.first_parts(IDEAS, "created"))

    def outdated_by(self, change: Change) -> Iterator[str]:
        yield change.id

    def filing(self, key: str) -> Filing:
        record = self.store.require(IDEAS, key)
        idea, anchor = record.value, _said(record.value.source)
        if _erasure(idea):
            return Filing(_summary(record))
        return Filing(
            _summary(record),
            text=idea.proposition or "",
            labels=f"{idea.idea_id}\n{anchor.author}",
            origin=anchor.author if anchor.is_operators else f"{anchor.author} · {anchor.host}",
            links=_links(idea),
        )

    def heading(self, ref: str) -> tuple[str, str] | None:
        record = self._named(ref)
        return (citation_of(record.id), record.value.title) if record else None

    async def open(self, ref: str, revision: str | None) -> Opened | None:
        current = self._named(ref)
        assert current, "it has a heading, and ideas are never removed"
        records = await self._revisions(current)
        revisions = [_revision(record) for record in records]
        by_digest = {each.revision: record for each, record in zip(revisions, records, strict=True)}
        if (shown := by_digest.get(revision or revisions[-1].revision)) is None:
            return None
        idea = shown.value
        body = "" if _erasure(idea) else idea.proposition or ""
        page = RecordPage(
            summary=_summary(shown).model_copy(update={"versions": current.revision}),
            body=body,
            idea=Captured(
                idea_id=idea.idea_id,
                board=current.value.project,
                anchor=_said(idea.source),
                written_by=records[0].value.edit.by,
                edit=_said(idea.edit.source) if shown.revision > 1 else None,
                horizon=idea.horizon,
                review_at=idea.review_at,
                erased=_erasure(current.value),
            ),
            aliases=[],
            revisions=revisions,
            current_revision=revisions[-1].revision,
        )
        return Opened(page, [ref, idea_ref(current.id)], f"{idea.title}\n{body}", _links(idea))

    def _named(self, ref: str) -> Record[Idea] | None:
        """By its citation, or else by its id as it was typed."""
        if not ref.startswith(_SCHEME):
            return None
        spelled = ref.removeprefix(_SCHEME)
        ids = (id for id in (unquote(spelled), spelled) if fits_a_key(id))
        return next(filter(None, (self.store.get(IDEAS, id) for id in ids)), None)

    async def _revisions(self, current: Record[Idea]) -> list[Record[Idea]]:
        records = []
        pacer = Pacer()
        for number in range(1, current.revision):
            if record := self.store.revision(IDEAS, current.id, number):
                records.append(record)
            await pacer.pause()
        return [*records, current]


def _summary(record: Record[Idea]) -> Summary:
    idea = record.value
    return Summary(
        ref=citation_of(idea.idea_id),
        # Of no text, so that it outlives an erasure and tells nothing of what was erased.
        revision=digest([idea_ref(idea.idea_id), record.revision, idea.edit.at]),
        title=idea.title,
        kind="idea",
        project=idea.project_ref,
        date=idea.edit.at,
        standing=idea.status,
        indexed_at=idea.edit.at,
        versions=record.revision,
    )


def _revision(record: Record[Idea]) -> Revision:
    edit = record.value.edit
    moved = f" from {edit.moved_from.project_ref}" if edit.moved_from else ""
    change = f"{_EDITS[edit.action]}{moved} by {edit.source.author}"
    return Revision.model_validate({**vars(_summary(record)), "change": change})


def _said(anchor: Anchor) -> Said:
    return Said(
        author=anchor.author,
        host=anchor.host,
        message_id=anchor.message_id,
        at=anchor.at,
        is_operators=anchor.host == OPERATOR_HOST,
    )


def _links(idea: Idea) -> list[Link]:
    return [
        Link(relation=link.relation, target=citation_of(link.idea_id), basis="Linked on the board")
        for link in idea.links
    ]


def _erasure(idea: Idea) -> Literal["pruned", "sensitive"] | None:
    if idea.is_pruned:
        return "pruned"
    return "sensitive" if idea.sensitive else None
