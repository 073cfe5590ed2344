"""The map. A point is a complex number: x to the right, y (the imaginary part) down."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, pairwise

WIDTH, HEIGHT = 960, 540


@dataclass(frozen=True)
class Place:
    name: str
    centre: complex
    spread: complex = 0j  # half the width and height of the oval that people stand on


SQUARE = Place("the square", 400 + 258j, 50 + 15j)
WELL = Place("the well", 400 + 226j, 24 + 9j)
BAKERY = Place("the bakery", 344 + 209j, 24 + 8j)
INN = Place("the inn", 468 + 207j, 30 + 9j)
MILL = Place("the mill", 640 + 204j, 17 + 4j)
WHEAT = Place("the wheat field", 748 + 190j, 36 + 24j)
GARDEN = Place("the cabbage plot", 852 + 205j, 32 + 20j)
PASTURE = Place("the pasture", 850 + 322j, 36 + 12j)
JETTY = Place("the jetty", 612 + 410j, 7 + 4j)
SHORE = Place("the pond", 672 + 372j, 34 + 4j)
HOMES = [
    Place("home", door)
    for door in (226 + 214j, 136 + 222j, 296 + 374j, 204 + 372j, 112 + 400j, 532 + 342j)
]

POND, POND_RADII = 650 + 440j, 122 + 52j
# The middle of the foot of each front wall, and half that wall's width.
BUILDINGS = {
    BAKERY: (330 + 192j, 35),
    INN: (468 + 190j, 42),
    MILL: (640 + 196j, 20),
    **{home: (home.centre - 3j, 26) for home in HOMES},
}


def _nearest(point: complex, candidates: Iterable[complex]) -> complex:
    return min(candidates, key=lambda candidate: abs(candidate - point))


def _rounded(*points: complex) -> list[complex]:
    """Cut the corners until the road is a curve."""
    road = list(points)
    for _ in range(3):
        cuts = [a + (b - a) * share for a, b in pairwise(road) for share in (0.25, 0.75)]
        road = [road[0], *cuts, road[-1]]
    return road


_HIGH_STREET = (-20 + 232j, 120 + 262j, 220 + 238j, 320 + 262j, 400 + 258j, 500 + 266j)
ROADS = [
    _rounded(*_HIGH_STREET, 610 + 232j, 730 + 250j, 850 + 268j, 980 + 240j),
    _rounded(400 + 260j, 388 + 345j, 470 + 378j, 580 + 364j, 720 + 366j, 772 + 310j, 756 + 254j),
    _rounded(406 + 349j, 370 + 378j, 300 + 412j, 200 + 396j, 110 + 436j, -20 + 440j),
]
# Each place has a footpath to the nearest road.
FOOTPATHS = [
    (place.centre, _nearest(place.centre, chain(*ROADS)))
    for place in (*BUILDINGS, WHEAT, GARDEN, JETTY)
]


def _connect() -> dict[complex, list[complex]]:
    links: list[tuple[complex, complex]] = []
    for road in ROADS:
        # A road's ends join the roads before it, unless they lead off the map.
        ends = [end for end in (road[0], road[-1]) if links and end.real > 0]
        junctions = [(end, _nearest(end, chain(*links))) for end in ends]
        links += [*pairwise(road), *junctions]
    neighbours: dict[complex, list[complex]] = {}
    for a, b in (*links, *FOOTPATHS):
        neighbours.setdefault(a, []).append(b)
        neighbours.setdefault(b, []).append(a)
    return neighbours


_NEIGHBOURS = _connect()


def route(start: complex, place: Place) -> list[complex]:
    """The waypoints from `start` to the one nearest to `place`."""
    last = _nearest(place.centre, _NEIGHBOURS)
    onward, frontier = {last: last}, deque([last])
    while frontier:
        here = frontier.popleft()
        fresh = [point for point in _NEIGHBOURS[here] if point not in onward]
        onward |= dict.fromkeys(fresh, here)
        frontier += fresh
    waypoints = [_nearest(start, _NEIGHBOURS)]
    while waypoints[-1] != last:
        waypoints.append(onward[waypoints[-1]])
    return waypoints


def within(point: complex, centre: complex, radii: complex) -> bool:
    offset = point - centre
    return abs(complex(offset.real / radii.real, offset.imag / radii.imag)) < 1


def is_walkable(point: complex) -> bool:
    on_jetty = within(point, JETTY.centre - 14j, 12 + 24j)
    return (
        8 < point.real < WIDTH - 8
        and 30 < point.imag < HEIGHT - 4
        and (on_jetty or not within(point, POND, POND_RADII))
        and not any(within(point, foot - 14j, half + 6 + 15j) for foot, half in BUILDINGS.values())
    )
