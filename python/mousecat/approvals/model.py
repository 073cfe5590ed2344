"""An approval: one host's one request, waiting for the operator's consent."""

from typing import Literal

from mousecat.core.inputs import Identifier, Input
from mousecat.core.models import Model

Decision = Literal["once", "always", "no"]


class Approval(Model):
    """Its `id` is the digest of the host, the grant and the exact request."""

    id: str
    host: str
    verified: bool
    client: str
    grant: str
    grant_allows: str
    tool: str
    request: str
    sensitive: bool = False
    status: Literal["pending", "once", "used", "always", "no"] = "pending"
    created_at: str
    decided_at: str | None = None


class Decide(Input):
    id: Identifier
    revision: int
    decision: Decision
