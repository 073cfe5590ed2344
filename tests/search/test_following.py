"""An index of notes, over a real store and real index files."""

import shutil
from contextlib import asynccontextmanager
from unittest.mock import Mock

import pytest
import tantivy
import trio

from mousecat.core.errors import Refusal
from mousecat.core.models import Model
from mousecat.core.records import Collection
from mousecat.core.store import Store
from mousecat.search.folder import KEY, Layout, schema_builder
from mousecat.search.following import Derivation, FollowingIndex


class Note(Model):
    text: str


NOTES = Collection("notes", Note, keeps_history=False)
SCHEMA = schema_builder().add_text_field("text").build()


class Notes:
    def __init__(self, store, path, version):
        self.store = store
        self.derived = []
        self.faulty = None
        layout = Layout(version, SCHEMA)
        derivation = Derivation(layout, {NOTES.name}, lambda change: [change.id], self.documents)
        self.index = FollowingIndex(store, path, derivation)

    async def documents(self, key):
        if key == self.faulty:
            raise LookupError("cannot derive it")
        self.derived.append(key)
        record = self.store.get(NOTES, key)
        return [tantivy.Document(key=key, text=record.value.text)] if record else []

    async def put(self, **texts):
        def plan():
            return [
                NOTES.put(id, Note(text=text), self.store.get(NOTES, id))
                for id, text in texts.items()
            ]

        await self.store.transact(plan)

    async def find(self, word):
        def search(searcher):
            hits = searcher.search(tantivy.Query.term_query(SCHEMA, "text", word), 10_000).hits
            return sorted(searcher.doc(address).get_first(KEY) for _, address in hits)

        return await self.index.read(search)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "index" / "notes"


@pytest.fixture
def opened(tmp_path, folder):
    @asynccontextmanager
    async def open_notes(store_name="store", version=1):
        async with Store.open(tmp_path / store_name) as store, trio.open_nursery() as nursery:
            notes = Notes(store, folder, version)
            nursery.start_soon(notes.index.follow_forever)
            yield notes
            nursery.cancel_scope.cancel()

    return open_notes


async def fill(opened):
    async with opened() as notes:
        await notes.put(a="kiln", b="kiln", c="kiln")
        await notes.find("kiln")
        await notes.put(c="glaze")
        assert await notes.find("kiln") == ["a", "b"]


async def test_every_acknowledged_write_is_found_and_no_time_passes(opened, mock_clock):
    async with opened() as notes:
        assert await notes.find("kiln") == []
        await notes.put(**{f"n{number}": "kiln" for number in range(4_500)})
        assert len(await notes.find("kiln")) == 4_500
        await notes.put(n1="glaze")
        await notes.store.transact(lambda: [NOTES.discard("n2", notes.store.get(NOTES, "n2"))])
        assert await notes.find("glaze") == ["n1"]
        assert len(await notes.find("kiln")) == 4_498


async def test_a_restart_goes_on_from_the_checkpoint(opened):
    await fill(opened)
    async with opened() as notes:
        await notes.put(d="kiln")
        assert await notes.find("kiln") == ["a", "b", "d"]
        assert notes.derived == ["d"]


async def test_an_index_is_opened_anew_now_and_then_and_loses_nothing(opened, monkeypatch):
    monkeypatch.setattr("mousecat.search.folder._COMMITS_PER_OPENING", 10)
    opening = Mock(wraps=tantivy.Index)
    monkeypatch.setattr(tantivy, "Index", opening)
    ids = [f"n{number:02}" for number in range(25)]
    async with opened() as notes:
        for count, id in enumerate(ids, 1):
            await notes.put(**{id: "kiln"})
            assert await notes.find("kiln") == ids[:count]
    assert opening.call_count == 3
    async with opened() as notes:
        assert (await notes.find("kiln"), notes.derived) == (ids, [])


def flip_a_bit(path):
    content = bytearray(path.read_bytes())
    content[0] ^= 1
    path.write_bytes(content)


DAMAGE = {
    "flipped": flip_a_bit,
    "emptied": lambda path: path.write_bytes(b""),
    "other JSON": lambda path: path.write_bytes(b"{}"),
    "deleted": lambda path: path.unlink(),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("files", ["meta.json", "checkpoint.json", "*.idx", "*.store", "*.del"])
async def test_damage_to_any_file_is_repaired(opened, folder, files, damage):
    await fill(opened)
    for path in folder.glob(files):
        DAMAGE[damage](path)
    async with opened() as notes:
        assert await notes.find("kiln") == ["a", "b"]
        assert sorted(notes.derived) == ["a", "b", "c"]


async def test_a_folder_removed_while_in_use_is_rebuilt(opened, folder):
    await fill(opened)
    async with opened() as notes:
        await notes.find("kiln")
        shutil.rmtree(folder.parent)
        await notes.put(d="kiln")
        assert await notes.find("kiln") == ["a", "b", "d"]


async def test_another_versions_index_is_rebuilt(opened):
    await fill(opened)
    async with opened(version=2) as notes:
        assert await notes.find("glaze") == ["c"]
        assert sorted(notes.derived) == ["a", "b", "c"]


async def test_another_stores_index_is_not_believed(opened):
    await fill(opened)
    async with opened("other") as notes:
        await notes.put(**dict.fromkeys("vwxyz", "kiln"))
        assert await notes.find("kiln") == list("vwxyz")


async def test_an_index_that_cannot_be_built_says_why_and_recovers(opened, folder, mock_clock):
    folder.parent.write_text("in the way")
    async with opened() as notes:
        await notes.put(a="kiln")
        with pytest.raises(Refusal, match="File exists"):
            await notes.find("kiln")
        folder.parent.unlink()
        mock_clock.jump(60)
        await trio.testing.wait_all_tasks_blocked()
        assert await notes.find("kiln") == ["a"]


async def test_a_search_that_fails_on_a_sound_index_rebuilds_nothing(opened):
    await fill(opened)
    async with opened() as notes:
        with pytest.raises(RuntimeError, match="no_such_field"):
            await notes.index.read(
                lambda searcher: searcher.search(
                    tantivy.Query.all_query(), order_by_field="no_such_field"
                )
            )
        assert await notes.find("kiln") == ["a", "b"]
        assert notes.derived == []


async def test_a_search_that_meets_damage_has_it_repaired(opened, folder):
    await fill(opened)
    async with opened() as notes:
        await notes.index.read(lambda searcher: None)
        for path in folder.glob("*.store"):
            with path.open("r+b") as file:
                file.write(b"\xff" * 16)
        assert await notes.find("kiln") == ["a", "b"]
        assert sorted(notes.derived) == ["a", "b", "c"]


async def test_a_fault_in_deriving_keeps_what_is_indexed(opened, mock_clock):
    await fill(opened)
    async with opened() as notes:
        notes.faulty = "d"
        await notes.put(d="kiln")
        with pytest.raises(Refusal, match="cannot derive"):
            await notes.find("kiln")
        notes.faulty = None
        mock_clock.jump(60)
        await trio.testing.wait_all_tasks_blocked()
        assert await notes.find("kiln") == ["a", "b", "d"]
        assert notes.derived == ["d"]
