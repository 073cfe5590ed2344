"""Outside text, made fit for a Markdown file that others will read."""

import re
from itertools import groupby

from mousecat.core.redaction import redact

# A path is told from a route such as /firings by where it begins.
_LOCAL_PATH = re.compile(
    r"""(?<![\w/.~-])(?:
      file:/+\w
    | /(?:home|Users|root|tmp|var|private|mnt|media|opt|srv|Volumes|work|workspaces?)/
    | ~/ | [A-Za-z]:(?:\\|/(?!/)) | \\\\\w
    )[^\s"'`<>|)\],]*""",
    re.VERBOSE,
)
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_MARKUP = re.compile(r"[\\`*\[\]<>&|~#$]|(?<![^\W_])_|_(?![^\W_])")
# What would begin a list or underline a heading.
_BLOCK_MARK = re.compile(r"^(?:\d+(?=[.)](?: |$))|(?=[-+=]))")


def public(text: str, root: str | None) -> str:
    """A path under `root` becomes relative, and any other local one keeps only its last part."""
    text = redact(_UNPRINTABLE.sub("", text))
    if root and len(root) > 1 and root in text:
        text = re.sub(rf"(?<![\w/.-]){re.escape(root)}(?![\w-]|[.+@]\w)", ".", text)
    return _LOCAL_PATH.sub(_last_part, text)


def line(text: str) -> str:
    return _BLOCK_MARK.sub(r"\g<0>\\", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))


def quote(text: str) -> str:
    runs = groupby(map(line, text.splitlines()), bool)
    paragraphs = ("\\\n> ".join(lines) for has_text, lines in runs if has_text)
    return "\n>\n".join(f"> {paragraph}" for paragraph in paragraphs)


def code(text: str) -> str:
    return line(text) if "`" in text else f"`{' '.join(text.split())}`"


def _last_part(path: re.Match[str]) -> str:
    *folders, last = re.findall(r"[^\\/]+", path[0])
    # A home folder is named after its owner.
    return f"…/{last}" if folders and folders[-1] not in ("home", "Users") else "…"
