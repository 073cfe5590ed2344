"""Five hosts over three projects ask sixty mixed questions, and the keyboard alone clears them."""

import itertools
import re
from typing import NamedTuple

from playwright.sync_api import expect

from browser.descriptions import DIFF
from browser.wall import STORES, response_to
from support.checks import Repository

HOSTS = ("claude-code", "codex", "cursor", "vscode", "cline")
PROJECTS = ("kiln", "harbour", "orchard")
QUESTIONS = 60
ARRIVING_LATE = 10

PATCH = {"shape": "review", "description": f"```diff\n{DIFF}```", "options": ["Merge", "Redo"]}
RANKED = [{"value": store, "rank": rank} for store, rank in zip(STORES, (2, 3, 1), strict=True)]


class Kind(NamedTuple):
    question: dict
    keys: str
    value: object


KINDS = (
    Kind({"options": STORES}, "2", "Postgres"),
    Kind({"options": STORES, "recommendedDefault": "SQLite"}, "a", "SQLite"),
    Kind({"shape": "checklist", "options": STORES}, "1 3", ["SQLite", "Flat files"]),
    Kind({"shape": "ranking", "options": STORES}, "3", RANKED),
    Kind({"parameter": {"min": 1, "max": 99}}, "4 2", 42),
    Kind({"shape": "freeform"}, "S o o n", "Soon"),
    Kind(PATCH, "2 c W h y Enter", "Redo"),
)


class Asked(NamedTuple):
    host: object
    id: str
    kind: Kind


def questions(daemon, connect, tmp_path):
    """Each step asks one more, and gives its prompt with it."""
    hosts = [connect(daemon, token=daemon.add_host(name), name=name) for name in HOSTS]
    folders = [Repository(tmp_path / name).added_to(daemon).root for name in PROJECTS]
    turns = zip(*map(itertools.cycle, (hosts, folders, KINDS)), strict=False)
    for number, (host, folder, kind) in enumerate(turns):
        prompt = f"What about step {number}?"
        id = host.ask(prompt, cwd=str(folder), sessionId=folder.name, **kind.question)
        yield prompt, Asked(host, id, kind)


def test_sixty_questions_are_cleared_by_keyboard(daemon, connect, open_wall, tmp_path):
    asking = questions(daemon, connect, tmp_path)
    asked = dict(itertools.islice(asking, QUESTIONS - ARRIVING_LATE))
    wall = open_wall()
    expect(wall.page).to_have_title(f"({len(asked)}) Mousecat")
    all_clear = wall.page.get_by_text("All clear")

    def fill_in(then):
        prompt = wall.prompt.inner_text()
        wall.press(*asked[prompt].kind.keys.split())
        if len(asked) < QUESTIONS:
            asked.update([next(asking)])
        wall.press(then)
        wall.until(lambda: wall.prompt.inner_text() != prompt or all_clear.is_visible())

    put_off = wall.prompt.inner_text()
    wall.press("l")
    expect(wall.prompt).not_to_have_text(put_off)
    for _ in range(15):
        fill_in(then="Control+Shift+Enter")
    wall.press("Escape", "r")
    expect(wall.dialog).to_contain_text(re.compile(r"Send.* 15"))
    wall.send()
    expect(wall.page).to_have_title(f"({QUESTIONS - 15}) Mousecat")
    expect(wall.dialog).to_have_count(0)
    for _ in range(QUESTIONS - 15):
        fill_in(then="Control+Enter")

    expect(wall.page).to_have_title("Mousecat")
    for prompt, (host, id, kind) in asked.items():
        assert response_to(host, id)["value"] == kind.value, prompt
    assert daemon.get("/api/history", query="step")["total"] == QUESTIONS
