"""Asks, answers and waits."""

import json
import subprocess
from functools import partial

from pydantic_core import to_json

from bench import largest
from bench.clients import HANDSHAKE
from bench.limits.area import Area, accepted, expect
from bench.limits.rig import PATIENCE_MS, Rig
from bench.servers import MOUSECATD, environment
from mousecat.core import limits
from mousecat.core.models import Json
from mousecat.questions.ml_review_intake import ml_review_of
from support.reviews import review, review_ask, scene

area = Area()


def _one_call(name: str, rig: Rig, limit: int) -> None:
    def attempt(size: int) -> Json:
        tool, arguments = largest.CALLS[name](size)
        return rig.host.call(tool, **arguments)

    rig.either_side(limit, attempt)


for _name in largest.CALLS:
    area.drives(_name)(partial(_one_call, _name))


@area.drives("STORED_BYTES_PER_ASK")
def _stored(rig: Rig, limit: int) -> None:
    """A request of 1 MB, whose default options every item copies."""
    options = [{"label": name, "description": "x" * 20_000} for name in largest.numbered(25)]

    def ask(text_bytes: int) -> Json:
        whole, rest = divmod(text_bytes, 25 * 20_000)
        last = {"description": "x" * rest, "options": ["Yes", "No"]}
        return rig.host.ask(options=options, items=[*largest.numbered(whole), last])

    # The records' own fields count too.
    accepted(ask(limit * 99 // 100))
    rig.refused(lambda: ask(limit + 1), limit)


@area.drives("SENSITIVE_BYTES")
def _sensitive_text(rig: Rig, limit: int) -> None:
    def ask(items: int) -> Json:
        return rig.host.ask(
            items=[{"description": "x" * limits.TEXT_CHARS}] * items, sensitive=True
        )

    # One short of what the text alone would allow, since the records' own fields count too.
    for _ in range(limit // limits.TEXT_CHARS - 1):
        accepted(ask(1))
    rig.refused(lambda: ask(2), limit)


@area.drives("COMMENTS_PER_ANSWER")
def _comments(rig: Rig, limit: int) -> None:
    def answer(count: int) -> Json:
        comments = [{"quote": "Step", "text": "Why?"}] * count
        id = rig.host.ask()["interactionId"]
        reply: Json = rig.daemon.command("respond", id, {"itemId": "item-1", "comments": comments})
        return reply

    rig.either_side(limit, answer)


@area.drives("INTERACTIONS_PER_WAIT")
def _interactions(rig: Rig, limit: int) -> None:
    ids = [rig.host.ask()["interactionId"] for _ in range(limit + 1)]
    wait = partial(rig.host.call, "mousecat_widget", action="await")
    rig.either_side(limit, lambda count: wait(interactionIds=ids[:count]))


@area.drives("ML_REVIEW_BYTES")
def _review(rig: Rig, limit: int) -> None:
    def with_evidence(chars: int) -> Json:
        shares = [len(range(at, chars, 12)) for at in range(12)]
        facts = [{"label": "Seen", "value": "x" * share} for share in shares]
        return {"evidence": facts, "scenePreview": None}

    rest = len(to_json(ml_review_of(review(**with_evidence(12)), "").as_sent())) - 12
    rig.either_side(limit, lambda size: rig.host.ask(**review_ask(**with_evidence(size - rest))))


@area.drives("SCENE_PREVIEW_BYTES")
def _scene(rig: Rig, limit: int) -> None:
    def with_note(chars: int) -> Json:
        return {"scenePreview": scene(locations=[*scene()["locations"], {"note": "x" * chars}])}

    bare = ml_review_of(review(**with_note(0)), "").scene_preview
    assert bare
    rest = len(to_json(bare.as_sent()))
    rig.either_side(limit, lambda size: rig.host.ask(**review_ask(**with_note(size - rest))))


@area.drives("BRIDGED_CALLS")
def _bridged(rig: Rig, limit: int) -> None:
    pipe = subprocess.PIPE
    command, variables = [MOUSECATD, "mcp"], environment(rig.home)
    with subprocess.Popen(command, env=variables, stdin=pipe, stdout=pipe) as bridge:

        def send(id: int | str, method: str, **params: object) -> None:
            assert bridge.stdin
            request = {"jsonrpc": "2.0", "id": id, "method": method, "params": params}
            bridge.stdin.write(to_json(request) + b"\n")
            bridge.stdin.flush()

        def receive() -> Json:
            assert bridge.stdout
            reply = json.loads(bridge.stdout.readline())
            content: Json = reply.get("error") or reply["result"]
            return content

        client = {"name": "bench", "version": "1"}
        send("hello", "initialize", protocolVersion=HANDSHAKE, capabilities={}, clientInfo=client)
        receive()
        send("ask", "tools/call", name="mousecat_ask", arguments={"prompt": "Which?"})
        id = receive()["structuredContent"]["interactionId"]
        waiting = {"action": "await", "interactionId": id, "waitMs": PATIENCE_MS}
        for number in range(limit):
            send(number, "tools/call", name="mousecat_widget", arguments=waiting)
        rig.daemon.until_waiting(limit)
        send(limit, "tools/call", name="mousecat_widget", arguments=waiting)
        rig.refused(receive, limit)
        rig.daemon.answer(id, notes="This one")
        statuses = {receive()["structuredContent"]["status"] for _ in range(limit)}
        expect(statuses == {"answered"}, statuses)
