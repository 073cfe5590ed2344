"""`mousecat_feed`: an agent's eyes on a feed, and its hands."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

import trio
from pydantic import Field

from mousecat.access.model import OBSERVER, TOOL_INVOCATION
from mousecat.core.actions import Action, ActionInput, Call, GrantRule, Reply, Tool
from mousecat.core.inputs import Identifier, everyday
from mousecat.core.models import Json, digest
from mousecat.feeds import steering
from mousecat.feeds.frame_action import FrameRequest, frame_reply, newest_facts
from mousecat.feeds.model import FeedStatus
from mousecat.feeds.observation_actions import observation_actions
from mousecat.feeds.operations import Operations, cancelled_unsent
from mousecat.feeds.requests import OneFeed
from mousecat.feeds.service import Feeds

DESCRIPTION = """\
Look at a running simulation or game, and steer it. "list" names the feeds and their cameras; \
"status" adds the commands that one declares. "frame" returns a camera's picture with its source \
clock and telemetry; check `connection`, since only "live" is the present. "wait_frames" waits for \
new frames, as after a command. "people", "person" and "graph" give who is in it, what one of them \
believes and predicts, and the evidence. "command" needs the operator's grant and a new \
operationId; repeat the id to retry safely. To show the operator a frame, put its `reference` in \
mousecat_ask's images."""

_DEFAULT_WAIT_MS = 10_000


class WaitFrames(OneFeed):
    count: Annotated[int, Field(gt=0), everyday("How many new frames to wait for.")] = 1
    after: int | None = Field(None, ge=0, description="Count from this frame number, not from now.")
    wait_ms: Annotated[float, everyday("How long to wait at most.")] = _DEFAULT_WAIT_MS


class CommandRequest(OneFeed, steering.Order):
    operation_id: Annotated[Identifier, everyday("Your own id for this command.")]


def feed_tool(feeds: Feeds, operations: Operations) -> Tool:
    handlers = _Handlers(feeds, operations)
    feed: Json = {"feedId": "village"}
    actions: dict[str, Action[Any]] = {
        "list": Action("List the feeds.", ActionInput, handlers.list, {}, OBSERVER),
        "status": Action("Report on one feed in full.", OneFeed, handlers.status, feed, OBSERVER),
        "frame": Action(
            "Return a picture.",
            FrameRequest,
            partial(frame_reply, feeds),
            {**feed, "camera": "pond"},
            OBSERVER,
        ),
        "wait_frames": Action(
            "Wait for new frames.", WaitFrames, handlers.wait, {**feed, "count": 30}, OBSERVER
        ),
        **observation_actions(feeds),
        "command": Action(
            "Send a declared command, or a sequence of held controls.",
            CommandRequest,
            handlers.command,
            {**feed, "operationId": "op-1", "command": "speed", "arguments": {"value": 2}},
            GrantRule(f"`{TOOL_INVOCATION}`, whole or for that feed", handlers.grant_to_command),
        ),
    }
    return Tool("feed", "Live feeds", DESCRIPTION, actions, acts_over_time=True)


@dataclass(frozen=True)
class _Handlers:
    feeds: Feeds
    operations: Operations

    async def list(self, call: Call, request: ActionInput) -> Reply:
        feeds = [summary_of(status) for status in self.feeds.statuses()]
        return Reply({"schema": "mousecat.feed-list/1", "feeds": feeds})

    async def status(self, call: Call, request: OneFeed) -> Reply:
        feed = await self.feeds.attend(request.feed_id)
        status = feed.status().model_dump(mode="json", exclude_none=True)
        if feed.observation:
            status["scene"] = feed.observation.scene.model_dump(mode="json", exclude_none=True)
        return Reply({"schema": "mousecat.feed-status/1", **status, "newest": newest_facts(feed)})

    async def wait(self, call: Call, request: WaitFrames) -> Reply:
        feed = await self.feeds.attend(request.feed_id)
        start = feed.frames if request.after is None else min(request.after, feed.frames)
        seconds = min(max(request.wait_ms, 0), call.max_wait_ms) / 1000
        with feed.attention.held(), trio.move_on_after(seconds) as scope:
            call.when_cancelled(scope.cancel)
            await feed.until_frame(start + request.count)
        return Reply(
            {
                "schema": "mousecat.feed-wait/1",
                "feedId": feed.id,
                "connection": feed.connection,
                "reached": feed.frames >= start + request.count,
                "newFrames": feed.frames - start,
                "newest": newest_facts(feed),
            }
        )

    def grant_to_command(self, call: Call, request: CommandRequest) -> str | None:
        """A retry only reads its outcome, so an approval given once also covers it."""
        if self.operations.exists(call.host, request.operation_id):
            return None
        if TOOL_INVOCATION in call.grants:
            return TOOL_INVOCATION
        grant = steering.grant_to_steer(request.feed_id)
        if grant not in call.grants and OBSERVER in call.grants:
            steering.refuse_early(self.feeds.find(request.feed_id), request)
        return grant

    async def command(self, call: Call, request: CommandRequest) -> Reply:
        # A retry may hold no grant, so `once` must see it before its first try can free the id.
        if not self.operations.exists(call.host, request.operation_id):
            await self._attend_unless_cancelled(call, request.feed_id)
        settled = await self.operations.once(
            call,
            request.operation_id,
            digest(request.model_dump(mode="json", exclude={"permit"})),
            lambda: steering.prepare(self.feeds.find(request.feed_id), request, call.host),
        )
        return Reply(
            {
                "schema": "mousecat.feed-command/1",
                "feedId": request.feed_id,
                "operationId": request.operation_id,
                **settled.outcome.to_json(),
                "idempotentReplay": settled.is_replay,
            }
        )

    async def _attend_unless_cancelled(self, call: Call, feed_id: str) -> None:
        """Reading a folder can take seconds, during which the host may be revoked."""
        if self.feeds.get(feed_id) is None:
            return
        with trio.CancelScope() as scope:
            call.when_cancelled(scope.cancel)
            await self.feeds.attend(feed_id)
        if scope.cancel_called:
            raise cancelled_unsent()


def summary_of(status: FeedStatus) -> Json:
    return {
        "feedId": status.id,
        **status.model_dump(include={"label", "project_ref", "host", "connection"}),
        "cameras": [camera.id for camera in status.cameras],
    }
