"""Questions as records, read from where they lie. What is sensitive is always masked.

An ask is one record, and each of its items can be named too. Searches find items, so that
answering one of thousands indexes one.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from mousecat.core import limits
from mousecat.core.pacing import Pacer
from mousecat.core.records import Change
from mousecat.core.store import Store
from mousecat.history.citations import links_in
from mousecat.history.model import Link
from mousecat.history.origins import wording
from mousecat.history.origins.model import Filing, Opened, revision_of
from mousecat.history.origins.timeline import Moment, every_revision, items_through, moments_of
from mousecat.history.records import SUPERSESSIONS, interaction_ref, superseded_by
from mousecat.history.wire import Asked, RecordPage, Revision, Summary, Superseded
from mousecat.questions.model import Interaction, Item, item_key
from mousecat.questions.records import INTERACTIONS, ITEMS
from mousecat.questions.views import masked_interaction, masked_item

# An ask stands as the first of these that any of its items has.
_STANDINGS = ("open", "deferred", "held", "answered", "superseded", "withdrawn", "redacted")
_OPERATORS_WORD = "The operator replaced the earlier ruling"


class Questions:
    """A key is an item's."""

    name = "question"
    collections = (ITEMS.name, SUPERSESSIONS.name)

    def __init__(self, store: Store) -> None:
        self._store = store
        # An interaction never changes, and its thousands of items are filed in a row.
        self._interaction = lru_cache(maxsize=4)(self._read_interaction)

    def outdated_by(self, change: Change) -> Iterator[str]:
        yield change.id

    def filing(self, key: str) -> Filing | None:
        if (record := self._store.get(ITEMS, key)) is None:
            return None
        item = masked_item(record.value)
        interaction = self._interaction(item.interaction_id)
        summary = Summary(
            ref=_ref(interaction, item),
            revision=revision_of(record.revision, item),
            title=wording.item_title(item),
            kind=_kind(interaction, item),
            project=interaction.project.ref if interaction.project else None,
            date=item.updated_at,
            standing=self._standing(item),
            indexed_at=item.updated_at,
            versions=record.revision,
        )
        is_first = item.id == interaction.first_item_id
        return Filing(
            summary,
            _image_digests(interaction if is_first else None, [item]),
            text=wording.searched_text(interaction, item),
            labels="" if interaction.sensitive else interaction.title or "",
            origin=f"{interaction.agent.client} {interaction.agent.name}",
            answer=wording.answer_in_brief(item),
            links=self._parent_link(interaction) if is_first else [],
            root=interaction.project.root if interaction.project else None,
            interaction_id=interaction.interaction_id,
        )

    def heading(self, ref: str) -> tuple[str, str] | None:
        if (found := self._find(ref)) is None:
            return None
        interaction, item = found
        return _ref(interaction, item), self._title(interaction, item)

    async def open(self, ref: str, revision: str | None) -> Opened | None:
        found = self._find(ref)
        assert found, "it has a heading, and questions are never removed"
        interaction, named = found
        records = await every_revision(self._store, interaction)
        moments = await moments_of([each for each in records if not named or each.id == named.key])
        by_revision = {moment.revision: moment for moment in moments}
        if (shown := by_revision.get(revision or moments[-1].revision)) is None:
            return None
        items = items_through(records, (records[-1] if shown is moments[-1] else shown).sequence)
        own = [item for item in items if not named or item.key == named.key]
        asked = Asked(interaction=interaction, items=items, superseded=self._superseded(items))
        revisions = await self._revisions(moments)
        summary = Summary(
            **vars(revisions[moments.index(shown)]),
            ref=_ref(interaction, named),
            title=self._title(interaction, named),
            kind=_kind(interaction, own[0]),
            project=interaction.project.ref if interaction.project else None,
            versions=len(moments),
        )
        page = RecordPage(
            summary=summary,
            body=await _body(asked, own),
            asked=asked,
            item_id=named.id if named else None,
            aliases=_image_digests(interaction, own),
            revisions=revisions,
            current_revision=moments[-1].revision,
        )
        declared = [*self._parent_link(interaction), *self._links_to_superseded(own)]
        links = links_in(page.body, declared)
        ended = (asked.superseded.get(item.key) for item in own)
        backlinks = [_superseding(each.by) for each in ended if each and each.by]
        return Opened(page, _names(interaction, named), links, backlinks)

    def _read_interaction(self, interaction_id: str) -> Interaction:
        return masked_interaction(self._store.require(INTERACTIONS, interaction_id).value)

    def _find(self, ref: str) -> tuple[Interaction, Item | None] | None:
        """An id with `#` in it comes last, so that it cannot pass for another's item."""
        name, is_item, item_id = ref.partition("#")
        if is_item and _fits_a_key(item_id) and (interaction := self._named(name)):
            record = self._store.get(ITEMS, item_key(interaction.id, item_id))
            if record:
                return interaction, masked_item(record.value)
        interaction = self._named(ref)
        return (interaction, None) if interaction else None

    def _named(self, name: str) -> Interaction | None:
        if not _fits_a_key(name):
            return None
        if "/" not in name and (item := next(self._store.records(ITEMS, item_key(name, "")), None)):
            return self._interaction(item.value.interaction_id)
        return self._interaction(name) if self._store.sequence_of(INTERACTIONS, name) else None

    def _title(self, interaction: Interaction, item: Item | None) -> str:
        if item:
            return wording.item_title(item)
        if interaction.item_count > 1 and interaction.title and not interaction.sensitive:
            return wording.shortened(interaction.title, wording.TITLE_CHARS)
        first = self._store.require(ITEMS, item_key(interaction.id, interaction.first_item_id))
        return wording.item_title(masked_item(first.value))

    def _standing(self, item: Item) -> str:
        if item.sensitive:
            return "redacted"
        is_ended = item.status == "answered" and self._store.sequence_of(SUPERSESSIONS, item.key)
        return "superseded" if is_ended else item.status

    async def _revisions(self, moments: list[Moment]) -> list[Revision]:
        standings: dict[str, str] = {}
        counts = Counter[str]()
        revisions = []
        pacer = Pacer()
        for moment in moments:
            for item in moment.items:
                if item.key in standings:
                    counts[standings[item.key]] -= 1
                standings[item.key] = self._standing(item)
                counts[standings[item.key]] += 1
                await pacer.pause()
            standing = next(each for each in _STANDINGS if counts[each])
            at = moment.at
            revisions.append(
                Revision(revision=moment.revision, date=at, indexed_at=at, standing=standing)
            )
        return revisions

    def _superseded(self, items: list[Item]) -> dict[str, Superseded]:
        ended = (self._store.get(SUPERSESSIONS, item.key) for item in items if item.answer)
        return {
            each.id: Superseded(by=each.value.by and self._ref_of(each.value.by), at=each.value.at)
            for each in ended
            if each
        }

    def _links_to_superseded(self, items: list[Item]) -> list[Link]:
        rulings = (item.key for item in items if item.answer)
        keys = [key for newer in rulings for key in superseded_by(self._store, newer)]
        return [_superseding(self._ref_of(key)) for key in keys]

    def _ref_of(self, key: str) -> str:
        item = self._store.require(ITEMS, key).value
        return _ref(self._interaction(item.interaction_id), item)

    def _parent_link(self, interaction: Interaction) -> list[Link]:
        if not (parent_id := interaction.parent_interaction_id):
            return []
        parent = self._named(parent_id)
        target = interaction_ref(parent) if parent else parent_id
        return [Link(relation="based-on", target=target, basis="Asked as its follow-up")]


