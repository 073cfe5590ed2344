import json

import pytest

from support.history import Historian

LINK = {"relation": "based-on", "target": "note:firing-7", "basis": "Worked there"}
METHOD = {"purpose": "Cool", "applicability": "Stoneware", "procedure": "Wait", "failures": "Dunts"}


def test_only_a_change_makes_a_revision(history):
    first = history.note("a", "One")
    assert history.note("a", "One") == first
    history.note("a", "Two", standing="reported")
    assert history.note("a", "One")["versions"] == 3
    revisions = history.show("note:a")["revisions"]
    assert [each["standing"] for each in revisions] == ["proposed", "reported", "proposed"]
    shown = [history.show("note:a", revision=each["revision"])["record"] for each in revisions]
    assert [each["body"] for each in shown] == ["One", "Two", "One"]
    assert shown[0]["revision"] == first["revision"] != shown[2]["revision"]


def test_only_its_writer_revises_a_record(history, connect):
    history.note("a", "Mine")
    refused = Historian(history.daemon, connect, "codex").register("a", "Theirs")
    assert refused["code"] == "history-record-not-owned"
    record = history.show("note:a")["record"]
    assert (record["body"], record["source"]["writtenBy"]) == ("Mine", "claude")


def test_a_method_is_kept_and_found_by_its_parts(history):
    history.note("cooling", kind="method", method=METHOD, links=[LINK])
    assert history.find("dunts", kind="method") == ["note:cooling"]
    assert history.show("note:cooling")["record"]["method"] == METHOD


def test_secrets_are_not_stored(history):
    key = "ghp_" + "a1B2" * 9
    link = {**LINK, "basis": key}
    history.note("a", f"Use {key}", title=key, method={**METHOD, "procedure": key}, links=[link])
    assert key not in json.dumps(history.show("note:a"))
    assert history.register(f"sk-{'a1b2' * 9}")["code"] == "history-record-invalid"


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"ref": "source:kiln:README.md"}, "record-invalid"),
        ({"kind": "ruling"}, "record-invalid"),
        ({"date": "yesterday"}, "record-invalid"),
        ({"date": "0001-01-01T00:00:00+09:00"}, "record-invalid"),
        ({"aliases": ["9f2fcc7"]}, "record-invalid"),
        ({"title": "t" * 241}, "content-invalid"),
        ({"body": " "}, "content-invalid"),
        ({"source": None}, "provenance-required"),
        ({"source": {"kind": "file", "host": "a", "sessionId": "b"}}, "provenance-required"),
        ({"standing": "answered"}, "standing-not-operator-ruling"),
        ({"links": [{**LINK, "basis": ""}]}, "link-provenance-required"),
        ({"kind": "method", "method": METHOD}, "method-evidence-required"),
        ({"method": {"purpose": "Cool"}}, "method-evidence-required"),
        ({"body": "é" * 300_000}, "record-too-large"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(history, fields, code):
    refused = history.register("a", **fields)
    assert refused["code"] == f"history-{code}"
    assert refused["message"].startswith("record")
    assert history.find() == []


def test_a_record_may_come_as_a_string_with_no_action(history):
    example = history.call(action="help")["actions"]["register"]["example"]
    assert history.call(record=json.dumps(example["record"]))["record"]["standing"] == "proposed"


def test_a_long_text_pages_from_one_revision(history):
    body = 'A "line" of 窯\n' * 3000
    history.note("long", body, method={**METHOD, "procedure": "Wait. " * 2000})
    first = history.show("note:long")
    history.note("long", "Shortened meanwhile")
    pages = history.pages(first)
    read = "".join(page["record"]["body"] for page in pages)
    assert read.startswith(body)
    assert read.count("Wait.") == 2000
    assert all(len(json.dumps(page, ensure_ascii=False).encode()) < 10_000 for page in pages)
