"""`mousecatd history`: search and read records from the terminal."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import urlencode

import click

from mousecat.cli.output import Output, printable, styled, with_output
from mousecat.cli.ownership import owned_or_served
from mousecat.core.daemon_client import request
from mousecat.core.errors import Refusal
from mousecat.core.home import Home

Json = dict[str, Any]

_SEARCH = "/api/history"
_FAULTS = {
    "ambiguous": ("history-ref-ambiguous", "Several records have the alias {requested}."),
    "unresolved": ("history-ref-unresolved", "No record has the id or alias {requested}."),
    "unresolved-revision": ("history-revision-not-found", "{requested} never had that revision."),
}


@click.group()
def history() -> None:
    """Search and read what was decided, written and reported."""


@history.command(context_settings={"ignore_unknown_options": True})
@click.argument("words", nargs=-1)
@click.option("--project", metavar="REF", help="Only this project's.")
@click.option("--kind", metavar="KIND", help="Such as decision, plan, idea or document.")
@click.option("--standing", metavar="STANDING", help="Such as answered, for rulings only.")
@click.option("--from", "from", metavar="YYYY-MM-DD", help="The first day, in UTC.")
@click.option("--to", metavar="YYYY-MM-DD", help="The last day, in UTC.")
@click.option("--limit", default=10, show_default=True, help="At most 100.")
@click.option("--offset", default=0, help="How many records to pass over.")
@with_output
def search(output: Output, words: tuple[str, ...], **filters: str | int | None) -> None:
    """List the records that match WORDS, best first, or with none the newest."""
    page = _get(_SEARCH, query=" ".join(words), **filters)
    output.show(page, "\n\n".join([*map(_hit, page["records"]), _tally(page)]))


@history.command()
@click.argument("ref")
@click.option("--revision", metavar="DIGEST", help="An earlier revision.")
@with_output
def show(output: Output, ref: str, revision: str | None) -> None:
    """Print a record with its links and revisions. REF may be a digest or a commit id."""
    page = _get("/api/history/record", ref=ref, revision=revision)
    if page["status"] != "resolved":
        raise _unresolved(page)
    output.show(page, "\n\n".join(filter(None, _sections(page))))


def _get(path: str, **parameters: str | int | None) -> Json:
    given = {name: value for name, value in parameters.items() if value is not None}
    home = Home.find()
    with owned_or_served(home) as serving_port:
        if serving_port:
            # The index may be rebuilding.
            return request(home, f"{path}?{urlencode(given, errors='replace')}", timeout=None)
        from mousecat.history.offline import read_offline, search_offline

        return search_offline(home, given) if path == _SEARCH else read_offline(home, given)


def _hit(hit: Json) -> str:
    snippet = "".join(styled(span["text"], bold=span["isMatch"]) for span in hit["snippet"])
    answer = hit["answer"] and styled(f"→ {hit['answer']}", fg="green")
    only_repeats_answer = answer and not any(span["isMatch"] for span in hit["snippet"])
    lines = [*_heading(hit), answer, "" if only_repeats_answer else snippet]
    return "\n  ".join(filter(None, lines))


def _heading(summary: Json) -> list[str]:
    project = (summary["project"] or "").removeprefix("project:")
    facts = [summary["kind"], summary["standing"], project, summary["date"][:10]]
    byline = f"{' · '.join(filter(None, facts))} · {summary['ref']}"
    return [styled(summary["title"], bold=True), styled(byline, dim=True)]


def _tally(page: Json) -> str:
    total, end = page["total"], page["offset"] + len(page["records"])
    if not page["records"]:
        return f"There are only {total:,} records." if total else "No records match."
    tally = f"{page['offset'] + 1:,}-{end:,} of {total:,}."
    if page["partial"]:
        tally += " No record has every word; these have at least half."
    return f"{tally} For more: --offset {end}" if end < total else tally


def _sections(page: Json) -> Iterator[str]:
    yield "\n".join([*_heading(page["summary"]), styled(_origin(page), dim=True)])
    if page["gone"]:
        yield "This is no longer in its file."
    if page["idea"] and page["idea"]["erased"]:
        yield f"This idea is {page['idea']['erased']}, so its text is gone from every revision."
    yield styled(page["body"].strip())
    for name, text in (page["method"] or {}).items():
        yield _section(name.title(), [text])
    yield _section("Links", [_link(each, each["target"]) for each in page["links"]])
    yield _section("Cited by", [_link(each, each["ref"]) for each in page["backlinks"]])
    shown = page["summary"]["revision"]
    yield _section("Revisions", [_revision(each, shown) for each in page["revisions"]])


def _origin(page: Json) -> str:
    if page["asked"]:
        return "Asked by {client} {name}".format_map(page["asked"]["interaction"]["agent"])
    if page["idea"]:
        return "Said by {author} in {host} at {at}; not a ruling".format_map(page["idea"]["anchor"])
    source = page["source"]
    if source["kind"] == "host":
        return f"Written by {source['writtenBy'] or source['host']}; not a ruling"
    return f"From {source['path']}" + (f", line {source['line']}" if source["line"] else "")


def _section(title: str, lines: list[str]) -> str:
    return "\n  ".join([styled(title, bold=True), *map(styled, lines)]) if lines else ""


def _link(link: Json, ref: str) -> str:
    return f"{link['relation']}  {ref}  {link['title'] or '(' + link['status'] + ')'}"


def _revision(revision: Json, shown: str) -> str:
    line = "{indexedAt}  {standing:<13}  {revision}".format_map(revision)
    if revision["change"]:
        line += f"  {revision['change']}"
    return f"{line}  (shown)" if revision["revision"] == shown else line


def _unresolved(page: Json) -> Refusal:
    code, message = _FAULTS[page["status"]]
    lines = [f"  {each['ref']}  {each['title']}" for each in page["candidates"]]
    text = "\n".join([message.format_map(page) + (" Candidates:" if lines else ""), *lines])
    return Refusal(code, printable(text), **page)
