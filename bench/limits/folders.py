"""Feeds that are read from a folder, and the commands that are written into it."""

import json
from typing import Any

from bench.largest import numbered
from bench.limits.area import Area, refusal
from bench.limits.rig import Rig
from mousecat.core.models import Json
from support.daemons import eventually
from support.steered_folder import SteeredFolder

area = Area()


def shown(rig: Rig, id: str) -> Any:
    folder = SteeredFolder(rig.folder / id)
    folder.show_in(rig.daemon, id)
    return folder


def post(rig: Rig, folder: Any, order: Json | None = None, size: int = 0) -> Json:
    path = f"/api/native-views/{folder.directory.name}/command"
    body = json.dumps(order or folder.body("resume")).ljust(size)
    headers = {"Origin": rig.daemon.url, "Content-Type": "application/json"}
    reply: Json = rig.daemon.http.post(path, content=body, headers=headers).json()
    return reply


@area.drives("MANIFEST_BYTES")
def _manifest(rig: Rig, limit: int) -> None:
    folder = shown(rig, "manifest")

    def publish(size: int) -> Json:
        folder.sequence += 1
        manifest = {**folder.latest, "sequence": folder.sequence}
        folder.write(json.dumps(manifest).encode().ljust(size))
        snapshot = rig.daemon.get("/api/native-views/manifest/snapshot")
        if snapshot.get("view") == manifest:
            return manifest
        return refusal(rig.host.call("mousecat_feed", action="status", feedId="manifest"))

    rig.either_side(limit, publish)


@area.drives("COMMAND_FILE_BYTES")
def _request(rig: Rig, limit: int) -> None:
    folder = shown(rig, "request")
    rig.either_side(limit, lambda size: post(rig, folder, size=size))


@area.drives("COMMANDS_AHEAD")
def _ahead(rig: Rig, limit: int) -> None:
    folder = shown(rig, "ahead")
    rig.one_too_many(limit, lambda number: post(rig, folder))


@area.drives("REGISTERED_FOLDERS")
def _rows(rig: Rig, limit: int) -> None:
    """Those past the limit are cut."""
    ids = numbered(limit + 1)
    folders = [SteeredFolder(rig.folder / id) for id in ids]
    rows = [folder.row(id) for id, folder in zip(ids, folders, strict=True)]
    rig.home.feed_registry.write_text(json.dumps(rows))

    def listed() -> list[str]:
        return [view["id"] for view in rig.daemon.get("/api/native-views")["views"]]

    eventually(lambda: listed() == ids[:limit], 30)
    for id, folder in zip(ids[:limit], folders, strict=False):
        folder.until_shown(rig.daemon, id)
