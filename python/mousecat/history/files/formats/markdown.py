"""Markdown, cut at its headings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from markdown_it.utils import EnvType

from mousecat.core.limits import LINKS_PER_RECORD
from mousecat.history.files.formats.parts import (
    PART_CHARS,
    Document,
    Part,
    UnreadableError,
    as_title,
    continued,
    cut,
    runs,
)
from mousecat.history.files.formats.references import Slugs, target_of

MOST_HEADINGS = 5_000
_MOST_LINES = 200_000
_HEADING_CHARS = 1_000
# Each takes 400 bytes. Only a file made of little but list markers has so many.
_MOST_TOKENS = 500_000
# A section is its author's unit, so it is cut later than plain text is.
_SECTION_CHARS = 2 * PART_CHARS

# The first field tells front matter from a rule at the top of the text.
_FRONT_MATTER = re.compile(
    r"""\A\n*+(?P<fence>---|\+\+\+)[ \t]*+\n
    (?P<fields>(?=(?:\#.*+\n|\n)*+["']?[\w$][\w .-]*+["']?[:=])(?s:.*?)\n|)
    (?:(?P=fence)|\.\.\.)[ \t]*+(?:\n|\Z)""",
    re.VERBOSE,
)
_TITLE_FIELD = re.compile(r"^title *[:=] *(?![|>])(.+)", re.MULTILINE)
# Inline parsing costs far more than finding blocks, so it runs only where it can change the result.
_MARKUP = re.compile(r"[*_`\[<&\\]")
_RELATIVE_LINK = re.compile(r"\]\((?!https?:)")


def _check_size(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if len(state.tokens) > _MOST_TOKENS:
        raise UnreadableError("It has too many paragraphs and list items to index.")
    return False


_PARSER = MarkdownIt("commonmark").disable("inline")
_PARSER.block.ruler.before("code", "size", _check_size)


@dataclass
class _Block:
    """A paragraph, fence or list item, and the lines up to the next."""

    line: int
    links: list[str] = field(default_factory=list)


@dataclass
class _Section:
    slug: str
    headings: list[str]
    blocks: list[_Block]
    end: int


def read_markdown(text: str, path: str) -> Document:
    """The file's own part holds the front matter, and what stands before the first heading."""
    if text.count("\n") > _MOST_LINES:
        raise UnreadableError(f"It has more than {_MOST_LINES:,} lines.")
    title = None
    if front := _FRONT_MATTER.match(text):
        named = _TITLE_FIELD.search(front["fields"])
        title = as_title(named[1].strip().strip("\"'")) if named else None
        text = _as_code(front["fields"]) + text[front.end() :]
    lines = text.split("\n")
    sections = _sections(text, path, len(lines))
    parts = [part for section in sections for part in _parts(section, lines)]
    return Document(parts, "markdown", _sole_heading(sections) or title)


def _as_code(fields: str) -> str:
    fence = "`" * (3 + fields.count("`"))
    return f"{fence}\n{fields}{fence}\n" if fields else ""


def _sections(text: str, path: str, line_count: int) -> list[_Section]:
    env: EnvType = {}
    tokens = _PARSER.parse(text, env)
    references = env.get("references", {}).values()
    has_references = any(target_of(reference["href"], path) for reference in references)
    sections = [_Section("", [], [_Block(0)], line_count)]
    slugs = Slugs()
    trail: dict[str, str] = {}
    for index, token in enumerate(tokens):
        if token.map is None:
            continue
        blocks = sections[-1].blocks
        if token.type == "heading_open" and token.level == 0:
            if len(sections) > MOST_HEADINGS:
                raise UnreadableError(f"It has more than {MOST_HEADINGS:,} headings.")
            heading = _plain(tokens[index + 1].content[:_HEADING_CHARS], env)
            trail = {tag: above for tag, above in trail.items() if tag < token.tag}
            trail[token.tag] = as_title(heading)
            sections[-1].end = token.map[0]
            headings = [each for each in trail.values() if each]
            body = _Block(token.map[1])
            sections.append(_Section(slugs.next_for(heading), headings, [body], line_count))
        elif token.type == "inline":
            if _RELATIVE_LINK.search(token.content) or (has_references and "[" in token.content):
                blocks[-1].links += _targets(_inline(token.content, env), path)
        elif token.level <= 1 and token.map[0] > blocks[-1].line:
            blocks.append(_Block(token.map[0]))
    return sections


def _parts(section: _Section, lines: list[str]) -> Iterator[Part]:
    edges = [*(block.line for block in section.blocks), section.end]
    pieces = [
        (piece, block.links)
        for block, (start, end) in zip(section.blocks, pairwise(edges), strict=True)
        for piece in cut("\n".join([*lines[start:end], ""]), _SECTION_CHARS)
    ]
    for number, run in enumerate(runs((len(text) for text, _ in pieces), _SECTION_CHARS), 1):
        body = "".join(text for text, _ in pieces[run]).lstrip("\n").rstrip()
        links = dict.fromkeys(link for _, links in pieces[run] for link in links[:LINKS_PER_RECORD])
        slug = continued(section.slug, number)
        yield Part(slug, body, section.headings, list(links)[:LINKS_PER_RECORD])


def _sole_heading(sections: list[_Section]) -> str | None:
    """The heading that all others lie under, if there is one."""
    tops = {section.headings[0] for section in sections if section.headings}
    return tops.pop() if len(tops) == 1 else None


def _inline(source: str, env: EnvType) -> list[Token]:
    return _PARSER.inline.parse(source, _PARSER, env, [])


def _plain(heading: str, env: EnvType) -> str:
    if not _MARKUP.search(heading):
        return heading
    return "".join(
        " " if token.type.endswith("break") else token.content
        for token in _inline(heading, env)
        if token.type not in ("html_inline", "image")
    )


def _targets(tokens: list[Token], path: str) -> Iterator[str]:
    for token in tokens:
        if token.type == "link_open" and (target := target_of(str(token.attrs["href"]), path)):
            yield target
