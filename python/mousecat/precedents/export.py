"""A project's rulings as Markdown. The same rulings always give the same bytes."""

import re
from itertools import groupby

from mousecat.access.model import Project, project_key
from mousecat.core.pacing import Pacer
from mousecat.core.redaction import redact
from mousecat.core.store import Store
from mousecat.history.records import SUPERSESSIONS
from mousecat.precedents.finding import Finding
from mousecat.precedents.rulings import Ruling, ruling_at
from mousecat.precedents.wire import RulingsExport
from mousecat.precedents.words import label_of, shortened

_HEADING_CHARS = 160
_LOCAL_PATH = re.compile(
    r"""(?<![\w/.~:-])(?:
      (?:file://)?/(?:home|Users|root|tmp|var|private|mnt|media|opt|srv|Volumes|work\w*)/
    | ~/ | [A-Za-z]:[\\/] | \\\\\w
    )[^\s"'`<>|)\]]*""",
    re.VERBOSE,
)
_MARKUP = re.compile(r"[\\`*\[\]<>&|~#$]|(?<![^\W_])_|_(?![^\W_])")
# What would begin a list or underline a heading.
_BLOCK_MARK = re.compile(r"^(\d*)([-+=.)])")
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


async def export_rulings(finding: Finding, project: Project) -> RulingsExport:
    """In the order asked, so that neither a new ruling nor a correction moves the others."""
    keys = await finding.look(project, lambda lookup: sorted(lookup.latest()))
    sections: list[tuple[str, str, int, str]] = []
    pacer = Pacer()
    for key in keys:
        if ruling := finding.ruling_of(project, key):
            asked, section = ruling.interaction, _section(finding.store, ruling)
            sections.append((asked.created_at, asked.id, ruling.item.position, section))
        await pacer.pause()

    name = project_key(project.ref)
    opening = "The operator's answers, oldest first." if sections else "There are none yet."
    parts = [f"# Rulings of {_line(name, None)}", opening, *(each[-1] for each in sorted(sections))]
    return RulingsExport(project=name, count=len(sections), markdown="\n\n".join(parts) + "\n")


def _section(store: Store, ruling: Ruling) -> str:
    question, root = ruling.item.question, ruling.project.root
    titles = dict.fromkeys(filter(None, (ruling.interaction.title, question.title)))
    titles.pop(question.prompt, None)
    prompt = " ".join(_public(question.prompt, root).split())
    facts = {
        "Subject": _line(": ".join(titles), root),
        "Question": _line(prompt, root) if len(prompt) > _HEADING_CHARS else "",
        "Answer": _line(ruling.verdict, root),
        "Options": _line("; ".join(map(label_of, question.options)), root),
        "Date": ruling.date + (" (corrected)" if ruling.item.corrections else ""),
        "Ref": _code(ruling.ref, root),
        "Superseded": _supersession(store, ruling),
    }
    mark = "Superseded: " if facts["Superseded"] else ""
    parts = (
        f"## {mark}{_line(shortened(prompt, _HEADING_CHARS), root)}",
        "\n".join(f"- **{name}:** {text}" for name, text in facts.items() if text),
        _quote(ruling.remarks, root),
    )
    return "\n\n".join(filter(None, parts))


def _supersession(store: Store, ruling: Ruling) -> str:
    record = store.get(SUPERSESSIONS, ruling.item.key)
    if record is None:
        return ""
    date = record.value.at[:10]
    newer = ruling_at(store, record.value.by) if record.value.by else None
    successor = f"by {_code(newer.ref, newer.project.root)}" if newer else "with no successor"
    return f"{date}, {successor}"


def _public(text: str, root: str | None) -> str:
    """A path in the project becomes relative, and any other local one keeps only its last part."""
    text = _UNPRINTABLE.sub("", redact(text))
    if root and len(root) > 1 and root in text:
        text = re.sub(rf"(?<![\w/.-]){re.escape(root)}(?![\w-])", ".", text)
    return _LOCAL_PATH.sub(_last_part, text)


def _last_part(path: re.Match[str]) -> str:
    parts = re.findall(r"[^\\/]+", path[0].removeprefix("file://"))
    # A home folder is named after its owner.
    is_home = len(parts) < 2 or parts[-2] in ("home", "Users")
    return "…" if is_home else f"…/{parts[-1]}"


def _line(text: str, root: str | None) -> str:
    return _escaped(_public(text, root))


def _escaped(line: str) -> str:
    return _BLOCK_MARK.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(line.split())))


def _quote(text: str, root: str | None) -> str:
    lines = map(_escaped, _public(text, root).strip().splitlines())
    paragraphs = ("\\\n> ".join(group) for has_text, group in groupby(lines, bool) if has_text)
    return "\n>\n".join(f"> {paragraph}" for paragraph in paragraphs)


def _code(text: str, root: str | None) -> str:
    """An agent chooses its ids, so they may hold anything."""
    text = " ".join(_public(text, root).split())
    return _escaped(text) if "`" in text else f"`{text}`"
