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


class Approval(Model):
    """A call that lacks a `grant`, or the permission prompt of an `asker`'s own host.

    The `id` of the first is the digest of the host, the grant and the exact request.
    """

    id: str
    host: str
    verified: bool
    client: str
    grant: str = ""
    grant_allows: str = ""
    asker: Asker | None = None
    tool: str
    request: str
    sensitive: bool = False
    status: Status = "pending"
    note: str | None = None
    created_at: str
    decided_at: str | None = None


class Decide(Input):
    id: Identifier
    revision: int
    decision: Decision
    note: Label | None = None
