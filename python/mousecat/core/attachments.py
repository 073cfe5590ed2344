"""Images, kept as files named by their SHA-256. Sensitive ones stay in memory."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import trio

from mousecat import _media
from mousecat.core import limits
from mousecat.core.errors import Refusal, write_failed
from mousecat.core.files import write_durably
from mousecat.core.models import Image
from mousecat.core.references import Resolved

_DIGEST = re.compile("[0-9a-f]{64}")


@dataclass(frozen=True)
class Upload:
    """A verified image that has not been saved yet."""

    image: Image
    content: bytes
    sensitive: bool


def verify(content: bytes, *, field: str, sensitive: bool, name: str | None = None) -> Upload:
    """This inflates the whole image, so call it from a thread."""
    if len(content) > limits.IMAGE_BYTES:
        message = f"{field}: the image is larger than {limits.IMAGE_BYTES} bytes."
        raise Refusal("limit-exceeded", message, http_status=413, field=field)
    try:
        width, height = _media.verify_png(content, limits.IMAGE_PIXELS)
    except _media.MediaError as error:
        message = f"{field}: not a usable PNG: {error}."
        raise Refusal("invalid-image", message, http_status=400, field=field) from None
    image = Image(
        sha256=_media.sha256(content), width=width, height=height, size=len(content), name=name
    )
    return Upload(image, content, sensitive)


def verify_resolved(resolved: Resolved, *, field: str, sensitive: bool) -> Upload:
    upload = verify(resolved.png, field=field, sensitive=sensitive, name=resolved.name)
    return replace(upload, image=upload.image.model_copy(update={"origin": resolved.origin}))


class Attachments:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, exist_ok=True)
        self._folder = folder
        self._in_memory: dict[str, bytes] = {}
        self._holders: dict[str, set[str]] = {}

    async def save(self, uploads: Iterable[Upload], holder: str) -> None:
        """Return once the files are synced: only then may a record name them.

        A sensitive image is kept until each of its holders has been released.
        """
        for upload in uploads:
            if upload.sensitive:
                self._remember(upload, holder)
                continue
            try:
                path = self.path_of(upload.image.sha256)
                await trio.to_thread.run_sync(write_durably, path, upload.content)
            except OSError as error:
                raise write_failed(error) from error

    def release(self, holder: str) -> None:
        for sha256, holders in list(self._holders.items()):
            holders.discard(holder)
            if not holders:
                del self._holders[sha256], self._in_memory[sha256]

    async def read(self, sha256: str) -> bytes:
        await self.require(sha256)
        return self._in_memory.get(sha256) or await trio.Path(self.path_of(sha256)).read_bytes()

    async def require(self, sha256: str) -> None:
        if sha256 in self._in_memory:
            return
        if not _DIGEST.fullmatch(sha256) or not await trio.Path(self.path_of(sha256)).exists():
            message = "images: Mousecat does not hold that image. Attach it again."
            raise Refusal("unknown-attachment", message, http_status=404)

    def path_of(self, sha256: str) -> Path:
        return self._folder / f"{sha256}.png"

    def _remember(self, upload: Upload, holder: str) -> None:
        sha256 = upload.image.sha256
        others = sum(len(content) for name, content in self._in_memory.items() if name != sha256)
        if others + len(upload.content) > limits.SENSITIVE_BYTES:
            raise Refusal(
                "limit-exceeded",
                f"images: sensitive images are kept in memory, and their {limits.SENSITIVE_BYTES} "
                "bytes are used up. Withdraw some sensitive questions, or have Mousecat restarted.",
            )
        self._in_memory[sha256] = upload.content
        self._holders.setdefault(sha256, set()).add(holder)
