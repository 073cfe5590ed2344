"""From a file's bytes to its parts, with secrets removed."""

from mousecat.core.redaction import redact
from mousecat.history.files.formats.data import read_json, read_json_lines
from mousecat.history.files.formats.markdown import read_markdown
from mousecat.history.files.formats.parts import (
    PART_CHARS,
    Document,
    Format,
    UnreadableError,
    by_size,
    uncoloured,
)


def read_document(content: bytes, path: str, format: Format) -> Document:
    text = _decoded(content)
    match format:
        case "markdown":
            return read_markdown(redact(text), path)
        case "json":
            return read_json(text)
        case "jsonl":
            return read_json_lines(text)
        case "text":
            return Document(by_size(redact(text), PART_CHARS), "text")


def _decoded(content: bytes) -> str:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        byte = error.object[error.start]
        message = f"It is not UTF-8 text: line {line} has the byte 0x{byte:02X}. Save it as UTF-8."
        raise UnreadableError(message) from None
    if "\0" in text:
        raise UnreadableError("It holds NUL bytes, so it is binary or UTF-16. Save it as UTF-8.")
    return uncoloured(text).replace("\r\n", "\n").replace("\r", "\n")
