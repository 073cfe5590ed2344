"""The format's own routes, as its launchers and clients use them."""

import codecs
import json
import shutil
import uuid
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest

from support.daemons import PLAIN, eventually
from support.feeds import RawProducer
from support.folder_producer import ProducerProcess
from support.observations import study, viewport
from support.steered_folder import SteeredFolder, post_command

BASE = "/api/native-views"
SNAPSHOT = f"{BASE}/sim/snapshot"
COMMAND = f"{BASE}/sim/command"


@pytest.fixture
def folder(daemon, tmp_path):
    folder = SteeredFolder(tmp_path / "run")
    folder.show_in(daemon)
    return folder


@pytest.fixture
def stranger(daemon):
    with httpx2.Client(base_url=daemon.url, **PLAIN, timeout=30) as client:
        yield client


def as_host(daemon, name, *grants):
    return {"Authorization": f"Bearer {daemon.add_host(name, grants=list(grants))}"}


def failure(reply):
    assert reply.json()["ok"] is False
    return reply.status_code, reply.json()["code"]


def number_of(reply):
    assert reply.status_code == 202, reply.text
    return reply.json()["sequence"]


def test_the_list_has_folders_in_the_registrys_order(daemon, folder, tmp_path):
    SteeredFolder(tmp_path / "newer").show_in(daemon, "newer", projectRef="kiln")
    with RawProducer(daemon, "pushed"):
        assert daemon.get(BASE)["views"] == [
            {"id": "newer", "label": "Newer", "projectRef": "kiln"},
            {"id": "sim", "label": "Sim"},
        ]
        assert daemon.get(f"{BASE}/pushed/snapshot")["code"] == "native-view-unavailable"


def test_a_snapshot_has_the_manifest_as_written_and_urls_that_serve_its_pictures(daemon, folder):
    folder.amend(captureContext={"rig": "Käfer"})
    marked = codecs.BOM_UTF8 + json.dumps({**folder.latest, "sequence": 9}).encode() + b"\r\n"
    folder.path.write_bytes(marked)
    snapshot = daemon.get(SNAPSHOT)
    assert snapshot.pop("view") == {**folder.latest, "sequence": 9}
    assert list(snapshot) == ["schema", "binding", "connection", "ageMs", "imageUrl", "feedImages"]
    assert snapshot["schema"] == "mousecat.native-view-response/1"
    assert [each["id"] for each in snapshot["feedImages"]] == ["site:left", "site:right"]
    image = daemon.http.get(snapshot["feedImages"][1]["imageUrl"])
    assert image.headers["Content-Type"] == "image/png"
    assert image.content == (folder.directory / "f-2.png").read_bytes()


@pytest.mark.parametrize(
    ("state", "age_ms", "connection"),
    [
        ("running", 4_000, "stale"),
        ("running", 31_000, "disconnected"),
        ("paused", 31_000, "stale"),
        ("ended", 0, "ended"),
    ],
)
def test_the_connection_is_in_the_formats_words(daemon, tmp_path, state, age_ms, connection):
    folder = SteeredFolder(tmp_path / "run", age_ms=age_ms, state=state)
    folder.show_in(daemon)
    assert daemon.get(SNAPSHOT)["connection"] == connection
    assert daemon.get(SNAPSHOT)["ageMs"] >= age_ms


@pytest.mark.posix("flock")
def test_a_launcher_sees_its_run_go_live_and_an_observer_gets_the_video(daemon, stranger, tmp_path):
    def live_snapshot():
        snapshot = stranger.get(SNAPSHOT).json()
        return snapshot.get("connection") == "live" and snapshot

    def whole_video():
        urls = daemon.get(SNAPSHOT).get("videoUrls")
        if not (urls and urls["segments"]):
            return None
        replies = [daemon.http.get(url) for url in (urls["initUrl"], urls["segments"][-1]["url"])]
        return all(reply.status_code == 200 for reply in replies) and replies

    with ProducerProcess(tmp_path / "root", daemon.home.feed_registry, feed_id="sim") as producer:
        snapshot = eventually(live_snapshot, 30)
        assert snapshot.keys() == {"schema", "binding", "connection", "view"}
        assert snapshot["view"] == {
            "sessionId": producer.manifest()["sessionId"],
            "state": "running",
        }
        replies = eventually(whole_video, 30)
    assert [reply.content[4:8] for reply in replies] == [b"ftyp", b"moof"]
    assert {reply.headers["Content-Type"] for reply in replies} == {"video/mp4"}


