"""`mousecat.sdk.Feed`, against a real daemon."""

import signal
import subprocess
import sys

import numpy as np
import pytest

from mousecat.core import limits
from mousecat.sdk import Feed
from mousecat.sdk.commands import Inbox
from mousecat.sdk.encoder import Encoder
from support.daemons import ThreadedDaemon, eventually
from support.feeds import (
    BLUE,
    GREEN,
    RED,
    Viewer,
    filled,
    looks,
    status_of,
    until_connection,
    until_frames,
)
from support.manual import examples_in
from support.one_call import call_tool


def test_the_example_in_the_manual_publishes(daemon):
    subprocess.run([sys.executable, "-c", examples_in("feeds.md")[0]], check=True)
    until_connection(daemon, "ended", "noise")
    assert status_of(daemon, "noise")["counts"]["frames"] > 0


def test_cameras_of_any_size_and_kind_come_back_exactly(daemon, agent):
    cameras = {
        "odd": filled(RED, 33, 17),
        "with alpha": np.full((40, 50, 4), (*GREEN, 0), np.uint8),
        "grey": np.full((9, 120), 99, np.uint8),
        "turned": filled(BLUE, 20, 70).transpose(1, 0, 2),
        "dot": filled(BLUE, 3, 3),
    }
    with Feed("sim") as feed:
        feed.publish(cameras)
        until_frames(daemon, 1)
    for (name, sent), colour in zip(cameras.items(), [RED, GREEN, 99, BLUE, BLUE], strict=True):
        picture = agent.look(camera=name, format="png")["picture"]
        assert picture.shape[:2] == sent.shape[:2]
        assert looks(picture, colour), name
        assert looks(picture[-1:, -1:], colour), name


def test_what_is_published_is_copied_and_the_last_picture_always_arrives(daemon, agent):
    picture, telemetry = filled(RED), {"position": np.array([1.5, np.nan]), "lives": np.int64(3)}
    with Feed("sim", max_fps=1) as feed:
        for step in range(500):
            feed.publish(picture, clock=np.float32(step), telemetry=telemetry)
        picture[:] = BLUE
        telemetry.clear()
    until_connection(daemon, "ended")
    seen = agent.look(camera="main")
    assert looks(seen["picture"], RED)
    assert (seen["clock"], seen["telemetry"]) == (499, {"position": [1.5, None], "lives": 3})
    assert seen["number"] < 20


@pytest.mark.parametrize("news", ["a state", "an outcome"])
def test_pictures_that_went_early_with_news_do_not_hold_later_ones_back(daemon, news):
    def tell():
        if news == "a state":
            feed.resume()
        else:
            daemon.post("/api/feeds/sim/command", command="input", steps=[{"ms": 1}])

    with Feed("sim", controls=["left"], max_fps=2) as feed:
        until_connection(daemon, "starting")
        # At two a second, these would use up half a minute.
        for number in range(1, 61):
            feed.publish(filled(RED))
            tell()
            until_frames(daemon, number)
        feed.publish(filled(BLUE))
        until_frames(daemon, 61)


def test_the_cameras_can_change(daemon, agent):
    with Feed("sim") as feed:
        feed.publish({"a": filled(RED)})
        until_frames(daemon, 1)
        feed.publish({"a": filled(GREEN, 32, 32), "b": filled(BLUE)})
        until_frames(daemon, 2)
        assert looks(agent.look(camera="b")["picture"], BLUE)


def test_it_waits_for_a_daemon_and_comes_back_after_a_restart(home):
    with Feed("sim") as feed:
        feed.publish(filled(RED))
        feed.pause()
        assert "mousecatd serve" in eventually(lambda: feed.problem)
        with ThreadedDaemon(home) as daemon:
            until_frames(daemon, 1)
            daemon.restart()
            until_frames(daemon, 1)
            until_connection(daemon, "paused")
            assert feed.problem is None


