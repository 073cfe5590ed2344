"""A repository's remotes, without the credentials that people leave in their URLs."""

import re

from mousecat.core.limits import KIB
from mousecat.core.models import Model
from mousecat.core.redaction import SECRET, redact
from mousecat.projects.confinement import open_within

_CONFIG_BYTES = 256 * KIB
_MOST_REMOTES = 16
_REMOTE = re.compile(r'\[\s*remote\s+"(?P<name>[^"]*)"\s*\]', re.IGNORECASE)
_URL = re.compile(r'url\s*=\s*"?(?P<url>.*?)"?', re.IGNORECASE)


class Remote(Model):
    name: str
    url: str


def remotes_of(root: str) -> list[Remote]:
    """Git is not run, because it would obey the configuration of a folder that a host chose."""
    try:
        with open_within(root, ".git/config") as file:
            config = file.read(_CONFIG_BYTES).decode("utf-8-sig")
    except (OSError, UnicodeDecodeError):
        return []
    remotes = []
    section = None
    for line in map(str.strip, config.splitlines()):
        if line.startswith("["):
            section = _REMOTE.match(line)
        elif section and (found := _URL.fullmatch(line)):
            remotes.append(Remote(name=redact(section["name"]), url=public_url(found["url"])))
    return remotes[:_MOST_REMOTES]


def public_url(url: str) -> str:
    """A token can be the user, the password or in the query, and may hold any character."""
    before, at, address = url.rpartition("@")
    scheme = re.match(r"[a-z][a-z0-9+.-]*://", before, re.IGNORECASE)
    lead = scheme[0] if scheme else ""
    if before == f"{lead}git":
        lead = before + at
    elif "?" in before:
        # Either side of the `@` could be the secret.
        return lead + SECRET
    return redact(lead + re.split(r"[?#;\s]", address, maxsplit=1)[0])
