"""Handing results to a host: the responses, their images, and the call to make next."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Protocol

from pydantic_core import to_json

from mousecat.core import limits
from mousecat.core.actions import Call, Reply
from mousecat.core.models import Json, without_nulls
from mousecat.core.records import Record
from mousecat.core.store import Store
from mousecat.questions.model import Interaction, Item, ItemState, result_status
from mousecat.questions.ownership import is_asker, is_known_asker
from mousecat.questions.records import Standing
from mousecat.questions.service import Questions
from mousecat.questions.views import result_view, values_of

# A call that waits is answered as one server-sent event, which the official Python client
# refuses beyond 1 MiB.
_STREAMED_EVENT_BYTES = 1000 * limits.KIB
# An image's content block and its entry in `imagesSent`, with the longest id.
_IMAGE_OVERHEAD_BYTES = limits.KIB

_TOO_LARGE = "The responses are too large for a call that waits. Make the call in `next`."
_NOT_THE_ASKER = (
    "Sensitive items are shown only to the agent that asked. "
    "If that was you, pass the sessionId from the ask's `next`."
)


class Bearer(Protocol):
    """A caller that holds the interaction's capability, and collects through another tool."""

    def await_call(self, arguments: Json) -> Json:
        """That tool's call, given the arguments that it shares with `mousecat_widget`."""

    def reword(self, result: Json) -> Json:
        """That tool's result."""


@dataclass(frozen=True)
class Wanted:
    """What a call asks of its result."""

    session_id: str | None = None
    wait_ms: float = 0
    cursor: int | None = None
    as_list: bool = False
    image_item_ids: Collection[str] = ()
    bearer: Bearer | None = None


@dataclass(frozen=True)
class _Reading:
    """One interaction as one caller may see it. Items that are still pending are only counted.

    An interaction's id can be enough to be `is_own`. It takes more to be told its `sessionId`.
    """

    interaction: Interaction
    is_own: bool
    may_learn_session: bool
    states: Counter[ItemState]
    settled: list[Record[Item]]
    items: list[Item]

    def view(self) -> Json:
        view = result_view(self.interaction, self.states, self.items)
        for lineage in (each["lineage"] for each in view["responses"] if "lineage" in each):
            # A stored lineage names a session only if that is not its asker's.
            session_id = lineage["sessionId"] or self.interaction.session_id
            lineage["sessionId"] = session_id if self.may_learn_session else None
        if self.interaction.sensitive and not self.is_own:
            view["hint"] = _NOT_THE_ASKER
        return view


def await_call(call: Call, wanted: Wanted, interaction_ids: list[str], **others: object) -> Json:
    """It names the caller's conversation, so that it also works on another connection."""
    others = {"sessionId": wanted.session_id or call.conversation, **others}
    if wanted.bearer:
        return wanted.bearer.await_call(without_nulls(others))
    arguments = {
        "action": "await",
        "interactionId": None if wanted.as_list else interaction_ids[0],
        "interactionIds": interaction_ids if wanted.as_list else None,
        **others,
    }
    return {"tool": "mousecat_widget", "arguments": without_nulls(arguments)}


async def collect(
    questions: Questions, call: Call, interactions: list[Interaction], wanted: Wanted
) -> Reply:
    if wanted.wait_ms > 0:
        seconds = min(wanted.wait_ms, call.max_wait_ms) / 1000
        await questions.waiting.park(call, interactions, seconds, wanted.cursor)

    readings = [_read(questions.store, call, wanted, each) for each in interactions]
    data = _worded(wanted, _result(call, wanted, readings, questions.store.sequence))
    if call.is_streamed and not _fits_an_event(data):
        return Reply(_worded(wanted, _referral(call, wanted, readings, data)))

    for reading in readings:
        if reading.is_own:
            questions.receipts.note(reading.interaction, reading.settled)
    pictured = [
        item
        for reading in readings
        for item, record in zip(reading.items, reading.settled, strict=True)
        if record.sequence > (wanted.cursor or 0) and _has_wanted_images(item, wanted)
    ]
    return await _with_images(questions, call, wanted, data, pictured)


