"""From a held item to an upstream and back, and who may take each step."""

import json

from mousecat.core import limits
from support import gate, skills
from support.daemons import eventually
from support.delegations import (
    TOOL,
    finish,
    held,
    held_origin,
    look,
    origin_of,
    rejoin,
    start,
    starting,
)


def test_work_returns_at_once_and_rejoins_under_its_origin(daemon, potter, origin, tmp_path):
    done = tmp_path / "done"
    permit = {"profileId": "tool-invocation"}
    source = {"host": "cli", "sessionId": "s1"}
    payload = {"path": str(done), "hits": 9}
    started = start(potter, origin, "wait", payload, permit=permit, source=source)
    assert (started["status"], started["upstreamOutcome"]) == ("running", "pending")
    assert potter.call(TOOL, **held(started), waitMs=20)["status"] == "running"
    assert rejoin(potter, started)["code"] == "delegation-not-completed"

    waiting = potter.start(TOOL, **started["next"]["arguments"])
    eventually(lambda: len(daemon.workspace.delegations.running.waits) == 1)
    done.touch()
    ended = waiting.result()
    assert (ended["status"], ended["upstreamOutcome"]) == ("completed", "succeeded")
    assert ended["result"]["structuredContent"] == {"hits": 9}
    assert look(potter, started)["result"] == ended["result"]
    [record] = gate.audit(daemon)
    assert (record["via"], record["outcome"]) == ("delegation", "succeeded")

    seam = {"id": "ttl-2", "prompt": "Use 1h?", "options": ["yes", "no"]}
    rejoined = potter.call(TOOL, **ended["continuation"]["arguments"], seam=seam)
    crucible = rejoined["interaction"]
    assert (crucible["skillRef"], crucible["status"]) == ("crucible", "pending")
    assert rejoined["delegation"]["rejoinedInteractionId"] == crucible["interactionId"]
    [opened] = daemon.records(crucible["interactionId"], "interactions")
    assert opened["value"]["parentInteractionId"] == origin["origin"]["interactionId"]
    assert opened["value"]["project"]["ref"] == "studio"

    skills.answer(daemon, crucible, selectedOption="yes")
    [response] = potter.follow(rejoined["next"])["responses"]
    expected = {
        "sessionId": "s1",
        "threadId": "ttl-2",
        "parentThreadId": "ttl",
        "originInteractionId": origin["origin"]["interactionId"],
        "originItemId": origin["origin"]["itemId"],
        "delegationId": started["delegationId"],
        "delegationAttempt": 1,
    }
    assert {name: response["lineage"][name] for name in expected} == expected
    assert look(potter, started)["continuation"] is None


def test_repeating_a_start_or_a_rejoin_does_nothing_twice(daemon, potter, origin, kiln):
    first = start(potter, origin, "write", {"n": 1})
    finish(potter, first)
    token = held(first)["delegationToken"]
    assert start(potter, origin, "write", {"n": 1})["code"] == "delegation-token-required"
    replay = start(potter, origin, "write", {"n": 1}, delegationToken=token)
    assert (replay["idempotentReplay"], replay["status"]) == (True, "completed")
    changed = start(potter, origin, "write", {"n": 2}, delegationToken=token)
    assert changed["code"] == "delegation-id-conflict"
    retried = start(potter, origin, "write", {"n": 1}, delegationToken=token, retry=True)
    assert retried["code"] == "delegation-not-retryable"
    assert len(kiln.calls()) == 1

    once, again = (rejoin(potter, first)["interaction"] for _ in range(2))
    assert (again["idempotentReplay"], again["continuation"]) == (True, once["continuation"])
    assert rejoin(potter, first, prompt="Another?")["code"] == "delegation-already-rejoined"
    assert daemon.counts()["openQuestions"] == 1

    separate = start(potter, origin, "write", {"n": 2}, source={"invocationId": "second"})
    assert finish(potter, separate)["result"]["structuredContent"] == {"n": 2}


def test_of_starts_that_come_together_one_calls_the_upstream(potter, origin, kiln):
    calls = [potter.start(TOOL, **starting(origin, "write")) for _ in range(6)]
    [winner] = [each.result() for each in calls if each.result()["ok"]]
    assert finish(potter, winner)["status"] == "completed"
    assert len(kiln.calls()) == 1


