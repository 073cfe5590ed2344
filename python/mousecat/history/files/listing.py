"""A page of coverage, for a host or for the operator."""

from typing import Annotated

from mousecat.core import limits
from mousecat.core.inputs import Input, Label, PageCursor, accepted
from mousecat.history.files.coverage import COVERAGE, Status, listed
from mousecat.history.files.service import Files
from mousecat.history.model import Coverage
from mousecat.history.wire import CoveragePage


class CoverageQuery(Input):
    project: Annotated[Label | None, accepted("project", "projectRef")] = None
    status: Status | None = None
    after: PageCursor | None = None


async def coverage_page(
    files: Files, query: CoverageQuery, most_bytes: int = limits.RESULT_PAGE_BYTES
) -> CoveragePage:
    counts = await files.tally.counts(query.project)
    shown: list[Coverage] = []
    size = 0
    last = None
    for id, cursor in listed(files.store, query.project, query.status, query.after):
        file = files.store.require(COVERAGE, id).value
        size += len(file.model_dump_json().encode())
        if shown and size > most_bytes:
            return CoveragePage(counts=counts, files=shown, next=last)
        shown.append(file)
        last = cursor
    return CoveragePage(counts=counts, files=shown, next=None)
