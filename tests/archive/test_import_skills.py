import hashlib
import json

import pytest

from support.skills import handing_on, invoke

TOKEN = "continuation-0b6f3c1e-5d52-4f0a-9c77-3e1a8d24b690"
HASH = hashlib.sha256(TOKEN.encode()).hexdigest()
LINEAGE = {"host": "cli", "sessionId": "s1", "threadId": "ttl", "evidenceRef": "notes.md"}


def interaction(id="skill-1", **invocation):
    source = {"host": "cli", "sessionId": "s1", "invocationId": "i1"}
    return {
        "interactionId": id,
        "sessionId": "s1",
        "skillRef": "crucible",
        "createdAt": "2026-03-09T11:00:00.000Z",
        "invocation": {"source": source, "continuationHash": HASH, **invocation},
        "items": [{"id": "seam-1", "prompt": "Cache lifetime?", "metadata": {"lineage": LINEAGE}}],
    }


@pytest.fixture
def take(run, tmp_path):
    def take(**lists):
        file = tmp_path / "state.json"
        file.write_text(json.dumps({"schema": "mousecat.local-state/1", **lists}))
        return run("import", file)

    return take


def collect(host, id="skill-1", token=TOKEN):
    return host.call("mousecat_skill", action="await", interactionId=id, continuationToken=token)


def test_an_old_token_collects_and_hands_on(daemon, host, take, run):
    take(interactions=[interaction()])
    assert collect(host, token=HASH)["code"] == "skill-continuation-token-invalid"
    daemon.answer("skill-1", "seam-1", value="1h")
    result = collect(host)
    assert result["responses"][0]["lineage"].items() >= {**LINEAGE, "sequence": 1}.items()
    assert result["intake"]["source"]["invocationId"] == "i1"
    assert invoke(host, id="i2", **handing_on(result))["ok"]
    assert run("store", "check")["problems"] == []


@pytest.mark.parametrize("spelled", [HASH.upper(), f"sha256:{HASH}"])
def test_a_hash_may_be_spelled_as_that_of_any_other_token(daemon, host, take, spelled):
    recall = {"id": "recall-1", "skillRef": "total-recall", "tokenHash": spelled}
    report = take(interactions=[interaction(continuationHash=spelled)], skillResults=[recall])
    assert (report["leftOut"], report["partlyTaken"]) == ([], [])
    assert collect(host)["status"] == "pending"


def test_a_later_import_adds_an_invocation_that_was_missing(daemon, host, take):
    take(interactions=[{**interaction(), "invocation": None}])
    assert daemon.records("skill-1", "items")[0]["value"]["lineage"] is None
    take(interactions=[interaction()])
    assert collect(host)["status"] == "pending"
    assert daemon.counts()["openQuestions"] == 1


def test_questions_are_taken_even_where_their_token_cannot_be(daemon, host, take):
    unusable = [interaction("a", continuationHash="short"), interaction("b", source=[1])]
    report = json.dumps(take(interactions=unusable))
    assert report.count("Await it with mousecat_widget") == 2
    assert collect(host, "a")["code"] == "skill-continuation-token-invalid"
    assert [host.collect(id)["status"] for id in "ab"] == ["pending", "pending"]


def test_an_old_recall_is_handed_on_but_opens_no_other_question(daemon, host, take):
    result = {"skillRef": "total-recall", "tokenHash": HASH}
    taken = host.ask("?")
    results = [{**result, "id": "recall-1"}, {**result, "id": taken}, {"id": "bare"}]
    for _ in range(2):
        report = take(skillResults=results)
        assert {id for entry in report["leftOut"] for id in entry["ids"]} == {taken, "bare"}
    framework = {"previousSkillRef": "total-recall", "resultRef": "recall-1", "resultToken": TOKEN}
    assert invoke(host, **handing_on({"continuation": {"framework": framework}}))["ok"]
    assert collect(host, taken)["code"] == "unknown-skill-interaction"
