"""Checking what an app answered. It is untrusted, so it reaches a host only under `result`."""

import base64
from dataclasses import dataclass

from pydantic_core import from_json, to_json

from mousecat import _media
from mousecat.connectors.model import ConnectorError
from mousecat.core import attachments, limits
from mousecat.core.actions import Reply
from mousecat.core.clipping import clipped
from mousecat.core.errors import Refusal
from mousecat.core.inputs import parse
from mousecat.core.models import Json
from mousecat.workbench.apps.protocol import Answer, AppError, Capture, Chunk

_JPEG_START = b"\xff\xd8\xff"


class AppRefusal(Refusal):
    """The app's own verdict. The prefix keeps it from passing for one of Mousecat's."""

    def __init__(self, error: AppError) -> None:
        details = {} if error.details is None else {"details": error.details}
        super().__init__(
            f"app-{error.code.removeprefix('app-')}",
            clipped(error.message, limits.LABEL_CHARS),
            http_status=502,
            dispatchPhase="terminal-observed",
            **details,
        )


@dataclass(frozen=True)
class Span:
    """The part of an artifact that was asked for."""

    offset: int
    length: int


def reply_from(message: Json, span: Span | None) -> Reply:
    """This inflates any image, so call it from a thread if there is one."""
    try:
        _check_fits(message.get("result"))
        _check_fits(message.get("error"))
        answer = parse(Answer, message)
        if answer.error is None:
            result = _checked_chunk(answer.result, span) if span else message.get("result")
            if answer.image is None:
                return Reply({"result": result})
            return Reply({"result": result}, [_picture(answer.image)], answer.image.mime_type)
    except ValueError as fault:
        text = f"The app answered, but its answer cannot be used: {str(fault).rstrip('.')}."
        raise ConnectorError("pairing-answer-invalid", text, "terminal-observed") from None
    raise AppRefusal(answer.error)


def _check_fits(value: object) -> None:
    text = to_json(value)
    if len(text) > limits.APP_RESULT_BYTES:
        raise ValueError(f"it is larger than {limits.APP_RESULT_BYTES} bytes")
    # A host's parser is as strict as this one about depth, and about NaN.
    from_json(b"[[[[[%s]]]]]" % text, allow_inf_nan=False)


def _picture(capture: Capture) -> bytes:
    content = base64.b64decode(capture.data, validate=True)
    if capture.mime_type == "image/png":
        attachments.verify(content, field="image", sensitive=True)
    elif len(content) > limits.IMAGE_BYTES or not content.startswith(_JPEG_START):
        raise ValueError(f"image: is not a JPEG of at most {limits.IMAGE_BYTES} bytes")
    return content


def _checked_chunk(result: Json, span: Span) -> Json:
    """`nextOffset` is worked out here, so that a host that follows it skips nothing and ends."""
    chunk = parse(Chunk, result if isinstance(result, dict) else None)
    content = base64.b64decode(chunk.data, validate=True)
    end = span.offset + len(content)
    if _media.sha256(content) != chunk.chunk_sha256:
        raise ValueError("the chunk does not match its hash")
    if len(content) > span.length or end > chunk.size or (not content and end < chunk.size):
        raise ValueError("the chunk is not the part that was asked for")
    if len(content) == chunk.size and chunk.sha256 != chunk.chunk_sha256:
        raise ValueError("the artifact does not match its hash")
    return {**result, "offset": span.offset, "nextOffset": end if end < chunk.size else None}
