"""Storing a host's ask, or finding that it is a replay."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from mousecat.access.agents import Agents
from mousecat.access.model import Agent, Project
from mousecat.access.repository import project_at
from mousecat.core.actions import Call
from mousecat.core.attachments import Attachments
from mousecat.core.errors import Refusal
from mousecat.core.models import Json
from mousecat.core.records import Expect
from mousecat.core.references import Citable, Resolvers
from mousecat.core.store import Store
from mousecat.questions.images import AskImages, has_images, resolve_references
from mousecat.questions.intake import check_citations
from mousecat.questions.model import Interaction, Item, Lineage
from mousecat.questions.open_counts import OpenCounts
from mousecat.questions.ownership import connection_of, is_asker
from mousecat.questions.preparation import Prepared, prepare
from mousecat.questions.receipts import Receipts, new_receipt
from mousecat.questions.records import (
    INTERACTIONS,
    items_of,
)
from mousecat.questions.requests import Ask

_ITEMS_PREPARED_INLINE = 10

# Hears of an ask as its commit begins. That may yet fail, or find that the ask is a replay.
OnCommit = Callable[[Interaction, list[Item]], None]
# What a later feature commits in the same transaction. It runs again if the commit is planned anew.
Beside = Callable[[Interaction, list[Item]], list[Expect]]
# Given the interaction that holds an ask's id, and the ask's fingerprint: refuses all but a replay.
CheckRepeat = Callable[[Interaction, str], None]


@dataclass(frozen=True)
class Asked:
    interaction: Interaction
    items: list[Item]
    # Where the ask stands in the change log.
    sequence: int
    is_replay: bool = False
    # Made up for a caller that nothing else tells apart from its host's other agents.
    issued_session_id: str | None = None

    def identity(self) -> Json:
        """What its result tells the caller about the ask, or about itself."""
        if self.is_replay:
            return {"idempotentReplay": True}
        if self.issued_session_id:
            hint = "Pass this sessionId in your later asks, so that they show as one agent's."
            return {"sessionId": self.issued_session_id, "hint": hint}
        return {}


class _IdTakenError(Exception):
    """Another ask with this `interactionId` was committed first."""


@dataclass(frozen=True)
class Asking:
    store: Store
    attachments: Attachments
    resolvers: Resolvers
    agents: Agents
    receipts: Receipts
    open_counts: OpenCounts
    citable: Citable

    async def ask(
        self,
        call: Call,
        request: Ask,
        on_commit: OnCommit | None = None,
        *,
        beside: Beside | None = None,
        lineages: Sequence[Lineage] = (),
        check_repeat: CheckRepeat | None = None,
    ) -> Asked:
        check_citations(request, self.citable)
        is_slow = has_images(request) or len(request.items) > _ITEMS_PREPARED_INLINE
        images = AskImages(call.host, await resolve_references(request, self.resolvers))
        prepared = await call.compute(
            lambda: prepare(request, call.host, images, lineages), blocks=is_slow
        )
        try:
            return await self._store_new(call, request, prepared, on_commit, beside)
        except _IdTakenError:
            stored = self.store.require(INTERACTIONS, prepared.interaction_id)
        if check_repeat:
            check_repeat(stored.value, prepared.fingerprint)
        else:
            self._check_repeat(call, request, stored.value, prepared.fingerprint)
        items = [record.value for record in items_of(self.store, stored.value)]
        return Asked(stored.value, items, stored.sequence, is_replay=True)

    async def _store_new(
        self,
        call: Call,
        request: Ask,
        prepared: Prepared,
        on_commit: OnCommit | None,
        beside: Beside | None,
    ) -> Asked:
        items = [write.value for write in prepared.item_writes]
        known_as = request.session_id or call.conversation
        conversation = known_as or f"s-{secrets.token_hex(12)}"

        def check_id_is_free() -> None:
            if self.store.get(INTERACTIONS, prepared.interaction_id):
                raise _IdTakenError

        def plan() -> list[Expect]:
            nonlocal on_commit
            check_id_is_free()
            # The agent's own record always goes to disk.
            kept_cwd = None if request.is_wholly_sensitive else prepared.heading.cwd
            agent, enrolment = self.agents.enrol(call, conversation, kept_cwd)
            if cwd != agent.cwd:
                agent = agent.model_copy(update={"cwd": cwd})
            interaction = _interaction(call, request, prepared, agent, project)
            header = INTERACTIONS.create(prepared.interaction_id, interaction)
            if on_commit:
                on_commit(interaction, items)
                # A plan may be made again, and changes nothing that a listener reads.
                on_commit = None
            others = beside(interaction, items) if beside else []
            return [*enrolment, header, new_receipt(interaction), *prepared.item_writes, *others]

        check_id_is_free()
        with self.open_counts.adding(call.host, len(prepared.item_writes)):
            cwd = prepared.heading.cwd or self.agents.last_cwd(call, conversation) or call.cwd
            project = await _project(prepared.heading.project_ref, cwd)
            try:
                await self.attachments.save(prepared.uploads, prepared.key)
                await self.store.transact(plan)
            except BaseException:
                self.attachments.release(prepared.key)
                raise
        stored = self.store.require(INTERACTIONS, prepared.interaction_id)
        issued = None if known_as else conversation
        return Asked(stored.value, items, stored.sequence, issued_session_id=issued)

    def _check_repeat(
        self, call: Call, request: Ask, earlier: Interaction, fingerprint: str
    ) -> None:
        if not is_asker(call, request.session_id, earlier):
            cause = "by another agent"
        elif earlier.fingerprint != fingerprint:
            cause = "for other content"
        elif self.receipts.is_complete(earlier.interaction_id):
            cause = "and collected"
        else:
            return
        raise Refusal(
            "duplicate-interaction-id",
            f"interactionId: {earlier.interaction_id!r} was already used {cause}. "
            'Choose another, or read its answers with mousecat_widget\'s action "await".',
            field="interactionId",
        )


async def _project(ref: str | None, cwd: str | None) -> Project | None:
    if cwd is None:
        return Project(ref=ref) if ref else None
    found = await project_at(cwd)
    return found.model_copy(update={"ref": ref}) if ref else found


def _interaction(
    call: Call, request: Ask, prepared: Prepared, agent: Agent, project: Project | None
) -> Interaction:
    heading = prepared.heading
    constraints = request.constraints
    return Interaction(
        id=prepared.key,
        interaction_id=prepared.interaction_id,
        agent=agent,
        project=project,
        title=heading.title,
        source=heading.source,
        session_id=request.session_id,
        connection=connection_of(call, request.session_id),
        parent_interaction_id=request.parent_interaction_id,
        skill_ref=heading.skill_ref,
        evidence=heading.evidence,
        constraints={**constraints.to_json(), "allowFreeform": bool(constraints.allow_freeform)},
        item_count=len(prepared.item_writes),
        first_item_id=prepared.item_writes[0].value.id,
        sensitive=request.is_sensitive,
        wholly_sensitive=request.is_wholly_sensitive,
        captured=call.is_hook,
        fingerprint=prepared.fingerprint,
        created_at=prepared.created_at,
    )
