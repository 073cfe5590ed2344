"""The daemon as a process: told to stop, out of disk, and left by its clients."""

import http.client
import logging
import math
import socket

import httpx2
import psutil
import pytest

from mousecat.daemon.logs import logging_to
from support.daemons import PLAIN, ThreadedDaemon, eventually
from support.hosts import HANDSHAKE, STATELESS
from support.images import encoded, png
from support.live import LiveSocket


@pytest.mark.posix("signals")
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


@pytest.mark.posix("signals")
def test_a_peer_that_stops_reading_cannot_hold_up_the_exit(process, connect):
    id = connect(process).ask(items=[{"prompt": "?", "description": "x" * 500_000}] * 30)
    key = process.home.operator_key.read_text()
    with socket.create_connection(("127.0.0.1", process.port)) as stalled:
        head = f"GET /api/interaction?id={id} HTTP/1.1\r\nHost: localhost\r\n"
        stalled.sendall(f"{head}Authorization: Bearer {key}\r\n\r\n".encode())
        stalled.recv(1)
        process.child.terminate()
        assert process.child.wait(timeout=2) == 0


@pytest.mark.linux("limits on another process")
def test_a_full_disk_fails_the_write_and_keeps_the_draft(process, connect):
    host = connect(process)
    id = host.ask("?")
    key = process.records(id, "items")[0]["id"]
    process.post("/api/drafts", key=key, revision=1, writer="tab", answer={"notes": "so far"})

    daemon = psutil.Process(process.child.pid)
    daemon.rlimit(psutil.RLIMIT_FSIZE, (10, psutil.RLIM_INFINITY))
    assert (
        process.command("respond", id, {"itemId": "item-1", "notes": "x"})["code"] == "write-failed"
    )
    assert host.call("mousecat_ask", prompt="?")["code"] == "write-failed"
    assert host.call("mousecat_ask", prompt="?", images=encoded(png()))["code"] == "write-failed"
    assert host.collect(id)["status"] == "pending"
    assert process.records(id, "drafts")[0]["value"]["answer"]["notes"] == "so far"
    assert (process.counts()["openQuestions"], list(process.home.attachments.iterdir())) == (1, [])

    daemon.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY))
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
        httpx2.post(process.mcp_url, json=message, **PLAIN)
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


@pytest.mark.posix("a count of file descriptors")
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
