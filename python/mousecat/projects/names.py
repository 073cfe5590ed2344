"""Rules for the ids and paths in a declaration. Nothing here touches the disk."""

import re
import unicodedata
from collections.abc import Container
from itertools import count
from pathlib import PurePath, PurePosixPath, PureWindowsPath

from mousecat.core.redaction import redact

_ID_CHARS = 160
_PATH_CHARS = 512
_ID = re.compile(r"[a-z0-9]+(?:[._-][a-z0-9]+)*")
_CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f]")
_PRIVATE_NAME = re.compile(
    r"""\.(?!github$).*
    | .*\.(?:env|key|pem|p12|pfx|jks|keystore|kdbx|token|tfstate|tfvars)
    | id_(?:rsa|dsa|ecdsa|ed25519)
    | (?:.*[._-])?(?:secrets?|credentials?)(?:\.(?:json|ya?ml|toml|ini|cfg|conf|txt|xml))?
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)


def checked_id(sent: str) -> str:
    id = sent.strip().lower()
    if len(id) > _ID_CHARS or not _ID.fullmatch(id):
        raise ValueError(f"must be up to {_ID_CHARS} of a-z and 0-9, joined by single . _ or -")
    return storable(id)


def id_from(name: str, fallback: str, taken: Container[str] = ()) -> str:
    """The id nearest to a file's or folder's name that is not taken."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    stem = "-".join(_ID.findall(plain[: _ID_CHARS - 10])) or fallback
    numbered = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(id for id in numbered if id not in taken)


def checked_path(sent: str) -> str:
    """In one spelling, so that `./a//b/` and `a/b` are the same declaration."""
    path = PurePosixPath(storable(sent))
    if not sent.strip() or len(sent) > _PATH_CHARS:
        raise ValueError(f"must be 1 to {_PATH_CHARS} characters")
    is_anchored = PureWindowsPath(sent).anchor or str(path).startswith("~")
    if is_anchored or ".." in path.parts or "\\" in sent:
        raise ValueError("must be relative to the root, with no `..`, backslash or leading `~`")
    return str(path)


def storable(text: str) -> str:
    """A name has to come back as it was sent, so it cannot be redacted."""
    # Python spells the bytes of a file name that is not UTF-8 as lone surrogates.
    if _CONTROL_CHARACTER.search(text) or text.encode(errors="replace").decode() != text:
        raise ValueError("must be Unicode text without control characters")
    if redact(text) != text:
        raise ValueError("looks like a secret, and would be stored")
    return text


def is_private(path: PurePath | str) -> bool:
    """Whether it is hidden or has a name that suggests secrets. Only the operator opens those."""
    return any(_PRIVATE_NAME.fullmatch(part) for part in PurePath(path).parts)
