"""The shipped manifest, through the daemon, with a stand-in for glab."""

import json
from pathlib import Path

import pytest

from mousecat import sdk
from mousecat.daemon.config import Config
from support.daemons import MOUSECATD, ThreadedDaemon, eventually
from support.gate import WHOLE, Agent, audit, cards, decide
from support.harnesses import json_from, program, respond, session_status
from support.programs import Program

CONFORMANCE = ("conformance", "--profile", "codex", "--session", "check-1", "--gitlab-read")
BRANCHES = {"sourceBranch": "--help", "targetBranch": "main"}
BRANCH_FIELDS = "source_branch=--help target_branch=main"
FLAGS = {"squash": True, "removeSourceBranch": False}

# A capability, its payload, and the method, path and fields that GitLab's API takes for it.
CALLS = [
    ("user.get", {}, "GET user"),
    ("project.get", {"project": 7}, "GET projects/7"),
    (
        "merge-requests.list",
        {"state": "opened", **BRANCHES, "page": 2, "perPage": 100},
        f"GET ~/merge_requests state=opened {BRANCH_FIELDS} page=2 per_page=100",
    ),
    ("merge-requests.get", {"iid": 3}, "GET ~/merge_requests/3"),
    ("pipelines.list", {"ref": "a", "status": "failed"}, "GET ~/pipelines ref=a status=failed"),
    ("pipelines.get", {"pipelineId": 4}, "GET ~/pipelines/4"),
    (
        "pipeline-jobs.list",
        {"pipelineId": 4, "includeRetried": True},
        "GET ~/pipelines/4/jobs include_retried=true",
    ),
    (
        "merge-requests.create",
        {**BRANCHES, "title": "@a", "description": "b", **FLAGS, "confirm": True},
        f"POST ~/merge_requests {BRANCH_FIELDS} title=@a description=b "
        "squash=true remove_source_branch=false",
    ),
    (
        "merge-requests.merge",
        {"iid": 3, "sha": "abcdef1", **FLAGS, "confirm": True},
        "PUT ~/merge_requests/3/merge sha=abcdef1 squash=true should_remove_source_branch=false",
    ),
    ("pipelines.retry", {"pipelineId": 4, "confirm": True}, "POST ~/pipelines/4/retry"),
]


@pytest.fixture
def glab(tmp_path):
    return Program(tmp_path, "glab")


@pytest.fixture
def daemon(home, glab):
    entry = glab.entry("gitlab-v4", defaultProject="studio/kiln", hostname="gitlab.test")
    connectors = {"gitlab": entry, "bare": glab.entry("gitlab-v4")}
    config = Config(upstreams={"gitlab": {"enabled": True}}, connectors=connectors)
    with ThreadedDaemon(home, config) as running:
        yield running


@pytest.fixture
def potter(daemon, connect):
    return Agent(daemon, connect, "potter", [WHOLE])


@pytest.mark.posix("#! scripts")
def test_each_capability_makes_its_request(daemon, potter, glab):
    asked_about = []
    for name, payload, request in CALLS:
        runs = len(glab.runs)
        reply = potter.invoke(f"gitlab.{name}", payload, upstream="gitlab")
        if reply["code"] == "permit-required":
            assert len(glab.runs) == runs
            asked_about.append(name)
            decide(daemon, "once")
            reply = potter.invoke(f"gitlab.{name}", payload, upstream="gitlab")

        method, path, *fields = request.replace("~", "projects/studio%2Fkiln").split()
        start = ["api", path, "--method", method, "--hostname", "gitlab.test"]
        result = reply["result"]
        assert result["result"]["args"] == start + [w for f in fields for w in ("--raw-field", f)]
        names = [field.partition("=")[0] for field in fields]
        assert result["request"] == {"method": method, "path": path, "fieldNames": names}
        assert (reply["code"], result["schema"], result["adapterRef"]) == (
            "connector-forwarded",
            "mousecat.integration-result/1",
            "gitlab-v4",
        )
    assert asked_about == ["merge-requests.merge", "pipelines.retry"]
    assert [each["outcome"] for each in audit(daemon)] == ["succeeded"] * len(CALLS)


