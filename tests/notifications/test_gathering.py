"""When notices go out, on a virtual clock."""

from contextlib import suppress

import pytest
import trio
import trio.testing

from mousecat.approvals.model import Decide
from mousecat.core.actions import Call
from mousecat.core.errors import Refusal
from mousecat.daemon.config import Config
from mousecat.daemon.workspace import open_workspace
from mousecat.notifications.model import Notice
from mousecat.notifications.service import Notifications
from mousecat.questions.model import item_key
from mousecat.questions.records import ITEMS
from mousecat.questions.requests import Ask


class Scene:
    """A real workspace. It plays the desktop itself, since a process keeps to the real clock."""

    def __init__(self, workspace):
        self.workspace = workspace
        self.notifications = Notifications(workspace.store, self)
        self._shown = []

    async def show(self, notice, *, sound):
        self._shown.append(notice)

    async def shown_within(self, seconds):
        await trio.testing.wait_all_tasks_blocked()
        for _ in range(round(seconds * 2)):
            trio.lowlevel.current_clock().jump(0.5)
            await trio.testing.wait_all_tasks_blocked()
        shown, self._shown = self._shown, []
        return shown

    async def ask(self, client, *prompts):
        request = Ask.model_validate({"items": list(prompts)})
        asked = await self.workspace.questions.asking.ask(call_from(client), request)
        return item_key(asked.interaction.id, "item-1")

    async def settle(self, key, status):
        store = self.workspace.store
        await store.transact(lambda: [ITEMS.update(store.require(ITEMS, key), status=status)])

    async def seek_consent(self):
        with suppress(Refusal):
            await self.workspace.approvals.consent(
                call_from("Codex"), "tool-invocation", "a_tool", {}, sensitive=False
            )

    async def decide(self, decision):
        (id,) = self.workspace.approvals.pending_ids()
        await self.workspace.approvals.decide(Decide(id=id, revision=1, decision=decision))


def call_from(client):
    return Call(host="local", grants=frozenset(), client=client, max_wait_ms=50_000)


@pytest.fixture
async def scene(home):
    with home.own():
        async with open_workspace(home, Config()) as workspace:
            scene = Scene(workspace)
            async with scene.notifications.announcing():
                yield scene


async def test_a_burst_is_one_notice_and_the_next_waits_for_quiet(mock_clock, scene):
    await scene.ask("Codex", "First?", "Second?")
    assert await scene.shown_within(0.5) == []
    await scene.ask("Codex", "Third?")
    assert await scene.shown_within(0.5) == [Notice("3 questions from Codex", "First?")]

    for client in ("Claude", "Cursor", "Gemini", "Cline"):
        await scene.ask(client, "More?")
        assert await scene.shown_within(2) == []
    await scene.seek_consent()
    assert await scene.shown_within(60) == [
        Notice("4 questions and 1 approval waiting", "From Claude, Cursor, Gemini and 2 more")
    ]


@pytest.mark.parametrize("status", ["answered", "held", "deferred", "withdrawn"])
async def test_what_was_dealt_with_meanwhile_is_not_announced(mock_clock, scene, status):
    await scene.settle(await scene.ask("Codex", "Dealt with?"), status)
    assert await scene.shown_within(2) == []
    await scene.settle(await scene.ask("Codex", "Dealt with?", "Left?"), status)
    assert await scene.shown_within(2) == [Notice("Question from Codex", "Left?")]


async def test_an_approval_is_announced_each_time_that_it_starts_to_wait(mock_clock, scene):
    await scene.seek_consent()
    await scene.decide("once")
    await scene.seek_consent()
    assert await scene.shown_within(20) == []
    await scene.seek_consent()
    assert [notice.title for notice in await scene.shown_within(20)] == ["Approval from Codex"]
    await scene.seek_consent()
    assert await scene.shown_within(20) == []


async def test_a_glance_at_the_wall_is_enough(mock_clock, scene):
    with scene.notifications.attention.tab() as tab:
        await scene.ask("Codex", "Seen?")
        tab.report(in_front=True)
        tab.report(in_front=False)
        assert await scene.shown_within(20) == []


async def test_muting_stops_a_notice_that_is_being_gathered(mock_clock, scene):
    await scene.ask("Codex", "Muted?")
    await scene.notifications.prefer({"muted": True})
    assert await scene.shown_within(20) == []


async def test_a_tab_that_falls_silent_is_no_longer_believed(mock_clock, scene):
    with scene.notifications.attention.tab() as tab:
        tab.report(in_front=True)
        for _ in range(4):
            await scene.ask("Codex", "Watched?")
            assert await scene.shown_within(15) == []
            tab.hear()
        await scene.shown_within(40)
        await scene.ask("Codex", "Cut off?")
        assert await scene.shown_within(2) == [Notice("Question from Codex", "Cut off?")]
