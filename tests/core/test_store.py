import lmdb
import pytest
import trio

from mousecat.core.damage import page_faults
from mousecat.core.errors import Refusal
from mousecat.core.models import Model
from mousecat.core.records import Collection, Record, unchanged
from mousecat.core.store import Store


class Note(Model):
    text: str
    shelf: str | None = None


NOTES = Collection("notes", Note, indexes={"shelf": lambda note: note.shelf and (note.shelf,)})
SCRAPS = Collection("scraps", Note, keeps_history=False)


@pytest.fixture
async def store(tmp_path):
    async with Store.open(tmp_path / "store") as opened:
        yield opened


async def put(store, id, collection=NOTES, **fields):
    note = Note(**{"text": id, **fields})
    return await store.transact(lambda: [collection.put(id, note, store.get(collection, id))])


async def test_revisions_and_the_change_log_survive_reopening(tmp_path):
    async with Store.open(tmp_path / "store") as store:
        await put(store, "a", text="first")
        await put(store, "b")
        await put(store, "a", text="second")
    async with Store.open(tmp_path / "store") as store:
        assert [store.revision(NOTES, "a", n).value.text for n in (1, 2)] == ["first", "second"]
        assert store.revision(NOTES, "a", 3) is None
        assert list(store.changes(1)) == [(2, "notes", "b", 1), (3, "notes", "a", 2)]
        assert await put(store, "c") == [(4, "notes", "c", 1)]


async def test_concurrent_updates_lose_nothing(store):
    await put(store, "tally", text="")

    def add_a_mark():
        record = store.get(NOTES, "tally")
        return [NOTES.update(record, text=record.value.text + "|")]

    async with trio.open_nursery() as nursery:
        for _ in range(20):
            nursery.start_soon(store.transact, add_a_mark)
    assert store.get(NOTES, "tally").value.text == "|" * 20


async def test_a_stale_group_writes_none_of_its_records(store):
    await put(store, "a")
    stale = store.get(NOTES, "a")
    await put(store, "a", text="newer")
    attempts = iter([[NOTES.create("b", Note(text="b")), unchanged(stale)], []])
    assert await store.transact(lambda: next(attempts)) == []
    assert store.get(NOTES, "b") is None


async def test_writers_that_arrive_together_share_a_sync(store):
    syncs = []
    store.subscribe(syncs.append)
    async with trio.open_nursery() as nursery:
        for number in range(50):
            nursery.start_soon(put, store, str(number))
    assert sum(map(len, syncs)) == 50
    assert len(syncs) <= 2


async def test_a_cancelled_caller_still_learns_that_its_write_landed(store):
    with trio.CancelScope() as scope:
        store.subscribe(lambda changes: scope.cancel())
        changes = await put(store, "a")
    assert changes == [(1, "notes", "a", 1)]


async def test_the_map_grows(store):
    await put(store, "large", text="x" * 40_000_000)
    assert len(store.get(NOTES, "large").value.text) == 40_000_000


async def test_an_index_follows_updates_and_matches_whole_parts(store):
    await put(store, "a", shelf="top")
    await put(store, "b", shelf="top")
    await put(store, "c", shelf="topmost")
    await put(store, "a", shelf=None)
    assert [id for id, _ in store.index(NOTES, "shelf", "top")] == ["b"]


@pytest.mark.parametrize("reverse", [False, True])
@pytest.mark.parametrize("shelf", ["low", "mid", "top"])
async def test_an_index_pages_from_any_cursor(store, shelf, reverse):
    for each in ("low", "mid", "top"):
        for id in ("a", "ab", "é"):
            await put(store, f"{each}-{id}", shelf=each)
    whole = list(store.index(NOTES, "shelf", shelf, reverse=reverse))
    assert [id for id, _ in whole] == sorted(
        (f"{shelf}-{id}" for id in ("a", "ab", "é")), reverse=reverse
    )
    for at, (_, cursor) in enumerate(whole):
        rest = store.index(NOTES, "shelf", shelf, after=cursor, reverse=reverse)
        assert list(rest) == whole[at + 1 :]


async def test_only_records_without_history_can_be_deleted(store):
    await put(store, "a", SCRAPS)
    await put(store, "a", SCRAPS, text="again")
    assert store.revision(SCRAPS, "a", 1) is None
    await store.transact(lambda: [SCRAPS.discard("a", store.get(SCRAPS, "a"))])
    assert store.get(SCRAPS, "a") is None
    with pytest.raises(TypeError):
        NOTES.discard("a", None)


async def test_a_store_of_a_newer_format_is_refused_untouched(tmp_path):
    folder = tmp_path / "store"
    with lmdb.open(str(folder), max_dbs=1, lib_version=0) as env:
        meta = env.open_db(b"meta")
        with env.begin(db=meta, write=True) as transaction:
            transaction.put(b"format", b"99")
    before = (folder / "data.mdb").read_bytes()
    with pytest.raises(Refusal, match="format 99"):
        async with Store.open(folder):
            pass
    assert (folder / "data.mdb").read_bytes() == before


async def test_a_file_that_is_no_store_is_named(tmp_path):
    (tmp_path / "data.mdb").write_bytes(b"not a database" * 1000)
    with pytest.raises(Refusal, match=tmp_path.name[:20]):
        async with Store.open(tmp_path):
            pass


def blank(note):
    return note.model_copy(update={"text": ""})


async def test_an_erasure_rewrites_every_revision_of_one_record(tmp_path):
    async with Store.open(tmp_path / "store") as store:
        for id in ("a", "ab"):
            await put(store, id, text="first", shelf="top")
            await put(store, id, text="second", shelf="low")
        await store.transact(lambda: [NOTES.erase(store.get(NOTES, "a"), Note(text="gone"), blank)])
    async with Store.open(tmp_path / "store") as store:
        revisions = [store.revision(NOTES, "a", number) for number in (1, 2, 3)]
        assert [(kept.sequence, kept.value.text, kept.value.shelf) for kept in revisions] == [
            (1, "", "top"),
            (2, "", "low"),
            (5, "gone", None),
        ]
        assert store.revision(NOTES, "ab", 1).value.text == "first"
        assert [id for id, _ in store.index(NOTES, "shelf")] == ["ab"]


async def test_an_erasure_that_cannot_rewrite_changes_nothing(store):
    await put(store, "a", text="not a number")

    def plan():
        return [NOTES.erase(store.get(NOTES, "a"), Note(text=""), lambda note: int(note.text))]

    with pytest.raises(Refusal, match="revision 1 of notes 'a': ValueError"):
        await store.transact(plan)
    assert store.get(NOTES, "a").value.text == "not a number"
    assert await put(store, "b") == [(2, "notes", "b", 1)]


@pytest.mark.parametrize("collection", [NOTES, SCRAPS], ids=["erased", "overwritten"])
async def test_a_large_value_that_shrinks_within_one_sync_leaves_sound_pages(tmp_path, collection):
    large, small = Note(text="x" * 20_000), Note(text="x" * 3_000)
    first = Record(collection.name, "a", 1, 1, large)
    if collection.keeps_history:
        shrinking = collection.erase(first, small, lambda _: small)
    else:
        shrinking = collection.put("a", small, first)
    async with Store.open(tmp_path / "store") as store:
        await store.transact(lambda: [collection.create("a", large), shrinking])
        assert store.revision(collection, "a", 2).value == small
    assert page_faults(tmp_path / "store" / "data.mdb") == []
