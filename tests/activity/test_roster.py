"""What the operator is told of each agent."""

from mousecat.activity import finding, journal, roster, service
from mousecat.questions import waiting
from support.daemons import eventually


def agents(daemon):
    return daemon.get("/api/activity")["agents"]


def titles(asks):
    return [ask["title"] for ask in asks]


def test_a_plain_agent_is_followed_from_its_ask_to_its_collection(daemon, host):
    id = host.ask("Which?", sessionId="one", projectRef="kiln")
    (asked,) = agents(daemon)
    assert (asked["project"]["ref"], asked["session"], asked["isWaiting"]) == ("kiln", None, False)
    assert (titles(asked["open"]), asked["uncollected"]) == (["Which?"], [])

    daemon.answer(id, notes="This.")
    (answered,) = agents(daemon)
    assert (answered["open"], titles(answered["uncollected"])) == ([], ["Which?"])
    assert answered["lastHeardAt"] == asked["lastHeardAt"]

    host.collect(id, sessionId="one")
    eventually(lambda: agents(daemon)[0]["uncollectedCount"] == 0)
    assert agents(daemon)[0]["lastAsk"]["status"] == "answered"


def test_settled_asks_do_not_gather_in_memory(daemon, host, monkeypatch):
    monkeypatch.setattr(journal, "KEPT_PER_COLLECTION", 2)
    monkeypatch.setattr(finding, "_SETTLED_STUBS_KEPT", 4)
    host.ask("Still open?")
    for number in range(20):
        id = host.ask(f"Cone {number}?")
        daemon.answer(id, notes="Yes.")
        host.collect(id)
        assert titles(agents(daemon)[0]["open"]) == ["Still open?"]
    assert daemon.workspace.activity.finder.stub.cache_info().currsize < 10


def test_only_an_agent_whose_own_host_is_parked_is_waiting(daemon, host, observer):
    parked, watched = host.ask("Mine?", sessionId="one"), host.ask("Watched?", sessionId="two")
    waits = [host.start_waiting(parked, sessionId="one"), observer.start_waiting(watched)]
    daemon.until_waiting(2)
    shown = [(titles(each["open"]), each["isWaiting"]) for each in agents(daemon)]
    assert shown == [(["Mine?"], True), (["Watched?"], False)]

    for id, wait in zip((parked, watched), waits, strict=True):
        daemon.answer(id, notes="Yes.")
        wait.result()
    assert not any(each["isWaiting"] for each in agents(daemon))


def test_a_parked_agent_is_not_late_for_the_first_of_its_answers(daemon, host):
    id = host.ask(items=["One?", "Two?"])
    daemon.answer(id, notes="Yes.")
    assert agents(daemon)[0]["uncollectedCount"] == 1
    wait = host.start_waiting(id)
    daemon.until_waiting(1)
    assert agents(daemon)[0]["uncollectedCount"] == 0
    daemon.answer(id, "item-2", notes="Yes.")
    wait.result()


def test_a_wait_is_timed_from_its_first_call_until_its_agent_leaves(daemon, host, monkeypatch):
    id = host.ask("Which?", sessionId="one")
    (asked,) = agents(daemon)
    assert asked["waitingSince"] is None
    host.collect(id, sessionId="one", waitMs=20)
    (first,) = agents(daemon)
    host.collect(id, sessionId="one", waitMs=20)
    (second,) = agents(daemon)
    assert asked["lastHeardAt"] <= first["waitingSince"] == second["waitingSince"]
    assert asked["lastHeardAt"] < first["lastHeardAt"] < second["lastHeardAt"]

    monkeypatch.setattr(waiting, "LINGER_SECONDS", 0)
    host.collect(id, sessionId="one", waitMs=20)
    assert agents(daemon)[0]["waitingSince"] is None


def test_a_session_gives_facts_and_a_project_before_any_question(daemon, host, tmp_path):
    git = tmp_path / "kiln" / ".git"
    for folder in ("objects", "refs"):
        (git / folder).mkdir(parents=True)
    (git / "HEAD").write_text("ref: refs/heads/relays\n")
    facts = {"files": ["a.py"], "model": "small", "task": "Tune it. " * 99, "none": None}
    host.call("mousecat_session", action="start", sessionId="one", facts=facts, cwd=str(git.parent))

    (agent,) = agents(daemon)
    assert (agent["project"]["ref"], agent["project"]["branch"]) == ("kiln", "relays")
    shown = agent["session"]["facts"]
    assert list(shown) == ["task", "model", "files"]
    assert (len(shown["task"]), shown["files"]) == (200, '["a.py"]')

    host.call("mousecat_session", action="close", sessionId="one")
    assert agents(daemon)[0]["session"]["closedAt"]


def test_a_silent_agent_stays_listed_only_while_something_is_outstanding(daemon, host, monkeypatch):
    host.ask("Open?", sessionId="one")
    daemon.answer(host.ask("Uncollected?", sessionId="two"), notes="Yes.")
    host.widget("close", interactionId=host.ask("Gone?", sessionId="three"), sessionId="three")
    assert len(agents(daemon)) == 3

    monkeypatch.setattr(roster, "LISTED_SECONDS", -60)
    daemon.restart()
    assert [each["lastAsk"]["title"] for each in agents(daemon)] == ["Open?", "Uncollected?"]


def test_long_lists_are_cut_and_counted(daemon, host, monkeypatch):
    monkeypatch.setattr(service, "MOST_AGENTS", 1)
    host.ask("Earlier?", sessionId="one")
    for _ in range(7):
        host.ask(items=[f"{number}?" for number in range(100)], sessionId="two")

    shown = daemon.get("/api/activity")
    (agent,) = shown["agents"]
    assert shown["leftOut"] == 1
    assert (len(agent["open"]), agent["openAskCount"], agent["openCount"]) == (5, 7, 700)
