"""Headings' slugs, and where a relative link leads."""

import posixpath
import unicodedata
from collections import Counter
from urllib.parse import unquote, urlsplit

_SLUG_CHARS = 120


def slug_of(heading: str) -> str:
    """As on GitHub, but with single hyphens only. A link's fragment is read in the same way."""
    text = unicodedata.normalize("NFC", heading[:_SLUG_CHARS].lower()).replace("-", " ")
    kept = (c for c in text if c == "_" or c.isspace() or unicodedata.category(c)[0] in "LMN")
    # An emoji's variation selector counts as a mark, as the vowels of many scripts do.
    return "-".join("".join(kept).replace("\ufe0f", "").split()) or "section"


class Slugs:
    """Gives `notes`, then `notes-2`, and never the same one twice."""

    def __init__(self) -> None:
        self._uses = Counter[str]()

    def next_for(self, heading: str) -> str:
        first = slug = slug_of(heading)
        while slug in self._uses:
            self._uses[first] += 1
            slug = f"{first}-{self._uses[first]}"
        self._uses[slug] = 1
        return slug


def target_of(href: str, path: str) -> str | None:
    """What a link in the file at `path` names, if that is in the same project."""
    try:
        url = urlsplit(href)
    except ValueError:
        return None
    if url.scheme or url.netloc or not (url.path or url.fragment):
        return None
    if url.path:
        joined = posixpath.join(posixpath.dirname(path), unquote(url.path))
        path = posixpath.normpath(joined.lstrip("/"))
    if path.partition("/")[0] in (".", ".."):
        return None
    return f"{path}#{slug_of(unquote(url.fragment))}" if url.fragment else path
