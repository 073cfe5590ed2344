import re
import socket
import stat

import httpx2
import pytest

from mousecat.core import limits
from mousecat.daemon.web_app import HOST_ENDPOINTS, PUBLIC_ENDPOINTS, web_app
from support.daemons import PLAIN, eventually
from support.live import LiveSocket

PATHS = ["/", "/mcp", "/api/snapshot", "/api/command", "/nowhere"]
FOREIGN_HOSTS = ["evil.example", "localhost.evil.example", "127.0.0.1.evil.example:80", "0.0.0.0"]
FOREIGN_ORIGINS = ["http://evil.example", "null", "http://127.0.0.1:1", "https://127.0.0.1:{port}"]


@pytest.fixture
def stranger(daemon):
    with httpx2.Client(base_url=daemon.url, **PLAIN) as client:
        yield client


def test_a_foreign_host_header_is_refused_everywhere(daemon):
    for host in FOREIGN_HOSTS:
        for path in PATHS:
            reply = daemon.http.post(path, json={}, headers={"Host": host})
            assert (reply.status_code, reply.json()["code"]) == (403, "loopback-host-required")
        with LiveSocket(daemon, host=host) as page:
            assert page.handshake.status_code == 403


def test_a_foreign_origin_is_refused_everywhere(daemon):
    for origin in (each.format(port=daemon.port) for each in FOREIGN_ORIGINS):
        for path in PATHS:
            reply = daemon.http.post(path, json={}, headers={"Origin": origin})
            assert (reply.status_code, reply.json()["code"]) == (403, "same-origin-required")
        with LiveSocket(daemon, origin=origin) as page:
            assert page.handshake.status_code == 403


@pytest.mark.parametrize("host", ["localhost:9000", "[::1]:9000", "127.0.0.1"])
def test_a_forwarded_port_works(daemon, host):
    headers = {"Host": host, "Origin": f"http://{host}"}
    assert daemon.http.get("/api/status", headers=headers).status_code == 200


def test_every_route_that_is_not_public_needs_the_operator(daemon, stranger):
    rules = web_app(daemon.workspace, daemon.url).url_map.iter_rules()
    private = [
        rule
        for rule in rules
        if rule.endpoint not in PUBLIC_ENDPOINTS | HOST_ENDPOINTS and not rule.websocket
    ]
    assert len(private) >= 10
    as_host = {"Authorization": f"Bearer {daemon.home.local_token.read_text()}"}
    for rule in private:
        path = re.sub("<.*>", "x", rule.rule)
        for method in rule.methods:
            for url in (path, f"{daemon.url}/{path}"):
                for headers in ({}, as_host):
                    assert stranger.request(method, url, headers=headers).status_code == 401


def test_the_snapshot_tells_a_stranger_only_that_mousecat_is_here(daemon, host, stranger):
    id = host.ask("?")
    assert stranger.get("/api/snapshot").json() == {
        "schema": "mousecat.operator-snapshot/2",
        "status": {"ok": True},
    }
    assert daemon.get("/api/snapshot")["widget"]["pendingItems"][0]["interactionId"] == id


def test_a_declared_size_past_the_limit_is_refused_before_the_body(daemon):
    with socket.create_connection(("127.0.0.1", daemon.port), timeout=10) as connection:
        head = "POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999999999\r\n\r\n"
        connection.sendall(head.encode())
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_past_the_limit_is_refused_with_the_reason(stranger, chunked):
    body = bytes(limits.BODY_BYTES + 1)
    reply = stranger.post("/mcp", content=iter([body]) if chunked else body)
    assert (reply.status_code, reply.json()["code"]) == (413, "limit-exceeded")


def test_the_densest_body_passes_and_text_or_images_hold_no_values(daemon, host, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_VALUES", 1_000)
    id = host.ask("?")
    arguments = {"action": "await", "interactionId": id, "waitMs": 30_000, "unread": [0] * 5_000}
    waiting = host.start("mousecat_widget", **arguments)
    daemon.until_waiting(1)

    reply = daemon.http.post("/mcp", content=b"[" + b"0," * 1_000)
    assert (reply.status_code, reply.json()["code"]) == (429, "limit-exceeded")
    other = host.ask("And?", description='"0",' * 2_000)
    key = daemon.records(other, "items")[0]["id"]
    assert daemon.attach(key, b"," * 2_000)["code"] == "invalid-image"
    daemon.answer(id, notes="Yes")
    assert waiting.result()["status"] == "answered"


@pytest.mark.parametrize(
    ("limit", "most", "bulk"),
    [("REQUESTS_BYTES", 50_000, "x" * 30_000), ("REQUESTS_VALUES", 550, [0] * 600)],
    ids=["bytes", "values"],
)
def test_large_requests_share_a_budget_that_small_ones_pass(
    daemon, host, monkeypatch, limit, most, bulk
):
    def large():
        return daemon.http.post("/api/hosts", json={"action": "list", "unread": bulk}).status_code

    monkeypatch.setattr(limits, limit, most)
    id = host.ask("?")
    arguments = {"action": "await", "interactionId": id, "waitMs": 30_000, "unread": bulk}
    waiting = host.start("mousecat_widget", **arguments)
    daemon.until_waiting(1)
    assert large() == 429
    with monkeypatch.context() as full:
        full.setattr(limits, limit, 0)
        daemon.answer(id, notes="Yes")
        assert waiting.result()["status"] == "answered"
    eventually(lambda: large() == 200)


@pytest.mark.parametrize(
    ("content", "content_type", "status"),
    [
        ("{}", "text/plain", 415),
        ("{", "application/json", 400),
        ("[]", "application/json", 400),
        ("[" * 100_000, "application/json", 400),
        (b"\xff", "application/json", 400),
        ('{"commandId":"ask","values":{}}', "application/json", 403),
        ('{"commandId":"hold","values":{}}', "application/json", 409),
        ('{"commandId":"hold","values":{"interactionId":"x"}}', "application/json", 409),
    ],
    ids=range(8),
)
def test_a_malformed_command_gets_its_status(daemon, content, content_type, status):
    reply = daemon.http.post(
        "/api/command", content=content, headers={"Content-Type": content_type}
    )
    assert (reply.status_code, reply.json()["ok"]) == (status, False)


def test_the_page_is_served_compressed_under_a_strict_policy(stranger):
    page = stranger.get("/")
    assert page.headers["content-encoding"] == "gzip"
    assert "default-src 'none'" in page.headers["content-security-policy"]
    assert "unsafe" not in page.headers["content-security-policy"]
    for path in ("/assets/..%2Findex.html", "/assets/%2E%2E", "/assets/%00", "/assets/none.js"):
        assert stranger.get(path).status_code == 404


@pytest.mark.posix("file modes")
def test_the_home_is_private(daemon):
    home = daemon.home
    for path in (home.root, home.store, home.attachments, home.operator_key, home.local_token):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path
