"""Excerpts, tails and summaries, and the walls around them."""

import io
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mousecat.projects import confinement, sampling
from mousecat.projects.confinement import OutsideRootError, files_within, open_within
from mousecat.projects.excerpts import first_lines, last_lines, read_document
from mousecat.projects.model import DataSource, GoverningDocument
from mousecat.projects.summaries import summarise
from support.projects import folder_with


def document(root, path, **fields):
    return read_document(str(root), GoverningDocument(role="a", path=path, **fields))


def summary(root, content, format, **fields):
    folder_with(root, {"data": content})
    return summarise(str(root), DataSource(name="data", path="data", format=format, **fields))


def test_nothing_is_read_through_a_link_or_dots_that_leave_the_root(kiln, elsewhere):
    (kiln / "file.md").symlink_to(elsewhere / "README.md")
    (kiln / "folder").symlink_to(elsewhere)
    (kiln / "absent.md").symlink_to(elsewhere / "absent")
    outside = ("file.md", "folder/README.md", "absent.md", "../../elsewhere/kiln/README.md")
    for path in (*outside, str(elsewhere / "README.md")):
        read = document(kiln, path)
        assert (read.exists, read.bytes, read.excerpt) == (False, None, [])
        assert read.problem == "it leads out of the project's folder"
    with pytest.raises(OutsideRootError):
        list(files_within(str(kiln), "folder"))


def test_a_link_within_the_root_is_followed_unless_to_a_private_file(kiln):
    (kiln / "CLAUDE.md").symlink_to("AGENTS.md")
    (kiln / "SETTINGS.md").symlink_to(".env")
    (kiln / "LOOP.md").symlink_to("LOOP.md")
    assert document(kiln, "CLAUDE.md").excerpt[0] == "# Agents"
    assert document(kiln, "SETTINGS.md").problem == "it is a link to a private file"
    assert document(kiln, "LOOP.md").problem
    assert document(kiln, ".env").excerpt == ["PLAIN=unpublished"]


def test_a_root_that_has_become_a_link_is_not_followed(kiln, elsewhere):
    kiln.rename(kiln.with_name("moved"))
    kiln.symlink_to(elsewhere)
    assert document(kiln, "README.md").problem == "it leads out of the project's folder"


@pytest.mark.parametrize("swaps_back", [False, True])
def test_a_folder_swapped_for_a_link_while_opening_is_caught(
    kiln, elsewhere, monkeypatch, swaps_back
):
    real_open = os.open

    def swapping_open(path, *arguments, **options):
        monkeypatch.undo()
        (kiln / "docs").rename(kiln / "aside")
        (kiln / "docs").symlink_to(elsewhere / "docs")
        descriptor = real_open(path, *arguments, **options)
        if swaps_back:
            (kiln / "docs").unlink()
            (kiln / "aside").rename(kiln / "docs")
        return descriptor

    monkeypatch.setattr(confinement.os, "open", swapping_open)
    with pytest.raises(OutsideRootError):
        open_within(str(kiln), "docs/glazes.md")


@pytest.mark.posix("named pipes")
def test_a_pipe_or_a_folder_is_no_document(kiln):
    os.mkfifo(kiln / "pipe.md")
    assert document(kiln, "pipe.md").problem == "it is not an ordinary file"
    assert document(kiln, "docs").problem == "is a directory"


def test_a_folder_source_leaves_out_what_is_private_or_linked(kiln, elsewhere):
    names = (".draft.md", "secrets.json", "tls.pem", "node_modules/a.md", "secrets.md")
    folder_with(kiln / "docs", dict.fromkeys(names, ""))
    (kiln / "docs" / "linked").symlink_to(elsewhere)
    listed = summarise(str(kiln), DataSource(name="docs", path="docs", format="text"))
    assert listed.file_names == ["glazes.md", "secrets.md", "adr/0001-sqlite.md"]


@given(
    lines=st.lists(st.text("aé語 \u2028", max_size=6).map(lambda text: text * 50), max_size=30),
    repeats=st.sampled_from([1, 60]),
    count=st.integers(1, 200),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    bom=st.sampled_from(["", "\ufeff"]),
)
def test_the_ends_of_a_file_are_its_first_and_last_lines(lines, repeats, count, line_end, bom):
    lines *= repeats
    file = io.BytesIO((bom + "".join(line + line_end for line in lines)).encode())
    assert first_lines(file, count) == (lines[:count], len(lines) > count)
    assert last_lines(file, count) == lines[-count:]


