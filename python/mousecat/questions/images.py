"""The images of an ask: sent as data, named by path, or held by another feature."""

import base64
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from mousecat.access.model import ANONYMOUS
from mousecat.core import attachments, limits
from mousecat.core.attachments import Upload
from mousecat.core.errors import Refusal
from mousecat.core.models import Image
from mousecat.core.references import Resolved, Resolvers, resolve
from mousecat.questions.requests import Ask, ImageInput, QuestionInput

# A kind and an id.
Reference = tuple[str, str]


def has_images(ask: Ask) -> bool:
    return any(sent.images for sent in (ask, *ask.items))


def references_in(ask: Ask) -> Iterator[tuple[Reference, str]]:
    """Each with the path of its field."""
    for position, sent in enumerate((ask, *ask.items)):
        for at, image in enumerate(sent.images):
            if image.kind:
                where = f"items[{position - 1}]." if position else ""
                yield (image.kind, image.id), f"{where}images[{at}]"


async def resolve_references(ask: Ask, resolvers: Resolvers) -> dict[Reference, Resolved]:
    resolved: dict[Reference, Resolved] = {}
    for reference, field in references_in(ask):
        if reference not in resolved:
            resolved[reference] = await resolve(resolvers, *reference, field=field)
            _check_room(len(resolved), sum(len(each.png) for each in resolved.values()), field)
    return resolved


def _check_room(count: int, total_bytes: int, field: str) -> None:
    if count > limits.IMAGES_PER_ASK or total_bytes > limits.IMAGE_BYTES_PER_CALL:
        raise Refusal(
            "limit-exceeded",
            f"{field}: one ask may carry {limits.IMAGES_PER_ASK} images and "
            f"{limits.IMAGE_BYTES_PER_CALL} bytes of them.",
            field=field,
        )


class AskImages:
    """The verified images of one ask."""

    def __init__(self, host: str, resolved: Mapping[Reference, Resolved]) -> None:
        self.uploads: list[Upload] = []
        self._host = host
        self._resolved = resolved
        self._total_bytes = 0

    def read(self, sent: QuestionInput, where: str, sensitive: bool) -> list[Image]:
        return [
            self._read_one(image, f"{where}images[{at}]", sensitive)
            for at, image in enumerate(sent.images)
        ]

    def _read_one(self, sent: ImageInput, field: str, sensitive: bool) -> Image:
        resolved = self._resolved[sent.kind, sent.id] if sent.kind else None
        try:
            content = resolved.png if resolved else self._content(sent)
        except (OSError, ValueError) as error:
            raise Refusal("invalid-image", f"{field}: {error}.", field=field) from None
        self._total_bytes += len(content)
        _check_room(len(self.uploads) + 1, self._total_bytes, field)
        if resolved:
            named = replace(resolved, name=sent.name or resolved.name)
            upload = attachments.verify_resolved(named, field=field, sensitive=sensitive)
        else:
            name = sent.name or (Path(sent.path).name if sent.path else None)
            upload = attachments.verify(content, field=field, sensitive=sensitive, name=name)
        self.uploads.append(upload)
        return upload.image

    def _content(self, sent: ImageInput) -> bytes:
        if sent.data:
            return base64.b64decode(sent.data.rpartition("base64,")[2])
        if not sent.path:
            raise ValueError("needs `data`, `path`, or `kind` and `id`")
        # Any account on the machine can call as anonymous, and must not borrow our right to read.
        if self._host == ANONYMOUS:
            raise ValueError("only a host with a token may name a file; send base64 in `data`")
        path = Path(sent.path)
        if not path.is_absolute() or path.drive.startswith("\\\\") or not path.is_file():
            raise ValueError("`path` must be the absolute path of a local file")
        with path.open("rb") as file:
            return file.read(limits.IMAGE_BYTES + 1)
