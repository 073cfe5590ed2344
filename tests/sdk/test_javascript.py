"""The ES module, under Node, against the real daemon."""

import json
import re

import pytest

from mousecat.daemon.config import Config
from mousecat.sdk.harness import connection
from support.daemons import MOUSECATD, ThreadedDaemon
from support.harnesses import (
    choose_first_options,
    json_from,
    losing_one_reply,
    only_card,
    program,
    respond,
    session_status,
    stranger,
    wall,
)
from support.lab_upstream import Lab

PRELUDE = """
import assert from "node:assert/strict";
import * as sdk from "mousecat-sdk";

const given = JSON.parse(process.argv[1]);
const client = sdk.createMousecatClient(given.client);
const host = sdk.createMousecatHostAdapter(client, { profileId: "codex", sessionId: "s-1" });
const intake = { seams: [{ id: "ttl", prompt: "Cache lifetime?", options: ["1h", "1d"] }] };
const print = (value) => console.log(JSON.stringify(value));
const failure = (call) => call.then(assert.fail, (error) => [error.name, error.code]);
"""


@pytest.fixture
def node(node_project):
    def start(code, **given):
        arguments = "--input-type=module", "-e", PRELUDE + code, json.dumps(given)
        return program("node", *arguments, cwd=node_project)

    return start


def test_the_types_declare_what_the_module_exports(node, node_project):
    types = (node_project / "node_modules/mousecat-sdk/mousecat.d.mts").read_text("utf-8")
    with node("print(Object.keys(sdk))") as child:
        assert set(json_from(child)) == set(re.findall(r"export (?:class|function) (\w+)", types))


def test_a_hold_cannot_pass_for_an_answer(daemon, node):
    code = """
    const answer = await client.ask({ prompt: "Ship it?", shape: "ratification" });
    assert.throws(() => answer.value, { code: "held" });
    print([answer.status, answer.approved]);
    """
    with node(code) as child:
        assert only_card(daemon)["agent"]["host"] == "local"
        respond(daemon, command="hold")
        assert json_from(child) == ["held", False]


def test_a_wait_follows_a_killed_daemon_to_another_port_and_tells_a_squatter_nothing(process, node):
    code = """
    const decided = await host.wait(await host.invokeSkill({ skillRef: "crucible", intake }));
    const route = { reason: "What is open?" };
    const next = await host.handoffSkill(decided, { skillRef: "total-recall", route });
    print([decided.responses[0].value, next.route.selectedBy, next.result.status]);
    """
    with node(code) as child:
        process.until_waiting(1)
        process.kill()
        with stranger(process.port) as (_, heard):
            process.port = 0
            process.start()
            process.http.base_url = process.url
            choose_first_options(process)
            assert json_from(child) == ["1h", "codex", "observed"]
    assert heard == []


def test_a_wait_on_an_endpoint_sits_out_a_restart_and_gets_answers_of_any_size(daemon, node):
    code = 'print((await client.ask("Name?")).value.length)'
    with node(code, client={"endpoint": daemon.mcp_url, "reconnectMs": 0}) as child:
        daemon.until_waiting(1)
        daemon.restart()
        daemon.until_waiting(1)
        respond(daemon, notes="kiln" * 100_000)
        assert json_from(child) == 400_000


def test_a_wait_ends_by_time_out_abort_or_close_and_leaves_the_question(daemon, node):
    code = """
    const timedOut = await client.ask("Name?", { timeoutMs: 50 }).catch((error) => error);
    const stop = new AbortController();
    const aborted = failure(client.wait(timedOut.details, { signal: stop.signal }));
    stop.abort();
    const closed = failure(client.wait(timedOut.details));
    await client.close();
    print([timedOut.code, (await aborted)[0], (await closed)[0], client.describeSession()]);
    """
    with node(code) as child:
        assert json_from(child) == ["timed-out", "AbortError", "AbortError", None]
    assert only_card(daemon)["status"] == "open"


@pytest.mark.parametrize(
    ("tool", "call"),
    [
        ("mousecat_ask", "client.post(intake.seams[0])"),
        ("mousecat_skill", 'host.invokeSkill({ skillRef: "crucible", intake })'),
    ],
)
def test_a_lost_reply_does_not_ask_twice(daemon, node, tool, call):
    code = f"const asked = await {call}; print(0); print((await client.wait(asked)).responses)"
    with losing_one_reply(daemon, tool) as url, node(code, client={"endpoint": url}) as child:
        child.stdout.readline()
        choose_first_options(daemon)
        assert [each["value"] for each in json_from(child)] == ["1h"]


def test_no_call_overrides_the_identity(daemon, node):
    code = """
    const names = ["host", "provider", "model", "profileId", "sessionId", "threadId", "session_id"];
    const flat = Object.fromEntries(names.map((name) => [name, "impostor"]));
    const claims = { ...flat, source: flat };
    assert.throws(() => { host.identity.sessionId = "impostor" });
    const request = { ...claims, prompt: "Two?" };
    print([
      await host.heartbeat(flat),
      await host.post({ ...claims, prompt: "One?" }),
      await host.callTool("mousecat.widget", { action: "ask", request }),
      await host.invokeSkill({ ...claims, skillRef: "crucible", intake }),
    ]);
    """
    with node(code) as child:
        assert "impostor" not in json.dumps([json_from(child), wall(daemon)])
    assert [card["agent"]["name"] for card in wall(daemon)] == ["Alder"] * 3


