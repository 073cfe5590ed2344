"""Tokens, grants, and the approval card that a missing grant raises."""

import json
import time

import httpx2
import pytest

from mousecat.core import limits
from support.daemons import PLAIN


def status_code(daemon, token):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    ping = {"jsonrpc": "2.0", "id": 1, "method": "ping"}
    return httpx2.post(daemon.mcp_url, json=ping, headers=headers, **PLAIN).status_code


def cards(daemon):
    return daemon.get("/api/approvals")["records"]


def decide(daemon, card, decision):
    return daemon.post(
        "/api/approvals", id=card["id"], revision=card["revision"], decision=decision
    )


def travel(monkeypatch, seconds):
    later = time.time() + seconds
    monkeypatch.setattr("time.time", lambda: later)


def test_only_a_live_host_token_opens_mcp(daemon, monkeypatch):
    revoked = daemon.add_host("revoked")
    expiring = daemon.add_host("expiring", expiresInSeconds=3600)
    daemon.post("/api/hosts", action="revoke", name="revoked")
    local, key = daemon.home.local_token.read_text(), daemon.home.operator_key.read_text()
    tokens = [None, local, expiring, revoked, "wrong", key]
    assert [status_code(daemon, token) for token in tokens] == [200, 200, 200, 401, 401, 401]
    travel(monkeypatch, 3601)
    assert status_code(daemon, expiring) == 401


def test_tokens_are_stored_hashed(daemon):
    token = daemon.add_host("named")
    stored = (daemon.home.store / "data.mdb").read_bytes()
    assert token.encode() not in stored
    assert daemon.home.operator_key.read_bytes() not in stored
    assert "oken" not in json.dumps(daemon.post("/api/hosts", action="list"))


def test_a_name_used_again_does_not_revive_its_old_token(daemon):
    old = daemon.add_host("named")
    assert daemon.post("/api/hosts", action="add", name="named")["code"] == "duplicate-host"
    daemon.post("/api/hosts", action="revoke", name="named")
    new = daemon.add_host("named")
    assert (status_code(daemon, old), status_code(daemon, new)) == (401, 200)


def test_anonymous_can_be_revoked_and_let_back_but_never_runs_tools(daemon):
    def change(action, **others):
        return daemon.post("/api/hosts", action=action, name="anonymous", **others)

    assert change("grant", grant="tool-invocation")["code"] == "grant-not-allowed"
    change("revoke")
    daemon.restart()
    assert status_code(daemon, None) == 401
    change("grant", grant="operator-interaction")
    assert status_code(daemon, None) == 200


def test_revoking_a_host_ends_its_wait(daemon, connect):
    host = connect(daemon, token=daemon.add_host("named"))
    waiting = host.start_waiting(host.ask("?"))
    daemon.until_waiting(1)
    daemon.post("/api/hosts", action="revoke", name="named")
    assert waiting.result()["code"] == "request-cancelled"


@pytest.mark.parametrize("tool", ["mousecat_ask", "mousecat_widget"])
def test_a_wait_ends_when_its_token_expires(daemon, connect, monkeypatch, tool):
    host = connect(daemon, token=daemon.add_host("named", expiresInSeconds=3600))
    waits_on = {"action": "await", "interactionId": host.ask("?")}
    arguments = {"prompt": "?"} if tool == "mousecat_ask" else waits_on
    travel(monkeypatch, 3560)
    travel(monkeypatch, host.call("mousecat_status")["host"]["maxWaitMs"] / 1000 - 0.05)
    assert host.start(tool, **arguments, waitMs=50_000).result(10)["status"] == "pending"


def test_a_host_keeps_to_its_own_questions(daemon, host, connect):
    named = connect(daemon, token=daemon.add_host("named"))
    theirs, ours = named.ask("Theirs?"), host.ask("Ours?")
    assert [row["interactionId"] for row in host.widget("snapshot")["interactions"]] == [ours]
    assert host.collect(theirs)["code"] == "permit-required"
    assert host.widget("await", interactionIds=[ours, theirs])["code"] == "permit-required"
    assert named.widget("close", interactionId=ours)["code"] == "interaction-not-owned"

    daemon.answer(ours, notes="yes")
    assert named.collect(ours)["status"] == "answered"
    assert len(host.widget("list")["interactions"]) == 1, "an observer's look is no collection"


