"""Drawings of the things that stand still. The origin of each is where it meets the ground."""

from random import Random

from mousecat.demo.village.shapes import Drawing, Shape, box, line, mix, oval, polygon

SHADE, SUN = 0x23394A, 0xFFF6C8
PLASTER, TIMBER, WOOD, STONE = 0xF7ECD6, 0x76523D, 0xB98B5C, 0xB5B0A6
TERRACOTTA, SLATE, THATCH, PLUM = 0xCD654A, 0x5F7F9F, 0xD6A955, 0x96596B


def shadow(x: float, y: float, rx: float, ry: float) -> Shape:
    return oval(SHADE, x, y, rx, ry).faded(0.26, blur=min(ry, 4))


def panes(half: float, colour: int) -> Drawing:
    for x in (-half * 0.6, half * 0.6):
        for dx in (-4, 0.4):
            for y in (-17, -12.6):
                yield box(colour, x + dx, y, x + dx + 3.6, y + 3.6)


def house(half: float, roof: int) -> Drawing:
    eave, ridge = half + 5, -36 - half / 2
    cast = (-half + 0j, half - 30j, half + 15 - 20j, half + 15 + 6j, 6 - half + 6j)
    yield polygon(SHADE, *cast).faded(0.26, blur=3)
    yield box(PLASTER, -half, -26, half, 0)
    yield box(STONE, -half, -4, half, 0)
    for x in (1 - half, half - 1):
        yield box(TIMBER, x - 1, -26, x + 1, -4)
    yield box(TIMBER, -6, -18, 6, 0, 2)
    yield box(mix(roof, SHADE, 0.25), -4.6, -16.6, 4.6, 0, 2)
    yield oval(THATCH, 2.5, -8, 0.8)
    for x in (-half * 0.6, half * 0.6):
        yield box(TIMBER, x - 5, -18, x + 5, -8)
        yield line(0x5C9650, x - 4.5 - 6.8j, x + 4.5 - 6.8j, 3)
        yield from (oval(0xF08A8A, x + dx, -7.4, 1.1) for dx in (-3.4, 0, 3.4))
    yield from panes(half, 0x9CC7D8)
    yield box(SHADE, -half, -25, half, -19.5).faded(0.2)
    for course in range(6):  # from the eaves up, so that each overlaps the one below
        low, high = (-23 + (ridge + 23) * n / 6 for n in (course, course + 1))
        wide, narrow = eave - course * 1.5, eave - course * 1.5 - 1.5
        tint = mix(roof, SUN, course * 0.04)
        corners = (-wide + low * 1j, -narrow + (high - 0.6) * 1j)
        yield polygon(tint, *corners, *(-c.conjugate() for c in reversed(corners)))
        seam = mix(roof, SHADE, 0.24)
        yield line(seam, -wide + low * 1j, wide + low * 1j, 0.8 if course else 1.8)
        for x in range(round(-narrow) + 3 + course % 2 * 2, round(narrow) - 1, 7):
            yield line(seam, x + low * 1j, x + (high + 1) * 1j, 0.6).faded(0.5)
    yield line(mix(roof, SHADE, 0.2), 9 - eave + ridge * 1j, eave - 9 + ridge * 1j, 2.4)
    yield box(STONE, half / 2 - 3.5, ridge - 7, half / 2 + 3.5, ridge + 7)
    yield box(mix(STONE, SHADE, 0.35), half / 2 - 4.5, ridge - 9, half / 2 + 4.5, ridge - 6)


def stall(colour: int) -> Drawing:
    yield shadow(4, 0, 19, 4)
    yield from (line(TIMBER, x, x - 22j, 1.4) for x in (-13, 13))
    yield box(WOOD, -14, -8, 14, 0, 1)
    yield from (oval(0xE9A94F, x, -9, 3, 2) for x in (-9, -3, 3, 9))
    for n, x in enumerate(range(-15, 15, 6)):
        yield box(PLASTER if n % 2 else colour, x - 0.2, -27, x + 6.2, -17, 2)