def test_only_recent_files_that_verify_are_served(daemon, folder):
    def newest_url():
        folder.publish()
        return daemon.get(SNAPSHOT)["imageUrl"]

    dropped, oldest, *_, newest = [newest_url() for _ in range(25)]
    assert daemon.http.get(oldest).status_code == 200
    (folder.directory / "f-28.png").write_bytes((folder.directory / "f-27.png").read_bytes())
    refused = {
        dropped: "file-not-announced",
        oldest.replace("f-5.png", "latest.json"): "file-not-announced",
        oldest.replace("sha256=", "sha256=0"): "file-not-announced",
        oldest.replace("/image?", "/video?"): "file-not-announced",
        oldest.replace("binding=", "binding=0"): "binding-changed",
        newest: "file-invalid",
    }
    for url, code in refused.items():
        assert failure(daemon.http.get(url)) == (409, f"native-view-{code}")


def test_a_folder_that_is_unknown_or_gone_is_unavailable(daemon, folder, stranger):
    unknown = stranger.get(f"{BASE}/other/snapshot")
    assert failure(unknown) == (409, "native-view-unavailable")
    assert "sim" not in unknown.text
    shutil.rmtree(folder.directory)
    assert failure(stranger.get(SNAPSHOT)) == (409, "native-view-unavailable")
    assert failure(post_command(daemon, folder.body("resume"))) == (409, "native-view-unavailable")


def test_frames_and_people_need_an_observer_and_a_wrong_token_gets_nothing(
    daemon, folder, stranger
):
    image_url, observer = daemon.get(SNAPSHOT)["imageUrl"], as_host(daemon, "watcher")
    for path in BASE, image_url:
        assert failure(stranger.get(path)) == (403, "permit-required")
        assert stranger.get(path, headers=observer).status_code == 200
    assert stranger.get(SNAPSHOT, headers=observer).json()["view"] == folder.latest

    daemon.post("/api/hosts", action="revoke", name="watcher")
    for headers in observer, {"Authorization": "Bearer wrong"}:
        for path in BASE, image_url, SNAPSHOT:
            assert stranger.get(path, headers=headers).status_code == 401
        assert post_command(daemon, folder.body("resume"), **headers).status_code == 401

    daemon.post("/api/hosts", action="grant", name="anonymous", grant="observer")
    assert stranger.get(SNAPSHOT).json()["view"] == folder.latest
    daemon.post("/api/hosts", action="revoke", name="anonymous")
    assert stranger.get(SNAPSHOT).json()["view"].keys() == {"sessionId", "state"}


def test_a_command_needs_a_grant_for_that_feed(daemon, folder, stranger):
    body = folder.body("resume")
    unsigned = stranger.post(COMMAND, json=body, headers={"Origin": daemon.url})
    assert failure(unsigned) == (403, "permit-required")
    elsewhere = as_host(daemon, "elsewhere", "tool-invocation:feed:other")
    assert failure(post_command(daemon, body, **elsewhere)) == (403, "permit-required")
    # Each has request ids of its own.
    whole = as_host(daemon, "whole", "tool-invocation")
    narrow = as_host(daemon, "narrow", "tool-invocation:feed:sim")
    assert [number_of(post_command(daemon, body, **host)) for host in (whole, narrow)] == [1, 2]


def test_one_approval_covers_one_request_and_its_repeats(daemon, folder):
    host, body = as_host(daemon, "asker"), folder.body("speed", value=2)
    assert post_command(daemon, folder.body("continue"), **host).status_code == 409
    assert post_command(daemon, body, **host).json()["grant"] == "tool-invocation:feed:sim"
    (card,) = daemon.get("/api/approvals")["records"]
    daemon.post("/api/approvals", id=card["id"], revision=card["revision"], decision="once")
    assert [number_of(post_command(daemon, body, **host)) for _ in range(2)] == [1, 1]
    assert post_command(daemon, folder.body("speed", value=2), **host).status_code == 403


