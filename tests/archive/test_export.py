import json
import stat
import subprocess

import pytest

from mousecat.access.tokens import token_hash
from support.daemons import MOUSECATD


@pytest.mark.posix("file modes")
def test_every_revision_is_there_and_described(run, token, tmp_path):
    file = tmp_path / "all.jsonl"
    report = run("export", file)
    header, *records, ending = map(json.loads, file.read_bytes().splitlines())

    corrected = [each for each in records if each["id"].endswith("/corrected")]
    answers = [each["value"]["answer"] and each["value"]["answer"]["value"] for each in corrected]
    assert answers == [None, "1000", "1220"]
    assert [(each["revision"], each["current"]) for each in corrected][1:] == [
        (2, False),
        (3, True),
    ]
    for record in records:
        described = header["collections"][record["collection"]]["jsonSchema"]["properties"]
        assert set(record["value"]) == set(described)

    checked = run("store", "check")
    assert len(records) == checked["records"] + checked["earlierRevisions"]
    assert (ending["revisions"], ending["records"]) == (len(records), report["records"])
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert run("export", file)["code"] == "file-exists"


def test_nothing_in_it_signs_in_or_collects_a_secret(mousecatd, daemon, connect):
    token = daemon.add_host("ci")
    invitation = daemon.sign_in_link().partition("=")[2]
    browser = daemon.post("/api/session", invitation=invitation)["token"]
    host = connect(daemon, token=token)
    secret = host.ask("The safe's combination?", sensitive=True, sessionId="conversation-7")
    daemon.answer(secret, notes="left-right-left")
    host.ask("And the weather?", parentInteractionId=secret, sessionId="conversation-7")

    text = mousecatd("export").stdout
    assert "And the weather?" in text
    credentials = [token, browser, daemon.home.operator_key.read_text()]
    for absent in (*map(token_hash, credentials), secret, "conversation-7", "safe's", "left-right"):
        assert absent not in text


def test_a_collection_of_a_later_version_is_not_left_out(token, tamper, exported):
    with tamper("heads") as heads:
        heads.put(b"ideas\0one\0", (1).to_bytes(8) * 2 + b'{"title":"Cooling alert"}')
    assert {"title": "Cooling alert"} in [record["value"] for record in exported()]


def test_a_damaged_record_is_named_and_the_rest_saved(mousecatd, token, tamper):
    with tamper("heads") as heads:
        heads.put(b"hosts\0local\0", heads.get(b"hosts\0local\0")[:-5])
    result = mousecatd("export")
    ending = json.loads(result.stdout_bytes.splitlines()[-1])
    assert (result.exit_code, ending["unreadable"]) == (1, ["hosts 'local', revision 1"])
    assert ending["records"]["items"] == 7


def test_a_reader_that_leaves_early_causes_no_complaint(daemon, host):
    host.ask("Long?", description="x " * 200_000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*MOUSECATD, "export"], **pipes) as child:
        assert json.loads(child.stdout.readline())["schema"] == "mousecat.export/1"
        child.stdout.close()
        assert child.stderr.read() == b""


def test_an_approvals_request_gives_no_session_away(mousecatd, host):
    secret = host.ask("The safe's combination?", sensitive=True, sessionId="conversation-7")
    arguments = {"action": "list", "sessionId": "conversation-7", "interactionId": secret}
    assert host.call("mousecat_projects", **arguments)["approval"]

    text = mousecatd("export").stdout
    assert '"tool":"mousecat_projects"' in text
    assert "conversation-7" not in text
    assert secret not in text