def test_a_permit_can_only_narrow(daemon, host, connect):
    named = connect(daemon, token=daemon.add_host("named"))
    host.ask("?")
    observer, asker = {"profileId": "observer"}, {"id": "operator-interaction"}
    assert named.call("mousecat_ask", prompt="?", permit=observer)["code"] == "permit-required"
    assert named.widget("snapshot", permit=asker)["interactions"] == []
    assert len(named.widget("snapshot", permit=observer)["interactions"]) == 1
    assert cards(daemon) == []
    assert host.widget("list", scope="all", permit=observer)["code"] == "permit-required"


def test_once_allows_that_exact_request_one_time(daemon, host):
    for _ in range(2):
        refusal = host.widget("list", scope="all")
    (card,) = cards(daemon)
    assert refusal["approval"]["id"] == card["id"]
    assert json.loads(card["value"]["request"]) == {"action": "list", "scope": "all"}

    assert decide(daemon, card, "once")["ok"]
    assert decide(daemon, card, "always")["code"] == "approval-not-pending"
    daemon.restart()
    assert host.widget("list", scope="all", sessionId="other")["code"] == "permit-required"
    calls = [host.start("mousecat_widget", action="list", scope="all") for _ in range(5)]
    assert sum("interactions" in call.result() for call in calls) == 1


def test_an_approval_belongs_to_one_host(daemon, host, connect):
    named = connect(daemon, token=daemon.add_host("named"))
    daemon.post("/api/hosts", action="ungrant", name="named", grant="observer")
    host.widget("list", scope="all")
    decide(daemon, cards(daemon)[0], "once")
    assert named.widget("list", scope="all")["code"] == "permit-required"


def test_always_grants_and_settles_the_hosts_other_cards(daemon, host):
    for session in "ab":
        host.widget("list", scope="all", sessionId=session)
    decide(daemon, cards(daemon)[0], "always")
    assert cards(daemon) == []
    assert "observer" in host.call("mousecat_status")["host"]["grants"]


def test_no_stands_for_a_while(daemon, host, monkeypatch):
    host.widget("list", scope="all")
    decide(daemon, cards(daemon)[0], "no")
    assert (host.widget("list", scope="all")["code"], cards(daemon)) == ("permit-denied", [])
    travel(monkeypatch, 3600)
    assert host.widget("list", scope="all")["code"] == "permit-required"


def test_a_host_cannot_flood_the_wall_with_cards(daemon, host):
    for number in range(limits.PENDING_APPROVALS_PER_HOST + 2):
        host.widget("list", scope="all", sessionId=number)
    assert len(cards(daemon)) == limits.PENDING_APPROVALS_PER_HOST


@pytest.mark.parametrize(
    "unread",
    ["x" * limits.APPROVAL_BYTES, [[[[[[0] * 10_000]]]]], json.loads("[" * 50 + "]" * 50)],
    ids=["long", "long once indented", "deep"],
)
def test_a_request_too_large_to_show_raises_no_card(daemon, host, unread):
    before = daemon.workspace.store.sequence
    refusal = host.widget("list", scope="all", unread=unread)
    assert refusal["code"] == "permit-required"
    assert "No card was raised" in refusal["message"]
    assert daemon.workspace.store.sequence == before


@pytest.mark.parametrize("action", ["respond", "hold", "defer", "correct"])
def test_a_host_cannot_answer_itself(daemon, connect, action):
    token = daemon.add_host("named", grants=["tool-invocation"])
    host = connect(daemon, token=token)
    responses = [{"itemId": "item-1", "value": "yes"}]
    id = host.ask(items=[{"prompt": "?", "response": responses[0], "answer": {"notes": "yes"}}])
    refusal = host.widget(action, interactionId=id, responses=responses)
    assert refusal["reason"] == "operator-write-required"

    command = {"commandId": action, "values": {"interactionId": id, "responses": responses}}
    as_host = {"Authorization": f"Bearer {token}"}
    assert daemon.http.post("/api/command", json=command, headers=as_host).status_code == 401
    assert host.collect(id)["progress"]["open"] == 1