def test_a_command_needs_its_own_origin_and_json_of_a_bounded_size(daemon, folder):
    text = json.dumps(folder.body("resume"))

    def post(content, **headers):
        headers = {"Origin": daemon.url, "Content-Type": "application/json", **headers}
        return daemon.http.post(COMMAND, content=content, headers=headers)

    assert daemon.http.post(COMMAND, json=json.loads(text)).status_code == 403
    assert post(text, Origin="http://localhost:1").status_code == 403
    assert post(text, **{"Content-Type": "text/plain"}).status_code == 415
    assert failure(post(text.ljust(8193))) == (409, "limit-exceeded")
    for broken in text[:-1], "[]", text.replace("{", '{"action": "stop", '), b"\xff":
        assert failure(post(broken)) == (409, "invalid-json")
    accepted = post(text.ljust(8192))
    assert accepted.status_code == 202
    assert accepted.json() == {"ok": True, "sequence": 1, "status": "requested"}


def test_a_posted_command_is_written_as_it_was_meant(daemon, folder):
    folder.amend(viewport=viewport())
    actions = [
        {"action": "pan", "dx": 8.0, "dy": -8, "siteId": "left"},
        {"action": "pan", "dx": 1, "dy": 0},
        {"action": "zoom", "value": -1},
        {"action": "cognition", "opponentShare": 0.25, "opportunitiesPerHour": 6.0, "maxDepth": 2},
    ]
    for action in actions:
        assert folder.command(number_of(post_command(daemon, folder.body(**action)))) == action


def test_a_faulty_command_is_refused_with_its_cause_and_leaves_its_id_free(daemon, folder):
    folder.amend(communicationBindingEpoch=2, commandActions=["speed", "zoom", "speak", "focus"])
    speed = folder.body("speed", value=2)
    heading = {key: speed[key] for key in ("bindingId", "sessionId", "requestId")}
    speech = {**heading, "action": "speak", "personId": "baker", "text": "Hi", "inputMode": "typed"}
    focus = {**heading, "action": "focus", "personId": "baker"}
    faults = [
        ({**speed, "bindingId": "old"}, "another folder or run"),
        ({**speed, "sessionId": str(uuid.uuid4())}, "another folder or run"),
        ({**speed, "requestId": "7"}, "requestId: "),
        ({**speed, "action": ["speed"]}, "action: must be one of"),
        ({**speed, "value": "2"}, "value: must be of type"),
        ({**speed, "value": True}, "value: must be of type"),
        ({**speed, "siteId": "left"}, "'siteId' is not a field of speed"),
        ({**heading, "action": "pause"}, "declares speed, zoom, focus, speak"),
        ({**heading, "action": "zoom", "value": 1}, "siteId: is required"),
        ({**focus, "siteId": "main"}, "lists no site 'main'"),
        ({**focus, "personId": "miller"}, "lists no one as 'miller'"),
        ({**focus, "personId": "\ud800"}, "personId: "),
        (speech, "communicationBindingEpoch, 2"),
        ({**speech, "bindingEpoch": 1}, "communicationBindingEpoch, 2"),
        ({**speech, "bindingEpoch": 2, "text": "\x1b[2J"}, "control characters"),
    ]
    headers = {"Origin": daemon.url, "Content-Type": "application/json"}
    for body, explanation in faults:
        reply = daemon.http.post(COMMAND, content=json.dumps(body), headers=headers)
        assert reply.status_code == 409, body
        assert explanation in reply.json()["message"]
    assert number_of(post_command(daemon, {**speech, "bindingEpoch": 2})) == 1


def test_repeats_that_overlap_share_one_file_and_a_changed_one_fails(daemon, folder):
    bodies = [folder.body("speed", value=value) for value in (1, 2, 3)] * 4
    with ThreadPoolExecutor(len(bodies)) as threads:
        numbers = list(threads.map(lambda body: number_of(post_command(daemon, body)), bodies))
    assert folder.numbers() == [1, 2, 3]
    assert [folder.command(number)["value"] for number in numbers] == [1, 2, 3] * 4
    assert failure(post_command(daemon, {**bodies[0], "value": 2})) == (409, "request-id-reused")


def test_a_repeat_is_answered_after_a_restart_and_after_the_run_is_replaced(daemon, tmp_path):
    folder = SteeredFolder(tmp_path / "first", state="ended", study=study("saved"))
    binding = folder.show_in(daemon)
    body = folder.body("continue")
    assert number_of(post_command(daemon, body)) == 1

    daemon.restart()
    assert folder.until_shown(daemon) == binding
    assert number_of(post_command(daemon, body)) == 1

    following = SteeredFolder(tmp_path / "second")
    following.show_in(daemon)
    assert number_of(post_command(daemon, body)) == 1
    assert post_command(daemon, folder.body("continue")).status_code == 409
    assert (folder.numbers(), following.numbers()) == ([1], [])
