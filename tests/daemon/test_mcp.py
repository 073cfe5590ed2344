"""What hosts see of the server itself: its tool lists, sessions and results."""

import http.client
import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx2
import pytest

from mousecat.daemon.config import Config
from support import delegations, skills, tabs
from support.daemons import PLAIN, ThreadedDaemon
from support.feeds import RawProducer
from support.graphs import generated_graph
from support.hosts import HANDSHAKE, STATELESS
from support.observations import observation
from support.projects import KILN, folder_with
from support.upstreams import StdioUpstream

REVISIONS = ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"]


def listed_tools(host):
    tools = host.portal.call(host.client.list_tools).tools
    return [tool.model_dump(by_alias=True, exclude_none=True) for tool in tools]


def size(value):
    return len(json.dumps(value, separators=(",", ":")))


def assert_safe_everywhere(schema):
    assert set(schema) <= {"type", "description", "enum", "items", "properties"}
    assert isinstance(schema["type"], str)
    if schema["type"] == "array":
        assert_safe_everywhere(schema["items"])
    for child in schema.get("properties", {}).values():
        assert_safe_everywhere(child)


class OldClient:
    """JSON-RPC by hand, as scripts written for the protocol send it."""

    def __init__(self, daemon, revision="2025-06-18"):
        self._url = daemon.mcp_url
        self.headers = {}
        hello = {"protocolVersion": revision, "capabilities": {}}
        self.greeting = self.post(
            "initialize", 0, **hello, clientInfo={"name": "é\r\n", "version": ""}
        )
        session_id = self.greeting.headers["mcp-session-id"]
        self.headers = {"Mcp-Session-Id": session_id, "MCP-Protocol-Version": revision}

    def post(self, method, id=None, **params):
        message = {"jsonrpc": "2.0", "method": method, "params": params}
        if id is not None:
            message["id"] = id
        return httpx2.post(self._url, json=message, headers=self.headers, **PLAIN)

    def call(self, id, name, **arguments):
        reply = self.post("tools/call", id, name=name, arguments=arguments)
        return reply.json()["result"]["structuredContent"]


@pytest.mark.parametrize(("query", "most_bytes"), [("", 30_000), ("?tools=core", 8_000)])
@pytest.mark.parametrize("mode", [STATELESS, HANDSHAKE])
def test_the_tool_lists_suit_every_host(daemon, connect, query, most_bytes, mode):
    tools = listed_tools(connect(daemon, url=daemon.mcp_url + query, mode=mode))
    names = {tool["name"] for tool in tools}
    assert {"mousecat_ask", "mousecat_widget", "mousecat_status"} <= names
    assert ("mousecat_feed" in names) == (query == "")
    assert size(tools) < most_bytes
    for tool in tools:
        assert re.fullmatch("[a-z0-9_]{1,50}", tool["name"])
        assert len(tool["description"]) < 2000
        assert size(tool["inputSchema"]) < 4000
        assert_safe_everywhere(tool["inputSchema"])


def test_the_first_lines_of_the_instructions_stand_alone(daemon, connect):
    instructions = connect(daemon, mode="auto").client.instructions
    first = instructions.partition("\n\n")[0]
    assert len(first) <= 512
    assert "mousecat_ask" in first
    assert "`next`" in first
    assert len(instructions) < 2000


def real_capability(daemon, host, action):
    asked = skills.invoke(host, id=f"before-{action}")
    if action == "await":
        return skills.awaiting(asked)
    skills.answer(daemon, asked, notes="An hour")
    return skills.handing_on(skills.collect(host, asked))


@pytest.fixture
def daemon_with_kiln(home, tmp_path, ollama):
    config = Config(connectors={"kiln": StdioUpstream(tmp_path).config()})
    with ThreadedDaemon(home, config) as running:
        yield running


def real_delegation(daemon, host, action):
    origin = delegations.held_origin(daemon, host, id=f"before-delegation-{action}")
    if action == "start":
        return origin
    return delegations.held(delegations.finish(host, delegations.start(host, origin)))


def real_workbench(host):
    opening = host.call("mousecat_workbench", action="help")["actions"]["open"]["example"]
    opened = host.call("mousecat_workbench", **opening)
    id, token = opened["workbench"]["workbenchId"], opened["workbenchToken"]
    return {"workbenchId": id, "workbenchToken": token}


def real_job(host, tool, workspace):
    example = next(iter(host.call(tool, action="help")["actions"].values()))["example"]
    return host.call(tool, **{**example, "workspace": workspace, "waitMs": 0})["job_id"]


def real_champion(daemon, host, workspace):
    id = host.call("mousecat_execute", action="policy_propose", workspace=workspace)["candidate_id"]
    daemon.post("/api/policies", action="unpin", id=id)
    daemon.post("/api/policies", action="promote", id=id)
    return id


