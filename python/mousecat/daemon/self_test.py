"""One question's whole round trip, through the real port, client and store."""

import time

import httpx2
import trio

from mousecat.core.errors import Refusal
from mousecat.core.models import Json
from mousecat.daemon.server import Daemon
from mousecat.hosts.client import connect

_PATIENCE_SECONDS = 20


async def round_trip(daemon: Daemon) -> Json:
    started = time.perf_counter()
    with trio.move_on_after(_PATIENCE_SECONDS) as patience:
        await _ask_answer_and_collect(daemon)
    _check(not patience.cancelled_caught, f"it took more than {_PATIENCE_SECONDS} s")
    elapsed_ms = round((time.perf_counter() - started) * 1000)
    return {"schema": "mousecat.self-test/1", "ok": True, "roundTripMs": elapsed_ms}


async def _ask_answer_and_collect(daemon: Daemon) -> None:
    key = await trio.Path(daemon.workspace.home.operator_key).read_text()
    headers = {"Authorization": f"Bearer {key}"}
    async with (
        httpx2.AsyncClient(base_url=daemon.url, headers=headers, trust_env=False) as operator,
        connect(daemon.mcp_url) as host,
    ):
        _check((await operator.get("/")).is_success, "this installation has no page")

        question = {"interactionId": "self-test", "prompt": "Working?", "options": ["yes", "no"]}
        asked = await host.call_tool("mousecat_ask", question)
        _check(not asked.is_error, f"the ask gave {asked.structured_content}")

        values = {"interactionId": "self-test", "responses": [{"itemId": "item-1", "value": "yes"}]}
        sent = await operator.post("/api/command", json={"commandId": "respond", "values": values})
        _check(sent.is_success, f"the answer gave {sent.text}")

        next_call = asked.structured_content["next"]
        result = (
            await host.call_tool(next_call["tool"], next_call["arguments"])
        ).structured_content
        answers = [response["value"] for response in result["responses"]]
        _check(answers == ["yes"], f"the host collected {result}")


def _check(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Refusal("self-test-failed", f"The self-test failed: {otherwise}.")