@pytest.mark.posix("signals")
def test_a_frozen_daemon_does_not_block_the_simulation(process):
    noise = np.random.default_rng(1).integers(0, 255, (2, 480, 640, 3), np.uint8)

    def newest_clock():
        feeds = call_tool(process.home, "mousecat_feed", {"action": "list"})[0]["feeds"]
        status = {"action": "status", "feedId": "sim"}
        newest = feeds and call_tool(process.home, "mousecat_feed", status)[0]["newest"]
        return newest and newest["clock"]

    with Feed("sim", max_fps=1000) as feed:
        feed.publish(noise[0], clock=1)
        eventually(newest_clock)
        process.child.send_signal(signal.SIGSTOP)
        try:
            # Hundreds of megabytes, if each waited to be sent.
            for step in range(2, 2001):
                feed.publish(noise[step % 2], clock=step)
        finally:
            process.child.send_signal(signal.SIGCONT)
        eventually(lambda: newest_clock() == 2000)


def test_it_knows_whether_it_is_watched(daemon, monkeypatch):
    monkeypatch.setattr("mousecat.feeds.attention.GLANCE_SECONDS", 0)
    with Feed("sim") as feed:
        until_connection(daemon, "starting")
        assert not feed.is_watched
        with Viewer(daemon, "sim"):
            eventually(lambda: feed.is_watched)
        eventually(lambda: not feed.is_watched)


def test_commands_are_applied_unless_rejected(daemon, pilot):
    spawn = {"name": "spawn", "parameters": {"count": {"type": "integer", "max": 5}}}
    heard = []

    def obey(call):
        for command in feed.commands():
            heard.append((command.name, command.arguments))
            if command.name == "spawn":
                command.reject("The pen is full")
        return call.done()

    def send(**order):
        call = pilot.start("command", operationId=len(heard), **order)
        eventually(lambda: obey(call))
        return call.result()["status"], call.result()["message"], status_of(daemon)["connection"]

    with Feed("sim", commands=["pause", "resume", spawn]) as feed:
        feed.publish(filled(RED))
        until_frames(daemon, 1)
        assert send(command="pause") == ("applied", None, "paused")
        assert send(command="resume") == ("applied", None, "live")
        assert send(command="spawn", arguments={"count": 2})[:2] == ("rejected", "The pen is full")
    assert heard == [("pause", {}), ("resume", {}), ("spawn", {"count": 2})]


def test_a_command_that_crashed_the_simulation_is_not_called_applied(daemon, pilot):
    def simulate():
        with Feed("sim", commands=["boom"]) as feed:
            until_connection(daemon, "starting")
            sent.append(pilot.start("command", operationId="1", command="boom"))
            eventually(lambda: [{}[command.name] for command in feed.commands()])

    sent = []
    with pytest.raises(KeyError):
        simulate()
    assert sent[0].result()["status"] == "unknown"


def test_a_rejection_that_comes_too_late_is_an_error(daemon, pilot):
    with Feed("sim", commands=["go"]) as feed:
        until_connection(daemon, "starting")
        sent = pilot.start("command", operationId="1", command="go")
        (command,) = eventually(lambda: list(feed.commands()))
        with pytest.raises(RuntimeError, match="already counts as applied"):
            command.reject("No")
        assert sent.result()["status"] == "applied"


@pytest.mark.parametrize(
    ("text", "shown"),
    [("No caf\udce9.map", r"No caf\udce9.map"), ("\udce9" * 600, (r"\udce9" * 600)[:512])],
    ids=["an undecodable file name", "too long"],
)
def test_any_text_serves_as_a_reason(daemon, pilot, text, shown):
    with Feed("sim", commands=["go"]) as feed:
        until_connection(daemon, "starting")
        sent = pilot.start("command", operationId="1", command="go")
        eventually(lambda: [command.reject(text) for command in feed.commands()])
        assert (sent.result()["status"], sent.result()["message"]) == ("rejected", shown)
        feed.fail(text)
    until_connection(daemon, "failed")
    assert status_of(daemon)["message"] == shown


