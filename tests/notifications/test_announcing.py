"""From a host's call to the notifier's command line, through a real daemon."""

import json
import os

import httpx2
import pytest

from support.daemons import PLAIN, ThreadedDaemon, eventually
from support.live import LiveSocket
from support.notifiers import FAIL, HANG


def until_in_front(daemon, expected):
    attention = daemon.workspace.notifications.attention
    eventually(lambda: daemon.on_its_loop(lambda: attention.has_tab_in_front) == expected)


def open_tab(daemon, *, in_front):
    tab = LiveSocket(daemon)
    tab.hello(daemon.home.operator_key.read_text())
    tab.send(json.dumps({"inFront": in_front}))
    tab.until_synced()
    return tab


@pytest.mark.posix("#! scripts")
def test_a_question_says_who_asks_and_what(daemon, connect, desktop):
    host = connect(daemon, token=daemon.add_host("codex"), name="Codex")
    host.ask("Which store\nshould hold it?", projectRef="kiln")
    assert desktop.notices(1) == [("Question from Codex in kiln", "Which store should hold it?")]


@pytest.mark.posix("#! scripts")
def test_a_caller_without_a_token_is_marked(daemon, connect, desktop):
    connect(daemon, name="Codex").ask("Which?")
    assert desktop.notices(1) == [("Question from Codex (unverified)", "Which?")]


@pytest.mark.posix("#! scripts")
@pytest.mark.parametrize("beside", [[], ["An ordinary one"]])
def test_nothing_of_a_sensitive_ask_reaches_the_notifier(host, desktop, beside):
    items = [*beside, {"prompt": "private prompt", "title": "private title", "sensitive": True}]
    host.ask(items=items, title="private ask", projectRef="private-project")
    assert "sensitive" in desktop.notices(1)[0][1]
    assert "private" not in json.dumps([call["arguments"] for call in desktop.calls()])


@pytest.mark.posix("#! scripts")
def test_an_approval_never_shows_its_request(host, desktop):
    refused = host.widget("list", scope="all", remark="rm -rf everything")
    assert refused["code"] == "permit-required"
    ((title, body),) = desktop.notices(1)
    assert title.startswith("Approval from")
    assert body == "It asks to use mousecat_widget. Open Mousecat to decide."


@pytest.mark.posix("#! scripts")
def test_only_a_tab_in_front_silences_it(daemon, host, desktop):
    with open_tab(daemon, in_front=False):
        with open_tab(daemon, in_front=True) as tab:
            until_in_front(daemon, True)
            host.ask("Seen on the wall")
            tab.send(json.dumps({"inFront": False}))
            until_in_front(daemon, False)
            host.ask("Behind an editor")
            assert [body for _, body in desktop.notices(1)] == ["Behind an editor"]
            tab.send(json.dumps({"inFront": True}))
            until_in_front(daemon, True)
        until_in_front(daemon, False)
        host.ask("After closing")
        assert desktop.notices(2)[1][1] == "After closing"


def test_presence_and_noise_are_not_acknowledgements(daemon, host):
    with LiveSocket(daemon) as tab:
        tab.hello(daemon.home.operator_key.read_text())
        tab.receive()
        host.ask("First")
        for message in ("not json", '{"inFront": "perhaps"}', '{"inFront": true}'):
            tab.send(message)
        until_in_front(daemon, True)
        host.ask("Second")
        tab.send("ack")
        assert [each["collection"] for each in tab.receive()["records"]].count("items") == 2


@pytest.mark.posix("#! scripts")
def test_mute_and_sound_outlast_a_restart(daemon, host, desktop):
    daemon.post("/api/notifications", muted=True)
    daemon.post("/api/notifications", sound=True)
    daemon.restart()
    assert daemon.get("/api/notifications")["preferences"] == {"muted": True, "sound": True}
    host.ask("While muted")
    daemon.post("/api/notifications", muted=False)
    host.ask("Afterwards")
    assert [body for _, body in desktop.notices(1)] == ["Afterwards"]
    assert "--hint=string:sound-name:message-new-instant" in desktop.calls()[0]["arguments"]


@pytest.mark.posix("#! scripts")
def test_a_restart_announces_nothing_again(daemon, host, desktop):
    host.ask("Before")
    desktop.notices(1)
    daemon.restart()
    host.ask("After")
    assert [body for _, body in desktop.notices(2)] == ["Before", "After"]


@pytest.mark.posix("#! scripts")
def test_a_test_goes_out_even_when_muted(daemon, desktop):
    daemon.post("/api/notifications", muted=True)
    status = daemon.post("/api/notifications/test")
    assert (status["notifier"], status["problem"]) == ("notify-send", None)
    assert len(desktop.calls()) == 1


def test_a_bad_preference_names_its_field_and_changes_nothing(daemon):
    refused = daemon.post("/api/notifications", sound=True, muted="no")
    assert (refused["code"], "muted" in refused["message"]) == ("invalid-input", True)
    assert daemon.get("/api/notifications")["preferences"] == {"muted": False, "sound": False}


@pytest.mark.parametrize("path", ["/api/notifications", "/api/notifications/test"])
def test_a_host_can_neither_mute_nor_test(daemon, path):
    headers = {"Authorization": f"Bearer {daemon.add_host('codex')}"}
    reply = httpx2.post(daemon.url + path, json={"muted": True}, headers=headers, **PLAIN)
    assert reply.status_code == 401


@pytest.mark.posix("#! scripts")
def test_a_missing_or_failing_notifier_is_reported_until_it_works(daemon, desktop):
    def problem():
        return daemon.post("/api/notifications/test")["problem"]

    desktop.uninstall("notify-send")
    assert problem() == "Mousecat cannot find notify-send or gdbus on its PATH."
    desktop.install("notify-send", then=FAIL)
    assert problem() == "notify-send failed: Cannot reach the session bus"
    (desktop.folder / "notify-send").write_text("not a program")
    assert problem().startswith("notify-send could not be started")
    desktop.install("notify-send")
    assert problem() is None


@pytest.mark.posix("#! scripts")
def test_a_hanging_notifier_is_ended_and_reported(daemon, host, desktop, monkeypatch):
    monkeypatch.setattr("mousecat.notifications.desktop._PATIENCE_SECONDS", 1)
    desktop.install("notify-send", then=HANG)
    host.ask("Hangs")
    desktop.notices(1)
    assert "did not finish" in eventually(lambda: daemon.get("/api/notifications")["problem"])
    desktop.install("notify-send")
    host.ask("Works")
    assert desktop.notices(2)[1][1] == "Works"


@pytest.mark.posix("#! scripts")
def test_a_hanging_notifier_holds_up_neither_answers_nor_stopping(daemon, host, desktop):
    desktop.install("notify-send", then=HANG)
    id = host.ask("Hangs")
    desktop.notices(1)
    daemon.answer(id, notes="yes")
    assert host.collect(id)["status"] == "answered"
    pid = desktop.calls()[0]["pid"]
    os.kill(pid, 0)
    daemon.stop()
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


def test_the_switch_keeps_the_notifier_from_ever_running(home, desktop, monkeypatch):
    monkeypatch.setenv("MOUSECAT_NOTIFICATIONS", "off")
    with ThreadedDaemon(home) as daemon:
        assert "MOUSECAT_NOTIFICATIONS=off" in daemon.post("/api/notifications/test")["problem"]
    assert desktop.calls() == []
