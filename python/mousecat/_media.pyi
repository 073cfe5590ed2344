class MediaError(ValueError):
    """The bytes are not what they claim to be. The message says where."""

def sha256(data: bytes) -> str:
    """The digest in lower-case hexadecimal. Releases the GIL for large inputs."""

def verify_png(data: bytes, max_pixels: int) -> tuple[int, int]:
    """Check the signature, chunk CRCs, size and pixel data; return the width and height.

    Releases the GIL. Raises `MediaError`.
    """
