"""What the operator sends: answers, holds, deferrals, corrections and drafts."""

from typing import Annotated, Literal

from pydantic import Field

from mousecat.core import limits
from mousecat.core.inputs import FreeJson, Identifier, Input, Label, Text, list_of
from mousecat.core.models import Image, Origin
from mousecat.questions.model import Answer, Comment

CommandId = Literal["respond", "hold", "defer", "correct"]
ItemKey = Annotated[str, Field(max_length=2 * limits.ID_BYTES)]

_Selections = Annotated[list[FreeJson], list_of(limits.OPTIONS_PER_ITEM)]


class CommentInput(Input):
    quote: Text = ""
    text: Text = ""
    start_line: int | None = Field(None, ge=1)
    end_line: int | None = Field(None, ge=1)


class ImageReference(Input):
    sha256: str = Field(pattern="^[0-9a-f]{64}$")
    width: int
    height: int
    size: int
    name: Label | None = None
    origin: Origin | None = None


class AnswerInput(Input):
    choices: Annotated[list[int], list_of(limits.OPTIONS_PER_ITEM)] | None = None
    value: FreeJson = None
    notes: Text = ""
    comments: Annotated[list[CommentInput], list_of(limits.COMMENTS_PER_ANSWER)] = []
    images: Annotated[list[ImageReference], list_of(limits.IMAGES_PER_ITEM)] = []

    def as_entered(self) -> Answer:
        return Answer(
            choices=self.choices,
            value=None if self.value is None else str(self.value),
            notes=self.notes,
            comments=[Comment(**dict(comment)) for comment in self.comments],
            images=[Image(**dict(image)) for image in self.images],
        )


class ResponseInput(AnswerInput):
    """An answer to one item. Options are named by `choices`, or by value or label."""

    item_id: Identifier | None = None
    revision: int | None = None
    status: Literal["answered", "held", "deferred"] | None = None
    selected_option: FreeJson = None
    selected_options: _Selections | None = None
    checklist: _Selections | None = None
    ranking: _Selections | None = None


class CommandValues(Input):
    field_codes = {"interactionId": "invalid-interaction-id"}

    interaction_id: Identifier
    responses: Annotated[list[ResponseInput], list_of(limits.ITEMS_PER_ASK)] = []


class Command(Input):
    """`values` is read apart, because its faults have a status of their own."""

    command_id: Label
    values: dict[str, object] = {}
    brief: bool = False


class SaveDraft(Input):
    """With no `answer` it discards the draft. `revision` is the item's, as the tab last saw it."""

    key: ItemKey
    revision: int
    writer: Label
    answer: AnswerInput | None = None
