"""SIGKILL in the midst of mixed writes loses nothing that was acknowledged, and tears nothing."""

import itertools
import json
import os
import random
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx2
import pytest

from bulletin.calls import anchor, idea, target
from support.daemons import AttachedDaemon, ThreadedDaemon, eventually
from support.forks import forking_daemons
from support.images import encoded, png

KILLS = 200


def call(daemon, tool, **arguments):
    params = {"name": f"mousecat_{tool}", "arguments": arguments}
    reply = daemon.http.post(
        "/mcp",
        json={"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params},
        headers={"Authorization": f"Bearer {daemon.home.local_token.read_text()}"},
    )
    return reply.json()["result"]["structuredContent"]


class Question:
    """`write` yields the reply to each write. `states` are all that `read` may ever give."""

    states = ("nothing", "asked", "drafted", "answered", "corrected")

    def write(self, daemon, id):
        image = encoded(png(len(id), 3))
        items = [{"prompt": "First?", "images": [image]}, "Second?"]
        yield (asked := call(daemon, "ask", interactionId=id, items=items))
        key = f"{asked['interaction']['id']}/item-1"
        yield daemon.post("/api/drafts", key=key, revision=1, writer="w", answer={"notes": "draft"})
        for command in ("respond", "correct"):
            responses = [{"itemId": item, "notes": command} for item in ("item-1", "item-2")]
            yield daemon.command(command, id, *responses)

    def read(self, daemon, id):
        records = daemon.get("/api/interaction", id=id).get("records", [])
        notes = tuple(
            (record["value"]["answer"] or {}).get("notes")
            for collection in ("items", "drafts")
            for record in records
            if record["collection"] == collection
        )
        return {
            (): "nothing",
            (None, None): "asked",
            (None, None, "draft"): "drafted",
            ("respond", "respond"): "answered",
            ("correct", "correct"): "corrected",
        }[notes]


class Idea:
    states = (None, "Captured", "Amended")

    def write(self, daemon, id):
        yield call(daemon, "bulletin", action="capture", record=idea(id, title="Captured"))
        change = {"patch": {"title": "Amended"}, "source": anchor("later")}
        yield call(daemon, "bulletin", action="amend", **target(id), **change)

    def read(self, daemon, id):
        return call(daemon, "bulletin", action="query", ideaId=id).get("record", {}).get("title")


class Note:
    """It is read through the search index, which each kill also cuts short."""

    states = ((), ("First",), ("Second",))

    def write(self, daemon, id):
        note = {"ref": f"note:{id}", "kind": "note", "body": id, "source": anchor()}
        for title in ("First", "Second"):
            yield call(daemon, "history", action="register", record={**note, "title": title})

    def read(self, daemon, id):
        found = call(daemon, "history", query=f'"{id}"', kind="note")["records"]
        return tuple(record["title"] for record in found)


class Host:
    states = (None, "active", "revoked")

    def write(self, daemon, id):
        for action in ("add", "revoke"):
            yield daemon.post("/api/hosts", action=action, name=id)

    def read(self, daemon, id):
        hosts = daemon.post("/api/hosts", action="list")["hosts"]
        return next((host["status"] for host in hosts if host["name"] == id), None)


class Writer:
    def __init__(self, story, name):
        self.story = story
        self.acknowledged = {}
        self._ids = (f"{name}x{number}x" for number in itertools.count())

    def write_until_cut_off(self, daemon):
        with suppress(httpx2.TransportError):
            for id in self._ids:
                self.acknowledged[id] = 0
                for reply in self.story.write(daemon, id):
                    assert "code" not in reply, reply
                    self.acknowledged[id] += 1


@pytest.mark.posix("fork")
@pytest.mark.timeout(600)
def test_no_acknowledged_write_is_lost(home, mousecatd):
    chance = random.Random(1)
    stories = [Question(), Question(), Idea(), Note(), Host()]
    writers = [Writer(story, f"w{number}") for number, story in enumerate(stories)]

    def written():
        return sum(sum(list(writer.acknowledged.values())) for writer in writers)

    with forking_daemons() as start, ThreadPoolExecutor(len(writers)) as threads:
        for _ in range(KILLS):
            assert start()["ok"]
            with AttachedDaemon(home.root) as daemon:
                pid = daemon.get("/api/status")["pid"]
                enough = written() + chance.randint(1, 20)
                work = [threads.submit(each.write_until_cut_off, daemon) for each in writers]
                try:
                    eventually(lambda enough=enough: written() >= enough)
                finally:
                    os.kill(pid, signal.SIGKILL)
                for each in work:
                    each.result()

    assert json.loads(mousecatd("store", "check", "--json").stdout)["problems"] == []
    with ThreadedDaemon(home) as daemon:
        for writer in writers:
            story = writer.story
            assert set(writer.acknowledged.values()) == set(range(len(story.states)))
            for id, writes in writer.acknowledged.items():
                # The write under way at the kill may have landed without its acknowledgement.
                assert story.read(daemon, id) in story.states[writes : writes + 2], id
