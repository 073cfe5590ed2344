"""An answer that no call was waiting for rides along on its agent's next result."""

from support.hosts import HANDSHAKE


def notes(result):
    riding = result.get("earlierAnswers", {"results": []})["results"]
    return [response["notes"] for each in riding for response in each["responses"]]


def test_it_rides_on_any_tool_once_and_for_its_own_agent_only(daemon, connect):
    agent, other = connect(daemon, mode=HANDSHAKE), connect(daemon, mode=HANDSHAKE)
    id = agent.ask("Tabs?", sensitive=True)
    daemon.answer(id, notes="Spaces.")
    assert "earlierAnswers" not in other.call("mousecat_status")
    assert notes(agent.call("mousecat_status")) == ["Spaces."]
    assert "earlierAnswers" not in agent.call("mousecat_status")
    assert [each["interactionId"] for each in agent.widget("list")["interactions"]] == [id]
    daemon.answer(id, command="correct", notes="Tabs.")
    assert notes(agent.call("mousecat_status")) == ["Tabs."]


def test_the_result_that_holds_it_does_not_carry_it_twice(daemon, host):
    id = host.ask("Tabs?", sessionId="s")
    daemon.answer(id, notes="Spaces.")
    assert "earlierAnswers" not in host.collect(id, sessionId="s")


def test_it_is_left_to_a_call_that_waits_for_it(daemon, host):
    id = host.ask(items=["One?", "Two?"], sessionId="s")
    waiting = host.start_waiting(id, sessionId="s")
    daemon.until_waiting(1)
    daemon.answer(id, notes="First.")
    assert "earlierAnswers" not in host.widget("list", sessionId="s")
    daemon.answer(id, "item-2", notes="Second.")
    assert len(waiting.result()["responses"]) == 2


def test_a_correction_rides_too_and_survives_a_restart(daemon, host):
    id = host.ask("Tabs?", sessionId="s")
    daemon.answer(id, notes="Yes.")
    host.collect(id, sessionId="s")
    daemon.answer(id, command="correct", notes="No.")
    daemon.restart()
    assert notes(host.call("mousecat_ask", prompt="?", sessionId="s")) == ["No."]
    host.collect(id, sessionId="s")
    daemon.restart()
    assert "earlierAnswers" not in host.widget("list", sessionId="s")


def test_what_is_too_long_is_left_to_the_next_call(daemon, host):
    long, short = (host.ask("?", sessionId="s") for _ in range(2))
    daemon.answer(long, notes="word " * 2000)
    daemon.answer(short, notes="Yes.")

    listed = host.widget("list", sessionId="s")
    assert notes(listed) == ["Yes."]
    collected = host.follow(listed["earlierAnswers"]["next"])["results"]
    assert {each["interactionId"] for each in collected} == {long, short}
    assert host.widget("list", sessionId="s")["interactions"] == []
