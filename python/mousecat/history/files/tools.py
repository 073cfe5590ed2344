"""The history tool's `index` and `coverage`."""

from functools import partial
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from mousecat.access.model import OBSERVER, OPERATOR_INTERACTION
from mousecat.core.actions import Action, ActionInput, Call, Reply
from mousecat.core.errors import Refusal
from mousecat.core.inputs import Identifier, Label
from mousecat.history.files.listing import CoverageQuery, coverage_page
from mousecat.history.files.service import Files
from mousecat.history.origins.entries import summary_of
from mousecat.history.views import SCHEMA
from mousecat.projects.records import SURFACES


class IndexRequest(ActionInput):
    field_codes = {"surfaceId": "history-surface-not-registered"}

    surface_id: Annotated[Identifier, AfterValidator(lambda id: id.strip().lower())] | None = Field(
        None, description="The project. Without it, every project."
    )
    path: Label | None = Field(None, description="One declared file. Without it, all of them.")


class CoverageRequest(ActionInput, CoverageQuery):
    pass


def file_actions(files: Files) -> dict[str, Action[Any]]:
    return {
        "index": Action(
            "Index declared files now, and wait for it. They are also indexed as they change.",
            IndexRequest,
            partial(_index, files),
            {},
            OPERATOR_INTERACTION,
            advertised=False,
        ),
        "coverage": Action(
            "List declared files: the unavailable, then the missing, then the indexed.",
            CoverageRequest,
            partial(_coverage, files),
            {"project": "kiln", "status": "unavailable"},
            OBSERVER,
            advertised=False,
        ),
    }


async def _index(files: Files, call: Call, request: IndexRequest) -> Reply:
    if request.path is None:
        await files.check(request.surface_id)
        surface = files.store.get(SURFACES, request.surface_id) if request.surface_id else None
        counts = await files.tally.counts(surface.value.project_ref if surface else None)
        return Reply({"schema": SCHEMA, "ok": True, "counts": counts})
    if request.surface_id is None:
        message = "surfaceId: must name the project that declares `path`."
        raise Refusal("history-surface-not-registered", message, http_status=400)
    summary = summary_of(await files.index(request.surface_id, request.path)).to_json()
    if OBSERVER not in call.grants:
        # A title may quote the file.
        summary["title"] = request.path
    return Reply({"schema": SCHEMA, "ok": True, "record": summary})


async def _coverage(files: Files, call: Call, request: CoverageRequest) -> Reply:
    page = await coverage_page(files, request)
    found = page.model_dump(mode="json", exclude_none=True)
    return Reply({"schema": "mousecat.history-coverage/1", "ok": True, **found})
