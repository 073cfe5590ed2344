"""Calls to a paired tab: what reaches it, what comes back, and what is recorded."""

import json

import pytest

from mousecat.core import limits
from support.daemons import eventually
from support.images import encoded, png
from support.tabs import APP, ORIGIN, chunk_of, paired, run_example


@pytest.fixture
def pairing(daemon, host):
    with paired(daemon, host) as both:
        yield both


def failure(result):
    return result["code"], result["dispatchPhase"]


def test_a_call_is_relayed_and_audited_without_its_payload(daemon, pairing):
    bench, tab = pairing
    editing = bench.start("operate", operationId="files.edit", input={"text": "private"})
    call = tab.answer(result={"ok": False, "code": "private"})
    assert call["params"] == {"operation": "files.edit", "input": {"text": "private"}}
    assert editing.result()["ok"] is True

    failing = bench.start("job", jobId="j", op="cancel")
    tab.answer(error={"code": "permit-required", "message": "No."})
    assert failure(failing.result()) == ("app-permit-required", "terminal-observed")

    def finished():
        records = daemon.get("/api/connectors/audit")["records"]
        return all(each["outcome"] in ("succeeded", "error") for each in records) and records

    records = eventually(finished)
    assert {(each["upstream"], each["capability"], each["outcome"]) for each in records} == {
        (ORIGIN, "files.edit", "succeeded"),
        (ORIGIN, "job/cancel", "error"),
    }
    assert "private" not in json.dumps(records)


def test_a_silent_tab_fails_after_ten_seconds_and_recovers_when_it_speaks(daemon, pairing):
    bench, tab = pairing
    tab.awake.clear()
    reading = bench.start("snapshot")
    call = tab.receive()
    daemon.advance(9.9)
    assert bench.call("connection")["responsive"] is True
    daemon.advance(0.2)
    assert failure(reading.result()) == ("pairing-unresponsive", "request-sent")
    assert tab.receive() == {"type": "cancel", "id": call["id"]}
    assert failure(bench.call("snapshot")) == ("pairing-unresponsive", "not-dispatched")

    tab.send(type="result", id=call["id"], result="late")
    eventually(lambda: bench.call("connection")["responsive"])
    reading = bench.start("snapshot")
    tab.answer(result="fresh")
    assert reading.result()["result"] == "fresh"


def test_an_idle_tab_is_seen_to_fall_silent(daemon, pairing):
    _, tab = pairing
    tab.awake.clear()
    daemon.advance(3)
    eventually(lambda: tab.pings == 1)
    daemon.advance(10)
    assert daemon.get("/api/apps")["pairings"][0]["isResponsive"] is False


def test_a_tab_that_is_alive_has_thirty_seconds_to_answer(daemon, pairing):
    bench, tab = pairing
    slow = bench.start("operate", operationId="capture")
    tab.receive()
    for _ in range(6):
        assert not slow.done()
        quick = bench.start("snapshot")
        tab.answer(result=1)
        assert quick.result()["ok"]
        daemon.advance(5)
    assert failure(slow.result()) == ("pairing-timeout", "request-sent")


def test_a_host_that_hangs_up_cancels_its_call(pairing):
    bench, tab = pairing
    waiting = bench.start("operate", operationId="capture")
    call = tab.receive()
    waiting.cancel()
    assert tab.receive() == {"type": "cancel", "id": call["id"]}


def test_what_is_too_much_is_not_sent(pairing):
    bench, tab = pairing
    large = bench.call("operate", operationId="files.edit", input={"text": "x" * 2**20})
    assert large["code"] == "limit-exceeded"
    narrowed = bench.call("operate", operationId="files.edit", permit={"profileId": "observer"})
    assert failure(narrowed) == ("permit-required", "not-dispatched")

    running = [bench.start("snapshot") for _ in range(16)]
    calls = [tab.receive() for _ in running]
    assert failure(bench.call("snapshot")) == ("pairing-busy", "not-dispatched")
    for call in reversed(calls):
        tab.send(type="result", id=call["id"], result=call["id"])
    assert {each.result()["result"] for each in running} == {call["id"] for call in calls}


