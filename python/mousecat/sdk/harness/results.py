"""What the operator said, in a form where no answer cannot be taken for a yes."""

import base64
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NoReturn

from mousecat.sdk.harness.errors import MousecatError, NotAnsweredError
from mousecat.sdk.harness.fields import Json


@dataclass(frozen=True)
class Answer:
    """The end of one question. `id` is the seam's or the item's; `data` is the whole response."""

    id: str
    status: Literal["answered", "held", "withdrawn"]
    data: Json = field(repr=False)
    # The PNGs that the operator attached.
    images: tuple[bytes, ...] = field(default=(), repr=False)

    @property
    def value(self) -> Any:
        """The note if one was written, or else what was chosen. Raises unless answered."""
        return self._answered()["value"]

    @property
    def choice(self) -> Any:
        """The chosen option's value, note or no note; None if none was. Raises unless answered."""
        return self._answered()["selectedOption"]

    @property
    def notes(self) -> str | None:
        """What the operator wrote, or why the question was withdrawn."""
        return self.data.get("notes") or self.data.get("reason")

    @property
    def approved(self) -> bool:
        """Whether "approve" was chosen, with no note or comment that might be a condition."""
        has_words = self.notes or self.data.get("comments")
        return self.status == "answered" and self.choice == "approve" and not has_words

    def __bool__(self) -> NoReturn:
        raise TypeError("An answer may be a no or a hold. Test .approved, .status or .value.")

    def _answered(self) -> Json:
        if self.status != "answered":
            why = f": {self.notes}" if self.notes else ""
            raise NotAnsweredError(
                self.status, f"{self.id} has no answer; it is {self.status}{why}"
            )
        return self.data


@dataclass(frozen=True, repr=False)
class Result:
    """How an ask or a skill stands. `data` is the daemon's reply, with any capability in it.

    Another process can take it up: save `data` as a secret, and make a `Result` of it again.
    """

    data: Json

    # Python would otherwise iterate by calling `__getitem__` with 0. Iterate `answers`.
    __iter__ = None

    @property
    def interaction_id(self) -> str | None:
        """None for a Total Recall, which asks nothing."""
        return self.data.get("interactionId")

    @property
    def status(self) -> Literal["pending", "answered", "held", "withdrawn", "observed"]:
        return self.data["status"]  # type: ignore[no-any-return]

    @cached_property
    def answers(self) -> tuple[Answer, ...]:
        """Those that are settled so far: the responses in order, and then the withdrawn."""
        images = defaultdict[str, list[bytes]](list)
        sent = zip(self.data.get("imagesSent", ()), self.data.get("imageContent", ()), strict=False)
        for entry, content in sent:
            images[entry["itemId"]].append(base64.b64decode(content["data"]))
        lineages = {item["id"]: item.get("lineage") for item in self.data.get("items", ())}

        def answer(entry: Json) -> Answer:
            item_id = entry["itemId"]
            lineage = entry.get("lineage") or lineages.get(item_id)
            id = lineage["threadId"] if lineage else item_id
            return Answer(id, entry.get("status", "withdrawn"), entry, tuple(images[item_id]))

        entries = *self.data.get("responses", ()), *self.data.get("withdrawn", ())
        return tuple(map(answer, entries))

    def __getitem__(self, id: str) -> Answer:
        """By the id of the item or seam."""
        found = [each for each in self.answers if id in (each.id, each.data["itemId"])]
        if not found and self.status == "pending":
            raise NotAnsweredError("pending", f"{id} has no answer yet.")
        if len(found) != 1:
            raise KeyError(f"{id!r} names {len(found)} answers.")
        return found[0]

    def __bool__(self) -> NoReturn:
        raise TypeError("A result may be pending or held. Test .status.")

    def __repr__(self) -> str:
        return f"<Result {self.interaction_id} {self.status}>"


class StillPendingError(MousecatError, TimeoutError):
    """The time ran out. The question stays on the wall, and `result` can be waited on again."""

    def __init__(self, result: Result) -> None:
        super().__init__("timed-out", f"The operator has not settled {result.interaction_id} yet.")
        self.result = result

    def __reduce__(self) -> tuple[type["StillPendingError"], tuple[Result]]:
        return type(self), (self.result,)
