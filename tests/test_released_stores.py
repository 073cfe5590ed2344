"""What any release stored opens whole in this one."""

import base64
import shutil

import pytest

from mousecat.core.database import FORMAT
from mousecat.questions.records import ITEMS
from support.daemons import ThreadedDaemon
from support.sample_store import HOST_TOKEN, STORES


@pytest.fixture(params=range(1, FORMAT + 1))
def sample(request, home):
    shutil.copytree(STORES / f"format-{request.param}", home.root)
    with ThreadedDaemon(home) as daemon:
        yield daemon


@pytest.fixture
def owner(sample, connect):
    return connect(sample, token=HOST_TOKEN)


def test_its_host_collects_every_response(owner):
    result = owner.collect("sample")
    responses = {each["itemId"]: each for each in result["responses"]}
    assert responses["answered"]["selectedOption"] == "SQLite"
    assert responses["answered"]["comments"][0]["text"] == "Locally."
    assert (responses["corrected"]["value"], responses["corrected"]["corrections"]) == (1220, 1)
    assert [entry["rank"] for entry in responses["ranked"]["ranking"]] == [2, 1]
    assert (responses["held"]["status"], responses["held"]["notes"]) == ("held", "Not yet.")
    assert result["withdrawn"] == [{"itemId": "withdrawn", "reason": "Found it."}]
    assert (result["progress"]["open"], result["progress"]["deferred"]) == (1, 1)

    image = owner.raw("mousecat_widget", {"action": "await", "interactionId": "sample"}).content[1]
    assert base64.b64decode(image.data).startswith(b"\x89PNG")


def test_its_agent_finds_its_open_work(owner):
    (listed,) = owner.widget("list", sessionId="one")["interactions"]
    assert (listed["interactionId"], listed["projectRef"]) == ("sample", "kiln")


def test_the_operator_goes_on_where_they_left_off(sample, owner):
    assert (sample.counts()["openQuestions"], sample.counts()["pendingApprovals"]) == (2, 1)
    (draft,) = sample.records("sample", "drafts")
    assert draft["value"]["answer"]["notes"] == "6"
    sample.answer("sample", "drafted", notes="Six")
    sample.answer("sample", "deferred", notes="No")
    assert owner.collect("sample")["status"] == "held"


def test_earlier_revisions_are_kept(sample):
    key = sample.records("sample", "items")[1]["id"]
    before_correction = sample.on_its_loop(sample.workspace.store.revision, ITEMS, key, 2)
    assert before_correction.value.answer.value == "1000"


def test_its_history_is_found_again(owner):
    (found,) = owner.call("mousecat_history", query="crack")["records"]
    assert (found["ref"], found["versions"]) == ("note:kiln/firing-7", 2)
    section = owner.call("mousecat_history", ref="source:kiln:README.md#schedule")["record"]
    assert "Cone 6." in section["body"]
    assert owner.call("mousecat_history", ref="sample#ranked")["record"]["standing"] == "superseded"


def test_its_projects_keep_their_work(owner):
    listed = owner.call("mousecat_projects", action="list")
    assert [group["memberSurfaceIds"] for group in listed["groups"]] == [["kiln"]]
    threads = owner.call("mousecat_projects", action="threads", surfaceId="kiln")["threads"]
    assert [thread["interactionId"] for thread in threads["live"]] == ["sample"]
