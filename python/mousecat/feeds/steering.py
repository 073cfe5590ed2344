"""Sending a producer the commands that it declared, and sequences of held controls."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Annotated

import trio
from pydantic import Field

from mousecat.access.model import TOOL_INVOCATION
from mousecat.core import limits
from mousecat.core.errors import Refusal
from mousecat.core.inputs import FreeObject, Input, everyday, list_of
from mousecat.core.models import Json
from mousecat.feeds.command_log import Tracker
from mousecat.feeds.declarations import INPUT, DeclaredCommand, Name
from mousecat.feeds.feed import Feed
from mousecat.feeds.model import Outcome
from mousecat.feeds.offers import not_live, obstacle, takes_commands
from mousecat.feeds.producer import Producer
from mousecat.feeds.targets import aimed, camera_for

# A hold is a lease: if the daemon dies before it can release, the producer lets go by itself.
_LEASE_GRACE_MS = 250
_RELEASE: Json = {"type": "hold", "controls": [], "forMs": 0}
_CUT_SHORT = Outcome(status="interrupted", message="It was cancelled, and its controls released.")


class Step(Input):
    hold: Annotated[
        list[Name], list_of(limits.COMMANDS_PER_FEED), everyday("Controls; none for a pause.")
    ] = []
    ms: Annotated[int, Field(gt=0), everyday(aliases=("ms", "durationMs"))]


class Order(Input):
    command: Annotated[Name, everyday(f'One that the feed declares, or "{INPUT}" with steps.')]
    camera: Annotated[Name | None, everyday("One camera's id.")] = None
    arguments: Annotated[FreeObject, everyday("The command's parameters.")] = {}
    steps: Annotated[
        list[Step], list_of(limits.INPUT_STEPS), everyday("Controls to hold, in turn.")
    ] = []


def prepare(feed: Feed, order: Order, by: str | None = None) -> Callable[[], Awaitable[Outcome]]:
    """Check the order, and return the work of carrying it out. `by` is the host that gives it."""
    if order.command == INPUT and feed.hello.controls:
        if not takes_commands(feed):
            raise not_live(feed)
        _check_steps(feed, order.steps)
        return _Sequence(feed.producer, order.steps, feed.command_log.tracker(INPUT, None, by)).play
    command = taken(feed, order.command)
    camera = camera_for(feed, command, order.camera)
    message = {
        "type": "command",
        "name": command.name,
        "camera": camera,
        "arguments": aimed(feed, command, command.checked(order.arguments)),
    }
    track = feed.command_log.tracker(command.name, camera, by)
    return partial(feed.producer.request, feed.in_producers_terms(message), track)


def refuse_early(feed: Feed, order: Order) -> None:
    """The operator is not asked to approve what would be refused anyway.

    That cannot be told of a folder that is not being read.
    """
    if feed.source == "socket" or (feed.attention.is_paid and feed.observation):
        prepare(feed, order)


def grant_to_steer(feed_id: str) -> str:
    return f"{TOOL_INVOCATION}:feed:{feed_id}"


def taken(feed: Feed, name: str) -> DeclaredCommand:
    """The declaration of a command that the feed takes just now."""
    command = next((each for each in feed.hello.commands if each.name == name), None)
    if command is None:
        raise _not_declared(feed) if takes_commands(feed) else not_live(feed)
    if refusal := obstacle(feed, command):
        raise refusal
    return command


def _not_declared(feed: Feed) -> Refusal:
    names = [command.name for command in feed.hello.commands] + [INPUT] * bool(feed.hello.controls)
    message = f"command: {feed.id} declares {', '.join(names) or 'none'}."
    return Refusal("command-not-declared", message, http_status=400)


def _check_steps(feed: Feed, steps: list[Step]) -> None:
    if not steps:
        raise Refusal("invalid-input", "steps: is required.", http_status=400, field="steps")
    if (total := sum(step.ms for step in steps)) > limits.INPUT_SEQUENCE_MS:
        message = f"steps: last {total} ms; the limit is {limits.INPUT_SEQUENCE_MS}."
        raise Refusal("limit-exceeded", message, http_status=400)
    for at, step in enumerate(steps):
        if not set(step.hold) <= set(feed.hello.controls):
            message = f"steps[{at}].hold: {feed.id} declares {', '.join(feed.hello.controls)}."
            raise Refusal("command-not-declared", message, http_status=400)


@dataclass(frozen=True)
class _Sequence:
    producer: Producer
    steps: list[Step]
    track: Tracker

    async def play(self) -> Outcome:
        if self.producer.is_holding:
            raise Refusal("feed-busy", "Another input sequence is running. Nothing was sent.")
        outcome = None
        self.producer.is_holding = True
        try:
            first = await self.producer.request(_hold(self.steps[0]))
            self.track(None)
            try:
                outcome = await self._hold_in_turn(first)
            finally:
                self.track(outcome or _CUT_SHORT)
            return outcome
        finally:
            if outcome is None or outcome.status != "applied":
                self.producer.tell({**_RELEASE, "id": 0})
            self.producer.is_holding = False

    async def _hold_in_turn(self, outcome: Outcome) -> Outcome:
        """`outcome` is that of the first step, after which nothing may be refused."""
        deadline = trio.current_time()
        following = [*map(_hold, self.steps[1:]), _RELEASE]
        for number, (step, message) in enumerate(zip(self.steps, following, strict=True), 1):
            if outcome.status != "applied":
                break
            deadline += step.ms / 1000
            with trio.move_on_at(deadline):
                await self.producer.gone.wait()
            try:
                outcome = await self.producer.request(message)
            except Refusal:
                reason = f"The producer went away during step {number} of {len(self.steps)}."
                return Outcome(status="interrupted", message=reason)
        return outcome


def _hold(step: Step) -> Json:
    return {"type": "hold", "controls": step.hold, "forMs": step.ms + _LEASE_GRACE_MS}
