"""A graph that stands at all three of its limits at once, and then passes each."""

from functools import cache

from pydantic_core import to_json

from bench.limits.area import Area, accepted, expect, refusal
from bench.limits.projects import register
from bench.limits.rig import Rig
from mousecat.core import limits
from mousecat.core.models import Json
from mousecat.projects.model import GRAPH_SCHEMA
from support.graphs import generated_graph
from support.projects import folder_with

area = Area()

_NAMED = {"surface": "kiln", "source": "map"}


@cache
def _largest() -> Json:
    graph: Json = generated_graph(limits.GRAPH_NODES, limits.GRAPH_EDGES, summary_chars=580)
    return graph


def _write(rig: Rig, graph: Json, size: int = limits.GRAPH_BYTES) -> None:
    folder_with(rig.folder / "kiln", {"map.json": to_json(graph).ljust(size)})


def _version(rig: Rig) -> Json:
    # An agent's call looks at the file afresh, which the page's card does not.
    rig.host.call("mousecat_projects", action="graph", surfaceId="kiln")
    card = accepted(rig.daemon.get("/api/graphs/card", **_NAMED))
    return refusal(card["fault"]["cause"]) if card["fault"] else dict(card["version"])


def _one_more(rig: Rig, limit: int, part: str) -> None:
    """The version at the limit is still the one that is drawn."""
    entries = _largest()[part]
    _write(rig, {**_largest(), part: [*entries, {**entries[0], "id": "one-more"}]})
    rig.refused(lambda: _version(rig), f"has {limit + 1} entries")
    skeleton = rig.daemon.get("/api/graphs/drawing", **_NAMED)["skeleton"]
    drawn = {"nodes": len(skeleton["ids"]), "edges": len(skeleton["edgeFrom"])}
    expect(drawn[part] == limit, drawn)


@area.drives("GRAPH_BYTES")
def _file(rig: Rig, limit: int) -> None:
    _write(rig, _largest())
    source = {"name": "map", "path": "map.json", "format": "json", "schema": GRAPH_SCHEMA}
    accepted(register(rig, "kiln", dataSources=[source]))
    accepted(_version(rig))
    _write(rig, _largest(), limit + 1)
    rig.refused(lambda: _version(rig), limit)


@area.drives("GRAPH_NODES")
def _nodes(rig: Rig, limit: int) -> None:
    _one_more(rig, limit, "nodes")


@area.drives("GRAPH_EDGES")
def _edges(rig: Rig, limit: int) -> None:
    _one_more(rig, limit, "edges")