async def _body(asked: Asked, items: list[Item]) -> str:
    parts = []
    pacer = Pacer()
    for item in items:
        parts.append(wording.item_in_full(item, asked.superseded.get(item.key)))
        await pacer.pause()
    if context := wording.shared_context(asked):
        parts.append(f"## Context\n\n{context}")
    return "\n\n".join(parts)


def _fits_a_key(id: str) -> bool:
    return 0 < len(id.encode()) <= limits.ID_BYTES and "\0" not in id


def _ref(interaction: Interaction, item: Item | None) -> str:
    ref = interaction_ref(interaction)
    return f"{ref}#{item.id}" if item and interaction.item_count > 1 else ref


def _names(interaction: Interaction, item: Item | None) -> list[str]:
    """Citing an item also counts as citing its ask."""
    names = [interaction.interaction_id, interaction.id]
    return [f"{name}#{item.id}" for name in names] if item and interaction.item_count > 1 else names


def _kind(interaction: Interaction, item: Item) -> str:
    is_plan = item.question.shape == "review" or interaction.skill_ref == "field-test"
    return "plan" if is_plan else "decision"


def _superseding(ref: str) -> Link:
    return Link(relation="supersedes", target=ref, basis=_OPERATORS_WORD)


def _image_digests(interaction: Interaction | None, items: list[Item]) -> list[str]:
    images = list(interaction.evidence.images) if interaction else []
    for item in items:
        images += item.question.evidence.images + (item.answer.images if item.answer else [])
    return list(dict.fromkeys(image.sha256 for image in images))
