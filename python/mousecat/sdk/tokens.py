"""A host's token, as a program hands it over: perhaps with the line end of its file."""

from mousecat.core.errors import Refusal


def checked_token(token: str) -> str:
    """An HTTP library would refuse a bad one in an error that quotes it, and that gets logged."""
    token = token.strip()
    if not (token and token.isascii() and token.isprintable()):
        message = "token: must be one line of ASCII, as `mousecatd host add` prints it."
        raise Refusal("invalid-input", message)
    return token