def mill() -> Drawing:
    yield shadow(12, 0, 32, 8)
    yield polygon(PLASTER, -20, -12 - 58j, 12 - 58j, 20)
    yield polygon(SHADE, 9, 5 - 58j, 12 - 58j, 20).faded(0.13)
    yield box(STONE, -20.5, -5, 20.5, 0.5, 1)
    yield box(TIMBER, -5, -17, 5, 0.5, 3)
    yield polygon(TERRACOTTA, -17 - 55j, -77j, 17 - 55j)
    yield polygon(SHADE, 6 - 55j, -77j, 17 - 55j).faded(0.18)


def well() -> Drawing:
    yield shadow(4, 0, 15, 5)
    yield box(mix(STONE, SHADE, 0.2), -10, -10, 10, 2, 4)
    yield oval(mix(STONE, SUN, 0.4), 0, -8, 10, 4.2)
    yield oval(0x3E7896, 0, -8, 7, 2.5)
    yield from (line(TIMBER, x - 7j, x - 23j, 1.7) for x in (-8.5, 8.5))
    yield line(TIMBER, -22j, -14j, 0.6)
    yield box(WOOD, -2, -15, 2, -11, 1)
    yield polygon(SLATE, -13 - 20j, -8 - 29j, 8 - 29j, 13 - 20j)


def lamp() -> Drawing:
    yield shadow(3, 0, 6, 2)
    yield line(0x3F4650, 0, -22j, 1.5)
    yield box(0xFFF0B8, -2.3, -27, 2.3, -21, 1)
    yield polygon(0x3F4650, -4 - 26.5j, -30.5j, 4 - 26.5j)


def fence() -> Drawing:
    yield from (line(WOOD, -6 + y, 6 + y, 1.1) for y in (-3j, -6j))
    yield from (line(mix(WOOD, TIMBER, 0.5), x, x - 8j, 1.7) for x in (-6, 6))


def tree(leaves: int, size: float, random: Random) -> Drawing:
    yield shadow(size * 0.4, 0, size * 1.15, size * 0.42)
    yield line(TIMBER, 0, -size * 1j, size / 4)
    clumps = [(-0.5, -1.15), (0.5, -1.15), (0, -1.05), (-0.38, -1.7), (0.4, -1.65), (0, -1.95)]
    clumps = [(x + random.uniform(-0.1, 0.1), y + random.uniform(-0.1, 0.1)) for x, y in clumps]
    layers = [(mix(leaves, SHADE, 0.3), 0, 0.56, 0), (leaves, 0.1, 0.47, 0)]
    for colour, lift, radius, first in (*layers, (mix(leaves, SUN, 0.22), 0.2, 0.28, 3)):
        for x, y in clumps[first:]:
            yield oval(colour, (x - lift * 0.7) * size, (y - lift) * size, radius * size)


def pine(size: float) -> Drawing:
    yield shadow(size * 0.4, 0, size, size * 0.36)
    yield line(TIMBER, 0, -size * 1j, size / 4)
    for tier in range(3):
        half, foot = size * (0.9 - tier * 0.2), size * (-0.45j - tier * 0.65j)
        tip = foot - size * (1.35j - tier * 0.12j)
        yield polygon(mix(0x3F8263, SUN, tier * 0.06), foot - half, tip, foot + half)
        yield polygon(SHADE, foot + half * 0.15, tip, foot + half).faded(0.22)


def blades(colour: int, height: float, tip: int | None = None) -> Drawing:
    """Grass; with a `tip`, wheat or reeds."""
    for top in (-1.9 - 0.8j * height, 0.2 - 1j * height, 2.1 - 0.7j * height):
        yield line(colour, top.real / 3, top, 0.8)
        if tip:
            yield line(tip, top * 0.8, top * 1.05, 1.7)


def rosette(colour: int, heart: int, size: float) -> Drawing:
    """A flower, a cabbage or a water lily."""
    yield oval(SHADE, size * 0.2, size * 0.3, size, size * 0.8).faded(0.18)
    yield oval(colour, 0, 0, size, size * 0.8)
    yield oval(heart, -size * 0.1, -size * 0.15, size * 0.45)
