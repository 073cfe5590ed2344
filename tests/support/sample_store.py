"""Saves a small workspace in today's store format, for every later version to open.

Run it once for each new format, from `tests/`: `python -m support.sample_store`.
"""

import shutil
import tempfile
from pathlib import Path
from unittest.mock import patch

import lmdb
from anyio.from_thread import start_blocking_portal

from mousecat.core.database import FORMAT
from mousecat.core.home import Home
from support.daemons import ThreadedDaemon
from support.hosts import Host
from support.images import encoded, png
from support.projects import administration_of, folder_with, group_of

STORES = Path(__file__).parent.parent / "stores"
HOST_TOKEN = "sample"

ITEMS = [
    {"id": "answered", "prompt": "Which store?", "options": ["SQLite", "Postgres"]},
    {"id": "corrected", "prompt": "How hot?", "shape": "parameter", "min": 900, "max": 1300},
    {"id": "ranked", "prompt": "In which order?", "shape": "ranking", "options": ["a", "b"]},
    {"id": "held", "prompt": "Delete the logs?", "shape": "ratification"},
    {"id": "deferred", "prompt": "Rename it?"},
    {"id": "drafted", "prompt": "Größe?", "description": "# Plan", "images": [encoded(png())]},
    {"id": "withdrawn", "prompt": "Which port?"},
]
NOTE = {
    "ref": "note:kiln/firing-7",
    "kind": "result",
    "title": "Firing 7",
    "source": {"host": "kiln-ci", "sessionId": "one"},
    "links": [
        {"relation": "based-on", "target": "source:kiln:README.md#schedule", "basis": "Used"}
    ],
}


def fill(daemon, host, stranger):
    id = host.ask(interactionId="sample", items=ITEMS, cwd="/projects/kiln", sessionId="one")
    keys = {record["value"]["id"]: record["id"] for record in daemon.records(id, "items")}
    image = daemon.attach(keys["answered"], png())
    comment = {"quote": "store", "text": "Locally.", "startLine": 1, "endLine": 1}
    daemon.answer(id, "answered", selectedOption="SQLite", images=[image], comments=[comment])
    daemon.answer(id, "corrected", value=1000)
    daemon.answer(id, "corrected", command="correct", value=1220)
    daemon.answer(id, "ranked", ranking=["b", "a"])
    daemon.answer(id, "held", command="hold", notes="Not yet.")
    daemon.answer(id, "deferred", command="defer")
    daemon.post("/api/drafts", key=keys["drafted"], revision=1, writer="tab", answer={"notes": "6"})
    host.widget("close", interactionId=id, itemIds=["withdrawn"], reason="Found it.")
    stranger.widget("list", scope="all")


def remember(daemon, host, folder):
    root = folder_with(folder, {"README.md": "# Kiln\n\n## Schedule\n\nCone 6.\n"})
    administer = administration_of(daemon)
    administer("add", root=str(root))
    administer("group", group=group_of("studio", "kiln"))
    host.call("mousecat_history", action="index", surfaceId="kiln")
    for body in ("No cracks.", "One crack."):
        host.call("mousecat_history", action="register", record={**NOTE, "body": body})
    keys = {record["value"]["id"]: record["id"] for record in daemon.records("sample", "items")}
    daemon.post("/api/rulings/supersede", key=keys["ranked"], by=keys["corrected"])


def save(target):
    with tempfile.TemporaryDirectory() as folder, start_blocking_portal(backend="trio") as portal:
        home = Home(Path(folder))
        with ThreadedDaemon(home) as daemon:
            with patch("mousecat.access.hosts.new_token", return_value=HOST_TOKEN):
                daemon.add_host("kiln-ci")
            with (
                Host(portal, daemon.mcp_url, token=HOST_TOKEN) as host,
                Host(portal, daemon.mcp_url) as stranger,
            ):
                fill(daemon, host, stranger)
                remember(daemon, host, home.root / "kiln")
        (target / "store").mkdir(parents=True)
        with lmdb.open(str(home.store), readonly=True, lib_version=0) as store:
            store.copy(str(target / "store"), compact=True)
        shutil.copytree(home.attachments, target / "attachments")


if __name__ == "__main__":
    save(STORES / f"format-{FORMAT}")
