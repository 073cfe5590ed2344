import json


def test_search_lists_hits_with_their_answers(history, mousecatd):
    ruling = history.decide("Push with --force?", "Postgres", projectRef="kiln")
    history.note("a", "Never force it.")
    lines = mousecatd("history", "search", "--force", "--limit", "1").stdout.splitlines()
    assert lines[0] == "Push with --force?"
    assert lines[1].startswith("  decision · answered · kiln · ")
    assert lines[1].endswith(ruling)
    assert lines[2:4] == ["  → Postgres", ""]
    assert lines[-1] == "1-1 of 2. For more: --offset 1"
    assert (
        json.loads(mousecatd("history", "search", "--kind", "note", "--json").stdout)["total"] == 1
    )
    assert mousecatd("history", "search", "--to", "2020-01-01").stdout == "No records match.\n"


def test_show_prints_a_record_and_what_cites_it(history, mousecatd):
    ruling = history.decide("Which store?", description="Forty a minute.")
    history.note("a", f"See {ruling}.\x1b]0;title\x07")
    shown = mousecatd("history", "show", ruling).stdout
    for expected in ("Forty a minute.", "Answer: SQLite", "references  note:a", "(shown)"):
        assert expected in shown
    note = mousecatd("history", "show", "note:a").stdout
    assert "not a ruling" in note
    assert "\x1b" not in note


def test_an_unknown_ref_fails_with_candidates(history, mousecatd):
    history.note("firing-7")
    result = mousecatd("history", "show", "note:firing")
    assert result.exit_code == 1
    assert "  note:firing-7  A note" in result.stderr


def test_both_work_with_the_daemon_stopped(history, daemon, mousecatd):
    ruling = history.decide("Which store?")
    commands = [("history", "search", "store", "--json"), ("history", "show", ruling, "--json")]
    served = [json.loads(mousecatd(*command).stdout) for command in commands]
    daemon.stop()
    assert [json.loads(mousecatd(*command).stdout) for command in commands] == served
    assert "YYYY-MM-DD" in mousecatd("history", "search", "--to", "then").stderr


def test_an_ask_that_chose_its_id_is_cited_by_its_key(history, daemon, mousecatd):
    history.decide("Which store?", interactionId="storage")
    (interaction,) = daemon.records("storage", "interactions")
    history.note("a", f"As {interaction['value']['id']}#item-1 said.")
    assert "references  note:a" in mousecatd("history", "show", "storage").stdout
