"""The bodies of requests: one alone, and those of calls that wait side by side."""

import json
from concurrent.futures import Future

from bench.clients import HANDSHAKE
from bench.limits.area import Area, accepted, expect
from bench.limits.rig import PATIENCE_MS, Rig
from mousecat.core import limits
from mousecat.core.json_values import ValueCounter
from mousecat.core.models import Json
from support.daemons import eventually

area = Area()

# Lists within lists take the most memory for each value.
_DENSE_VALUES = 9
_DENSE = b"[[[[[[[[0]]]]]]]],"


def _body(id: str, *, size: int = 0, values: int = 0, wait_ms: int = PATIENCE_MS) -> bytes:
    """A wait for that interaction, with as much beside it as it takes."""
    arguments = {"action": "await", "interactionId": id, "waitMs": wait_ms, "bulk": ["%b", "%b"]}
    params = {"name": "mousecat_widget", "arguments": arguments}
    call = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params})
    frame = call.replace('["%b"', "[%b0").encode()
    counter = ValueCounter()
    counter.add(frame)
    dense, rest = divmod(max(values - counter.values, 0), _DENSE_VALUES)
    lists = _DENSE * dense + b"0," * rest
    return frame % (lists, b"x" * (size - len(frame % (lists, b""))))


def _post(rig: Rig, body: bytes) -> Json:
    headers = {
        "Authorization": f"Bearer {rig.host.token}",
        "Content-Type": "application/json",
        "Accept": "application/json",
        "MCP-Protocol-Version": HANDSHAKE,
    }
    reply = rig.daemon.http.post("/mcp", content=body, headers=headers, timeout=None).json()
    return dict(reply["result"]["structuredContent"] if "result" in reply else reply)


def _fill(rig: Rig, id: str, bodies: list[bytes], one_more: bytes, limit: int) -> None:
    """The answer gets through, and then there is room again."""
    waiting: list[Future[Json]] = []
    for body in bodies:
        waiting.append(rig.threads.submit(_post, rig, body))
        eventually(lambda: rig.daemon.counts()["waitingCalls"] == len(waiting), 60)
    rig.refused(lambda: _post(rig, one_more), limit)
    rig.daemon.answer(id, notes="This one")
    statuses = {each.result().get("status") for each in waiting}
    expect(statuses == {"answered"}, statuses)
    accepted(_post(rig, one_more))


@area.drives("BODY_BYTES")
def _one(rig: Rig, limit: int) -> None:
    id = rig.host.ask()["interactionId"]
    rig.either_side(limit, lambda size: _post(rig, _body(id, size=size, wait_ms=0)))


@area.drives("REQUESTS_BYTES")
def _bytes(rig: Rig, limit: int) -> None:
    id = rig.host.ask()["interactionId"]
    bodies = [_body(id, size=limits.BODY_BYTES)] * (limit // limits.BODY_BYTES)
    _fill(rig, id, bodies, _body(id, size=20_000, wait_ms=0), limit)


@area.drives("REQUESTS_VALUES")
def _values(rig: Rig, limit: int) -> None:
    id = rig.host.ask()["interactionId"]
    densest = _body(id, values=(limits.BODY_BYTES - limits.KIB) // len(_DENSE) * _DENSE_VALUES)
    bodies = [densest, _body(id, values=limit)]
    _fill(rig, id, bodies, _body(id, values=1_000, wait_ms=0), limit)
