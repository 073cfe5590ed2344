from support.daemons import ThreadedDaemon
from support.images import png


def test_only_what_no_record_or_revision_names_is_deleted(home, connect, run, contents):
    with ThreadedDaemon(home) as daemon:
        id = connect(daemon).ask(items=[{"id": name, "prompt": "?"} for name in "ab"])
        first, second = (record["id"] for record in daemon.records(id, "items"))
        corrected, current, drafted, _ = (daemon.attach(first, png(seed=n)) for n in range(4))
        daemon.answer(id, "a", notes="This", images=[corrected])
        daemon.answer(id, "a", command="correct", notes="No, this", images=[current])
        draft = {"images": [drafted]}
        daemon.post("/api/drafts", key=second, revision=1, writer="tab", answer=draft)
        assert run("store", "sweep")["code"] == "home-in-use"
    (home.attachments / ".partial-1").write_bytes(b"half")
    (home.attachments / "notes.txt").write_text("The operator's own")

    swept = run("store", "sweep")
    assert (swept["deleted"], swept["kept"], swept["bytes"]) == (2, 3, len(png(seed=3)) + 4)
    named = {f"{image['sha256']}.png" for image in (corrected, current, drafted)}
    assert set(contents(home.attachments)) == {*named, "notes.txt"}
    assert run("store", "check")["ok"]


def test_nothing_is_deleted_without_the_stores_that_may_name_it(
    home, token, run, contents, tmp_path
):
    before = contents(home.attachments)
    run("backup", tmp_path / "all.zip")
    kept = run("restore", "--replace", tmp_path / "all.zip")["replaced"]
    assert kept in run("store", "sweep")["message"]
    (home.root / "replaced").rename(tmp_path / "replaced")
    data, (image,) = home.store / "data.mdb", home.attachments.iterdir()
    data.write_bytes(data.read_bytes().replace(image.stem.encode(), b"0" * 64))
    assert run("store", "sweep")["code"] == "store-unsound"
    (home.store / "data.mdb").write_bytes(b"damaged" * 2000)
    assert run("store", "sweep")["code"] == "store-unreadable"
    (home.store / "data.mdb").unlink()
    assert run("store", "sweep")["code"] == "no-store"
    assert contents(home.attachments) == before != {}
