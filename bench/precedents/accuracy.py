"""Putting a labelled set to a daemon: its rulings are answered, and then its cases asked."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bench.clients import Host
from bench.figures import Figure
from bench.servers import mousecat, throwaway_home
from mousecat.core.daemon_client import request
from mousecat.core.home import Home
from mousecat.core.models import Json
from mousecat.precedents.meaning import files

_TRIES = 10


@dataclass(frozen=True)
class Score:
    right: int
    offered: int
    due: int

    def figures(self, name: str) -> Iterator[Figure]:
        """As 100% less precision and recall, since a figure meets its target from below."""
        for what, count, total, target in (
            ("suggestions that were wrong", self.offered - self.right, self.offered, 10),
            ("precedents that were missed", self.due - self.right, self.due, 30),
        ):
            label = f"Precedents, {name}: {what} ({count} of {total})"
            yield Figure(label, result=100 * count / max(total, 1), target=target, unit="%")


def score(name: str, model: Path | None) -> Score:
    """`model` is a folder to install the sentence model from."""
    lines = Path(__file__).with_name(f"{name}.jsonl").read_text("utf-8").splitlines()
    rows = [json.loads(line) for line in lines]
    with throwaway_home() as home, mousecat(home) as daemon:
        if model:
            files.install(files.folder_in(home.root), model)
        host = Host(daemon.port, token=home.local_token.read_text())
        labels = {_rule(host, home, row): row["id"] for row in rows if row["type"] == "ruling"}
        outcomes = [
            (labels.get(_offered(host, row)), row["precedent"])
            for row in rows
            if row["type"] == "case"
        ]
    return Score(
        right=sum(1 for offered, due in outcomes if due and offered == due),
        offered=sum(1 for offered, _ in outcomes if offered),
        due=sum(1 for _, due in outcomes if due),
    )


def _ask(host: Host, row: Json) -> Json:
    question = {"prompt": row["prompt"], "options": row["options"], "projectRef": row["project"]}
    return host.call("mousecat_ask", question)


def _rule(host: Host, home: Home, row: Json) -> str | None:
    id = _ask(host, row)["interactionId"]
    values = {"interactionId": id, "responses": [{"itemId": "item-1", "value": row["answer"]}]}
    request(home, "/api/command", {"commandId": "respond", "values": values})
    return f"{id}#item-1"


def _offered(host: Host, row: Json) -> str | None:
    """An ask does not wait for the model to load, so one that is cut short is made again."""
    for _ in range(_TRIES):
        result = _ask(host, row)
        if not result.get("precedentsIncomplete"):
            return next((precedent["ref"] for precedent in result.get("precedents", ())), None)
    raise RuntimeError("the lookup never finished, so this run says nothing about matching")
