"""What hosts send to `mousecat_projects`."""

from typing import Annotated, ClassVar

from pydantic import Field

from mousecat.core.actions import ActionInput
from mousecat.core.inputs import Label, everyday
from mousecat.projects.declarations import DeclaredGroup, DeclaredSurface, Id, ProjectRef, Root
from mousecat.projects.work import ThreadCursor


class Paged(ActionInput):
    page: Annotated[int, Field(ge=0, description="From an earlier page's `next`.")] = 0


class DraftRequest(ActionInput):
    field_codes: ClassVar = {"root": "project-surface-root-required"}

    root: Annotated[Root, everyday("A folder's absolute path.")]
    note: Label | None = Field(None, description="Returned with the draft.")


class Register(ActionInput):
    surface: Annotated[DeclaredSurface | None, everyday()] = None
    group: Annotated[DeclaredGroup | None, everyday()] = None


class Named(ActionInput):
    field_codes: ClassVar = {
        "surfaceId": "unknown-project-surface",
        "groupId": "unknown-project-group",
    }

    surface_id: Annotated[Id | None, everyday()] = None
    group_id: Annotated[Id | None, everyday()] = None


class Describe(Named, Paged):
    project_ref: Annotated[ProjectRef | None, everyday()] = None


class Threads(Named):
    project_ref: Annotated[ProjectRef | None, everyday()] = None
    page: ThreadCursor | None = Field(None, description="From an earlier page's `next`.")


class Data(ActionInput):
    field_codes: ClassVar = {
        "surfaceId": "unknown-project-surface",
        "source": "project-surface-data-source-unknown",
    }

    surface_id: Annotated[Id, everyday()]
    source: Annotated[Id, everyday("A data source's name.")]
