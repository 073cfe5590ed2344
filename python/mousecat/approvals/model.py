"""An approval: one host's one request, waiting for the operator's consent."""

from typing import Literal

from mousecat.access.model import Agent, Pin, Project
from mousecat.core.inputs import Identifier, Input, Label
from mousecat.core.models import Model

# Only a grant can be given `always`, and only a host's own prompt can be `held` for its terminal.
Decision = Literal["once", "always", "no", "held"]
Status = Literal["pending", "used", "retired"] | Decision
Access = Literal["read", "write", "consequential-write"]
Via = Literal["invoke", "delegation", "workbench", "bridge"]
OperationKind = Literal["read", "write", "job", "runtime"]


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


class Forwarding(Model):
    """A call to an upstream. The card's `request` is its whole payload.

    `target` is a digest of where the upstream points. `description` is the upstream's own text.
    """

    via: Via
    upstream: str
    target: str
    capability: str
    access: Access
    description: str

    @property
    def pin(self) -> Pin:
        return Pin(target=self.target, only_reads=self.access == "read")


class AppOperation(Model):
    id: str
    scope: str
    kind: OperationKind
    description: str


class AppAccess(Model):
    """Calling these `operations` in one tab, as often as the host likes, for a time.

    Mousecat vouches for `origin`. `intent` is the host's text, and the other words are the app's.
    """

    origin: str
    app: str
    project: str
    intent: str
    scopes: list[str]
    operations: list[AppOperation]
    lifetime_seconds: int


class CodeRun(Model):
    """Running a host's commands in a project. The card's `request` has the folder and commands.

    With a `model`, the code that it writes runs too.
    """

    project: str
    model: str | None = None
    lifetime_seconds: int


class Patch(Model):
    """A model's change that passed its checks. The card's `request` has the task and the diff.

    `why_unlanded` is added if the operator approves it and it is then not applied.
    """

    project: str
    model: str
    paths: list[str]
    checks: list[str]
    passed_before: bool
    why_unlanded: str | None = None


class Approval(Model):
    """A call that lacks a `grant` or a `folder`, or the permission prompt of an `asker`'s host.

    A consequential `forwarding` needs a card even when it lacks no grant, as do a `pairing` and a
    `patch`.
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
    forwarding: Forwarding | None = None
    pairing: AppAccess | None = None
    code_run: CodeRun | None = None
    patch: Patch | None = None
    tool: str
    request: str
    sensitive: bool = False
    status: Status = "pending"
    note: str | None = None
    created_at: str
    decided_at: str | None = None

    @property
    def is_consequential(self) -> bool:
        return self.forwarding is not None and self.forwarding.access == "consequential-write"

    @property
    def is_awaited(self) -> bool:
        """Whether it means something only to a task that is waiting for it right now."""
        return bool(self.asker or self.pairing or self.patch)

    def shows_all_of(self, card: "Approval") -> bool:
        """Whether whoever decided this was told everything that `card`, of the same id, says.

        A link or an upstream may lead elsewhere by now, a tool may have turned destructive, or
        the host may have lost its grant.
        """
        if self.forwarding and card.forwarding:
            then, now = self.forwarding, card.forwarding
            # A workbench makes checks of its own, which a direct call would skip.
            is_same_call = (then.via, then.target, then.access) == (now.via, now.target, now.access)
            return is_same_call and card.grant in ("", self.grant)
        return self.folder == card.folder

    @property
    def decisions(self) -> tuple[Decision, ...]:
        if self.asker:
            return ("once", "held", "no")
        gives_no_grant = self.folder or self.pairing or self.patch or self.is_consequential
        return ("once", "no") if gives_no_grant else ("once", "always", "no")


class Decide(Input):
    id: Identifier
    revision: int
    decision: Decision
    note: Label | None = None
