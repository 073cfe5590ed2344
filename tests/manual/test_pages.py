"""The manual holds together: its links lead somewhere, and its examples are in today's terms."""

import json
import re
import tomllib
from pathlib import Path

import click
import pytest
from markdown_it import MarkdownIt

from mousecat.cli import main
from mousecat.daemon.config import Config

ROOT = Path(__file__).parents[2]
PAGES = {
    path: MarkdownIt("commonmark").enable("table").parse(path.read_text("utf-8"))
    for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
}
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)


def links_in(page):
    for token in (child for block in PAGES[page] for child in block.children or ()):
        target = token.attrGet("href") or token.attrGet("src")
        if target and "://" not in target:
            file, _, anchor = target.partition("#")
            yield (page.parent / file).resolve() if file else page, anchor


def anchors_in(page):
    tokens = PAGES[page]
    headings = (tokens[at + 1].content for at, t in enumerate(tokens) if t.type == "heading_open")
    return {re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings}


def fences_in(page, language):
    return [t.content for t in PAGES[page] if t.type == "fence" and t.info == language]


@each_page
def test_its_links_lead_somewhere(page):
    for target, anchor in links_in(page):
        assert target.exists(), target
        assert not anchor or anchor in anchors_in(target), f"{target.name}#{anchor}"


def test_the_readme_leads_to_every_page():
    assert set(PAGES) - {target for target, _ in links_in(ROOT / "README.md")} == {
        ROOT / "README.md"
    }


@each_page
def test_its_commands_and_their_options_exist(page):
    lines = (line for fence in fences_in(page, "sh") for line in fence.splitlines())
    for line in (line for line in lines if line.startswith("mousecatd ")):
        command, words = main, line.partition(" #")[0].split()[1:]
        while isinstance(command, click.Group) and words and not words[0].startswith("-"):
            command = command.get_command(click.Context(command), words.pop(0))
            assert command, line
        known = {
            name for option in command.params for name in (*option.opts, *option.secondary_opts)
        }
        own = words[: words.index("|")] if "|" in words else words
        named = {found[0] for word in own if (found := re.search(r"(?<![\w=])--[\w-]+", word))}
        assert named <= known, line


@each_page
def test_its_json_and_its_config_parse(page):
    for text in fences_in(page, "json"):
        assert isinstance(json.loads(text), dict | list)
    for text in fences_in(page, "toml"):
        written = tomllib.loads(text)
        if "mcp_servers" not in written:
            assert written.keys() <= Config.model_validate(written).to_json().keys()
