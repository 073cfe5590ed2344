"""Changing a book. Each change is a new revision of it, which says who made it."""

from collections.abc import Callable, Iterator

from mousecat.checks.model import Category, Mode
from mousecat.checks.setups import Setup
from mousecat.core import limits
from mousecat.core.clock import timestamp
from mousecat.core.errors import Refusal
from mousecat.core.models import Json
from mousecat.core.records import Collection, Write
from mousecat.core.store import Store
from mousecat.execution.policies.model import (
    Action,
    Book,
    Policy,
    PolicyCandidate,
    PolicyChange,
    PolicyScope,
    Scaling,
)

BOOKS = Collection("policy-books", Book, indexes={"project": lambda book: (book.scope.project,)})

_HISTORY_SHOWN = 20

# Given the book as it is, the fields to change, and the candidate that this is about.
_Edit = Callable[[Book], tuple[Json, str | None]]


class Policies:
    def __init__(self, store: Store) -> None:
        self._store = store

    def book_for(self, setup: Setup, mode: Mode, category: Category) -> Book:
        scope = PolicyScope.of(setup, mode, category)
        record = self._store.get(BOOKS, scope.id)
        return record.value if record else Book(scope=scope, model_name=setup.ollama_model)

    def book_named(self, id: str) -> Book:
        """By its own id, or by that of one of its candidates."""
        if record := self._store.get(BOOKS, id.partition(".")[0]):
            return record.value
        message = f"There is no policy or scope {id!r}. See `mousecatd policy list`."
        raise Refusal("unknown-policy", message, http_status=404)

    def books(self, *project: str) -> Iterator[Book]:
        for id, _ in self._store.index(BOOKS, "project", *project):
            yield self._store.require(BOOKS, id).value

    def history(self, book: Book) -> list[PolicyChange]:
        """Newest first."""
        record = self._store.get(BOOKS, book.scope.id)
        numbers = range(record.revision if record else 0, 0, -1)[:_HISTORY_SHOWN]
        revisions = (self._store.revision(BOOKS, book.scope.id, number) for number in numbers)
        return [each.value.change for each in revisions if each and each.value.change]

    async def propose(self, book: Book, by: str, policy: Policy, rationale: str | None) -> Book:
        def edit(book: Book) -> tuple[Json, str | None]:
            if same := next((each for each in book.candidates if each.policy == policy), None):
                _require_usable(book, same.id)
                return {}, same.id
            if len(book.candidates) >= limits.CANDIDATES_PER_SCOPE:
                message = f"This scope has {limits.CANDIDATES_PER_SCOPE} candidates already."
                raise Refusal("limit-exceeded", message)
            candidate = PolicyCandidate(
                id=f"{book.scope.id}.{len(book.candidates) + 1}",
                policy=policy,
                rationale=rationale,
                proposed_by=by,
                proposed_at=timestamp(),
            )
            return {"candidates": [*book.candidates, candidate]}, candidate.id

        return await self._change(book, "propose", by, edit)

    async def promote(self, book: Book, id: str) -> Book:
        def edit(book: Book) -> tuple[Json, str | None]:
            _require_usable(book, id)
            if book.pinned:
                message = f"{book.pinned} is pinned, which blocks promotions. Unpin it first."
                raise Refusal("policy-pinned", message)
            return {"promoted": [*(each for each in book.promoted if each != id), id]}, id

        return await self._change(book, "promote", None, edit)

    async def pin(self, book: Book, by: str, id: str) -> Book:
        def edit(book: Book) -> tuple[Json, str | None]:
            _require_usable(book, id)
            if id not in book.promoted:
                message = f"candidate_id: the operator has not promoted {id}."
                raise Refusal("policy-not-promoted", message)
            if book.pinned not in (None, id):
                message = f"{book.pinned} is pinned already, and only the operator unpins."
                raise Refusal("policy-pinned", message)
            return {"pinned": id}, id

        return await self._change(book, "pin", by, edit)

    async def roll_back(
        self, book: Book, by: str | None, reason: str, *, bans: bool, named: str = ""
    ) -> Book:
        """If `named` is a candidate, that must be the one that goes."""

        def edit(book: Book) -> tuple[Json, str | None]:
            if (id := book.champion) is None:
                raise Refusal("policy-not-promoted", "Nothing is promoted in this scope.")
            if "." in named and named != id:
                raise Refusal("policy-not-champion", f"{named} is not the Champion; {id} is.")
            changes: Json = {"promoted": book.promoted[:-1]}
            if book.pinned == id and not bans:
                raise Refusal("policy-pinned", f"{id} is pinned, and the operator must unpin it.")
            if bans:
                changes["candidates"] = [
                    each.model_copy(update={"banned": True}) if each.id == id else each
                    for each in book.candidates
                ]
            return changes, id

        return await self._change(book, "rollback", by, edit, reason)

    async def pin_scaling(self, book: Book, by: str, scaling: Scaling) -> Book:
        changes = {"pinned_scaling": scaling}
        return await self._change(book, "pin-scaling", by, lambda book: (changes, None))

    async def unpin(self, book: Book) -> Book:
        def edit(book: Book) -> tuple[Json, str | None]:
            if book.pinned is None:
                hint = " Its compute scaling is: add --scaling." if book.pinned_scaling else ""
                raise Refusal("policy-not-pinned", f"No candidate is pinned in this scope.{hint}")
            return {"pinned": None}, book.pinned

        return await self._change(book, "unpin", None, edit)

    async def unpin_scaling(self, book: Book) -> Book:
        def edit(book: Book) -> tuple[Json, str | None]:
            if book.pinned_scaling is None:
                raise Refusal("policy-not-pinned", "No compute scaling is pinned in this scope.")
            return {"pinned_scaling": None}, None

        return await self._change(book, "unpin-scaling", None, edit)

    async def _change(
        self, book: Book, action: Action, by: str | None, edit: _Edit, reason: str | None = None
    ) -> Book:
        changed = book

        def plan() -> list[Write]:
            nonlocal changed
            record = self._store.get(BOOKS, book.scope.id)
            current = record.value if record else book
            fields, id = edit(current)
            change = PolicyChange(
                action=action, by=by, at=timestamp(), candidate_id=id, reason=reason
            )
            changed = current.model_copy(update={**fields, "change": change})
            is_same = current.model_copy(update=fields) == current
            return [] if is_same else [BOOKS.put(book.scope.id, changed, record)]

        await self._store.transact(plan)
        return changed


def trial_of(book: Book, id: str | None) -> PolicyCandidate | None:
    """The candidate that a caller wants to run in place of the selected policy."""
    if id is None or id == book.pinned:
        return None
    candidate = _require_usable(book, id)
    if book.pinned:
        raise Refusal("policy-pinned", f"candidate_id: {book.pinned} is pinned in this scope.")
    return candidate


def _require_usable(book: Book, id: str) -> PolicyCandidate:
    candidate = book.candidate(id)
    if candidate is None:
        message = f"candidate_id: this mode, task_category and setup have no candidate {id!r}."
        raise Refusal("unknown-policy", message, http_status=404)
    if candidate.banned:
        raise Refusal("policy-banned", f"{id} was rolled back for a security reason.")
    return candidate
