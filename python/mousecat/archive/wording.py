"""What each command tells a person, from the same report that `--json` prints."""

from typing import Any

# As in core.models, which `--help` should not have to load.
Json = dict[str, Any]

_IDS_SHOWN = 3
_ALLOWING = (
    "No imported project's folder is read until you allow it. Run `mousecatd project allow ID`,\n"
    "or list a folder above it under projects.roots in the config."
)
_CONFIG = {
    "restored": "Its config.toml is in place.",
    "kept": "Your config.toml stays. The backup, a zip file, holds a different one.",
}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def of_backup(report: Json) -> str:
    lines = [f"Backed up {_contents(report)} to {report['file']} ({_size(report)})."]
    if lost := report["lostAttachments"]:
        lines.append(f"Missing or damaged, and so not in it: {_some(lost)}.")
        lines.append("`mousecatd store check` says what to do.")
    return "\n".join(lines)


def of_restore(report: Json) -> str:
    lines = [f"Restored {_contents(report)}, as of {report['createdAt']}, to {report['home']}."]
    if report["replaced"]:
        lines.append(f"The store that was there is kept as {report['replaced']}.")
    if config := _CONFIG.get(report["config"]):
        lines.append(config)
    if hosts := report["hosts"]:
        lines.append(f"These hosts' tokens work as they did then: {', '.join(hosts)}.")
        lines.append("Revoke any that should not. On a new machine, run `mousecatd setup`.")
    if report["problems"]:
        lines.append("The store had these faults when it was backed up:")
        lines += (line for problem in report["problems"] for line in _fault(problem))
    return "\n".join(lines)


def of_export(report: Json) -> str:
    records = counted(sum(report["records"].values()), "record")
    return f"Exported {records} in {counted(report['revisions'], 'revision')} to {report['file']}."


def of_check(report: Json) -> str:
    if report["ok"]:
        records = counted(report["records"], "record")
        earlier = counted(report["earlierRevisions"], "earlier revision")
        return f"The store is sound: format {report['storeFormat']}, {records}, {earlier}."
    lines = [line for problem in report["problems"] for line in _fault(problem)]
    fixes = dict.fromkeys(problem["fix"] for problem in report["problems"])
    return "\n".join([*lines, "", *fixes])


def of_sweep(report: Json) -> str:
    if not report["deleted"]:
        return "Every attachment is in use, so none was deleted."
    deleted = counted(report["deleted"], "attachment")
    return f"Deleted {deleted} that no record names ({_size(report)}), and kept {report['kept']:,}."


def of_import(report: Json) -> str:
    counts = report["counts"]
    if not counts:
        return "The file holds no records."
    width = max(map(len, counts))
    lines = [f"{'':{width}}  imported   updated  unchanged  left out"]
    lines += (
        f"{kind:{width}}  {each['imported']:8,}  {each['updated']:8,}  "
        f"{each['unchanged']:9,}  {each['leftOut']:8,}"
        for kind, each in counts.items()
    )
    for heading, key in (("Left out:", "leftOut"), ("Taken in part:", "partlyTaken")):
        if report[key]:
            lines += ["", heading, *_causes(report[key])]
    if counts.get("projectSurfaces", {}).get("imported"):
        lines += ["", _ALLOWING]
    return "\n".join(lines)


def _causes(entries: list[Json]) -> list[str]:
    by_cause: dict[str, list[str]] = {}
    for entry in entries:
        named = [id for id in entry["ids"] if not id.startswith(f"{entry['kind']}[")]
        ids = f": {_some(entry['ids'])}" if named else ""
        by_cause.setdefault(entry["cause"], []).append(
            f"    {entry['count']:,} {entry['kind']}{ids}"
        )
    return [line for cause, kinds in by_cause.items() for line in (f"  {cause}", *kinds)]


def _contents(report: Json) -> str:
    records = counted(report["records"], "record")
    return f"{records} and {counted(report['attachments'], 'attachment')}"


def _size(report: Json) -> str:
    return f"{report['bytes'] / 1e6:,.1f} MB" if report["bytes"] >= 1e5 else "under 0.1 MB"


def _fault(problem: Json) -> list[str]:
    more = problem["count"] - len(problem["examples"])
    details = [*problem["examples"], *([f"and {more:,} more"] if more else [])]
    return [f"{problem['message']}:", *(f"  {detail}" for detail in details)]


def _some(names: list[str]) -> str:
    more = f" and {len(names) - _IDS_SHOWN:,} more" if len(names) > _IDS_SHOWN else ""
    return ", ".join(names[:_IDS_SHOWN]) + more
