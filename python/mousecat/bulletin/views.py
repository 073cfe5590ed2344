"""Ideas as hosts are given them."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from mousecat.access.model import OPERATOR_INTERACTION
from mousecat.bulletin.hashes import hash_of
from mousecat.bulletin.model import OPERATOR_HOST, OPERATOR_SESSION, Anchor, Idea, Owner
from mousecat.bulletin.reading import revision_of
from mousecat.bulletin.records import citation_of
from mousecat.core.models import Json
from mousecat.core.records import Record
from mousecat.core.redaction import SENSITIVE
from mousecat.core.result_pages import first_page
from mousecat.core.store import Store

_HOSTS_AUTHORITY = {
    "kind": "work-permit",
    "profileId": OPERATOR_INTERACTION,
    "grant": "mousecat.bulletin:relocate",
}


@dataclass(frozen=True)
class Viewer:
    """A `sessionId` collects its agent's sensitive answers, so it is shown only to who knows it."""

    store: Store
    known_session_ids: Collection[str | None]

    def whole(self, record: Record[Idea], *, before: int | None = None) -> Json:
        """With as many of its latest revisions as fit a result."""
        idea = record.value
        last = min(record.revision, before - 1) if before else record.revision
        history, _ = first_page((entry, "") for entry in self._history(record.id, last))
        view = self.row(record)
        if not (idea.sensitive or idea.is_pruned):
            # It covers the capture's `sessionId`, and would confirm a guess at that.
            view["captureHash"] = idea.capture_hash if self._may_see(idea.source) else SENSITIVE
        if idea.origin:
            view["origin"] = idea.origin.to_json()
        view["history"] = history[::-1]
        if earlier := last - len(history):
            view["earlierRevisions"] = earlier
        return {**view, "integrity": hash_of(view)}

    def row(self, record: Record[Idea]) -> Json:
        """Its text is never cut, since a host may amend what it read here."""
        idea = record.value
        return {
            "ideaId": idea.idea_id,
            "projectRef": idea.project_ref,
            "surfaceId": idea.surface_id,
            "title": idea.title,
            "proposition": idea.proposition,
            "source": self._anchor(idea.source),
            "horizon": idea.horizon,
            "reviewAt": idea.review_at,
            "sensitive": idea.sensitive,
            "links": [link.to_json() for link in idea.links],
            "ref": citation_of(idea.idea_id),
            "revision": record.revision,
            "status": idea.status,
            "createdAt": idea.created_at,
            "updatedAt": idea.edit.at,
        }

    def _history(self, idea_id: str, last: int) -> Iterator[Json]:
        for revision in range(last, 0, -1):
            idea = revision_of(self.store, idea_id, revision)
            edit = idea.edit
            entry: Json = {
                "revision": revision,
                "action": edit.action,
                "at": edit.at,
                "source": self._anchor(edit.source),
                "contentHash": edit.content_hash,
                "title": idea.title,
                "proposition": idea.proposition,
                "status": idea.status,
            }
            if edit.moved_from:
                entry["ownership"] = _ownership(idea, edit.moved_from, revision)
            yield entry

    def _anchor(self, anchor: Anchor) -> Json:
        return anchor.to_json() | ({} if self._may_see(anchor) else {"sessionId": SENSITIVE})

    def _may_see(self, anchor: Anchor) -> bool:
        is_operators = (anchor.host, anchor.session_id) == (OPERATOR_HOST, OPERATOR_SESSION)
        return is_operators or anchor.session_id in self.known_session_ids


def _ownership(idea: Idea, moved_from: Owner, revision: int) -> Json:
    return {
        "from": moved_from.to_json(),
        "to": idea.owner.to_json(),
        "expectedRevision": revision - 1,
        "authority": _HOSTS_AUTHORITY if idea.edit.by else {"kind": "operator"},
    }