def test_a_tail_comes_from_the_real_end_without_reading_the_rest():
    class Metered(io.BytesIO):
        total = 0

        def read(self, size=-1):
            content = super().read(size)
            self.total += len(content)
            return content

    file = Metered(b"an entry\n" * 3_000_000 + b"the last")
    assert last_lines(file, 2) == ["an entry", "the last"]
    assert file.total < 100_000


def test_one_endless_line_shows_both_its_ends(kiln):
    folder_with(kiln, {"LOG.md": f"start{'é' * 2_000_000}end"})
    read = document(kiln, "LOG.md", tail_lines=3)
    (first,), (last,) = read.excerpt, read.tail
    assert (first[:5], last[-3:], read.truncated) == ("start", "end", True)
    assert len(first) == len(last) == 1_000


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_another_encoding_is_named_and_not_guessed(kiln, encoding):
    folder_with(kiln, {"OLD.md": "Größe\n".encode(encoding)})
    assert document(kiln, "OLD.md").problem == "it is not UTF-8 text"


@pytest.mark.parametrize("filler", [b"\x80", b"\xff", b"\0"])
def test_a_file_that_ends_in_other_than_text_is_named(kiln, filler):
    folder_with(kiln, {"LOG.md": b"entry\n" * 10_000 + filler * 2_000_000})
    assert document(kiln, "LOG.md", tail_lines=3).problem == "it is not UTF-8 text"


def test_secrets_show_at_neither_end(kiln):
    key = ["-----BEGIN PRIVATE KEY-----", *["A" * 64] * 20, "-----END PRIVATE KEY-----"]
    lines = ["git clone https://hunter2@forge.example/kiln", *key, "between", *key]
    folder_with(kiln, {"LOG.md": "\n".join(lines)})
    read = document(kiln, "LOG.md", excerpt_lines=4, tail_lines=4)
    assert read.excerpt[0] == "git clone https://[secret-redacted]@forge.example/kiln"
    assert "AAAA" not in "".join(read.excerpt + read.tail)


def test_rows_are_counted_sampled_and_redacted(kiln):
    rows = '\ufeff{"n":1,"password":"x"}\r\n\r\nnot json\r\n' + '{"n":2,"cone":6}\r\n' * 9
    found = summary(kiln, rows, "jsonl")
    assert (found.rows, found.parse_failures, found.keys) == (10, 1, ["n", "password", "cone"])
    assert found.sample_rows[0] == {"n": 1, "password": "[secret-redacted]"}
    assert len(found.sample_rows) == 5


@pytest.mark.parametrize(("most", "rows"), [(16, 2), (19, 2), (24, 3)])
def test_a_row_that_the_limit_cuts_is_no_failure(kiln, most, rows):
    found = summary(kiln, '{"n":1}\n' * 9, "jsonl", max_bytes=most)
    assert (found.rows, found.parse_failures, found.truncated) == (rows, 0, True)


def test_a_large_file_is_counted_again_once_it_changes(kiln):
    for rows in (40_000, 40_001):
        assert summary(kiln, '{"n":1}\n' * rows, "jsonl").rows == rows


def test_json_and_text_summaries(kiln):
    array = summary(kiln, '[{"a":1},{"b":2},3,4]', "json")
    assert (array.rows, array.keys, array.sample_rows) == (4, ["a", "b"], [{"a": 1}, {"b": 2}, 3])
    assert summary(kiln, '{"a":1}', "json").sample_rows == [{"a": 1}]
    large = summary(kiln, f'{{"a":"{"x" * 20_000}"}}', "json")
    assert (large.keys, large.sample_rows, large.sample_truncated) == (["a"], [], True)
    for broken in ("{", "[" * 100_000, "NaN"):
        assert summary(kiln, broken, "json").parse_failures == 1
    assert "maxBytes" in summary(kiln, "[1,2,3]", "json", max_bytes=4).problem
    text = summary(kiln, "line\n" * 50, "text")
    assert (text.rows, text.sample_rows) == (50, ["line"] * 40)


@pytest.mark.parametrize(
    "text", ['[{"é":1,"token":"x"},{"b":[2.5]},null,4]', '{"a":1}', f"[{10**30}]", "{]", "NaN"]
)
def test_a_long_json_file_is_summarised_alike_but_in_another_process(kiln, monkeypatch, text):
    facts = {"rows", "keys", "sample_rows", "parse_failures", "problem"}
    short = summary(kiln, text, "json").model_dump(include=facts)
    monkeypatch.delattr(sampling, "_of_parsed")
    assert summary(kiln, text + " " * 600_000, "json").model_dump(include=facts) == short
