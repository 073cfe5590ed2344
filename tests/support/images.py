"""PNG files made on the spot."""

import base64
import random
import struct
import zlib


def png(width: int = 4, height: int = 3, seed: int = 0) -> bytes:
    """Noise, so that the file takes about three bytes a pixel."""
    noise = random.Random(seed)
    rows = b"".join(b"\0" + noise.randbytes(3 * width) for _ in range(height))
    return _of_rows(rows, width, height)


def black_png(width: int, height: int) -> bytes:
    return _of_rows(bytes((1 + 3 * width) * height), width, height)


def padded_png(content: bytes, size: int, seed: int = 0) -> bytes:
    """Brought to exactly `size` bytes by a private chunk, which readers pass over."""
    end = _chunk(b"IEND", b"")
    padding = random.Random(seed).randbytes(size - len(content) - len(end))
    return content.removesuffix(end) + _chunk(b"paDd", padding) + end


def _of_rows(rows: bytes, width: int, height: int) -> bytes:
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    chunks = [(b"IHDR", header), (b"IDAT", zlib.compress(rows)), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(_chunk(kind, data) for kind, data in chunks)


def encoded(content: bytes) -> str:
    return base64.b64encode(content).decode()


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
