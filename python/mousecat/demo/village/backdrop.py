"""Everything that stands still, painted once: its colours, its depth and where lamplight falls."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from random import Random

import numpy as np

from mousecat.demo.village import layout, scenery
from mousecat.demo.village.layout import HEIGHT, POND, POND_RADII, WIDTH, within
from mousecat.demo.village.scenery import SHADE, STONE, SUN, TIMBER, WOOD
from mousecat.demo.village.shapes import (
    Drawing,
    Picture,
    Shape,
    Sprite,
    box,
    line,
    mix,
    oval,
    resized,
    rgb,
)

# Pixels to a map unit at each step of the zoom. The first shows the whole map.
SCALES = (2 / 3, 1.0, 1.4, 1.9, 2.5)
_FINEST = SCALES[-1]
_SAND, _WHITE = 0xE6D2A3, 0xFFFFFF
_ROOFS = (scenery.THATCH, scenery.TERRACOTTA, scenery.SLATE, scenery.PLUM)
HOUSES = {place: site for place, site in layout.BUILDINGS.items() if place != layout.MILL}
_LAMPS = (322 + 282j, 482 + 286j, 588 + 382j, 722 + 382j, 694 + 232j, 180 + 268j, 250 + 424j)
_PLOTS = {layout.WHEAT: 0xC9A04E, layout.GARDEN: 0x8E6A4B}
_ROAD_POINTS = np.concatenate(layout.ROADS)
_MIDDLE = complex(WIDTH, HEIGHT) / 2

_Placed = list[tuple[complex, Sprite]]


@dataclass(frozen=True)
class Backdrop:
    colour: Picture
    depth: Picture  # see Sprite.stamp
    lamplight: Picture


def paint_backdrops() -> dict[float, Backdrop]:
    random = Random(4)  # the scenery is the same in every village
    colour = _grass(random)
    depth = np.zeros(colour.shape[:2], np.uint8)
    for shape in _ground():
        _sprite([shape]).stamp(colour, 0, 0)
    for point, sprite in _ground_cover(random):
        sprite.stamp(colour, *_pixel(point))
    standing = [*_structures(), *_crops(random), *_trees(random)]
    for point, sprite in sorted(standing, key=lambda placed: placed[0].imag):
        sprite.stamp(colour, *_pixel(point))
        sprite.stand(depth, *_pixel(point))
    lamplight = _lamplight()

    def at(scale: float) -> Backdrop:
        size = round(WIDTH * scale), round(HEIGHT * scale)
        columns, rows = (((np.arange(n) + 0.5) * _FINEST / scale).astype(int) for n in size)
        heights = (depth[rows].take(columns, axis=1) * np.float32(scale / _FINEST)).astype(np.uint8)
        return Backdrop(resized(colour, *size), heights, resized(lamplight, *size))

    return {scale: at(scale) for scale in SCALES}


def _sprite(drawing: Iterable[Shape]) -> Sprite:
    return Sprite(drawing, _FINEST)


def _pixel(point: complex) -> tuple[int, int]:
    return round(point.real * _FINEST), round(point.imag * _FINEST)


def _scatter(random: Random, count: int, centre: complex, half: complex) -> list[complex]:
    offsets = [(random.uniform(-1, 1), random.uniform(-1, 1)) for _ in range(count)]
    return [centre + complex(x * half.real, y * half.imag) for x, y in offsets]


def _grass(random: Random) -> Picture:
    patches = np.array([[[random.random()] for _ in range(24)] for _ in range(18)])
    coarse = rgb(0x86B968) * patches + rgb(0xA9CD76) * (1 - patches)
    return resized(coarse.astype(np.uint8), *_pixel(complex(WIDTH, HEIGHT)))


def _ground() -> Drawing:
    for colour, verge in ((0xC4C488, 3), (_SAND, 0)):
        yield from (line(colour, a, b, 8 + verge) for a, b in layout.FOOTPATHS)
        for road in layout.ROADS:
            yield from (line(colour, a, b, 15 + verge) for a, b in pairwise([*road[::2], road[-1]]))
    yield box(0xC9BB9C, 286, 184, 520, 284, 34)
    yield box(0xDDD0B4, 288, 186, 518, 282, 32)
    for plot, soil in _PLOTS.items():
        x, y = plot.centre.real, plot.centre.imag
        yield box(soil, x - 48, y - 38, x + 48, y + 36, 5)
    x, y, rx, ry = POND.real, POND.imag, POND_RADII.real, POND_RADII.imag
    for colour, inset in ((_SAND, -6), (0xC6E6DC, 0), (0x7FC6CF, 1.5)):
        yield oval(colour, x - 22, y - 3, rx - 22 - inset, ry - 3 - inset)
        yield oval(colour, x + 45, y + 14, rx - 45 - inset, ry - 14 - inset)
    yield oval(0x4E9DC0, x - 2, y + 3, rx - 22, ry - 14).faded(1, blur=34)
    x, y = layout.JETTY.centre.real, layout.JETTY.centre.imag
    yield box(SHADE, x - 8, y - 20, x + 14, y + 13, 2).faded(0.25)
    yield box(TIMBER, x - 10, y - 32, x + 10, y + 10)
    yield from (box(WOOD, x - 11, y + n, x + 11, y + n + 3.3) for n in range(-32, 8, 4))


def _is_meadow(point: complex, margin: float) -> bool:
    return not (
        within(point, POND, POND_RADII + 10 + 10j)
        or within(point, 403 + 232j, 135 + 62j)  # the square
        or within(point, 800 + 196j, 140 + 64j)  # the fields
        or any(abs(point - foot + 18j) < half + margin for foot, half in layout.BUILDINGS.values())
        or np.abs(_ROAD_POINTS - point).min() < margin
    )


def _ground_cover(random: Random) -> _Placed:
    tufts = [_sprite(scenery.blades(green, 4)) for green in (0x72A85C, 0x7DB162, 0xBAD888)]
    flowers = [_sprite(scenery.rosette(c, 0xF5C84E, 1.5)) for c in (_WHITE, 0xF4A6B4, 0xB9AAEE)]
    cover = [(point, random.choice(tufts)) for point in _scatter(random, 900, _MIDDLE, _MIDDLE)]
    for bed in _scatter(random, 70, _MIDDLE, _MIDDLE):
        flower = random.choice(flowers)
        cover += [(point, flower) for point in _scatter(random, 6, bed, 14 + 8j)]
    cover = [(point, sprite) for point, sprite in cover if _is_meadow(point, 13)]
    tints = (mix(STONE, SUN, 0.42), 0xD2C4A6, 0xE8DDC4)
    cobbles = [_sprite([box(tint, -3.4, -1.9, 3.4, 1.9, 1.6)]) for tint in tints]
    grid = [complex(x + y % 2 * 4, y) for x in range(290, 516, 8) for y in range(190, 281, 5)]
    paved = [p for p in grid if ((p.real - 403) / 111) ** 6 + ((p.imag - 234) / 47) ** 4 < 1]
    cover += [(point, random.choice(cobbles)) for point in paved if random.random() < 0.7]
    lily = _sprite(scenery.rosette(0x69AD6B, 0xF9D3DC, 3.6))
    for raft in (POND - 88 + 8j, POND + 84 + 22j):
        cover += [(point, lily) for point in _scatter(random, 6, raft, 17 + 13j)]
    return cover


def _structures() -> _Placed:
    lamp, fence = _sprite(scenery.lamp()), _sprite(scenery.fence())
    return [
        *(
            (foot, _sprite(scenery.house(half, _ROOFS[(index + 1) % 4])))
            for index, (foot, half) in enumerate(HOUSES.values())
        ),
        (layout.BUILDINGS[layout.MILL][0], _sprite(scenery.mill())),
        (layout.WELL.centre - 2j, _sprite(scenery.well())),
        (298 + 232j, _sprite(scenery.stall(scenery.TERRACOTTA))),
        (514 + 238j, _sprite(scenery.stall(0x4F9A8C))),
        *((point, lamp) for point in _LAMPS),
        *((complex(x, 148), fence) for x in range(706, 796, 12)),
        *((complex(x, y), fence) for x in range(810, 900, 12) for y in (163, 366)),
    ]


def _crops(random: Random) -> _Placed:
    wheat = [_sprite(scenery.blades(0xD9B356, 9, tip)) for tip in (0xF3D67C, 0xEAC565, 0xF8E39A)]
    cabbage = _sprite(scenery.rosette(0x5FA25F, 0xB5DC94, 3.6))
    pumpkin = _sprite(scenery.rosette(0xE8893B, 0xF5AE5E, 3.2))
    reed = _sprite(scenery.blades(0x55905A, 13, TIMBER))
    crops = [
        (layout.WHEAT.centre + complex(x + random.random() * 2, y), random.choice(wheat))
        for x in range(-45, 46, 4)
        for y in range(-30, 36, 8)
    ]
    crops += [
        (layout.GARDEN.centre + complex(x, y), pumpkin if y in (-19, 17) else cabbage)
        for x in range(-40, 41, 10)
        for y in range(-31, 32, 12)
    ]
    for clump in (POND - 116 - 14j, POND - 70 + 43j, POND + 108 - 4j, POND + 70 + 50j):
        crops += [(point, reed) for point in _scatter(random, 7, clump, 11 + 6j)]
    return crops


def _trees(random: Random) -> _Placed:
    greens = (0x5C9E57, 0x6FAB55, 0x4F9460, 0x86B450, 0x5C9E57, 0xE0A449, 0xEFB0BC)
    kinds = [_sprite(scenery.tree(leaves, random.uniform(15, 20), random)) for leaves in greens]
    kinds += [_sprite(scenery.pine(size)) for size in (15, 17, 20)]
    trees: _Placed = []
    for point in _scatter(random, 800, _MIDDLE + 15j, _MIDDLE + 15j):
        in_the_woods = not within(point, _MIDDLE + 25j, 490 + 205j)
        if (
            (in_the_woods or random.random() < 0.3)
            and _is_meadow(point, 24)
            and _is_meadow(point - 28j, 24)
            and not within(point, layout.PASTURE.centre + 22j, 85 + 65j)
            and all(abs(point - other) > 23 for other, _ in trees)
        ):
            trees.append((point, random.choice(kinds)))
    return trees


def _lamplight() -> Picture:
    light = np.zeros((HEIGHT, WIDTH, 3), np.uint8)
    pool = Sprite([oval(_WHITE, 0, -4, 44, 32).faded(0.9, blur=60)], 1)
    flame = Sprite([oval(_WHITE, 0, -24, 7).faded(1, blur=9)], 1)
    sources = [(point, sprite) for point in _LAMPS for sprite in (pool, flame)]
    for foot, half in HOUSES.values():
        spill = oval(_WHITE, 0, 4, half + 12, 24).faded(0.75, blur=44)
        halos = [oval(_WHITE, x * half, -13, 8).faded(1, blur=6) for x in (-0.6, 0.6)]
        sources.append((foot, Sprite([spill, *halos], 1)))
    for point, sprite in sources:
        sprite.stamp(light, round(point.real), round(point.imag))
    return light
