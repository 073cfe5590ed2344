import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mousecat.core.redaction import SECRET
from mousecat.history.files.formats.markdown import MOST_HEADINGS
from mousecat.history.files.formats.parts import PART_CHARS, UnreadableError, cut
from mousecat.history.files.formats.reading import read_document

KEY = "ghp_" + "a1B2c3D4" * 4
GUIDE = """\
# Kiln

A controller for one kiln.

## Schedule

Ramp at 60 C an hour. See [glazes](glazes.md#ash-glaze).

```sh
# not a heading
fire --cone 6
```

### Cooling

Leave the lid shut.
"""


def read(text, format="markdown", path="docs/guide.md"):
    return read_document(text if isinstance(text, bytes) else text.encode(), path, format)


def slugs(text):
    return [part.slug for part in read(text).parts[1:]]


def test_markdown_is_cut_at_its_headings():
    document = read(GUIDE)
    own, kiln, schedule, cooling = document.parts
    assert (document.title, own.slug, own.body) == ("Kiln", "", "")
    assert (kiln.slug, kiln.body) == ("kiln", "A controller for one kiln.")
    assert "# not a heading" in schedule.body
    assert schedule.links == ["docs/glazes.md#ash-glaze"]
    assert cooling.headings == ["Kiln", "Schedule", "Cooling"]


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + GUIDE,
        GUIDE.replace("\n", "\r\n"),
        GUIDE.replace("\n", "\r"),
        GUIDE.rstrip(),
        GUIDE.replace("Leave", "\x1b[1;32mLeave\x1b[0m"),
        "\n\n" + GUIDE + "\n\n",
        "---\n---\n" + GUIDE,
        GUIDE.replace("# Kiln", "Kiln\n====").replace("## Schedule", "Schedule\n--------"),
        GUIDE.replace("## Schedule", "  ## Schedule ##  "),
        GUIDE.replace("## Schedule", "## **Schedule** <a id='when'></a>"),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved):
    assert read(saved) == read(GUIDE)


@pytest.mark.parametrize(
    "front",
    [
        "---\ntitle: Firing\nstatus: accepted\n---\n",
        "\ufeff---\r\n# a comment\r\nstatus: accepted\r\n...\r\n\r\n",
        '+++\nstatus = "accepted"\n+++\n',
        "---\nstatus: accepted\nnote: |\n  ```\n  # code\n---\n",
    ],
)
def test_front_matter_stays_in_the_files_own_part(front):
    own, *sections = read(front + GUIDE).parts
    assert sections == read(GUIDE).parts[1:]
    assert "accepted" in own.body


def test_front_matter_names_a_file_that_has_no_one_top_heading():
    assert read("---\ntitle: 'Firing'\n---\n## A\n## B\n").title == "Firing"


def test_a_rule_at_the_top_is_not_front_matter():
    assert slugs("---\n\n# One\n\nSome words.\n\n---\n\n# Two\n") == ["one", "two"]


def test_only_the_documents_own_headings_count():
    text = "> # Quoted\n\n- # Listed\n\n    # Indented\n\n<!--\n# Hidden\n-->\n~~~\n# Fenced\n"
    [own] = read(text).parts
    assert own.body == text.rstrip()


def test_slugs():
    headings = {
        "Notes": "notes",
        "notes": "notes-2",
        "Notes 2": "notes-2-2",
        "NOTES": "notes-3",
        "窯の温度": "窯の温度",
        "हिन्दी": "हिन्दी",
        "Gro\u0308ße & Maß": "größe-maß",
        "⚠️ `fire_now()` [v1.2](x.md)": "fire_now-v12",
        "???": "section",
        "": "section-2",
    }
    assert slugs("".join(f"## {heading}\n" for heading in headings)) == list(headings.values())


def test_relative_links_lead_to_paths_in_the_project():
    text = """
[up](../README.md) [here](#Two%20Words) [rooted](/LOG.md?plain=1) [spaced](<my notes.md>)
[named][adr] [again](./../README.md) [out](../../other.md) [web](https://example.org/a.md)
[mail](mailto:a@example.org) ![picture](a.png) `[code](b.md)` [odd](//[)

[adr]: adr/caf%C3%A9.md
"""
    assert read(text).parts[0].links == [
        "README.md",
        "docs/guide.md#two-words",
        "LOG.md",
        "docs/my notes.md",
        "docs/adr/café.md",
    ]