@pytest.mark.parametrize("form", ["{}\n", " {}\r\n"])
def test_a_token_serves_as_it_was_read_from_a_file(daemon, form):
    token = daemon.add_host("camera", grants=["feed-publish"])
    with Feed("sim", token=form.format(token)) as feed:
        eventually(lambda: feed.problem or status_of(daemon))
        assert feed.problem is None
        assert status_of(daemon)["host"] == "camera"


@pytest.mark.parametrize("token", ["hunter2\nhunter2", "hunter2 \N{KEY}", " "])
def test_a_malformed_token_is_reported_and_not_repeated(daemon, token, caplog):
    with Feed("sim", token=token) as feed:
        problem = eventually(lambda: feed.problem)
    assert "hunter2" not in problem + caplog.text
    assert problem.startswith("token: must be one line of ASCII")


def test_old_commands_are_dropped(monkeypatch):
    inbox = Inbox()
    with monkeypatch.context() as clock:
        for now in (100, 120):
            clock.setattr("time.monotonic", lambda now=now: now)
            inbox.put({"id": now, "name": "go", "camera": None, "arguments": {}})
        clock.setattr("time.monotonic", lambda: 140)
        assert (inbox.take()[0], inbox.take()) == (120, None)


def test_the_largest_noisiest_picture_fits_in_a_message():
    side = limits.VIDEO_SIDE_PIXELS
    noise = np.random.default_rng(1).integers(0, 255, (side, side, 3), np.uint8)
    assert len(Encoder(side, side).encode(noise, 0)) < limits.FRAGMENT_BYTES


def test_controls_are_released_when_the_daemon_goes(daemon, pilot):
    with Feed("sim", controls=["left"]) as feed:
        until_connection(daemon, "starting")
        steps = [{"hold": ["left"], "ms": 10_000}]
        sent = pilot.start("command", operationId="1", command="input", steps=steps)
        assert eventually(lambda: feed.held) == {"left"}
        daemon.stop()
        eventually(lambda: not feed.held, seconds=2)
    assert sent.result(5)["status"] != "applied"


def test_a_hold_runs_out_by_itself(monkeypatch):
    inbox = Inbox()
    with monkeypatch.context() as clock:
        clock.setattr("time.monotonic", lambda: 100)
        inbox.hold({"controls": ["left"], "forMs": 500})
        assert inbox.held == {"left"}
        clock.setattr("time.monotonic", lambda: 100.5)
        assert inbox.held == set()


def test_an_exception_marks_the_feed_failed(daemon):
    def simulate():
        with Feed("sim"):
            raise KeyError("coal")

    with pytest.raises(KeyError):
        simulate()
    until_connection(daemon, "failed")
    assert status_of(daemon)["message"] == "KeyError: 'coal'"


@pytest.mark.parametrize(("last_line", "connection"), [("pass", "ended"), ("1 / 0", "failed")])
def test_a_feed_that_is_never_closed_ends_as_its_program_did(daemon, last_line, connection):
    program = f"from mousecat.sdk import Feed\nfeed = Feed('sim')\n{last_line}"
    subprocess.run([sys.executable, "-c", program], capture_output=True, check=False)
    until_connection(daemon, connection)


@pytest.mark.parametrize(
    ("arguments", "explanation"),
    [
        ({"cameras": np.zeros((4, 4, 3))}, "dtype float64"),
        ({"cameras": {"top": np.zeros((3, 8, 8), np.uint8)}}, r"'top' has shape \(3, 8, 8\)"),
        ({"cameras": {"top": None}}, "'top' has dtype object"),
        ({"cameras": {}}, "1 to 16 cameras"),
        ({"cameras": np.zeros((2, 5000), np.uint8)}, "4096 pixels a side"),
        ({"cameras": filled(RED), "telemetry": {"map": np.zeros(9000)}}, "telemetry: takes"),
    ],
)
def test_bad_arguments_raise_at_once(arguments, explanation):
    with Feed("sim") as feed, pytest.raises(ValueError, match=explanation):
        feed.publish(**arguments)
