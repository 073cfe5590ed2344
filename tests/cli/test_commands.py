import importlib.metadata
import json
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from support.daemons import MOUSECATD, AttachedDaemon, ThreadedDaemon, eventually
from support.one_call import call_tool


def test_the_version_is_the_packages(mousecatd):
    assert mousecatd("--version").stdout == f"mousecatd {importlib.metadata.version('mousecat')}\n"


def test_status_reports_on_the_daemon(mousecatd, daemon, host):
    host.ask("?")
    assert "Open questions: 1." in mousecatd("status").stdout
    report = json.loads(mousecatd("status", "--json").stdout)
    assert (report["url"], report["mcpUrl"]) == (daemon.url, daemon.mcp_url)


def test_status_loads_nothing_heavy(daemon):
    command = [sys.executable, "-X", "importtime", *MOUSECATD[1:], "status"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "click" in loaded
    assert not loaded & {"trio", "pydantic", "mcp", "asyncio", "rich"}


@pytest.mark.parametrize("command", ["status", "open"])
def test_a_squatter_on_a_dead_daemons_port_is_never_called(mousecatd, home, command):
    with ThreadedDaemon(home) as daemon:
        pass
    with socket.create_server(("127.0.0.1", daemon.port)) as squatter, home.own():
        result = mousecatd(command, "--json")
        squatter.setblocking(False)
        with pytest.raises(BlockingIOError):
            squatter.accept()
    assert (result.exit_code, json.loads(result.stdout)["code"]) == (1, "not-running")


@pytest.mark.parametrize("flags", [["--print"], []], ids=["printed", "no browser"])
def test_open_gives_a_link_that_signs_in(mousecatd, daemon, flags):
    link = mousecatd("open", *flags).stdout.split()[-1]
    assert link.startswith(f"{daemon.url}/#invite=")
    assert daemon.post("/api/session", invitation=link.partition("=")[2])["ok"]


@pytest.mark.parametrize("command", ["serve", "operator"])
def test_a_second_start_points_to_the_first(mousecatd, daemon, command):
    result = mousecatd(command, "--port", "0", "--json")
    assert (result.exit_code, json.loads(result.stdout)["url"]) == (1, daemon.url)
    assert daemon.url in result.stderr


def test_a_taken_port_is_named_with_the_remedy(mousecatd):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        result = mousecatd("serve", "--port", str(port))
    assert result.exit_code == 1
    assert f"Port {port} is taken" in result.stderr
    assert "--port" in result.stderr


def test_the_self_test_passes_and_leaves_the_real_home_alone(home):
    run = subprocess.run([*MOUSECATD, "serve", "--self-test", "--json"], capture_output=True)
    assert (run.returncode, json.loads(run.stdout)["ok"], run.stderr) == (0, True, b"")
    assert not home.root.exists()


@pytest.fixture(params=["running", "stopped"])
def either_way(request):
    if request.param == "running":
        request.getfixturevalue("daemon")


@pytest.mark.usefixtures("either_way")
def test_hosts_are_managed_with_or_without_the_daemon(mousecatd):
    def host(*arguments):
        return json.loads(mousecatd("host", *arguments, "--json").stdout)

    added = host("add", "ci", "--grant", "feed-publish", "--expires", "8h", "--max-wait", "1m30s")
    assert added["token"].startswith("mousecat_host_")
    assert added["grants"] == ["feed-publish", "observer", "operator-interaction"]
    assert (added["expiresAt"] > added["createdAt"], added["maxWaitMs"]) == (True, 90_000)
    assert "tool-invocation:feed:a" in host("grant", "ci", "tool-invocation:feed:a")["grants"]
    assert "observer" not in host("ungrant", "ci", "observer")["grants"]
    assert host("grant", "ci", "root")["code"] == "unknown-grant"
    assert host("revoke", "nobody")["code"] == "unknown-host"
    assert host("add", "two words")["code"] == "invalid-host-name"
    assert host("revoke", "ci")["status"] == "revoked"
    assert [each["name"] for each in host("list")["hosts"]] == ["anonymous", "ci", "local"]
    assert "revoked" in mousecatd("host", "list").stdout


@pytest.mark.parametrize("duration", ["8", "soon", "0h", "-1h", "8h later"])
def test_a_duration_needs_a_unit(mousecatd, duration):
    result = mousecatd("host", "add", "ci", "--expires", duration)
    assert (result.exit_code, "such as" in result.stderr) == (2, True)


KILN_GRAPH = {"action": "graph", "surfaceId": "kiln"}
LOOK_AT_POND = {"action": "frame", "feedId": "village", "camera": "pond"}


def pending_items(daemon):
    return daemon.get("/api/snapshot")["widget"]["pendingItems"]


@pytest.mark.posix("signals")
def test_the_demo_collects_answers_and_touches_no_real_data(home):
    home.root.mkdir()
    home.config.write_text("this is not a config")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*MOUSECATD, "demo", "--json"], **pipes) as child:
        try:
            ready = json.loads(child.stdout.readline())
            with AttachedDaemon(Path(ready["home"])) as demo:
                pending = pending_items(demo)
                plan = next(item for item in pending if item["title"] == "Power cut recovery")
                demo.answer(plan["interactionId"], choices=[1], notes="Alert by text message")
                assert "collected" in child.stderr.readline()
                # The count of open questions rises before the ask is committed.
                eventually(lambda: len(pending_items(demo)) == len(pending))
                revised = demo.get("/api/snapshot")["widget"]["interaction"]
                seen, images = call_tool(demo.home, "mousecat_feed", LOOK_AT_POND)
                method = demo.get("/api/history/record", ref="note:kiln/pulling-the-plug")
                again = next(item for item in pending if item["title"] == "Temperature unit")
                (record,) = demo.records(again["interactionId"], "items")
                offer = demo.get("/api/precedent", key=record["id"])["offer"]
                graph, _ = call_tool(demo.home, "mousecat_projects", KILN_GRAPH)
                board = demo.get("/api/bulletin")
                [bench] = demo.get("/api/workbenches", project="kiln")["workbenches"]
                shown = demo.get("/api/workbenches/detail", id=bench["workbenchId"])
        finally:
            child.terminate()
    assert "code" not in graph
    views, layers = shown["representation"]["views"], shown["representation"]["layers"]
    assert {view["content"]["form"] for view in views} == {"table", "text", "image", "graph"}
    assert len({layer["evidenceClass"] for layer in layers}) == 5
    assert {card["project"] for card in board["cards"]} == {"kiln", "harbour", "village"}
    assert revised["parentInteractionId"] == plan["interactionId"]
    assert (seen["connection"], len(images)) == ("live", 1)
    assert [link["status"] for link in method["links"]] == ["resolved"]
    assert offer["ruling"]["verdict"] == "Celsius"
    assert {"Learning from day 3", "Does a gale warning waive the notice?"} <= {
        item["title"] or item["prompt"] for item in pending
    }
    assert not Path(ready["home"]).exists()
    assert list(home.root.iterdir()) == [home.config]
