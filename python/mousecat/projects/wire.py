"""What the page receives. Hosts get the same descriptions of files and threads."""

from typing import Literal

from pydantic import JsonValue

from mousecat.access.model import Project
from mousecat.core.models import Model
from mousecat.projects.model import Surface

NodeKind = Literal["group", "surface", "seen", "unassigned"]


class Thread(Model):
    interaction_id: str
    title: str
    source: str
    project_ref: str | None
    agent: str
    status: Literal["open", "held", "answered", "withdrawn"]
    created_at: str
    updated_at: str
    item_count: int
    open_count: int
    deferred_count: int
    held_count: int
    withdrawn_count: int


class ThreadPage(Model):
    live: list[Thread]
    archived: list[Thread]
    next: str | None


class Found(Model):
    """What lies at a declared path. `problem` says why it cannot be read."""

    path: str
    exists: bool
    is_directory: bool = False
    bytes: int | None = None
    modified_at: str | None = None
    problem: str | None = None


class Document(Found):
    """It is `truncated` if the file goes on beyond its excerpt."""

    role: str
    label: str
    required: bool
    excerpt: list[str] = []
    tail: list[str] = []
    truncated: bool = False


class DataSummary(Found):
    """Of a file, or of a folder. It is `truncated` if only the start was counted."""

    name: str
    label: str
    format: str
    truncated: bool = False
    rows: int | None = None
    parse_failures: int | None = None
    keys: list[str] | None = None
    sample_rows: list[JsonValue] | None = None
    sample_truncated: bool = False
    files: int | None = None
    file_names: list[str] | None = None


class Contents(Model):
    """A surface's files. One that is not `readable` shows only what it declares."""

    surface: Surface
    readable: bool
    documents: list[Document]


class Node(Model):
    """Something to enter in the view: `seen` is a project known only from its questions.

    Its work was asked from one of its `places`, or is among its `interaction_ids`; a group has
    those of everything beneath it. `refs` are the names that the history knows it by, and
    `surfaces` those whose files collect here.
    """

    kind: NodeKind
    id: str
    label: str
    root: str | None = None
    readable: bool = True
    members: list[str] = []
    missing: list[str] = []
    refs: list[str] = []
    surfaces: list[str] = []
    places: list[Project] = []
    interaction_ids: list[str] = []


class Overview(Model):
    nodes: list[Node]


class ProjectsWire(Model):
    """Never sent: it gathers the types to generate."""

    overview: Overview
    contents: Contents
    summary: DataSummary
    threads: ThreadPage
