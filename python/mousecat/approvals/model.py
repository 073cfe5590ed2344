"""An approval: one host's one request, waiting for the operator's consent."""

from typing import Literal

from mousecat.access.model import Agent, Project
from mousecat.core.inputs import Identifier, Input, Label
from mousecat.core.models import Model

# Only a grant can be given `always`, and only a host's own prompt can be `held` for its terminal.
Decision = Literal["once", "always", "no", "held"]
Status = Literal["pending", "used", "retired"] | Decision


class Asker(Model):
    agent: Agent
    project: Project | None = None


class FolderAccess(Model):
    """Reading a folder: once, to `survey` its names, or its `paths` from now on.

    `root` is where the host's `named_root` really leads. `private_paths` may hold secrets.
    """

    purpose: Literal["survey", "register"]
    root: str
    named_root: str
    paths: list[str] = []
    private_paths: list[str] = []


class Approval(Model):
    """A call that lacks a `grant` or a `folder`, or the permission prompt of an `asker`'s host.

    A call's `id` is the digest of the host, what it lacks and the exact request.
    """

    id: str
    host: str
    verified: bool
    client: str
    grant: str = ""
    grant_allows: str = ""
    folder: FolderAccess | None = None
    asker: Asker | None = None
    tool: str
    request: str
    sensitive: bool = False
    status: Status = "pending"
    note: str | None = None
    created_at: str
    decided_at: str | None = None

    @property
    def decisions(self) -> tuple[Decision, ...]:
        if self.asker:
            return ("once", "held", "no")
        return ("once", "no") if self.folder else ("once", "always", "no")


class Decide(Input):
    id: Identifier
    revision: int
    decision: Decision
    note: Label | None = None
