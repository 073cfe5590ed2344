import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from mousecat.precedents import prose

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])

EXPECTED = """\
# Rulings of kiln

The operator's answers, oldest first.

## Superseded: Which store should hold the firing logs?

- **Answer:** SQLite
- **Options:** SQLite; Postgres; Flat files
- **Date:** DATE
- **Ref:** `store#item-1`
- **Superseded:** DATE, by `database#item-1`

> One file.\\
> No server.

## Which database for the whole studio?

- **Subject:** Second studio
- **Answer:** Postgres
- **Options:** SQLite; Postgres; Flat files
- **Date:** DATE (corrected)
- **Ref:** `database#item-1`
"""


def test_the_document(court, daemon):
    answer = {"selectedOption": "SQLite", "notes": "One file.\r\nNo server."}
    older = court.rule(answer, interactionId="store")
    prompt = "Which database for the whole studio?"
    newer = court.rule("Flat files", prompt, interactionId="database", title="Second studio")
    daemon.answer(newer.id, command="correct", selectedOption="Postgres")
    court.supersede(older, newer)
    court.rule("SQLite", projectRef="harbour")
    court.ask()

    assert re.sub(r"\d{4}-\d\d-\d\d", "DATE", court.export("project:Kiln")) == EXPECTED


def test_the_command_gives_the_same_bytes_with_or_without_the_daemon(
    court, daemon, mousecatd, tmp_path
):
    court.rule("Céladon", "Which glaze suits the mugs?", [])
    served = mousecatd("rulings", "kiln").stdout_bytes
    assert served == court.export().encode()
    daemon.stop()

    result = mousecatd("rulings", "kiln", "--output", str(tmp_path / "RULINGS.md"), "--json")

    assert json.loads(result.stdout)["count"] == 1
    assert (tmp_path / "RULINGS.md").read_bytes() == served


def test_a_mistyped_project_leaves_the_file_alone(court, mousecatd, tmp_path):
    court.rule("SQLite")
    file = tmp_path / "RULINGS.md"
    file.write_text("kept")

    result = mousecatd("rulings", "klin", "--output", str(file))

    assert (result.exit_code, file.read_text()) == (1, "kept")
    assert "'klin' has no rulings" in result.stderr


def test_no_local_path_or_secret_is_exported(court):
    secret = "ghp_" + "a1B2" * 9
    notes = f"See /home/someone/notes/cones.md, C:\\Users\\someone and ~/x/y.txt. Use {secret}"
    prompt = "Should GET /firings read /data/kiln/logs/today.csv?"
    court.rule(notes, prompt, [], cwd="/data/kiln")

    exported = court.export()

    assert "## Should GET /firings read ./logs/today.csv?" in exported
    assert "> See …/cones.md, … and …/y.txt. Use \\[secret-redacted\\]" in exported


@pytest.mark.parametrize(
    ("ending", "shown"),
    [
        ("", "."),
        (", then", "., then"),
        ("/a.md", "./a.md"),
        *((f"{more}/a.md", "…/a.md") for more in ("2", "-old", "_old", ".git", "+ui", "@2")),
    ],
)
def test_a_folder_whose_name_only_starts_like_the_projects_is_not_taken_for_it(ending, shown):
    assert prose.public(f"/srv/kiln{ending}", "/srv/kiln") == shown


@given(st.text(st.sampled_from("ab1 \n\t\r#*_`~-+=.)[](<>!&;|\\:"), max_size=40))
def test_outside_text_stays_text(text):
    tokens = MARKDOWN.parse(f"## {prose.line(text)}\n\n{prose.quote(text)}")

    blocks = {token.type.removesuffix("_open").removesuffix("_close") for token in tokens}
    assert blocks <= {"heading", "blockquote", "paragraph", "inline"}
    heading, *quoted = (token.children for token in tokens if token.type == "inline")
    for spans in (heading, [span for paragraph in quoted for span in paragraph]):
        assert {span.type for span in spans} <= {"text", "hardbreak"}
        assert "".join("".join(span.content for span in spans).split()) == "".join(text.split())
