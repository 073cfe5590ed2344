"""The daemon as a process: killed, told to stop, and out of disk."""

import http.client
import itertools
import json
import logging
import math
import os
import random
import resource
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import httpx2
import psutil
import pytest

from mousecat.daemon.logs import logging_to
from support.daemons import ThreadedDaemon, eventually
from support.hosts import HANDSHAKE, STATELESS
from support.images import encoded, png
from support.live import LiveSocket

KILLS = 50
WRITERS = 4


class Writer:
    """Asks, drafts and answers until the daemon dies, noting each write that was acknowledged."""

    def __init__(self, name):
        self._ids = (f"{name}-{number}" for number in itertools.count())
        self.acknowledged = {}

    def write_until_cut_off(self, http):
        with suppress(httpx2.TransportError):
            for id in self._ids:
                self._see_through(http, id)

    def _see_through(self, http, id):
        self.acknowledged[id] = "nothing"
        arguments = {"interactionId": id, "items": ["First?", "Second?"]}
        params = {"name": "mousecat_ask", "arguments": arguments}
        ask = http.build_request(
            "POST",
            "/mcp",
            json={"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params},
        )
        del ask.headers["Authorization"]
        key = http.send(ask).json()["result"]["structuredContent"]["interaction"]["id"]
        self.acknowledged[id] = "ask"

        draft = {"key": f"{key}/item-1", "revision": 1, "writer": "w", "answer": {"notes": id}}
        http.post("/api/drafts", json=draft).raise_for_status()
        self.acknowledged[id] = "draft"

        responses = [{"itemId": item, "notes": id} for item in ("item-1", "item-2")]
        values = {"interactionId": id, "responses": responses}
        http.post(
            "/api/command", json={"commandId": "respond", "values": values}
        ).raise_for_status()
        self.acknowledged[id] = "answer"


def last_write_found(daemon, id):
    """Any other state than these four would be a torn or invented write."""
    records = daemon.get("/api/interaction", id=id).get("records", [])
    notes = {
        name: [
            (r["value"]["answer"] or {}).get("notes") for r in records if r["collection"] == name
        ]
        for name in ("items", "drafts")
    }
    states = {
        "nothing": {"items": [], "drafts": []},
        "ask": {"items": [None, None], "drafts": []},
        "draft": {"items": [None, None], "drafts": [id]},
        "answer": {"items": [id, id], "drafts": []},
    }
    return next(name for name, state in states.items() if state == notes)


@pytest.mark.timeout(180)
def test_no_acknowledged_write_is_lost_to_sigkill(home):
    chance = random.Random(1)
    writers = [Writer(f"w{number}") for number in range(WRITERS)]
    launcher = [sys.executable, Path(__file__).parent.parent / "support" / "fork_server.py"]

    def written():
        return sum(len(writer.acknowledged) for writer in writers)

    with (
        subprocess.Popen(launcher, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as forks,
        ThreadPoolExecutor(WRITERS) as threads,
    ):
        for _ in range(KILLS):
            os.write(forks.stdin.fileno(), b"\n")
            url = json.loads(forks.stdout.readline())["url"]
            headers = {"Authorization": f"Bearer {home.operator_key.read_text()}"}
            with httpx2.Client(base_url=url, headers=headers, trust_env=False) as http:
                pid = http.get("/api/status").json()["pid"]
                enough = written() + WRITERS + chance.randint(1, 6)
                work = [threads.submit(each.write_until_cut_off, http) for each in writers]
                try:
                    eventually(lambda enough=enough: written() >= enough)
                finally:
                    os.kill(pid, signal.SIGKILL)
                for each in work:
                    each.result()

    order = ["nothing", "ask", "draft", "answer"]
    acknowledged = {id: write for each in writers for id, write in each.acknowledged.items()}
    assert list(acknowledged.values()).count("answer") >= KILLS
    with ThreadedDaemon(home) as daemon:
        for id, write in acknowledged.items():
            # The write under way at the kill may have landed without its acknowledgement.
            assert order.index(last_write_found(daemon, id)) - order.index(write) in (0, 1), id


def test_sigterm_wakes_waiting_calls_with_pending(process, connect):
    hosts = [connect(process, mode=mode) for mode in (STATELESS, HANDSHAKE)]
    for host in hosts:
        # The client lists the tools after its first result, and by then the daemon is gone.
        host.call("mousecat_status")
    waits = [host.start("mousecat_ask", prompt="?", waitMs=50_000) for host in hosts]
    process.until_waiting(2)
    with LiveSocket(process) as page:
        page.hello(process.home.operator_key.read_text())
        page.until_synced()
        process.child.terminate()
        assert [wait.result()["status"] for wait in waits] == ["pending", "pending"]
        assert process.child.wait(timeout=2) == 0
    assert process.home.serving_port() is None


@pytest.mark.parametrize("route", ["page", "plain call", "streamed call"])
def test_a_connection_is_idle_again_after_its_reply(monkeypatch, home, connect, route):
    """Only an idle connection is closed before the grace period ends, and this one never ends."""
    monkeypatch.setattr("mousecat.daemon.http_server._GRACE_SECONDS", math.inf)
    with ThreadedDaemon(home) as daemon:
        if route == "page":
            daemon.counts()
        else:
            connect(daemon).ask("?", waitMs=1 if route == "streamed call" else None)
        daemon.stop()
        assert home.serving_port() is None


def test_a_peer_that_stops_reading_cannot_hold_up_the_exit(process, connect):
    id = connect(process).ask(items=[{"prompt": "?", "description": "x" * 500_000}] * 30)
    key = process.home.operator_key.read_text()
    with socket.create_connection(("127.0.0.1", process.port)) as stalled:
        head = f"GET /api/interaction?id={id} HTTP/1.1\r\nHost: localhost\r\n"
        stalled.sendall(f"{head}Authorization: Bearer {key}\r\n\r\n".encode())
        stalled.recv(1)
        process.child.terminate()
        assert process.child.wait(timeout=2) == 0


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process")
def test_a_full_disk_fails_the_write_and_keeps_the_draft(process, connect):
    host = connect(process)
    id = host.ask("?")
    key = process.records(id, "items")[0]["id"]
    process.post("/api/drafts", key=key, revision=1, writer="tab", answer={"notes": "so far"})

    daemon = psutil.Process(process.child.pid)
    daemon.rlimit(resource.RLIMIT_FSIZE, (10, resource.RLIM_INFINITY))
    assert (
        process.command("respond", id, {"itemId": "item-1", "notes": "x"})["code"] == "write-failed"
    )
    assert host.call("mousecat_ask", prompt="?")["code"] == "write-failed"
    assert host.call("mousecat_ask", prompt="?", images=encoded(png()))["code"] == "write-failed"
    assert host.collect(id)["status"] == "pending"
    assert process.records(id, "drafts")[0]["value"]["answer"]["notes"] == "so far"
    assert (process.counts()["openQuestions"], list(process.home.attachments.iterdir())) == (1, [])

    daemon.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
    process.answer(id, notes="at last")
    assert host.collect(id)["responses"][0]["value"] == "at last"


def test_the_log_holds_no_text_from_outside(process, connect):
    private = "private-words"
    token = process.add_host("named")
    host = connect(process, token=token)
    process.answer(host.ask(private), notes=private)
    host.call("mousecat_ask", prompt=private, waitMs=private)
    for method in (private, "tools/call"):
        message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": {"name": [private]}}
        httpx2.post(process.mcp_url, json=message, trust_env=False)
    process.stop()
    log = process.home.log.read_text()
    assert "is serving" in log
    for secret in (private, token, process.home.operator_key.read_text()):
        assert secret not in log


def test_the_log_rotates_and_leaves_out_what_errors_and_libraries_say(tmp_path):
    path = tmp_path / "logs" / "mousecat.log"
    with logging_to(path):
        for _ in range(60):
            logging.getLogger("mousecat.test").info("x" * 100_000)
        logging.getLogger("library").warning("private")
        failure = ExceptionGroup("private", [ValueError("private")])
        logging.getLogger("mousecat.test").error("Failed", exc_info=failure)
    assert len(list(path.parent.iterdir())) == 4
    assert "WARNING library" in path.read_text()
    assert "ValueError" in path.read_text()
    assert "private" not in path.read_text()


@pytest.mark.parametrize("path", [None, "/api/status", "/mcp"])
def test_a_connection_is_closed_once_its_client_leaves(process, path):
    def descriptors():
        return psutil.Process(pid).num_fds()

    pid = process.get("/api/status")["pid"]
    before = descriptors()
    for _ in range(40):
        connection = http.client.HTTPConnection("127.0.0.1", process.port)
        connection.connect()
        if path:
            connection.request("POST", path, b"{}")
            connection.getresponse().read()
        connection.close()
    process.get("/api/status")
    eventually(lambda: descriptors() < before + 5)
