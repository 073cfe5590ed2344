"""Laying several cameras' pictures out in one, which is encoded as a single stream."""

import functools
import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mousecat.core import limits
from mousecat.core.errors import Refusal
from mousecat.core.inputs import parse
from mousecat.feeds.declarations import Camera

Pixels = NDArray[np.uint8]

# Cameras start on H264's blocks, so that no block mixes two of them.
_BLOCK = 16


@dataclass(frozen=True)
class Layout:
    width: int
    height: int
    cameras: list[Camera]


def compose(pictures: Mapping[str, ArrayLike]) -> tuple[Layout, Pixels]:
    """The result is a copy, so the caller may go on drawing."""
    arrays = {name: _as_rgb(name, picture) for name, picture in pictures.items()}
    layout = _layout_of(tuple((name, rgb.shape[1], rgb.shape[0]) for name, rgb in arrays.items()))
    covered = sum(camera.width * camera.height for camera in layout.cameras)
    allocate = np.empty if covered == layout.width * layout.height else np.zeros
    composite = allocate((layout.height, layout.width, 3), np.uint8)
    for camera, rgb in zip(layout.cameras, arrays.values(), strict=True):
        bottom, right = camera.top + camera.height, camera.left + camera.width
        composite[camera.top : bottom, camera.left : right] = rgb
        # The edges run on to the end of their blocks, or the black beyond would bleed into them.
        far_bottom, far_right = _rounded_up(bottom, _BLOCK), _rounded_up(right, _BLOCK)
        composite[camera.top : bottom, right:far_right] = rgb[:, -1:]
        columns = slice(camera.left, far_right)
        composite[bottom:far_bottom, columns] = composite[bottom - 1, columns]
    return layout, composite


def _as_rgb(name: str, picture: ArrayLike) -> Pixels:
    array = np.asarray(picture)
    if array.dtype != np.uint8:
        raise _invalid(
            name, f"has dtype {array.dtype}. Scale it to 0..255 and use .astype('uint8')"
        )
    if array.ndim == 2:
        array = array[:, :, np.newaxis]
    if array.ndim != 3 or array.shape[2] not in (1, 3, 4) or array.size == 0:
        raise _invalid(
            name, f"has shape {array.shape}, not (height, width) with 1, 3 or 4 channels"
        )
    return array[:, :, :3]


@functools.lru_cache(maxsize=8)
def _layout_of(sizes: tuple[tuple[str, int, int], ...]) -> Layout:
    """The squarest grid that fits."""
    if not 1 <= len(sizes) <= limits.CAMERAS_PER_FEED:
        message = f"A feed has 1 to {limits.CAMERAS_PER_FEED} cameras, not {len(sizes)}."
        raise Refusal("limit-exceeded", message)
    square = math.ceil(math.sqrt(len(sizes)))
    for columns in sorted(range(1, len(sizes) + 1), key=lambda columns: abs(columns - square)):
        layout = _grid(sizes, columns)
        if max(layout.width, layout.height) <= limits.VIDEO_SIDE_PIXELS:
            return layout
    message = f"The cameras do not fit in one picture of {limits.VIDEO_SIDE_PIXELS} pixels a side."
    raise Refusal("limit-exceeded", message)


def _grid(sizes: tuple[tuple[str, int, int], ...], columns: int) -> Layout:
    cameras: list[Camera] = []
    left = top = right = bottom = 0
    for at, (name, width, height) in enumerate(sizes):
        if at % columns == 0:
            left, top = 0, _rounded_up(bottom, _BLOCK)
        place = {"id": name, "left": left, "top": top, "width": width, "height": height}
        cameras.append(parse(Camera, place))
        right, bottom = max(right, left + width), max(bottom, top + height)
        left += _rounded_up(width, _BLOCK)
    # Some decoders refuse a picture smaller than a few blocks.
    width, height = (max(_rounded_up(side, 2), 4 * _BLOCK) for side in (right, bottom))
    return Layout(width, height, cameras)


def _rounded_up(value: int, unit: int) -> int:
    return -(-value // unit) * unit


def _invalid(name: str, reason: str) -> Refusal:
    return Refusal("invalid-picture", f"The picture of the camera {name!r} {reason}.")
