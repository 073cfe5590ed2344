import json

import pytest
import trio

from mousecat.approvals import service
from mousecat.connectors.model import ConnectorError
from mousecat.core import limits
from mousecat.core.actions import Call
from mousecat.core.errors import Refusal
from mousecat.daemon.config import Config
from support.daemons import eventually
from support.gate import KILN, WHOLE, audit, capability, cards, decide, everything_in

LOAD = {"cone": 10, "confirm": True}


def test_a_consequential_call_needs_its_own_approval_each_time(daemon, agent, kiln):
    potter = agent(WHOLE)
    refused = potter.invoke("fire", LOAD)
    assert (refused["code"], refused["consequential"]) == ("permit-required", True)
    assert decide(daemon, "always")["code"] == "invalid-input"
    assert kiln.calls == []

    decide(daemon, "once")
    racing = [potter.start("fire", dict(reversed(LOAD.items()))) for _ in range(4)]
    assert sum(each.result()["ok"] for each in racing) == 1
    assert kiln.calls == [("fire", LOAD)]
    [record] = audit(daemon)
    assert (record["grant"], record["approval"]) == (WHOLE, refused["approval"]["id"])

    decide(daemon, "no")
    assert potter.invoke("fire", LOAD)["code"] == "permit-denied"


def test_an_approval_fits_nothing_else(daemon, agent, kiln):
    potter, other = agent(), agent(name="other")
    potter.invoke("fire", LOAD)
    decide(daemon, "once")
    assert not other.invoke("fire", LOAD)["ok"]
    assert not potter.invoke("fire", {**LOAD, "cone": 11})["ok"]
    assert not potter.invoke("fire", {**LOAD, "extra": None})["ok"]
    assert not potter.invoke("glaze", LOAD)["ok"]
    assert not potter.invoke("fire", LOAD, upstream="kiln two")["ok"]
    assert kiln.calls == []
    # One card did for the grant and the payload, and gave no grant.
    assert potter.invoke("fire", LOAD)["ok"]
    assert capability("fire") not in potter.listed["grants"]


def test_an_approval_ends_with_what_it_was_given_for(daemon, agent, kiln, monkeypatch):
    def approved(potter):
        potter.invoke("fire", LOAD)
        assert decide(daemon, "once")["ok"]
        return potter

    potter = approved(agent(KILN))
    potter.change("ungrant", KILN)
    approved(potter).change("revoke")
    potter = approved(agent())
    daemon.config = Config(connectors={"kiln": kiln.entry})
    daemon.restart()
    approved(potter)
    monkeypatch.setattr(service, "_YES_TO_ACT_STANDS_SECONDS", 0)
    assert not potter.invoke("fire", LOAD)["ok"]
    assert kiln.calls == []


def test_always_does_not_settle_a_consequential_card(daemon, agent, kiln):
    potter = agent(capability("announce"))
    potter.invoke("glaze", {"cone": 1})
    [harmless] = cards(daemon)
    kiln.annotate(glaze={"destructiveHint": True})
    potter.invoke("tools/list")
    potter.invoke("glaze", {"cone": 2})
    decide(daemon, "always", harmless)
    assert len(cards(daemon)) == 1
    assert potter.invoke("glaze", {"cone": 1})["consequential"]


def test_a_card_shows_the_whole_payload_and_never_stores_it(daemon, agent, home):
    payload = {
        "password": "opensesame-42",
        "script": "echo ghp_" + "a1B2" * 9,
        "long": "x" * 99_000,
    }
    potter = agent()
    potter.invoke("glaze", payload)
    assert json.loads(cards(daemon)[0]["value"]["request"]) == payload
    decide(daemon, "once")
    assert potter.invoke("glaze", payload)["ok"]
    daemon.stop()
    stored = everything_in(home)
    assert b"glaze" in stored
    assert not any(text in stored for text in (b"opensesame", b"a1B2", b"x" * 50))


def test_what_no_card_can_show_is_refused(daemon, agent, kiln):
    refused = agent(WHOLE).invoke("fire", {"text": "x" * limits.PERMISSION_BYTES})
    assert "No card was raised" in refused["message"]
    assert (cards(daemon), kiln.calls) == ([], [])


def test_a_restart_retires_waiting_cards_and_keeps_decisions(daemon, agent):
    potter = agent()
    potter.invoke("fire", LOAD)
    decide(daemon, "once")
    potter.invoke("fire", {"cone": 4})
    [unseen] = cards(daemon)
    daemon.restart()
    assert decide(daemon, "once", unseen)["code"] == "approval-not-pending"
    assert potter.invoke("fire", LOAD)["ok"]
    potter.invoke("fire", {"cone": 4})
    assert json.loads(cards(daemon)[0]["value"]["request"]) == {"cone": 4}


def start_waiting(daemon, potter):
    waiting = potter.start("fire", LOAD, waitMs=30_000)
    eventually(lambda: daemon.on_its_loop(len, daemon.workspace.connectors.waiting.waits))
    return waiting


@pytest.mark.parametrize(
    ("decision", "code"), [("once", "connector-forwarded"), ("no", "permit-denied")]
)
def test_a_call_can_wait_for_its_decision(daemon, agent, decision, code):
    waiting = start_waiting(daemon, agent())
    decide(daemon, decision)
    assert waiting.result()["code"] == code


def test_a_wait_that_ends_undecided_sends_nothing(daemon, agent, kiln):
    potter = agent()
    assert potter.invoke("fire", LOAD, waitMs=1)["approval"]["status"] == "pending"
    waiting = start_waiting(daemon, potter)
    daemon.stop()
    assert waiting.result()["code"] == "permit-required"
    assert kiln.calls == []


def on_the_loop(daemon, work, *arguments):
    return trio.from_thread.run(work, *arguments, trio_token=daemon._trio)


def admit(daemon, tool, **options):
    call = Call("potter", frozenset(), "A client", 0)
    gate = daemon.workspace.connectors.gate

    async def admitting():
        return await gate.admit(call, "kiln", tool, {}, **options)

    return on_the_loop(daemon, admitting)


def test_a_grant_lost_after_admission_sends_nothing(daemon, agent, kiln):
    potter = agent(KILN)
    passage = admit(daemon, "glaze", via="delegation")
    potter.change("ungrant", KILN)
    with pytest.raises(ConnectorError, match="Nothing was sent"):
        on_the_loop(daemon, passage.send)
    assert (kiln.calls, audit(daemon)[0]["outcome"]) == ([], "not-sent")


def test_a_callers_own_grant_does_not_stand_for_consent(daemon, agent):
    project = "tool-invocation:project:studio"
    agent()
    with pytest.raises(Refusal, match=project):
        admit(daemon, "glaze", via="workbench", under=project)
    decide(daemon, "always")
    for own in ({"granted": True}, {"under": project}):
        passage = admit(daemon, "glaze", via="workbench", **own)
        assert not on_the_loop(daemon, passage.send).is_error
        with pytest.raises(RuntimeError, match="one call"):
            on_the_loop(daemon, passage.send)
        with pytest.raises(Refusal, match="consequential"):
            admit(daemon, "fire", via="workbench", **own)
    assert [each["grant"] for each in audit(daemon)] == [project, None]
