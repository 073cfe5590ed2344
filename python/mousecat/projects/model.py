"""What is stored about a project: a surface is one folder, and a group gathers several."""

from typing import Literal

from mousecat.core.limits import MIB
from mousecat.core.models import Model


class GoverningDocument(Model):
    role: str
    path: str
    label: str | None = None
    excerpt_lines: int = 12
    tail_lines: int = 0
    required: bool = True


class DataSource(Model):
    """A file, or a folder that declares every file beneath it."""

    name: str
    path: str
    format: Literal["json", "jsonl", "text"]
    label: str | None = None
    max_bytes: int = 2 * MIB
    data_schema: str | None = None


class Surface(Model):
    """Its `root` is resolved. With no `permitted_by`, only `projects.roots` opens it."""

    surface_id: str
    project_ref: str
    project_kind: str
    root: str
    identity_markers: list[str] = []
    governing_documents: list[GoverningDocument] = []
    data_sources: list[DataSource] = []
    interaction_ids: list[str] = []
    permitted_by: Literal["operator", "approval"] | None = None
    registered_by: str
    registered_at: str


class Group(Model):
    group_id: str
    label: str
    project_ref: str | None = None
    member_surface_ids: list[str]