def test_a_harness_can_keep_its_own_capabilities(daemon, node):
    code = """
    assert.equal((await client.initialize()).protocolVersion, "2025-06-18");
    await client.heartbeat("s-2", { task: "Tuning" });
    const framework = { id: "kiln.firing" };
    const first = await client.registerFramework({ namespace: "kiln", revision: 1, framework });
    const second = await host.registerFramework({ namespace: "Kiln", revision: 2, framework });
    assert.equal(second.namespaceToken, first.namespaceToken);

    const source = { host: "mine", invocationId: "i-1" };
    const asked = await client.invokeSkill({ skillRef: "crucible", source, intake });
    print((await client.awaitSkill(asked, { waitMs: 1 })).status);
    const { continuation } = await client.awaitSkill(asked.continuation.arguments);
    const next = await client.handoffSkill({
      skillRef: "total-recall",
      source: { ...source, invocationId: "i-2" },
      previousSkillRef: "crucible",
      previousResultRef: continuation.framework.resultRef,
      previousResultToken: continuation.framework.resultToken,
      route: { selectedBy: "model", reason: "What is open?" },
    });
    print(next.result.status);
    """
    with node(code) as child:
        assert child.stdout.readline().strip() == '"pending"'
        choose_first_options(daemon)
        assert json_from(child) == "observed"


def test_each_kind_of_error_has_its_class_and_code(daemon, node, tmp_path):
    code = """
    const status = (options) => failure(sdk.createMousecatClient(options).initialize());
    print(Object.fromEntries((await Promise.all([
      failure(client.wait("q-none")),
      status({ clientInfo: { name: null } }),
      status({ token: "wrong" }),
      status({ endpoint: given.stranger }),
      status({ home: given.empty }),
      status({ command: `${given.empty}/mousecatd` }),
    ])).map(([name, code]) => [code, name])));
    """
    with stranger() as (url, _), node(code, stranger=url, empty=str(tmp_path / "empty")) as child:
        assert json_from(child) == {
            "unknown-interaction": "MousecatToolError",
            "-32602": "MousecatRpcError",
            "host-token-invalid": "MousecatTransportError",
            "invalid-reply": "MousecatTransportError",
            "not-running": "MousecatTransportError",
            "home-unreadable": "MousecatTransportError",
        }


def test_conformance_gives_the_receipt_that_the_command_gives(daemon, node):
    code = """
    const identity = { profileId: "codex", sessionId: "s-1", provider: "openai" };
    print(await sdk.runMousecatHostConformance(client, identity));
    """
    command = (*MOUSECATD, "conformance", "--profile", "codex", "--session", "s-1", "--json")
    receipts = []
    for start in (lambda: node(code), lambda: program(*command)):
        with start() as child:
            respond(daemon, selectedOption="observed")
            receipts.append({**json_from(child), "interactionId": None})
    assert receipts[0] == receipts[1]


@pytest.mark.parametrize(
    ("options", "response", "code"),
    [
        ("{}", {"selectedOption": "not-observed"}, "conformance-wrong-answer"),
        ("{}", {"command": "hold"}, "conformance-held"),
        ("{ timeoutMs: 0 }", None, "conformance-timed-out"),
        ('{ signal: stop.signal, onWaiting: () => stop.abort({ code: "mine" }) }', None, "mine"),
    ],
)
def test_failed_conformance_leaves_nothing_behind(daemon, node, options, response, code):
    script = f"""
    const stop = new AbortController();
    print((await failure(sdk.runMousecatHostConformance(host, {options})))[1]);
    """
    with node(script) as child:
        if response:
            respond(daemon, **response)
        assert json_from(child) == code
    assert (wall(daemon), session_status(daemon, "s-1")) == ([], "closed")


def test_a_forwarded_call_outlasts_the_patience_of_fetch(home, node, tmp_path):
    code = """
    await client.initialize();
    // Node's fetch waits 300 s for the headers, unless its dispatcher is replaced like this.
    const dispatcher = Symbol.for("undici.globalDispatcher.1");
    globalThis[dispatcher] = new globalThis[dispatcher].constructor({ headersTimeout: 1000 });
    const save = { upstream: "lab", capability: "save", payload: { text: "r2" } };
    const saving = client.callTool("mousecat_invoke", save);
    const stop = new AbortController();
    const aborted = failure(client.callTool("mousecat_invoke", save, { signal: stop.signal }));

    // A call through fetch begins later and is given up, so by now the first two would have been.
    const impatient = sdk.createMousecatClient({ fetch });
    const givenUp = await failure(impatient.callTool("mousecat_invoke", save));
    stop.abort();
    const ends = [givenUp[1], (await aborted)[0]];
    (await import("node:fs")).rmSync(given.hold);
    print([...ends, (await saving).ok]);
    """
    lab = Lab(tmp_path / "lab")
    hold = lab.folder / "hold"
    hold.touch()
    with ThreadedDaemon(home, Config(connectors={"lab": lab.entry})) as daemon:
        daemon.post("/api/hosts", action="grant", name="local", grant="tool-invocation")
        with node(code, hold=str(hold)) as child:
            assert json_from(child) == ["daemon-unreachable", "AbortError", True]


def test_the_calls_with_no_deadline_are_those_of_python(daemon, node):
    code = """
    let fetched = 0;
    const { fetch } = globalThis;
    globalThis.fetch = (...request) => (fetched++, fetch(...request));
    const counted = sdk.createMousecatClient();
    await counted.initialize();
    const patient = [];
    for (const tool of given.tools) {
      const before = fetched;
      assert.ok((await counted.callTool(tool, { action: "help" })).actions);
      if (fetched === before) patient.push(tool);
    }
    print(patient);
    """
    long = [f"mousecat{joint}{name}" for name in connection._LONG_TOOLS for joint in "_."]
    with node(code, tools=["mousecat_status", *long, "mousecat_ask"]) as child:
        assert json_from(child) == long
