"""Agents that share a host, as all callers without a token do."""

import json

import pytest

from support.hosts import HANDSHAKE, STATELESS

PRIVATE = "private-words"

# How to connect, and what to add to each call.
AGENTS = {
    "nameless": ({"mode": STATELESS}, None),
    "by sessionId": ({"mode": STATELESS}, "named"),
    "by MCP session": ({"mode": HANDSHAKE}, None),
    "by both": ({"mode": HANDSHAKE}, "named"),
}
OTHERS = {
    "another client": ({"name": "cursor"}, None),
    "another sessionId": ({}, "other"),
    "another MCP session": ({"mode": HANDSHAKE}, None),
}


def is_uncollected(host, asked):
    session_id = asked["next"]["arguments"]["sessionId"]
    rows = host.widget("list", sessionId=session_id)["interactions"]
    return asked["interactionId"] in [row["interactionId"] for row in rows]


@pytest.mark.parametrize(("options", "session_id"), AGENTS.values(), ids=AGENTS)
def test_the_asker_needs_only_the_id(daemon, connect, options, session_id):
    host = connect(daemon, **options)
    asked = host.call("mousecat_ask", items=["?", "?"], sensitive=True, sessionId=session_id)
    id = asked["interactionId"]
    daemon.answer(id, notes=PRIVATE)
    assert host.collect(id)["responses"][0]["value"] == PRIVATE
    assert host.widget("close", interactionId=id)["status"] == "answered"
    assert not is_uncollected(host, asked)


@pytest.mark.parametrize(("options", "session_id"), AGENTS.values(), ids=AGENTS)
def test_the_next_call_proves_the_asker_on_a_new_connection(daemon, connect, options, session_id):
    ask = {"prompt": "?", "sensitive": True, "sessionId": session_id}
    asked = connect(daemon, **options).call("mousecat_ask", **ask)
    daemon.answer(asked["interactionId"], notes=PRIVATE)
    reconnected = connect(daemon, mode=HANDSHAKE)
    assert is_uncollected(reconnected, asked)
    assert reconnected.follow(asked["next"])["responses"][0]["value"] == PRIVATE
    assert not is_uncollected(reconnected, asked)


@pytest.mark.parametrize(("options", "session_id"), OTHERS.values(), ids=OTHERS)
def test_another_agent_reads_what_is_ordinary_and_no_more(daemon, connect, options, session_id):
    host, other = connect(daemon), connect(daemon, **options)
    asked = host.call("mousecat_ask", items=["?", {"prompt": "?", "sensitive": True}, "?"])
    named = {"interactionId": asked["interactionId"], "sessionId": session_id}
    assert other.widget("close", **named)["code"] == "interaction-not-owned"

    for at, note in enumerate(["yes", PRIVATE, "no"], start=1):
        daemon.answer(asked["interactionId"], f"item-{at}", notes=note)
    result = other.widget("await", **named)
    assert [each["value"] for each in result["responses"]] == ["yes", "[sensitive-redacted]", "no"]
    assert is_uncollected(host, asked)


@pytest.mark.parametrize("session_id", [None, "other"])
def test_no_list_gives_away_what_would_collect_a_sensitive_answer(
    daemon, connect, monkeypatch, session_id
):
    monkeypatch.setattr("mousecat.core.limits.RESULT_PAGE_BYTES", 1)
    host, observer = connect(daemon), connect(daemon, token=daemon.add_host("observer"))
    host.ask("Ordinary?", sessionId="the-asker")
    id = host.ask(PRIVATE, title=PRIVATE, sensitive=True, sessionId="the-asker")
    host.ask("And then?", parentInteractionId=id, sessionId="the-asker")

    pages = []
    for reader, arguments in (
        (host, {"action": "list"}),
        (host, {"action": "list", "scope": "host"}),
        (host, {"action": "snapshot"}),
        (observer, {"action": "list", "scope": "all"}),
        (observer, {"action": "snapshot"}),
    ):
        pages.append(reader.call("mousecat_widget", **arguments, sessionId=session_id))
        while "next" in pages[-1]:
            pages.append(reader.follow(pages[-1]["next"]))
    assert sum(len(page["interactions"]) for page in pages) == (12 if session_id else 15)
    for kept in (PRIVATE, id, id.encode().hex(), "the-asker"):
        assert kept not in json.dumps(pages)
