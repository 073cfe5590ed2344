import trio

from mousecat.history.files.agenda import Agenda


async def test_a_whole_project_takes_in_its_files():
    agenda = Agenda()
    agenda.add_file("kiln", "a.md")
    agenda.add_project("kiln")
    for path in ("a.md", "b.md", "a.md"):
        agenda.add_file("harbour", path)
    assert await agenda.take() == {"kiln": None, "harbour": ["a.md", "b.md"]}


async def test_a_file_that_keeps_changing_slows_down_alone_and_recovers(autojump_clock):
    agenda = Agenda()

    async def wait_for(path):
        began = trio.current_time()
        agenda.add_file("kiln", path)
        assert await agenda.take() == {"kiln": [path]}
        return trio.current_time() - began

    assert [await wait_for("log.jsonl") for _ in range(22)] == [0] * 20 + [30, 30]
    assert await wait_for("README.md") == 0
    await trio.sleep(60)
    assert await wait_for("log.jsonl") == 0
