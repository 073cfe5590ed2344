"""One definition per action: its input model, the grant it needs, and its handler.

Validation, the advertised schema, permit checks, `help` and the reference docs derive from these.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

import trio
from pydantic import AliasChoices, Field, JsonValue

from mousecat.core.inputs import Input, InputT, Label
from mousecat.core.models import Json

ResultT = TypeVar("ResultT")


class Permit(Input):
    profile_id: Label = Field(validation_alias=AliasChoices("profileId", "id"))


class ActionInput(Input):
    permit: Permit | None = Field(None, description="Narrows this call to one grant.")

    @property
    def is_sensitive(self) -> bool:
        """Whether the request holds text that must not reach the disk."""
        return False

    def for_a_card(self, arguments: Json) -> Json:
        """What an approval shows, and is bound to by a digest that does reach the disk."""
        return arguments


async def _ignore_progress(progress: float, total: float | None, message: str | None) -> None:
    return


@dataclass(frozen=True)
class Call:
    """Who is calling, and what their connection allows."""

    host: str
    grants: frozenset[str]
    client: str
    max_wait_ms: int
    conversation: str | None = None
    # Where the host started its bridge, if it uses one.
    cwd: str | None = None
    # Work on a large request moves to a thread; for a small one the hop would cost more.
    is_large: bool = False
    # The reply is one server-sent event, which clients limit in size.
    is_streamed: bool = False
    # It comes from a host's own prompt, and lasts only while that is open.
    is_hook: bool = False
    report_progress: Callable[[float, float | None, str | None], Awaitable[None]] = _ignore_progress
    on_cancel: list[Callable[[], None]] = field(default_factory=list)
    # The grant to which the caller has narrowed this call. `grants` is narrowed already.
    permit: str | None = None
    cancelled: trio.Event = field(default_factory=trio.Event, compare=False)

    def cancel(self) -> None:
        """End whatever the call is waiting for, now or later. What it has stored stays."""
        self.cancelled.set()
        for callback in self.on_cancel:
            callback()

    def when_cancelled(self, stop: Callable[[], None]) -> None:
        """A cancellation may have come already, before there was anything to stop."""
        self.on_cancel.append(stop)
        if self.cancelled.is_set():
            stop()

    async def compute(self, work: Callable[[], ResultT], *, blocks: bool = False) -> ResultT:
        return await trio.to_thread.run_sync(work) if blocks or self.is_large else work()


class EncodedImage(NamedTuple):
    """An image that came in base64, and goes on as it came."""

    data: str
    mime_type: str


@dataclass(frozen=True)
class Reply:
    data: Json
    images: Sequence[bytes] = ()
    image_type: str = "image/png"
    encoded_images: Sequence[EncodedImage] = ()


@dataclass(frozen=True)
class GrantRule(Generic[InputT]):
    """A grant that depends on the call, as when it names another host's work.

    `words` follow "Needs" in the reference. Where `decide` gives no grant, the handler checks.
    """

    words: str
    decide: Callable[[Call, InputT], str | None] = lambda call, request: None


@dataclass(frozen=True)
class Action(Generic[InputT]):
    """A `permit` must name its `grant`. The host must hold `also_needs` too, whatever that says.

    The fields of an action that is not `advertised` are shown only by `help`.
    """

    summary: str
    input: type[InputT]
    handler: Callable[[Call, InputT], Awaitable[Reply]]
    example: Mapping[str, JsonValue]
    grant: str | GrantRule[InputT] | None = None
    advertised: bool = True
    also_needs: str | None = None

    def grant_for(self, call: Call, request: InputT) -> str | None:
        return self.grant.decide(call, request) if isinstance(self.grant, GrantRule) else self.grant


@dataclass(frozen=True)
class Tool:
    """A `core` tool is also in the short tool list.

    A call that names no action gets its `implied_action`, or else the first.
    The calls of one that `acts_over_time` stop when their client hangs up, even with no `waitMs`.
    Those of one that `waits_unasked` are also sent progress without it.
    One that `acts_outside` Mousecat is listed as open-world and possibly destructive.
    `refused` maps actions that exist but are never a host's to the code and message it gets.
    `failure_fields` gives what older clients read from a failed result, given its code.
    """

    name: str
    title: str
    description: str
    actions: Mapping[str, Action[Any]]
    core: bool = False
    read_only: bool = False
    acts_over_time: bool = False
    implied_action: Callable[[Json], str | None] = lambda arguments: None
    refused: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    failure_fields: Callable[[str], Json] = lambda code: {}
    acts_outside: bool = False
    waits_unasked: bool = False

    @property
    def listed_name(self) -> str:
        return f"mousecat_{self.name}"

    @property
    def dotted_name(self) -> str:
        """Accepted in calls but never listed: a dot hides the whole server in some hosts."""
        return f"mousecat.{self.name.replace('_', '-')}"
