"""What the page receives from the history's routes."""

from typing import Literal

from mousecat.core.models import Model
from mousecat.history.model import Coverage, FileSource, HostSource, Link, Method
from mousecat.questions.model import Interaction, Item


class Span(Model):
    text: str
    is_match: bool


class Summary(Model):
    ref: str
    revision: str
    title: str
    kind: str
    project: str | None
    date: str
    standing: str
    indexed_at: str
    versions: int


class Hit(Summary):
    """`origin` says in words where it came from. `answer` is a ruling in brief.

    If nothing in `snippet` matches, `title_snippet` shows what does in the title.
    """

    origin: str
    answer: str | None
    snippet: list[Span]
    title_snippet: list[Span] = []


class Facets(Model):
    """Each count holds the query and every other filter. `months` is keyed YYYY-MM."""

    kinds: dict[str, int]
    projects: dict[str, int]
    standings: dict[str, int]
    months: dict[str, int]


class SearchPage(Model):
    """It is `partial` if no record has every word, so that these have only some."""

    total: int
    offset: int
    limit: int
    records: list[Hit]
    facets: Facets
    partial: bool = False


class ResolvedLink(Link):
    """`ref` is the record to open: the target of a link, or the source of a backlink."""

    ref: str | None
    title: str | None
    status: Literal["resolved", "ambiguous", "unresolved", "unresolved-revision"]


class Revision(Model):
    revision: str
    date: str
    indexed_at: str
    standing: str


class Superseded(Model):
    """`by` is the ref of the newer ruling, if there is one."""

    by: str | None
    at: str


class Asked(Model):
    """An interaction as it stood at a revision. `superseded` is by item key."""

    interaction: Interaction
    items: list[Item]
    superseded: dict[str, Superseded]


class RecordPage(Model):
    """A question has `asked` and no `source`. `item_id` is the item that the ref named.

    Its `body` only puts `asked` into words. `backlinks` are the newest of `backlink_count`.
    """

    status: Literal["resolved"] = "resolved"
    summary: Summary
    body: str
    source: HostSource | FileSource | None = None
    method: Method | None = None
    asked: Asked | None = None
    item_id: str | None = None
    gone: bool = False
    aliases: list[str]
    links: list[ResolvedLink] = []
    backlinks: list[ResolvedLink] = []
    backlink_count: int = 0
    revisions: list[Revision]
    current_revision: str


class Unresolved(Model):
    status: Literal["ambiguous", "unresolved", "unresolved-revision"]
    requested: str
    candidates: list[Summary]


class CoveragePage(Model):
    """`counts` is by status, over every page."""

    counts: dict[str, int]
    files: list[Coverage]
    next: str | None


class HistoryWire(Model):
    """Never sent: it gathers the types to generate."""

    search: SearchPage
    record: RecordPage | Unresolved
    coverage: CoveragePage
