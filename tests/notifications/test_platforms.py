"""What each platform's command is given. Outside text must arrive as data."""

import ast
import base64
import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mousecat.notifications.desktop import Desktop
from mousecat.notifications.model import Notice, one_line

AWKWARD = Notice("--help \"x\" 'y' $(z) é", "-e <b>it's</b> & \\074 `w` %PATH% 窯")
ESCAPED = "-e &lt;b&gt;it's&lt;/b&gt; &amp; \\074 `w` %PATH% 窯"


async def shown(desktop, notice=AWKWARD, *, sound=False):
    await Desktop().show(notice, sound=sound)
    return desktop.calls()[-1]


@pytest.mark.posix("#! scripts")
async def test_notify_send_gets_text_after_its_options_with_markup_escaped(desktop):
    desktop.install("gdbus")
    call = await shown(desktop)
    assert call["name"] == "notify-send"
    assert call["arguments"][-3:] == ["--", AWKWARD.title, ESCAPED.replace("\\", "\\\\")]
    assert "--hint=boolean:suppress-sound:true" in call["arguments"]


@pytest.mark.posix("#! scripts")
async def test_gdbus_serves_without_notify_send_and_gets_quoted_strings(desktop):
    desktop.uninstall("notify-send")
    desktop.install("gdbus")
    *_, title, body, _, hints, _ = (await shown(desktop, sound=True))["arguments"]
    # GVariant quotes strings as Python does.
    assert (ast.literal_eval(title), ast.literal_eval(body)) == (AWKWARD.title, ESCAPED)
    assert "sound-name" in hints


@pytest.mark.posix("#! scripts")
async def test_osascript_gets_a_fixed_script_and_text_as_arguments(desktop):
    desktop.become("Darwin")
    desktop.install("osascript")
    *script, first, title, body = (await shown(desktop))["arguments"]
    assert (first, title, body) == ("Mousecat", AWKWARD.title, AWKWARD.body)
    assert (await shown(desktop, Notice("a", "b")))["arguments"][:-3] == script
    assert "sound name" not in " ".join(script)
    assert "sound name" in " ".join((await shown(desktop, sound=True))["arguments"])


@pytest.mark.posix("#! scripts")
@pytest.mark.parametrize("system", [("Windows", "11"), ("Linux", "5.15-microsoft-standard-WSL2")])
async def test_powershell_gets_a_fixed_script_and_text_on_its_input(desktop, system):
    desktop.become(*system)
    desktop.install("powershell.exe")
    call = await shown(desktop, sound=True)
    assert call["stdin"].isascii()
    assert json.loads(call["stdin"]) == {**vars(AWKWARD), "sound": True}
    assert "CreateTextNode" in base64.b64decode(call["arguments"][-1]).decode("utf-16-le")
    assert (await shown(desktop, Notice("a", "b")))["arguments"] == call["arguments"]


async def test_a_notifier_in_the_working_directory_is_not_run(desktop, monkeypatch):
    monkeypatch.chdir(desktop.folder)
    monkeypatch.setenv("PATH", ".")
    await Desktop().show(AWKWARD, sound=False)
    assert desktop.calls() == []


@pytest.mark.linux("a session bus")
async def test_a_daemon_started_with_few_variables_still_finds_the_bus(desktop, monkeypatch):
    monkeypatch.setenv("XDG_RUNTIME_DIR", "/chosen")
    assert (await shown(desktop))["runtime"] == "/chosen"
    monkeypatch.delenv("XDG_RUNTIME_DIR")
    assert (await shown(desktop))["runtime"] == f"/run/user/{os.getuid()}"


@given(st.text(st.characters(exclude_categories=())), st.integers(2, 20))
def test_any_text_becomes_one_short_printable_line(text, length):
    line = one_line(text, length)
    assert len(line) <= length
    assert line.isprintable()
    assert one_line(line, length) == line
