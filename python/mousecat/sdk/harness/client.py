"""Asking, and waiting for as long as the operator takes."""

# Synchronous callers have no cancel scope, so they need a `timeout`.
# ruff: noqa: ASYNC109

import logging
import math
import uuid
from collections.abc import Sequence
from contextlib import suppress
from typing import Unpack

import anyio

from mousecat.sdk.harness.connection import Connection, Whereabouts
from mousecat.sdk.harness.errors import ToolError, TransportError
from mousecat.sdk.harness.fields import AskFields, Fields, Json, as_arguments, checked
from mousecat.sdk.harness.results import Answer, Result, StillPendingError

log = logging.getLogger("mousecat.sdk")

DEFAULT_NAME = "Python SDK"
# Longer than a service manager takes to restart the daemon.
RECONNECT_SECONDS = 15

_POLL_MS = 30_000
_RETRY_SECONDS = 0.25
_LAST_LOOK_SECONDS = 1
_PASSING_REFUSALS = ("too-many-waits", "request-cancelled")
_ALREADY_SETTLED = "no-open-items"


class AsyncClient:
    """One agent on the wall, under asyncio or Trio. It holds nothing that needs closing.

    `name` is what its cards show. Once it has reached the daemon, a call that is safe to repeat
    sits out a restart for `reconnect_seconds`, and a wait for as long as it takes.
    """

    def __init__(
        self,
        name: str = DEFAULT_NAME,
        *,
        reconnect_seconds: float = RECONNECT_SECONDS,
        **whereabouts: Unpack[Whereabouts],
    ) -> None:
        self._connection = Connection(name, **whereabouts)
        self._reconnect_seconds = reconnect_seconds

    async def call(self, tool: str, arguments: Fields | None = None) -> Json:
        """Call any tool, as "history" or "mousecat_history". It is sent once, and never again."""
        name = tool if tool.startswith("mousecat") else f"mousecat_{tool.replace('-', '_')}"
        return await self._connection.call(name, self._signed(name, arguments or {}))

    async def status(self) -> Json:
        return await self._insist("status", {})

    async def ask(
        self, prompt: str, *, timeout: float | None = None, **fields: Unpack[AskFields]
    ) -> Answer:
        """Ask one question and wait. After `timeout` seconds, raise `StillPendingError`."""
        if "items" in fields:
            raise TypeError("ask() takes one question. For several, use post() and wait().")
        started = anyio.current_time()
        arguments = as_arguments({"prompt": prompt, **checked(fields, AskFields)})
        posted = await self._post(arguments, math.inf if timeout is None else timeout)
        remaining = None if timeout is None else timeout - (anyio.current_time() - started)
        return (await self.wait(posted, timeout=remaining)).answers[0]

    async def post(
        self,
        prompt: str | None = None,
        *,
        items: Sequence[str | Fields] | None = None,
        **fields: Unpack[AskFields],
    ) -> Result:
        """Put a question, or several `items`, on the wall without waiting."""
        question = {"prompt": prompt, "items": items, **checked(fields, AskFields)}
        return await self._post(as_arguments(question))

    async def poll(self, asked: Result | str) -> Result:
        """How it stands now. It takes a result, or an interaction's id."""
        result = _as_result(asked)
        if result.status == "observed":
            return result
        return Result(await self._insist(*_reading(result)))

    async def wait(self, asked: Result | str, *, timeout: float | None = None) -> Result:
        """Return when nothing is pending. After `timeout` seconds, raise `StillPendingError`.

        Cancelling ends the wait and leaves the question.
        """
        latest = _as_result(asked)
        if latest.status == "observed":
            return latest
        tool, reading = _reading(latest)
        with anyio.move_on_after(timeout):
            await self._connection.open()
            while True:
                try:
                    latest = await self._wait_once(tool, reading)
                except ToolError as error:
                    if error.code not in _PASSING_REFUSALS:
                        raise
                else:
                    if latest.status != "pending":
                        return latest
                # A daemon that is stopping ends each wait at once.
                await anyio.sleep(_RETRY_SECONDS)
        with anyio.move_on_after(_LAST_LOOK_SECONDS), suppress(TransportError):
            latest = Result(await self.call(tool, reading))
            if latest.status != "pending":
                return latest
        raise StillPendingError(latest)

    async def withdraw(self, asked: Result | str, reason: str | None = None) -> Result:
        """Take what is still pending off the wall. Any answer that came first is in the result."""
        result = _as_result(asked)
        closing = {**_naming(result), "action": "close", "reason": reason}
        try:
            await self._insist("widget", closing)
        except ToolError as error:
            if error.code != _ALREADY_SETTLED:
                raise
        return await self.poll(result)

    async def _wait_once(self, tool: str, reading: Json) -> Result:
        reply = await self._repeat(tool, {**reading, "waitMs": _POLL_MS}, math.inf)
        # A stream leaves out images that are too large for it, or else the answers and progress.
        is_whole = "progress" in reply and "moreImages" not in reply
        return Result(reply if is_whole else await self._repeat(tool, reading, math.inf))

    def _signed(self, tool: str, arguments: Fields) -> Json:
        return dict(arguments)

    async def _post(self, arguments: Json, patience: float | None = None) -> Result:
        """With an id of its own, a repeat finds the question instead of asking it twice."""
        id = arguments.get("interactionId") or f"q-{uuid.uuid4()}"
        try:
            posted = await self._insist("ask", {**arguments, "interactionId": id}, patience)
        except ToolError as error:
            # Nobody else has an id that was made here, so the first attempt arrived.
            if error.code != "duplicate-interaction-id" or "interactionId" in arguments:
                raise
            posted = {}
        # Even if this is a replay of something settled, the answers have yet to be read.
        return Result({**posted, "interactionId": id, "status": "pending"})

    async def _insist(self, tool: str, arguments: Json, patience: float | None = None) -> Json:
        """A daemon that was never there is reported at once."""
        await self._connection.open()
        seconds = self._reconnect_seconds if patience is None else patience
        return await self._repeat(tool, arguments, seconds)

    async def _repeat(self, tool: str, arguments: Json, patience: float) -> Json:
        deadline, has_warned = anyio.current_time() + patience, False
        while True:
            try:
                return await self.call(tool, arguments)
            except TransportError as error:
                if not error.may_pass or anyio.current_time() >= deadline:
                    raise
                if not has_warned:
                    log.warning("Waiting for Mousecat to come back: %s", error.message)
                    has_warned = True
            await anyio.sleep(_RETRY_SECONDS)


def _as_result(asked: Result | str) -> Result:
    return (
        asked
        if isinstance(asked, Result)
        else Result({"interactionId": asked, "status": "pending"})
    )


def _naming(result: Result) -> Json:
    """With the session that asked, which may be another than this connection's."""
    session_id = result.data.get("next", {}).get("arguments", {}).get("sessionId")
    return {"interactionId": result.interaction_id, "sessionId": session_id}


def _reading(result: Result) -> tuple[str, Json]:
    """The call that reads it again. A skill's needs the capability that it came with."""
    reading = {**_naming(result), "action": "await"}
    match result.data.get("continuation"):
        case {"arguments": {"continuationToken": token}} | {"framework": {"resultToken": token}}:
            return "skill", {**reading, "continuationToken": token}
    return "widget", reading
