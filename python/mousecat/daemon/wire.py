"""What the page receives. `make generate` turns these models into its TypeScript types."""

from typing import Literal

from mousecat.access.model import HostListing
from mousecat.activity.wire import ActivityWire
from mousecat.approvals.model import Approval
from mousecat.bulletin.wire import BulletinWire
from mousecat.checks.wire import ChecksWire
from mousecat.connectors.wire import ConnectorsWire
from mousecat.core.models import Model
from mousecat.execution.policies.wire import BookListing
from mousecat.feeds.model import Outcome
from mousecat.feeds.observation.wire import ObservationMessage
from mousecat.feeds.wire import FeedsMessage, FrameHeader, Images, Still, StreamMessage
from mousecat.graphs.wire import GraphsWire
from mousecat.history.wire import HistoryWire
from mousecat.notifications.model import NotificationStatus
from mousecat.precedents.wire import PrecedentsWire
from mousecat.projects.wire import ProjectsWire
from mousecat.questions.model import Draft, Interaction, Item, Receipt
from mousecat.registry.wire import RegistryWire
from mousecat.workbench.apps.wire import AppListing
from mousecat.workbench.wire import WorkbenchWire
from mousecat.worlds.wire import World


class _Record(Model):
    id: str
    revision: int
    sequence: int


class InteractionRecord(_Record):
    collection: Literal["interactions"]
    value: Interaction


class ItemRecord(_Record):
    collection: Literal["items"]
    value: Item


class DraftRecord(_Record):
    """Its value is null once the draft has been sent or discarded."""

    collection: Literal["drafts"]
    value: Draft | None


class ReceiptRecord(_Record):
    collection: Literal["receipts"]
    value: Receipt


class ApprovalRecord(_Record):
    collection: Literal["approvals"]
    value: Approval


class Update(Model):
    """One message of the live socket.

    `reset` starts a full load and `synced` says that nothing more is queued. `sequence` is where
    to resume, and null until a full load has ended. `waiting` is null when it has not changed.
    `changed` names the collections written to, so that views know what to fetch again. It also
    has `connectors` when the health of one has changed, and `apps` when a pairing has.
    `fault` says why a record is left out.
    """

    records: list[InteractionRecord | ItemRecord | DraftRecord | ReceiptRecord | ApprovalRecord]
    reset: bool
    synced: bool
    run: str
    sequence: int | None
    waiting: list[str] | None
    changed: list[str]
    fault: str | None


class Wire(Model):
    """Never sent: it gathers the types to generate."""

    update: Update
    watched: FeedsMessage | StreamMessage | FrameHeader | Images
    observed: ObservationMessage
    still: Still
    outcome: Outcome
    hosts: HostListing
    connectors: ConnectorsWire
    workbenches: WorkbenchWire
    apps: AppListing
    checks: ChecksWire
    policies: BookListing
    notifications: NotificationStatus
    projects: ProjectsWire
    history: HistoryWire
    precedents: PrecedentsWire
    registry: RegistryWire
    activity: ActivityWire
    bulletin: BulletinWire
    graphs: GraphsWire
    world: World