def _read(store: Store, call: Call, wanted: Wanted, interaction: Interaction) -> _Reading:
    if wanted.bearer:
        is_own = may_learn_session = interaction.agent.host == call.host
    else:
        is_own = is_asker(call, wanted.session_id, interaction)
        may_learn_session = is_known_asker(call, wanted.session_id, interaction)
    standing = Standing(store, interaction)
    settled = standing.settled()
    items = values_of(settled, masked=not is_own)
    return _Reading(interaction, is_own, may_learn_session, standing.counts(), settled, items)


def _result(call: Call, wanted: Wanted, readings: list[_Reading], cursor: int) -> Json:
    results = [reading.view() for reading in readings]
    data = results[0]
    if wanted.as_list:
        status = result_status({state for reading in readings for state in reading.states})
        schema = "mousecat.operator-widget.results/1"
        data = {"schema": schema, "status": status, "results": results}
    data["cursor"] = cursor
    pending = [result["interactionId"] for result in results if result["status"] == "pending"]
    if pending:
        data["next"] = await_call(call, wanted, pending, cursor=cursor, waitMs=call.max_wait_ms)
    return data


def _worded(wanted: Wanted, result: Json) -> Json:
    return wanted.bearer.reword(result) if wanted.bearer else result


def _fits_an_event(data: Json) -> bool:
    """An event holds the result twice: as text, and as structured content."""
    return _escaped_bytes(data) + len(to_json(data, ensure_ascii=True)) <= _STREAMED_EVENT_BYTES


def _escaped_bytes(data: Json) -> int:
    return len(to_json(to_json(data).decode(), ensure_ascii=True))


def _referral(call: Call, wanted: Wanted, readings: list[_Reading], data: Json) -> Json:
    """It says "pending", which every agent knows to mean: decide nothing, and follow `next`."""
    ids = [reading.interaction.interaction_id for reading in readings]
    empty = {"results": []} if wanted.as_list else {"interactionId": ids[0], "responses": []}
    return {
        "schema": data["schema"],
        "status": "pending",
        **empty,
        "hint": _TOO_LARGE,
        "next": await_call(call, wanted, ids, cursor=wanted.cursor),
    }


def _has_wanted_images(item: Item, wanted: Wanted) -> bool:
    is_wanted = not wanted.image_item_ids or item.id in wanted.image_item_ids
    return is_wanted and item.answer is not None and bool(item.answer.images)


async def _with_images(
    questions: Questions, call: Call, wanted: Wanted, data: Json, pictured: list[Item]
) -> Reply:
    """Images follow the text in the order of `imagesSent`; `moreImages` fetches the rest."""
    if not pictured:
        return Reply(data)
    room = limits.IMAGE_BYTES_PER_CALL
    if call.is_streamed:
        room = (_STREAMED_EVENT_BYTES - _escaped_bytes(data)) * 3 // 4

    contents: list[bytes] = []
    sent: list[Json] = []
    left_out: dict[str, list[str]] = {}
    for item in pictured:
        images = item.answer.images if item.answer else []
        size = sum(image.size for image in images)
        if call.is_streamed:
            size += len(images) * _IMAGE_OVERHEAD_BYTES
        if size > room:
            left_out.setdefault(item.interaction_id, []).append(item.id)
            continue
        room -= size
        for image in images:
            contents.append(await questions.attachments.read(image.sha256))
            sent.append({"itemId": item.id, "sha256": image.sha256})

    data["imagesSent"] = sent
    if left_out:
        singly = replace(wanted, as_list=False)
        data["moreImages"] = [
            await_call(call, singly, [id], itemIds=item_ids) for id, item_ids in left_out.items()
        ]
    return Reply(data, contents)
