"""Workbenches on a pinned program, and on a server that was not written for them."""

import hashlib
import json
import sys

import pytest

from mousecat.daemon.config import Config
from support.daemons import ThreadedDaemon
from support.upstreams import real
from support.workbenches import Bench, operation, register

KILNCTL = f"""#!{sys.executable} -I
import json, pathlib, sys

source = pathlib.Path(__file__).with_name("source")
payload = json.load(sys.stdin)
if sys.argv[1] == "put":
    source.write_text(payload["text"])
vector = [dict(authority="git", sourceRevision=source.read_text())]
result = dict(payload, authorized=payload.get("operationId") == "put")
print(json.dumps(dict(schema="lab.state/1", sourceVector=vector, result=result)))
"""


def capability(id, access, *fields):
    properties = {name: {"type": "string"} for name in fields}
    schema = {"type": "object", "properties": properties, "additionalProperties": False}
    return {"id": id, "access": access, "inputSchema": schema, "args": [id], "stdin": True}


MANIFEST = {
    "schema": "mousecat.integration-adapter/1",
    "id": "kilnctl",
    "executable": {"name": "kilnctl"},
    "capabilities": [
        capability("get", "read", "workbenchId"),
        capability("authorize", "read", "operationId"),
        capability("put", "write", "text"),
    ],
}


@pytest.fixture
def daemon(home, lab):
    program, manifest = lab.folder / "kilnctl", lab.folder / "kilnctl.json"
    program.write_text(KILNCTL)
    program.chmod(0o700)
    manifest.write_text(json.dumps(MANIFEST))
    kilnctl = {
        "adapter": str(manifest),
        "executablePath": str(program),
        "executableSha256": hashlib.sha256(program.read_bytes()).hexdigest(),
        "timeoutMs": 50_000,
    }
    connectors = {"kilnctl": kilnctl, "files": real.filesystem(lab.folder)}
    of_kiln = {name: {**entry, "projects": "kiln"} for name, entry in connectors.items()}
    with ThreadedDaemon(home, Config(connectors=of_kiln)) as running:
        yield running


@pytest.mark.posix("#! scripts")
def test_a_cli_adapter_observes_authorizes_and_writes(lab, potter):
    operations = [
        operation("get", "observe"),
        operation("authorize", "observe"),
        operation("put", "source-write"),
    ]
    register(potter, connectorRef="kilnctl", operationDescriptors=operations)
    bench = Bench(potter)
    assert bench.operate("get")["result"]["workbenchId"] == bench.id
    assert bench.operate("put", {"text": "r2"})["code"] == "integration-confirmation-required"
    written = bench.operate("put", {"text": "r2", "confirm": True})
    assert written["workbench"]["sourceVector"][0]["sourceRevision"] == "r2"
    assert (lab.source.read_text(), written["receipt"]["authorizedBy"]) == ("r2", "authorize")


def test_the_filesystem_server_reads_and_does_not_write_as_a_draft(lab, potter):
    operations = [
        {"operationId": "read_text_file", "effect": "observe"},
        {"operationId": "write_file", "effect": "draft"},
    ]
    register(potter, connectorRef="files", operationDescriptors=operations)
    bench, path = Bench(potter), str(lab.source)
    assert bench.operate("read_text_file", {"path": path})["result"] == {"content": "r1"}
    refused = bench.operate("write_file", {"path": path, "content": "r2"})
    assert (refused["code"], lab.source.read_text()) == ("permit-required", "r1")