def test_a_bad_start_is_refused_and_sends_nothing(daemon, potter, origin, kiln, connect):
    still_open = origin_of(skills.invoke(potter, id="open"))
    no_such_item = {**origin["origin"], "itemId": "nothing"}
    refusals = {
        "delegation-origin-item-not-held": still_open,
        "unknown-interaction-item": {"origin": no_such_item},
        "skill-continuation-token-required": {"originContinuationToken": None},
        "skill-continuation-token-invalid": {"originContinuationToken": "continuation-1"},
        "delegation-origin-source-mismatch": {"source": {"host": "cli", "sessionId": "other"}},
        "delegation-start-permit-required": {"permit": {"profileId": "observer"}},
        "unknown-upstream": {"target": {"upstream": "oven", "capability": "echo"}},
        "unknown-delegation": {"retry": True},
        "raw-session-transcript-not-accepted": {"payload": {"a": [{"messages": []}]}},
        "secret-values-not-accepted": {"payload": {"a": [{"gitlab_api_key": "x"}]}},
        "invalid-input": {"timeoutMs": 999},
        "limit-exceeded": {"payload": {"text": "x" * limits.PAYLOAD_BYTES}},
    }
    for code, change in refusals.items():
        assert potter.call(TOOL, **starting(origin) | change)["code"] == code

    other = connect(daemon, token=daemon.add_host("other", grants=[gate.WHOLE]))
    assert start(other, origin)["code"] == "delegation-origin-source-mismatch"
    nameless = connect(daemon)
    assert start(nameless, held_origin(daemon, nameless, id="theirs"))["code"] == "permit-required"
    assert (kiln.calls(), gate.cards(daemon)) == ([], [])
    assert potter.call("mousecat_visualize")["delegations"] == []
    assert start(potter, origin, "echo", {"max_tokens": 5})["ok"]


def test_a_bad_rejoin_names_its_seam_and_can_be_put_right(potter, origin):
    done = finish(potter, start(potter, origin))
    blank = rejoin(potter, done, prompt=" ")
    assert (blank["code"], blank["field"]) == ("skill-seam-prompt-required", "seam.prompt")
    pasted = rejoin(potter, done, metadata={"transcript": "..."})
    assert pasted["code"] == "raw-session-transcript-not-accepted"
    narrowed = potter.call(TOOL, **held(done), seam="?", permit={"profileId": "tool-invocation"})
    assert narrowed["code"] == "delegation-rejoin-permit-required"
    assert rejoin(potter, done)["status"] == "pending"


def test_consequential_work_waits_for_an_approval_each_time(daemon, potter, origin, kiln):
    work = starting(origin, "destroy", {"shelf": 3}, confirm=True)
    assert potter.call(TOOL, **work)["approval"]["status"] == "pending"
    [card] = gate.cards(daemon)
    assert card["value"]["forwarding"]["via"] == "delegation"
    assert json.loads(card["value"]["request"]) == {"shelf": 3}

    waiting = potter.start(TOOL, **work, waitMs=30_000)
    eventually(lambda: len(daemon.workspace.connectors.waiting.waits) == 1)
    assert kiln.calls() == []
    gate.decide(daemon, "once")
    assert finish(potter, waiting.result())["status"] == "completed"
    assert potter.call(TOOL, **work, delegationId="again")["code"] == "permit-required"
    assert len(kiln.calls()) == 1


def test_payload_and_result_reach_only_the_caller(daemon, potter, origin, connect, home):
    done = finish(potter, start(potter, origin, "echo", {"glaze": "tenmoku-9"}))
    failed = finish(potter, start(potter, origin, "error", {"message": "celadon-7"}))
    assert "tenmoku-9" in json.dumps(done["result"])
    assert "celadon-7" in json.dumps(failed["failure"])

    id = done["delegationId"]
    observer = connect(daemon, token=daemon.add_host("other", grants=[gate.WHOLE]))
    assert look(observer, done)["code"] == "unknown-delegation"
    assert potter.call(TOOL, delegationId=id)["code"] == "delegation-token-required"
    wrong = potter.call(TOOL, delegationId=id, delegationToken=held(failed)["delegationToken"])
    assert wrong["code"] == "delegation-token-invalid"

    seen = [
        observer.call("mousecat_visualize", includeEvents=True),
        observer.call("mousecat_session", action="snapshot"),
        observer.call("mousecat_session", action="total-recall"),
        daemon.get("/api/activity"),
    ]
    for view in [*(json.dumps(each).encode() for each in seen), gate.everything_in(home)]:
        assert id.encode() in view
        for private in ("tenmoku-9", "celadon-7", held(done)["delegationToken"]):
            assert private.encode() not in view


def test_the_id_of_a_sensitive_origin_reaches_no_observer(daemon, potter, connect):
    origin = held_origin(daemon, potter, {**skills.TTL, "sensitive": True})
    done = finish(potter, start(potter, origin))
    crucible = rejoin(potter, done)["interaction"]
    observer = connect(daemon, token=daemon.add_host("other"))
    seen = [
        observer.call("mousecat_visualize"),
        observer.call("mousecat_session", action="snapshot"),
        observer.collect(crucible["interactionId"]),
        observer.widget("snapshot"),
    ]
    assert done["delegationId"] in json.dumps(seen)
    assert origin["origin"]["interactionId"] not in json.dumps(seen)


def test_an_image_comes_as_an_image(potter, origin):
    done = finish(potter, start(potter, origin, "image"))
    text, image = potter.raw(TOOL, held(done)).content
    assert image.mime_type == "image/png"
    assert image.data not in text.text
