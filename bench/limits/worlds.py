"""A world's file, and each kind of thing in it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from bench.limits.area import Area, accepted
from bench.limits.rig import Rig
from mousecat.core.models import Json
from support.worlds import block, declare, hills, parcel, portal, sampled, world, world_map

area = Area()


def _declare(rig: Rig, manifest: Json) -> Path:
    file: Path = declare(rig.daemon, rig.folder / "kiln", manifest)
    return file


def _served(rig: Rig) -> Json:
    reply: Json = rig.daemon.get("/api/worlds", project="kiln", name="yard")
    return reply


def _spot(number: int) -> list[int]:
    """On a grid, so that nothing overlaps and every pair has to be compared."""
    return [number % 32 * 8 - 128, number // 32 * 8 - 128]


def _blocks(build: Callable[..., Json], count: int) -> list[Json]:
    return [build(f"b{at}", _spot(at), [4, 4, 4]) for at in range(count)]


def _maps(count: int) -> Json:
    rooms = [world_map(f"m{at}", "interior", ["." * 64] * 64) for at in range(count)]
    return {"maps": rooms}


def _portals(count: int) -> Json:
    return {"portals": [portal(f"p{at}", _spot(at), f"p{at ^ 1}") for at in range(count)]}


def _grove(count: int) -> Json:
    colors = {"trunkColor": "#553311", "canopyColor": "#227722"}
    place = {"id": "wood", "centerMeters": [0, 0], "radiusMeters": 90}
    return {"groves": [{**place, **colors, "count": count, "seed": 1}]}


def _either_side(build: Callable[[int], Json], rig: Rig, limit: int) -> None:
    _declare(rig, build(limit))
    accepted(_served(rig))
    _declare(rig, build(limit + 1))
    rig.refused(lambda: _served(rig), limit)


_WORLDS: list[tuple[str, Callable[[int], Json]]] = [
    ("WORLD_SIDE_SAMPLES", lambda side: sampled(side, hills)),
    ("WORLD_LANDMARKS", lambda count: world(landmarks=_blocks(block, count))),
    ("WORLD_LANDMARKS", lambda count: world(runtimeParcels=_blocks(parcel, count))),
    ("WORLD_MAPS", lambda count: world(**_maps(count))),
    ("WORLD_PORTALS", lambda count: world(**_portals(count))),
    ("TREES_PER_GROVE", lambda count: world(**_grove(count))),
]
for _name, _build in _WORLDS:
    area.drives(_name)(partial(_either_side, _build))


def _served_at(rig: Rig, file: Path, size: int) -> Json:
    file.write_bytes(file.read_bytes().ljust(size))
    return _served(rig)


@area.drives("WORLD_BYTES")
def _file(rig: Rig, limit: int) -> None:
    """Nearly all of it is values, which cost more than white space."""
    file = _declare(rig, world(unread=[0] * (limit // 2 - 1_000)))
    rig.either_side(limit, partial(_served_at, rig, file))


@area.drives("WORLD_RECEIPT_BYTES")
def _receipt(rig: Rig, limit: int) -> None:
    receipt = _declare(rig, sampled(5, hills)).with_suffix(".receipt.json")
    rig.either_side(limit, partial(_served_at, rig, receipt))
