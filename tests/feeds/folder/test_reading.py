"""Manifests and PNGs, as they come from a producer that works and from one that does not."""

import codecs
import errno
import json
import os
import shutil
import uuid

import pytest

from mousecat.core import limits
from mousecat.feeds import attention
from mousecat.feeds.folder import envelope, lookout, watcher
from support.folder_reader import faults, shown, until
from support.folders import Film, Folder
from support.observations import now_ms, observation


async def test_sites_people_and_study_are_read_from_one_manifest(reader, folder):
    at = now_ms()
    left, right = sites = folder.sites(at)
    folder.publish(at, **observation(at, feeds=sites))
    feed = await reader.look()
    assert faults(feed) == {}
    assert shown(feed) == {"left": left["image"]["sha256"], "right": right["image"]["sha256"]}
    image = feed.reel.images.last.images["left"]
    assert image.content == (folder.directory / left["image"]["file"]).read_bytes()
    assert (image.captured_at_unix_ms, image.pose.aim.person_ids) == (at, ["fisher"])
    assert list(feed.observation.people) == ["fisher", "baker"]
    assert {"pause", "zoom", "checkpoint"} <= set(feed.status().offered)


async def test_a_watched_feed_follows_the_folder_unasked(reader, folder):
    feed = await reader.look()
    assert (feed.connection, faults(feed)) == (
        "starting",
        {"latest.json": "latest.json is missing."},
    )
    with feed.attention.held():
        for _ in range(3):
            expected = {"main": folder.publish()["image"]["sha256"]}
            await until(lambda expected=expected: shown(feed) == expected and not faults(feed))


async def test_an_unwatched_feed_keeps_its_state_but_loads_nothing(reader, folder, monkeypatch):
    monkeypatch.setattr(lookout, "REST_SECONDS", 0.01)
    feed = reader.feeds.get("sim")
    for state in "paused", "ended":
        folder.publish(state=state)
        await until(lambda state=state: feed.connection == state)
    assert (feed.frames, feed.observation, feed.manifest) == (0, None, None)
    assert list(shown(await reader.look())) == ["main"]


async def test_cameras_keep_their_place_when_feeds_are_reordered(reader, folder):
    for names in ("left", "right"), ("right", "left"):
        folder.publish(at := now_ms(), feeds=folder.sites(at, *names))
        assert [camera.id for camera in (await reader.look()).cameras] == ["left", "right"]


@pytest.mark.parametrize(
    ("state", "age_ms", "connection", "can_pause"),
    [
        ("running", 1_000, "live", True),
        ("running", 3_100, "delayed", True),
        ("running", 30_100, "disconnected", False),
        ("paused", 3_600_000, "paused", True),
        ("ended", 0, "ended", False),
    ],
)
async def test_staleness(reader, folder, state, age_ms, connection, can_pause, monkeypatch):
    now = now_ms()
    monkeypatch.setattr(envelope, "unix_ms", lambda: now)
    folder.publish(now - age_ms, state=state)
    status = (await reader.look()).status()
    assert (status.connection, "pause" in status.offered) == (connection, can_pause)
    assert [camera.id for camera in status.cameras] == ["main"]


async def test_extensions_and_a_file_saved_on_windows_change_nothing(reader, folder):
    manifest = folder.manifest(
        sessionId=folder.session_id.upper(),
        sequence=1.0,
        recording={"schema": "mousecat.native-recording/1", "status": "recording"},
        nativeCamera={"mode": "isometric", "ready": True},
        captureContext={"anything": [1, {"at": "all"}]},
        archiveCatalog={"file": "catalog.json", "sha256": "0" * 64},
        commandActions=["pause", "teleport"],
    )
    folder.write(codecs.BOM_UTF8 + json.dumps(manifest, indent=2).replace("\n", "\r\n").encode())
    feed = await reader.look()
    assert (faults(feed), list(shown(feed)), feed.status().offered) == ({}, ["main"], ["pause"])


