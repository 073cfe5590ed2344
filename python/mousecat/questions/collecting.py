"""Handing results to a host: the responses, their images, and the call to make next."""

from collections.abc import Collection
from dataclasses import dataclass

from pydantic_core import to_json

from mousecat.core import limits
from mousecat.core.actions import Call, Reply
from mousecat.core.models import Json
from mousecat.questions.model import Interaction, Item, result_status
from mousecat.questions.records import items_of
from mousecat.questions.service import Questions
from mousecat.questions.views import result_view, values_of

# A call that waits is answered as one server-sent event, which the official Python client
# refuses beyond 1 MiB.
_STREAMED_EVENT_BYTES = 1000 * limits.KIB


@dataclass(frozen=True)
class Wanted:
    """What a call asks of its result."""

    wait_ms: float = 0
    cursor: int | None = None
    as_list: bool = False
    image_item_ids: Collection[str] = ()


def next_call(
    call: Call, interaction_ids: list[str], cursor: int, *, as_list: bool = False
) -> Json:
    which = (
        {"interactionIds": interaction_ids} if as_list else {"interactionId": interaction_ids[0]}
    )
    return _await_call(**which, cursor=cursor, waitMs=call.max_wait_ms)


def _await_call(**arguments: object) -> Json:
    return {"tool": "mousecat_widget", "arguments": {"action": "await", **arguments}}


async def collect(
    questions: Questions, call: Call, interactions: list[Interaction], wanted: Wanted
) -> Reply:
    if wanted.wait_ms > 0:
        seconds = min(wanted.wait_ms, call.max_wait_ms) / 1000
        await questions.waiting.park(call, interactions, seconds, wanted.cursor)

    results: list[Json] = []
    all_items: list[Item] = []
    pictured: list[Item] = []
    for interaction in interactions:
        records = items_of(questions.store, interaction)
        is_own = interaction.agent.host == call.host
        if is_own:
            questions.receipts.note(interaction, records)
        items = values_of(records, masked=not is_own)
        results.append(result_view(interaction, items))
        all_items += items
        pictured += [
            item
            for item, record in zip(items, records, strict=True)
            if record.sequence > (wanted.cursor or 0) and _has_wanted_images(item, wanted)
        ]

    data = results[0]
    if wanted.as_list:
        schema = "mousecat.operator-widget.results/1"
        data = {"schema": schema, "status": result_status(all_items), "results": results}
    data["cursor"] = cursor = questions.store.sequence
    pending = [result["interactionId"] for result in results if result["status"] == "pending"]
    if pending:
        data["next"] = next_call(call, pending, cursor, as_list=wanted.as_list)
    return await _with_images(questions, data, pictured, is_streamed=wanted.wait_ms > 0)


def _has_wanted_images(item: Item, wanted: Wanted) -> bool:
    is_wanted = not wanted.image_item_ids or item.id in wanted.image_item_ids
    return is_wanted and item.answer is not None and bool(item.answer.images)


async def _with_images(
    questions: Questions, data: Json, pictured: list[Item], *, is_streamed: bool
) -> Reply:
    """Images follow the text in the order of `imagesSent`; `moreImages` fetches the rest."""
    if not pictured:
        return Reply(data)
    room = limits.IMAGE_BYTES_PER_CALL
    if is_streamed:
        escaped_text = len(to_json(to_json(data).decode(), ensure_ascii=True))
        room = (_STREAMED_EVENT_BYTES - escaped_text) * 3 // 4

    contents: list[bytes] = []
    sent: list[Json] = []
    left_out: dict[str, list[str]] = {}
    for item in pictured:
        images = item.answer.images if item.answer else []
        size = sum(image.size for image in images)
        # A call that does not wait always makes headway, however large one answer is.
        if size > room and (is_streamed or contents):
            left_out.setdefault(item.interaction_id, []).append(item.id)
            continue
        room -= size
        for image in images:
            contents.append(await questions.attachments.read(image.sha256))
            sent.append({"itemId": item.id, "sha256": image.sha256})

    data["imagesSent"] = sent
    if left_out:
        data["moreImages"] = [
            _await_call(interactionId=id, itemIds=item_ids) for id, item_ids in left_out.items()
        ]
    return Reply(data, contents)
