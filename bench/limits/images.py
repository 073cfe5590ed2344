"""The bytes and pixels of images. Their counts are among the asks of `bench.largest`."""

from functools import cache

from bench.limits.area import Area, accepted
from bench.limits.rig import Rig
from mousecat.core import limits
from mousecat.core.models import Json
from support.images import black_png, encoded, padded_png, png

area = Area()

_SMALL_BYTES = 1_000


@cache
def _noise() -> bytes:
    """Just under the largest image."""
    content: bytes = png(1660, 1660)
    return content


def _image(size: int, seed: int = 0) -> bytes:
    content: bytes = padded_png(_noise() if size > len(_noise()) else png(), size, seed)
    return content


def _images_of(total: int) -> list[bytes]:
    sizes = [limits.IMAGE_BYTES] * (limits.IMAGE_BYTES_PER_CALL // limits.IMAGE_BYTES)
    sizes[-1] -= _SMALL_BYTES
    return [_image(size, seed) for seed, size in enumerate([*sizes, total - sum(sizes)])]


@area.drives("IMAGE_BYTES")
def _one_image(rig: Rig, limit: int) -> None:
    rig.either_side(limit, lambda size: rig.host.ask(images=[encoded(_image(size))]))


@area.drives("IMAGE_PIXELS")
def _pixels(rig: Rig, limit: int) -> None:
    width = 8_000
    at, past = (encoded(black_png(width, limit // width + rows)) for rows in (0, 1))
    accepted(rig.host.ask(images=[at]))
    rig.refused(lambda: rig.host.ask(images=[past]), limit)


@area.drives("IMAGE_BYTES_PER_CALL")
def _of_an_ask(rig: Rig, limit: int) -> None:
    """By path, because they would not fit in a request's body."""

    def paths(total: int) -> list[str]:
        contents = {rig.folder / f"{at}.png": each for at, each in enumerate(_images_of(total))}
        for path, content in contents.items():
            path.write_bytes(content)
        return list(map(str, contents))

    accepted(rig.host.ask(images=paths(limit)))
    past = paths(limit + 1)
    rig.refused(lambda: rig.host.ask(images=past), limit)


@area.drives("IMAGE_BYTES_PER_CALL")
def _of_an_answer_and_its_result(rig: Rig, limit: int) -> None:
    id = rig.host.ask()["interactionId"]
    key = rig.daemon.records(id, "items")[0]["id"]

    def response(total: int) -> Json:
        images = [accepted(rig.daemon.attach(key, each)) for each in _images_of(total)]
        return {"itemId": "item-1", "images": images}

    past = response(limit + 1)
    rig.refused(lambda: rig.daemon.command("respond", id, past), limit)
    accepted(rig.daemon.command("respond", id, response(limit)))
    accepted(rig.host.call("mousecat_widget", action="await", interactionId=id))


@area.drives("SENSITIVE_BYTES")
def _sensitive_images(rig: Rig, limit: int) -> None:
    for seed in range(limit // limits.IMAGE_BYTES):
        accepted(rig.host.ask(images=[encoded(_image(limits.IMAGE_BYTES, seed))], sensitive=True))
    rig.refused(lambda: rig.host.ask(images=[encoded(png())], sensitive=True), limit)