def encoded(manifest, **changes):
    return json.dumps({**manifest, **changes}).encode()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda sent: encoded(sent)[:200], "not complete JSON"),
        (lambda sent: b"", "is empty"),
        (lambda sent: b"[]", "must be an object"),
        (lambda sent: encoded(sent).decode().encode("utf-16"), "not UTF-8"),
        (lambda sent: b'{"title":"Twice",' + encoded(sent)[1:], "'title' is listed twice"),
        (lambda sent: encoded(sent, padding=" " * limits.MANIFEST_BYTES), "the limit is 1048576"),
        (lambda sent: encoded(sent, schema="mousecat.native-view/2"), "mousecat.native-view/1"),
        (lambda sent: encoded(sent, sessionId=str(uuid.uuid4())), "Register the folder again"),
        (lambda sent: encoded(sent, sequence=4), "sequence fell from 5 to 4"),
        (lambda sent: encoded(sent, sequence=5), "sequence is still 5"),
        (lambda sent: encoded(sent, sequence=True), "valid integer"),
        (lambda sent: encoded(sent, capturedAtUnixMs=1), "capturedAtUnixMs fell"),
        (lambda sent: encoded(sent, capturedAtUnixMs=now_ms() + 3_600_000), "in the future"),
        (lambda sent: encoded(sent, lastCommandSequence=1), "lastCommandSequence fell"),
    ],
)
async def test_a_refused_manifest_leaves_the_last_one_until_the_next(reader, folder, spoil, cause):
    folder.sequence = 4
    first = folder.publish(lastCommandSequence=2)
    await reader.look()
    folder.write(spoil(folder.manifest(lastCommandSequence=2)))
    feed = await reader.look()
    (message,) = faults(feed).values()
    assert cause in message
    assert shown(feed) == {"main": first["image"]["sha256"]}

    following = folder.publish(lastCommandSequence=2)
    await reader.look()
    assert (faults(feed), shown(feed)) == ({}, {"main": following["image"]["sha256"]})


def as_link(path):
    outside = path.rename(path.parent.parent / path.name)
    path.symlink_to(outside)


def as_fifo(path):
    path.unlink()
    os.mkfifo(path)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.unlink(), "is missing"),
        (lambda path: path.write_bytes(path.read_bytes()[:-5]), "does not verify"),
        (as_link, "symbolic link"),
        pytest.param(as_fifo, "not a regular file", marks=pytest.mark.posix("named pipes")),
    ],
)
async def test_a_bad_png_costs_only_its_camera(reader, folder, spoil, cause):
    folder.publish(at := now_ms(), feeds=(before := folder.sites(at)))
    await reader.look()
    after = folder.sites(at + 1)
    spoil(folder.directory / after[0]["image"]["file"])
    folder.publish(at + 1, feeds=after)
    feed = await reader.look()
    assert cause in faults(feed)["feeds[0].image"]
    assert shown(feed) == {
        "left": before[0]["image"]["sha256"],
        "right": after[1]["image"]["sha256"],
    }
    assert feed.reel.images.last.images["left"].captured_at_unix_ms == at


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (as_link, "symbolic link"),
        pytest.param(as_fifo, "regular", marks=pytest.mark.posix("named pipes")),
    ],
)
async def test_the_manifest_must_be_a_regular_file(reader, folder, spoil, cause):
    manifest = folder.manifest()
    (staged := folder.directory / "staged.json").write_bytes(encoded(manifest))
    spoil(staged)
    staged.rename(folder.path)
    feed = await reader.look()
    assert cause in faults(feed)["latest.json"]
    assert feed.manifest is None


@pytest.mark.parametrize("name", ["../f-1.png", "commands/f-1.png", "a..png", "NUL.png", "f-1.jpg"])
async def test_a_name_cannot_leave_the_folder(reader, folder, name):
    image = folder.image()
    shutil.copy(folder.directory / image["file"], folder.directory / name)
    folder.publish(image={**image, "file": name})
    feed = await reader.look()
    assert "plain name" in faults(feed)["image.file"]
    assert (shown(feed), list(feed.observation.people)) == ({}, ["fisher"])


async def test_a_name_keeps_its_receipt(reader, folder):
    first = folder.publish()["image"]
    await reader.look()
    other = folder.image()
    (folder.directory / other["file"]).replace(folder.directory / first["file"])
    folder.publish(image={**other, "file": first["file"]})
    feed = await reader.look()
    assert "another receipt" in faults(feed)["image"]
    assert shown(feed) == {"main": first["sha256"]}


async def test_a_half_written_png_is_shown_once_it_is_whole(reader, folder):
    image = folder.image()
    path = folder.directory / image["file"]
    content = path.read_bytes()
    path.write_bytes(content[:20])
    folder.publish(image=image, state="paused")
    feed = await reader.look()
    assert list(faults(feed)) == ["image"]
    with feed.attention.held():
        path.write_bytes(content)
        await until(lambda: shown(feed) == {"main": image["sha256"]})
    assert faults(feed) == {}


