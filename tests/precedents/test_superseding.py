from concurrent.futures import ThreadPoolExecutor

import pytest


@pytest.fixture
def rulings(court):
    """Only the first resembles the usual question."""
    return (
        court.rule("SQLite"),
        court.rule("Postgres", "Which database for the whole studio?"),
        court.rule("A ledger", "How do we record everything from now on?", []),
    )


def test_only_the_end_of_a_chain_is_offered_and_each_link_can_be_undone(court, rulings):
    first, second, third = rulings
    court.supersede(first, second)
    court.supersede(second, third)
    again = court.ask()
    assert again.offered == [third.ref]
    assert court.offer(again)["isSuccessor"]

    court.restore(second)
    assert court.ask().offered == [second.ref]

    court.restore(first)
    assert court.ask().offered == [first.ref]


def test_with_no_successor_neither_it_nor_its_repeats_are_offered(court, daemon):
    court.rule("SQLite")
    court.supersede(court.rule("SQLite"))
    daemon.restart()

    assert court.ask().offered == []


def test_ending_a_mistake_uncovers_the_ruling_before_it(court):
    sound = court.rule("SQLite")
    court.supersede(court.rule("Flat files"))

    assert court.ask().offered == [sound.ref]


def test_a_circle_is_refused(court, rulings):
    first, second, third = rulings
    court.supersede(first, second)
    court.supersede(second, third)

    assert court.supersede(third, first)["code"] == "circular-supersession"
    assert court.supersede(third, third)["code"] == "circular-supersession"


def test_two_tabs_cannot_close_a_circle_between_them(court, rulings):
    first, second, _ = rulings
    with ThreadPoolExecutor(2) as tabs:
        for _ in range(10):
            replies = tabs.map(court.supersede, (first, second), (second, first))
            assert sorted(reply["ok"] for reply in replies) == [False, True]
            court.restore(first)
            court.restore(second)


def test_both_must_be_rulings_of_one_project(court):
    ruling = court.rule("SQLite")

    assert court.supersede(court.ask())["code"] == "not-a-ruling"
    assert court.supersede(ruling, court.rule("SQLite", sensitive=True))["code"] == "not-a-ruling"
    foreign = court.rule("SQLite", projectRef="harbour")
    assert court.supersede(ruling, foreign)["code"] == "ruling-of-another-project"
    assert court.ask().offered == [ruling.ref]


def test_a_host_cannot_supersede(court, daemon):
    ruling = court.rule("SQLite")
    as_host = {"Authorization": f"Bearer {daemon.add_host('claude')}"}

    reply = daemon.http.post("/api/rulings/supersede", json={"key": ruling.key}, headers=as_host)

    assert reply.status_code == 401


def test_successors_are_the_projects_other_standing_rulings(court, daemon, rulings):
    first, second, third = rulings
    court.rule("SQLite", projectRef="harbour")

    def successors(query=""):
        reply = daemon.get("/api/rulings/successors", key=first.key, query=query)
        return [ruling["ref"] for ruling in reply["rulings"]]

    assert successors() == [third.ref, second.ref]
    assert successors('"databases') == [second.ref]
    court.supersede(second)
    assert successors() == [third.ref]