def test_a_long_section_is_cut_between_its_blocks():
    fence = "```\n" + "line\n\n" * 500 + "```"
    _, *parts = read("# Log\n\n" + "\n\n".join([fence] * 12) + "\n\n[end](end.md)").parts
    assert [part.slug for part in parts] == ["log", "log.2", "log.3"]
    assert all(part.body.count("```") % 2 == 0 for part in parts)
    assert [part.links for part in parts] == [[], [], ["docs/end.md"]]


LINES = ["# A", "## a", "#", "A", "===", "---", "```", "> q", "- i", "", "  x", "[l](m.md)", "<p>"]


@given(st.lists(st.sampled_from(LINES) | st.text("#a窯 \t\r`[]<", max_size=8)))
def test_any_markdown_has_distinct_slugs_and_keeps_its_last_words(lines):
    parts = read("\n".join([*lines, "", "the last words"])).parts
    assert len({part.slug for part in parts}) == len(parts)
    assert parts[-1].body.endswith("the last words")


@given(st.text("ab \n"), st.text("ab \n"), st.integers(2, 9))
def test_cutting_loses_nothing_and_more_text_changes_only_the_last_piece(text, more, most):
    pieces = list(cut(text, most))
    assert "".join(pieces) == text
    assert max(map(len, pieces)) <= most
    assert list(cut(text + more, most))[: len(pieces) - 1] == pieces[:-1]


def test_plain_text_is_cut_by_size_and_knows_its_lines():
    parts = read("".join(f"# line {n}\n" for n in range(1, 2001)), "text").parts
    assert [part.slug for part in parts] == ["", "part.2", "part.3"]
    assert all(part.body.startswith(f"# line {part.line}\n") for part in parts)
    assert all(len(part.body) <= PART_CHARS for part in parts)


def test_json_is_evidence_or_a_plan_and_is_kept_as_written():
    evidence = read('\ufeff{"cone": 6.10}\r\n', "json")
    assert (evidence.kind, evidence.parts[0].body) == ("evidence", '{"cone": 6.10}')
    plan = read('{"schema": "mousecat.field-test.work-plan/1", "title": "Trial"}', "json")
    assert (plan.kind, plan.title) == ("plan", "Trial")
    assert read('{"schema": {}}', "json").kind == read("[1]", "json").kind == "evidence"


@pytest.mark.parametrize("value", [{"窯": "Größe"}, {"celsius": list(range(50))}])
def test_json_that_is_escaped_or_minified_is_made_readable(value):
    shown = read(json.dumps(value), "json").parts[0].body
    assert shown == json.dumps(value, ensure_ascii=False, indent=2)


def test_deeply_nested_json_does_not_swell():
    text = "[" * 100 + "1," * 1000 + "1" + "]" * 100
    assert sum(len(part.body) for part in read(text, "json").parts) < 2 * len(text)


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("markdown", f"---\ntitle: {KEY}\n---\n# {KEY}\n[a]({KEY}.md) {KEY}"),
        ("text", f"use {KEY}"),
        ("json", json.dumps({"title": KEY, "password": "hunter two"})),
        ("jsonl", '{"password": "hunter two"}\n{"cut": "' + KEY),
    ],
)
def test_secrets_are_removed(format, text):
    found = repr(read(text, format))
    assert SECRET in found
    assert "a1b2" not in found.lower()
    assert "hunter" not in found


@pytest.mark.parametrize(
    ("format", "content", "cause"),
    [
        ("markdown", "# A\n\ncafé\n".encode("cp1252"), "line 3 has the byte 0xE9"),
        ("markdown", GUIDE.encode("utf-16"), "not UTF-8"),
        ("text", GUIDE.encode("utf-16-le"), "UTF-16"),
        ("json", b'{\n"a": 1,\n}', "line 3"),
        ("json", b"[" * 100_000, "nested too deeply"),
        ("markdown", b"# a\n" * (MOST_HEADINGS + 1), "5,000 headings"),
        ("markdown", b"\n" * 200_001, "200,000 lines"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_says_why(format, content, cause):
    with pytest.raises(UnreadableError, match=cause):
        read(content, format)