@pytest.mark.parametrize("suffix", [".json", ".png", ".mp4", ".m4s"])
async def test_a_file_that_could_not_be_opened_is_tried_again(reader, folder, suffix, monkeypatch):
    film = Film(folder.directory)
    film.cut()
    really_open = os.open

    def open_unless_held(path, *rest, **named):
        if str(path).endswith(suffix):
            raise PermissionError(errno.EACCES, "Another program holds it")
        return really_open(path, *rest, **named)

    feed = await reader.look()
    with feed.attention.held():
        with monkeypatch.context() as held:
            held.setattr(os, "open", open_unless_held)
            manifest = folder.publish(state="ended", video=film.descriptor())
            (message,) = faults(await reader.look()).values()
            assert "Another program holds it" in message
        await reader.look()
    assert (faults(feed), shown(feed)) == ({}, {"main": manifest["image"]["sha256"]})
    assert feed.buffer.last.fragment_sha256 == film.segments[0]["sha256"]


async def test_a_vanished_folder_keeps_its_picture_and_may_come_back(reader, folder, tmp_path):
    folder.publish(state="paused")
    feed = await reader.look()
    binding, pictures = feed.binding, shown(feed)

    folder.directory.rename(tmp_path / "away")
    await reader.look()
    assert (feed.connection, feed.status().offered, shown(feed)) == ("disconnected", [], pictures)
    assert "does not exist" in faults(feed)["folder"]

    (tmp_path / "away").rename(folder.directory)
    await reader.look()
    assert (feed.connection, feed.binding, faults(feed)) == ("paused", binding, {})
    assert "resume" in feed.status().offered


@pytest.mark.parametrize("change", ["folder", "folder in place", "session"])
async def test_a_new_binding_counts_from_one_again(reader, folder, tmp_path, change):
    folder.sequence = 90
    folder.publish(state="ended", lastCommandSequence=7)
    feed = await reader.look()
    binding, run, producer = feed.binding, feed.status().session_id, feed.producer

    if change == "session":
        folder.session_id, folder.sequence = str(uuid.uuid4()), 0
    elif change == "folder":
        folder = Folder(tmp_path / "next", folder.session_id)
    else:
        folder.directory.rename(tmp_path / "earlier")
        folder = Folder(folder.directory, folder.session_id)
    manifest = folder.publish(people=[], state="paused")
    await reader.register(folder.row())
    await reader.look()

    assert (feed.connection, faults(feed), feed.observation.people) == ("paused", {}, {})
    assert [each.images["main"].sha256 for each in feed.reel.images.held] == [
        manifest["image"]["sha256"]
    ]
    assert feed.binding.binding_id != binding.binding_id
    assert feed.status().session_id != run
    assert not producer.is_connected


async def test_a_new_label_keeps_the_binding(reader, folder):
    folder.publish(state="paused")
    before = (await reader.look()).status()
    await reader.register(folder.row(label="Renamed", projectRef="harbour"))
    after = (await reader.look()).status()
    assert after == before.model_copy(update={"label": "Renamed", "project_ref": "harbour"})


async def test_an_unwatched_feed_gives_up_its_pictures_and_reads_them_again(
    reader, folder, monkeypatch
):
    film = Film(folder.directory)
    film.cut()
    folder.publish(video=film.descriptor())
    monkeypatch.setattr(attention, "GLANCE_SECONDS", 0)
    feed = reader.feeds.get("sim")
    with feed.attention.held():
        pictures = shown(await reader.look())
    with monkeypatch.context() as scarcity:
        scarcity.setattr(limits, "BUFFER_BYTES", 2)
        reader.feeds.share_memory()
    assert (shown(feed), feed.buffer.last) == ({}, None)

    with feed.attention.held():
        await reader.look()
        assert shown(feed) == pictures != {}
        assert feed.buffer.last.fragment_sha256 == film.segments[0]["sha256"]


async def test_a_failure_of_the_reader_stays_with_its_feed(reader, folder, monkeypatch, caplog):
    monkeypatch.setattr(watcher, "REST_SECONDS", 0.01)
    with monkeypatch.context() as broken:
        broken.setattr(watcher, "reading_observation", None)
        folder.publish()
        feed = await reader.look()
        assert "TypeError" in faults(feed)["latest.json"]
    assert "The folder of sim could not be read" in caplog.text
    folder.publish()
    await reader.look()
    assert (faults(feed), list(feed.observation.people)) == ({}, ["fisher"])
