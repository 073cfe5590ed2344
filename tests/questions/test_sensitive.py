import json

import pytest

from mousecat.core import limits
from support.images import encoded, png

PRIVATE = "private-words"


def everything_on_disk(home):
    return b"".join(path.read_bytes() for path in home.root.rglob("*") if path.is_file())


@pytest.fixture
def answered(daemon, host):
    """A sensitive item with text in every place, drafted and answered, beside an ordinary one."""
    texts = dict.fromkeys(("prompt", "title", "description", "notes"), PRIVATE)
    hidden = {
        **texts,
        "id": "hidden",
        "sensitive": True,
        "options": [PRIVATE],
        "metadata": {"about": PRIVATE},
        "sources": [PRIVATE],
        "images": [encoded(png(seed=1))],
    }
    items = [hidden, {"id": "plain", "prompt": "Ordinary?"}]
    id = host.ask(title=PRIVATE, source=PRIVATE, description="Shared context", items=items)
    key = daemon.records(id, "items")[0]["id"]
    answer = {"choices": [0], "notes": PRIVATE, "images": [daemon.attach(key, png(seed=2))]}
    assert daemon.post("/api/drafts", key=key, revision=1, writer="tab", answer=answer)["ok"]
    daemon.answer(id, "hidden", **answer)
    return id


def test_the_operator_and_the_asker_see_it_and_the_disk_does_not(daemon, host, answered):
    assert daemon.records(answered, "items")[0]["value"]["question"]["prompt"] == PRIVATE
    result = host.raw("mousecat_widget", {"action": "await", "interactionId": answered})
    assert json.loads(result.content[0].text)["responses"][0]["selectedOption"] == PRIVATE
    assert result.content[1].data == encoded(png(seed=2))
    assert PRIVATE.encode() not in everything_on_disk(daemon.home)
    assert not list(daemon.home.attachments.iterdir())


def test_no_other_view_shows_it(daemon, host, connect, answered):
    observer = connect(daemon, token=daemon.add_host("observer"))
    collected = observer.raw("mousecat_widget", {"action": "await", "interactionId": answered})
    assert len(collected.content) == 1
    for view in (
        collected.structured_content,
        observer.widget("list", scope="all"),
        observer.widget("snapshot"),
        host.widget("snapshot"),
        daemon.get("/api/snapshot"),
    ):
        assert "sensitive-redacted" in json.dumps(view)
        assert PRIVATE not in json.dumps(view)


def test_a_restart_withdraws_it_and_keeps_its_ordinary_neighbour(daemon, host, answered):
    daemon.restart()
    result = host.collect(answered)
    assert (result["status"], result["responses"]) == ("pending", [])
    assert result["withdrawn"] == [{"itemId": "hidden", "reason": "sensitive-lost"}]
    (interaction,) = daemon.records(answered, "interactions")
    assert interaction["value"]["evidence"]["description"] == "Shared context"


@pytest.mark.parametrize(("command", "status"), [("hold", "held"), ("respond", "withdrawn")])
def test_a_restart_never_leaves_a_plain_answer_in_its_place(daemon, host, command, status):
    id = host.ask(items=[{"prompt": "?", "sensitive": True}, "?"])
    daemon.answer(id, "item-1", command=command, notes=PRIVATE)
    daemon.answer(id, "item-2", notes="yes")
    daemon.restart()
    assert host.widget("list")["interactions"][0]["status"] == status
    assert host.widget("await", interactionIds=[id])["status"] == status
    result = host.collect(id)
    assert (result["status"], result["responses"][-1]["value"]) == (status, "yes")
    assert result.get("reason") == (None if command == "hold" else "sensitive-lost")


def test_the_agent_of_a_lost_question_is_told_to_ask_anew(daemon, host):
    ask = {"prompt": PRIVATE, "sensitive": True, "interactionId": "i"}
    host.ask(**ask)
    daemon.restart()
    assert host.collect("i")["reason"] == "sensitive-lost"
    assert "Choose another" in host.call("mousecat_ask", **ask)["message"]


def test_sensitive_at_the_top_covers_every_item_and_what_they_share(daemon, host):
    shared = dict.fromkeys(("title", "description", "projectRef", "source", "skillRef"), PRIVATE)
    id = host.ask(sensitive="true", cwd=f"/{PRIVATE}", items=[PRIVATE, PRIVATE], **shared)
    assert daemon.records(id, "interactions")[0]["value"]["agent"]["cwd"] == f"/{PRIVATE}"
    assert PRIVATE.encode() not in everything_on_disk(daemon.home)


def test_the_approval_card_of_a_sensitive_ask_stays_off_the_disk(daemon, host):
    daemon.post("/api/hosts", action="ungrant", name="anonymous", grant="operator-interaction")
    assert host.call("mousecat_ask", prompt=PRIVATE, sensitive=True)["code"] == "permit-required"
    assert PRIVATE in daemon.get("/api/approvals")["records"][0]["value"]["request"]
    assert PRIVATE.encode() not in everything_on_disk(daemon.home)


FILLING = {
    "text": {"prompt": "?", "description": "x" * 30_000},
    "shared text": {"items": ["?", "?"], "description": "x" * 30_000},
    "images": {"prompt": "?"},
}


@pytest.mark.parametrize("kind", FILLING)
def test_sensitive_memory_is_limited_and_a_withdrawal_frees_it(host, monkeypatch, kind):
    monkeypatch.setattr(limits, "SENSITIVE_BYTES", 50_000)

    def ask(seed):
        images = [encoded(png(100, 100, seed))] if kind == "images" else []
        return host.call("mousecat_ask", **FILLING[kind], images=images, sensitive=True)

    for seed in range(3):
        id = ask(seed)["interactionId"]
        assert ask(seed + 10)["code"] == "limit-exceeded"
        host.widget("close", interactionId=id)


def test_an_image_stays_while_any_question_shows_it(daemon, host):
    first, second = (host.ask("?", images=[encoded(png())], sensitive=True) for _ in range(2))
    (image,) = daemon.records(first, "items")[0]["value"]["question"]["evidence"]["images"]
    for id, status in ((first, 200), (second, 404)):
        host.widget("close", interactionId=id)
        assert daemon.http.get(f"/api/attachments/{image['sha256']}").status_code == status


def test_a_decided_approval_card_forgets_its_sensitive_request(daemon, host):
    daemon.post("/api/hosts", action="ungrant", name="anonymous", grant="operator-interaction")
    id = host.call("mousecat_ask", prompt=PRIVATE, sensitive=True)["approval"]["id"]
    decided = daemon.post("/api/approvals", id=id, revision=1, decision="once")
    assert PRIVATE not in json.dumps(decided["records"])
    assert host.call("mousecat_ask", prompt=PRIVATE, sensitive=True)["status"] == "pending"