def test_what_could_never_run_raises_no_card(daemon, potter, glab):
    def code_of(name, upstream="gitlab", **payload):
        reply = potter.invoke(f"gitlab.{name}", payload, upstream=upstream)
        return reply["code"].removeprefix("integration-")

    assert code_of("project.delete") == "capability-unknown"
    assert code_of("project.get", "bare") == "project-required"
    assert code_of("merge-requests.merge", iid=3) == "confirmation-required"
    assert code_of("merge-requests.merge", iid=3, force=True, confirm=True) == "payload-invalid"
    assert code_of("merge-requests.list", perPage=101) == "payload-invalid"
    assert code_of("merge-requests.create", **BRANCHES, title="[wip]") == "payload-invalid"
    bridged = potter.host.call("mousecat_bridge", upstream="gitlab")
    assert bridged["code"] == "integration-resources-unsupported"
    plan = potter.host.call("mousecat_route", upstream="gitlab", capability="gitlab.user.get")
    assert plan["plan"]["reason"] == "integration-capability-ready"
    assert (cards(daemon), glab.runs) == ([], [])


@pytest.mark.posix("#! scripts")
def test_the_terminal_checks_and_calls_it(daemon, mousecatd, glab):
    daemon.post("/api/hosts", action="grant", name="local", grant=WHOLE)
    assert mousecatd("connectors", "check", "gitlab").exit_code == 0
    words = ("invoke", "gitlab", "gitlab.merge-requests.get", "iid=3", "project=a/b", "--json")
    assert json.loads(mousecatd(*words).stdout)["ok"]
    assert [each["args"][1] for each in glab.runs] == ["user", "projects/a%2Fb/merge_requests/3"]
    shown = mousecatd(*words[:-1])
    assert shown.exit_code == 0
    assert shown.stdout.strip()
    assert "adapterRef" not in shown.stdout


@pytest.mark.posix("#! scripts")
def test_conformance_reads_once_the_operator_allows_it(daemon, glab):
    with program(*MOUSECATD, *CONFORMANCE, "--json") as child:
        for capability in ("tools/list", "gitlab.user.get"):
            assert f"allow {capability}" in child.stderr.readline()
            decide(daemon, "once")
        assert "Observed" in child.stderr.readline()
        respond(daemon, selectedOption="observed")
        receipt = json_from(child)
    assert receipt["integration"] == {
        "upstream": "gitlab",
        "capability": "gitlab.user.get",
        "adapterRef": "gitlab-v4",
        "toolCount": 10,
    }
    assert "provider-read-when-configured" in receipt["checkedRequirements"]
    assert (receipt["skippedRequirements"], len(glab.runs)) == ([], 1)


def test_conformance_fails_with_the_read(daemon, mousecatd, glab):
    waited = mousecatd(*CONFORMANCE, "--timeout", "0", "--json")
    assert json.loads(waited.stdout)["code"] == "conformance-timed-out"
    decide(daemon, "always")
    daemon.post("/api/hosts", action="grant", name="local", grant=WHOLE)
    glab.path.write_text("changed")
    failed = mousecatd(*CONFORMANCE)
    assert failed.exit_code == 1
    assert "integration-executable-digest-mismatch" in failed.stderr
    assert session_status(daemon, "check-1") == "closed"


@pytest.mark.posix("#! scripts")
def test_javascript_conformance_makes_the_same_read(daemon, glab):
    code = """
    const sdk = await import(process.argv[1]);
    const client = sdk.createMousecatClient(JSON.parse(process.argv[2]));
    const integration = { upstream: "gitlab", capability: "gitlab.user.get" };
    const options = { profileId: "codex", sessionId: "s-1", integration };
    console.log(JSON.stringify(await sdk.runMousecatHostConformance(client, options)));
    """
    module = Path(sdk.__file__).with_name("js") / "mousecat.mjs"
    token = daemon.add_host("coder", grants=["tool-invocation:capability:gitlab/tools/list"])
    client = json.dumps({"endpoint": daemon.mcp_url, "token": token})
    with program("node", "--input-type=module", "-e", code, module.as_uri(), client) as child:
        eventually(lambda: cards(daemon), seconds=30)
        decide(daemon, "once")
        respond(daemon, selectedOption="observed")
        receipt = json_from(child)
    assert (receipt["integration"]["adapterRef"], receipt["skippedRequirements"]) == (
        "gitlab-v4",
        [],
    )
    assert len(glab.runs) == 1
