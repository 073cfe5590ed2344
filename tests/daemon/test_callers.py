"""Every route and tool action, enumerated from the code, against each kind of caller."""

import re

import httpx2
import pytest

from mousecat.daemon.server import all_tools
from mousecat.daemon.toolbox import example_call
from mousecat.daemon.web_app import PUBLIC_ENDPOINTS, web_app
from support.daemons import PLAIN

FOREIGN = {"Origin": "http://evil.example"}
# The examples that work with no token. A new one here needs a reason.
OPEN_TO_ANYONE = {
    f"{tool} {action}"
    for tool, actions in {
        "ask": "ask",
        "widget": "ask available list snapshot",
        "skill": "invoke",
        "queue": "answer clear enqueue hold list ratify",
        "session": "close heartbeat snapshot start total-recall",
        "history": "index register",
        "registry": "list register register-project-adapter",
        "workbench": "open",
        "verify": "protocol",
        "host_state": "read",
        "visualize": "read",
        "status": "status",
    }.items()
    for action in actions.split()
}


@pytest.fixture
def client(daemon):
    with httpx2.Client(base_url=daemon.url, **PLAIN) as opened:
        yield opened


@pytest.fixture
def revoked(daemon):
    token = daemon.add_host("gone", grants=["tool-invocation"])
    daemon.post("/api/hosts", action="revoke", name="gone")
    return {"Authorization": f"Bearer {token}", "Origin": daemon.url}


def every_action(daemon):
    for tool in all_tools(daemon.workspace, daemon.url):
        for name in tool.actions:
            yield f"{tool.name} {name}", tool.listed_name, {**example_call(tool, name), "waitMs": 0}


def every_route(daemon):
    for rule in web_app(daemon.workspace, daemon.url).url_map.iter_rules():
        for method in () if rule.websocket else rule.methods:
            path = re.sub("<[^>]*kind>", "image", rule.rule)
            yield rule.endpoint, method, re.sub("<[^>]*>", "codex", path)


def test_a_revoked_token_or_a_foreign_page_reaches_nothing(daemon, client, revoked):
    as_operator = {**daemon.http.headers, **FOREIGN}
    before = daemon.workspace.store.sequence
    for _, tool, arguments in every_action(daemon):
        params = {"name": tool, "arguments": arguments}
        call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
        assert client.post("/mcp", json=call, headers=revoked).status_code == 401
        assert client.post("/mcp", json=call, headers=FOREIGN).status_code == 403
    for endpoint, method, path in every_route(daemon):
        assert client.request(method, path, headers=as_operator).status_code == 403, path
        if endpoint not in PUBLIC_ENDPOINTS:
            assert client.request(method, path, headers=revoked).status_code == 401, path
    assert daemon.workspace.store.sequence == before


def test_a_caller_with_no_token_can_only_ask_and_keep_its_own_work(daemon, host, ollama):
    outcomes = {
        name: host.call(tool, **arguments).get("code")
        for name, tool, arguments in every_action(daemon)
    }
    assert "internal-error" not in outcomes.values()
    assert {name for name, code in outcomes.items() if code is None} == OPEN_TO_ANYONE


def test_a_host_with_the_usual_grants_runs_and_reaches_nothing(daemon, connect, ollama):
    host = connect(daemon, token=daemon.add_host("codex"))
    acting = {
        tool.listed_name for tool in all_tools(daemon.workspace, daemon.url) if tool.acts_outside
    }
    outcomes = {
        name: (tool, host.call(tool, **arguments).get("code"))
        for name, tool, arguments in every_action(daemon)
    }
    assert "internal-error" not in {code for _, code in outcomes.values()}
    allowed = {name for name, (tool, code) in outcomes.items() if tool in acting and code is None}
    # One returns a checklist, and the other opens a session in which nothing has run.
    assert allowed == {"verify protocol", "workbench open"}