def test_every_example_in_help_works(daemon_with_kiln, connect, tmp_path):
    daemon = daemon_with_kiln
    files = {**KILN, "ramp.py": "", "map.json": json.dumps(generated_graph(20, 30))}
    kiln = str(folder_with(tmp_path / "kiln", files))
    daemon.post("/api/projects", action="add", root=kiln, id="studio")
    grants = ["tool-invocation", "credential-steward", "tool-invocation:checks:studio"]
    host = connect(daemon, token=daemon.add_host("agent", grants=grants))
    with RawProducer(daemon, "village", commands=["speed"]) as producer:
        producer.start(cameras=[{"id": "pond", "left": 0, "top": 0, "width": 8, "height": 8}])
        producer.send(type="observation", **observation(feeds=[]))
        producer.play(1)
        for tool in listed_tools(host):
            for name, action in host.call(tool["name"], action="help")["actions"].items():
                example = json.dumps(action["example"]).replace("/srv/kiln", kiln)
                arguments = {**json.loads(example), "waitMs": 0}
                if name == "pair" or arguments.get("workbenchId") == "PAIRING_ID":
                    assert "code" not in tabs.run_example(daemon, host, arguments), name
                    continue
                if "workbenchId" in arguments:
                    arguments |= real_workbench(host)
                elif tool["name"] == "mousecat_skill" and name != "invoke":
                    arguments |= real_capability(daemon, host, name)
                elif tool["name"] == "mousecat_delegation":
                    arguments |= real_delegation(daemon, host, name)
                elif "job_id" in arguments:
                    arguments["job_id"] = real_job(host, tool["name"], kiln)
                elif "candidate_id" in arguments or name == "policy_rollback":
                    arguments["candidate_id"] = real_champion(daemon, host, kiln)
                elif "interactionId" in arguments:
                    arguments["interactionId"] = host.ask("?")
                result = host.start(tool["name"], **arguments)
                if name == "command":
                    producer.apply_next()
                outcome = result.result().get("ok", True), result.result().get("code")
                assert outcome in [(True, None), (True, "connector-forwarded")], name


def test_help_shows_the_fields_that_the_list_leaves_out(host):
    advertised = next(t for t in listed_tools(host) if t["name"] == "mousecat_ask")["inputSchema"]
    fields = host.call("mousecat_ask", action="help")["actions"]["ask"]["fields"]
    assert {"metadata", "skillRef"} <= set(fields) - set(advertised["properties"])


def test_a_result_is_the_same_in_text_and_structured_content(host):
    result = host.raw("mousecat.ask", {"prompt": "Größe?"})
    compact = json.dumps(result.structured_content, separators=(",", ":"), ensure_ascii=False)
    assert result.content[0].text == compact


def test_unknown_names_are_errors(host):
    assert host.call("mousecat_nothing")["code"] == "unknown-tool"
    assert host.widget("request")["code"] == "unknown-widget-action"


@pytest.mark.parametrize("revision", REVISIONS)
def test_an_old_client_keeps_its_session_across_a_restart(daemon, revision):
    client = OldClient(daemon, revision)
    greeting = client.greeting.json()["result"]
    assert (greeting["protocolVersion"], greeting["serverInfo"]["name"]) == (revision, "mousecat")
    assert client.post("notifications/initialized").status_code == 202

    asked = client.call(1, "mousecat.widget", action="ask", request={"prompt": "?"})
    assert asked["schema"] == "mousecat.operator-widget.request/1"
    daemon.restart()
    listed = client.call(2, "mousecat.widget", action="list")["interactions"]
    assert [row["interactionId"] for row in listed] == [asked["interaction"]["interactionId"]]

    request = {"url": daemon.mcp_url, "headers": client.headers, "trust_env": False}
    assert (httpx2.get(**request).status_code, httpx2.delete(**request).status_code) == (405, 204)


def test_a_cancellation_ends_only_its_own_sessions_wait(daemon):
    clients = [OldClient(daemon), OldClient(daemon)]
    with ThreadPoolExecutor(2) as threads:
        waits = [
            threads.submit(each.call, 7, "mousecat.ask", prompt="?", interactionId=id, waitMs=30000)
            for each, id in zip(clients, "ab", strict=True)
        ]
        daemon.until_waiting(2)
        assert clients[0].post("notifications/cancelled", requestId=7).status_code == 202
        assert waits[0].result()["code"] == "request-cancelled"
        daemon.answer("b", notes="yes")
        assert waits[1].result()["status"] == "answered"
    assert daemon.counts()["openQuestions"] == 1


@pytest.mark.parametrize(
    "accept", [None, "*/*", "application/json", "application/json, text/event-stream"]
)
def test_an_old_client_that_hangs_up_ends_its_wait_and_not_its_question(daemon, accept):
    headers = {**OldClient(daemon).headers, "Content-Type": "application/json"}
    params = {"name": "mousecat.ask", "arguments": {"prompt": "?", "waitMs": 50000}}
    message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
    with closing(http.client.HTTPConnection("127.0.0.1", daemon.port)) as connection:
        accepting = {"Accept": accept} if accept else {}
        connection.request("POST", "/mcp", json.dumps(message), headers | accepting)
        daemon.until_waiting(1)
    daemon.until_waiting(0)
    assert daemon.counts()["openQuestions"] == 1


@pytest.mark.parametrize(
    ("tool", "action"),
    [
        ("host-state", None),
        ("session", "snapshot"),
        ("session", "total-recall"),
        ("widget", "snapshot"),
    ],
)
def test_a_self_declared_observer_reads_its_own_hosts_work(daemon, connect, tool, action):
    connect(daemon, token=daemon.add_host("named")).ask("?", interactionId="theirs")
    client, permit = OldClient(daemon), {"profileId": "observer"}
    client.call(1, "mousecat.ask", prompt="?", interactionId="ours")
    read = json.dumps(client.call(2, f"mousecat.{tool}", action=action, permit=permit))
    assert ('"ours"' in read, '"theirs"' in read) == (True, False), read
    assert client.call(3, "mousecat.ask", prompt="?", permit=permit)["code"] == "permit-required"
    assert daemon.counts()["pendingApprovals"] == 0
