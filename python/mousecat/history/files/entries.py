"""A file's parts as entries of the history."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from mousecat.core.limits import LINKS_PER_RECORD
from mousecat.core.redaction import SECRET
from mousecat.history.files.formats.parts import Part
from mousecat.history.files.jobs import Read
from mousecat.history.files.survey import Declared
from mousecat.history.model import Entry, FileSource, Link
from mousecat.history.records import source_ref
from mousecat.projects.model import Surface


@dataclass
class FileEntries:
    """The file's own record comes first. It lists as many of the others as a record may link to,
    and the rest link to it instead.
    """

    surface: Surface
    declared: Declared
    read: Read
    parts: list[Part]
    indexed_at: str

    def entry(self, index: int) -> Entry:
        part = self.parts[index]
        return Entry(
            ref=self._ref(part.slug),
            kind=self.read.kind,
            title=self._title(part),
            body=part.body,
            project=self.surface.project_ref,
            date=part.date or self.read.modified_at,
            standing="redacted" if SECRET in part.body else "source-record",
            source=FileSource(
                surface_id=self.surface.surface_id,
                path=self.declared.job.path,
                label=self.declared.label,
                headings=part.headings,
                line=part.line,
                format=self.read.shown_as,
            ),
            aliases=[] if index else [self.read.digest, f"{self._ref()}@sha256:{self.read.digest}"],
            links=[*self._structure(index), *map(self._reference, part.links)],
            indexed_at=self.indexed_at,
        )

    @cached_property
    def _name(self) -> str:
        """A folder's label is not the name of any one file in it."""
        label = None if self.declared.is_in_folder else self.declared.label
        return label or self.read.title or PurePosixPath(self.declared.job.path).name

    def _title(self, part: Part) -> str:
        if part.headings and part.headings[-1] != self._name:
            return f"{self._name}: {part.headings[-1]}"
        _, is_continued, number = part.slug.partition(".")
        return f"{self._name}, part {number}" if is_continued else self._name

    def _structure(self, index: int) -> list[Link]:
        if index > LINKS_PER_RECORD:
            return [Link(relation="part-of", target=self._ref(), basis="Section of the file")]
        listed = [] if index else self.parts[1 : LINKS_PER_RECORD + 1]
        return [
            Link(relation="contains", target=self._ref(part.slug), basis="Section of the file")
            for part in listed
        ]

    def _reference(self, link: str) -> Link:
        target = source_ref(self.surface.surface_id, link)
        return Link(relation="references", target=target, basis="Linked in the text")

    def _ref(self, slug: str = "") -> str:
        return source_ref(self.surface.surface_id, self.declared.job.path, slug)
