"""Anti-aliased shapes. Each knows how far any point is from its edge, which gives its coverage."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

import av
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.uint8]
Field = NDArray[Any]


@dataclass(frozen=True)
class Shape:
    colour: int  # 0xRRGGBB
    bounds: tuple[float, float, float, float]  # left, top, right, bottom
    distance: Callable[[Field, Field], Field]  # from the edge; negative inside
    opacity: float = 1
    blur: float = 0

    def faded(self, opacity: float, blur: float = 0) -> Self:
        return replace(self, opacity=opacity, blur=blur)

    def pixel_bounds(self, scale: float) -> tuple[int, int, int, int]:
        margin = self.blur * scale / 2 + 1
        left, top = (math.floor(edge * scale - margin) for edge in self.bounds[:2])
        right, bottom = (math.ceil(edge * scale + margin) for edge in self.bounds[2:])
        return left, top, right, bottom


Drawing = Iterator[Shape]


def oval(colour: int, x: float, y: float, rx: float, ry: float | None = None) -> Shape:
    ry = ry or rx

    def distance(px: Field, py: Field) -> Field:
        u, v = ((px - x) / rx) ** 2 + 1e-9, ((py - y) / ry) ** 2
        radius = np.sqrt(u + v)
        return np.asarray((radius - 1) * radius / np.sqrt(u / rx**2 + v / ry**2))

    return Shape(colour, (x - rx, y - ry, x + rx, y + ry), distance)


def box(colour: int, left: float, top: float, right: float, bottom: float, r: float = 0.5) -> Shape:
    def distance(px: Field, py: Field) -> Field:
        u, v = np.maximum(left - px, px - right) + r, np.maximum(top - py, py - bottom) + r
        outside = np.sqrt(np.maximum(u, 0) ** 2 + np.maximum(v, 0) ** 2)
        return np.asarray(outside + np.minimum(np.maximum(u, v), 0) - r)

    return Shape(colour, (left, top, right, bottom), distance)


def line(colour: int, start: complex, end: complex, width: float) -> Shape:
    run, r = end - start or 1e-3, width / 2

    def distance(px: Field, py: Field) -> Field:
        u, v = px - start.real, py - start.imag
        along = ((u * run.real + v * run.imag) / abs(run) ** 2).clip(0, 1)
        return np.asarray(np.sqrt((u - along * run.real) ** 2 + (v - along * run.imag) ** 2) - r)

    return Shape(colour, _around((start, end), r), distance)


def polygon(colour: int, *corners: complex) -> Shape:
    """Convex, with its corners in clockwise order."""

    def distance(px: Field, py: Field) -> Field:
        sides = [
            ((px - a.real) * (b - a).imag - (py - a.imag) * (b - a).real) / abs(b - a)
            for a, b in zip(corners, (*corners[1:], corners[0]), strict=True)
        ]
        return np.asarray(np.max(sides, axis=0))

    return Shape(colour, _around(corners, 0), distance)


def _around(points: tuple[complex, ...], margin: float) -> tuple[float, float, float, float]:
    xs, ys = [point.real for point in points], [point.imag for point in points]
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def rgb(colour: int) -> Field:
    return np.array(list(colour.to_bytes(3)), np.float32)


def mix(colour: int, other: int, share: float) -> int:
    pairs = zip(colour.to_bytes(3), other.to_bytes(3), strict=True)
    return int.from_bytes(bytes(round(a + (b - a) * share) for a, b in pairs))


class Sprite:
    """A drawing turned into pixels once, to be stamped many times."""

    def __init__(self, drawing: Iterable[Shape], scale: float, *, mirrored: bool = False) -> None:
        shapes = [(shape, shape.pixel_bounds(scale)) for shape in drawing]
        lefts, tops, rights, bottoms = zip(*(bounds for _, bounds in shapes), strict=True)
        left, top, right, bottom = min(lefts), min(tops), max(rights), max(bottoms)
        xs = (np.arange(left, right, dtype=np.float32) + 0.5) / scale
        ys = (np.arange(top, bottom, dtype=np.float32)[:, None] + 0.5) / scale
        # Premultiplied red, green and blue, then how much of the background shows through.
        planes = np.zeros((4, bottom - top, right - left), np.float32)
        planes[3] = 1
        for shape, (x0, y0, x1, y1) in shapes:
            rows, columns = slice(y0 - top, y1 - top), slice(x0 - left, x1 - left)
            inside = shape.distance(xs[columns], ys[rows]) / -max(shape.blur, 1 / scale)
            cover = (inside + 0.5).clip(0, 1)
            cover *= (cover if shape.blur else 1) * shape.opacity
            planes[:, rows, columns] *= 1 - cover
            planes[:3, rows, columns] += rgb(shape.colour)[:, None, None] * cover
        fixed = (planes[:, :, :: -1 if mirrored else 1] * 256).astype(np.uint16)
        self._colour, self._through = np.dstack([*fixed[:3]]), np.dstack([fixed[3]] * 3)
        self._left, self._top = -right if mirrored else left, top

    def stamp(self, picture: Picture, x: int, y: int, depth: Field | None = None) -> None:
        """Draw the sprite with its origin at the pixel (x, y).

        `depth` holds, for each pixel, how many rows below it the thing that it shows stands on
        the ground. Whatever stands lower than `y` is nearer, and hides the sprite.
        """
        if overlap := self._overlap(picture, x, y):
            there, here = overlap
            blended = (picture[there] * self._through[here] + self._colour[here]) >> 8
            if depth is not None and depth[there].any():
                hidden = depth[there] > _heights(there[0], y)
                blended[hidden] = picture[there][hidden]
            picture[there] = blended

    def stand(self, depth: Field, x: int, y: int) -> None:
        """Record the solid part of the sprite in `depth`."""
        if overlap := self._overlap(depth, x, y):
            there, here = overlap
            np.copyto(depth[there], _heights(there[0], y), where=self._through[here][..., 0] < 100)

    def _overlap(self, target: Field, x: int, y: int) -> tuple[tuple[slice, slice], ...]:
        x, y = x + self._left, y + self._top
        x0, x1 = max(x, 0), min(x + self._colour.shape[1], target.shape[1])
        y0, y1 = max(y, 0), min(y + self._colour.shape[0], target.shape[0])
        if x0 >= x1 or y0 >= y1:
            return ()
        return (slice(y0, y1), slice(x0, x1)), (slice(y0 - y, y1 - y), slice(x0 - x, x1 - x))


def _heights(rows: slice, ground: int) -> Picture:
    return (ground - np.arange(rows.start, rows.stop)[:, None]).clip(0, 255).astype(np.uint8)


def resized(picture: Picture, width: int, height: int) -> Picture:
    frame = av.VideoFrame.from_numpy_buffer(picture, format="rgb24")
    pixels = frame.reformat(width, height, interpolation="BICUBIC").to_ndarray()
    return np.ascontiguousarray(pixels, np.uint8)