@pytest.mark.parametrize("extra", [0, 1])
def test_the_size_of_an_input_or_a_result_is_its_own(pairing, extra):
    """What carries it does not count against the limit."""
    bench, tab = pairing

    def of_size(size):
        return {"text": "x" * (size + extra - len('{"text":""}'))}

    reading = bench.start("operate", operationId="files.read")
    tab.answer(result=of_size(limits.APP_RESULT_BYTES))
    assert reading.result().get("code") == ("pairing-answer-invalid" if extra else None)

    sent = of_size(limits.APP_INPUT_BYTES)
    editing = bench.start("operate", operationId="files.edit", input=sent)
    if not extra:
        assert tab.answer(result="Edited")["params"]["input"] == sent
    assert editing.result().get("code") == ("limit-exceeded" if extra else None)


def test_a_capture_reaches_the_host_as_an_image(host, pairing):
    bench, tab = pairing
    arguments = {"action": "operate", "operationId": "capture", **bench.address}
    capturing = host.portal.start_task_soon(host.client.call_tool, "mousecat_workbench", arguments)
    tab.answer(result={"frame": 3}, image={"mimeType": "image/png", "data": encoded(png())})
    text, image = capturing.result().content
    assert (json.loads(text.text)["result"], image.data) == ({"frame": 3}, encoded(png()))


def test_an_unusable_answer_fails_only_its_own_call(pairing):
    bench, tab = pairing
    for answer in [
        {"result": "\ud800"},
        {"result": float("nan")},
        {"result": json.loads("[" * 300 + "]" * 300)},
        {"result": "x" * 2**21},
        {"error": {"code": "no", "message": "\ud800"}},
        {"error": "no"},
        {"image": {"mimeType": "image/png", "data": encoded(png()[:-20])}},
        {"image": {"mimeType": "image/jpeg", "data": encoded(png())}},
        {"image": {"mimeType": "image/svg+xml", "data": "AAAA"}},
    ]:
        calling = bench.start("snapshot")
        tab.answer(**answer)
        assert calling.result()["code"] == "pairing-answer-invalid", str(answer)[:60]
    assert bench.ending() is None


def test_chunks_are_checked_and_lead_to_the_end(pairing):
    bench, tab = pairing
    whole = bytes(range(10))

    def read(offset, chunk):
        reading = bench.start("artifact", artifactId="a", offset=offset, length=6)
        tab.answer(result=chunk)
        return reading.result()

    assert read(0, chunk_of(whole, 0, 6))["result"]["nextOffset"] == 6
    assert read(6, chunk_of(whole, 6, 6))["result"]["nextOffset"] is None
    for chunk in [
        {**chunk_of(whole, 0, 6), "data": encoded(b"forged")},
        {**chunk_of(b"short"), "sha256": "0" * 64},
        chunk_of(whole, 0, 7),
        chunk_of(whole, 0, 0),
        None,
    ]:
        assert read(0, chunk)["code"] == "pairing-answer-invalid"


def test_a_long_list_of_operations_comes_in_pages(daemon, host):
    operations = [
        {"id": f"op{number}", "scope": "read", "kind": "read", "description": "x" * 400}
        for number in range(64)
    ]
    with paired(daemon, host, {**APP, "operations": operations}, scopes=["read"]) as (bench, _):
        pages = [bench.call("connection")]
        while "next" in pages[-1]:
            pages.append(host.follow(pages[-1]["next"]))
    assert len(pages) > 1
    listed = [each["id"] for page in pages for each in page["operations"]]
    assert listed == [each["id"] for each in operations]


def test_the_examples_in_help_work(daemon, host):
    actions = host.call("mousecat_workbench", action="help")["actions"]
    for name in ("pair", "connection", "job", "artifact", "docs", "disconnect"):
        assert run_example(daemon, host, actions[name]["example"])["ok"], name
