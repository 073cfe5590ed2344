"""Receipts: that checks ran on a tree, and how they ended. No prompt, path, command or output."""

from collections import OrderedDict
from collections.abc import Iterator
from itertools import islice, takewhile

from mousecat.checks.model import Category, Kind, Mode, ModelClass, Verification
from mousecat.checks.places import Place
from mousecat.checks.setups import Setup
from mousecat.core.clock import ordered_uuid, timestamp
from mousecat.core.models import Json, Model, digest
from mousecat.core.records import Collection, Write
from mousecat.core.store import Store

# The last of a tally's counts of retries is for this many or more.
MOST_RETRIES_COUNTED = 3

_MOST_COUNTED_SINCE = 1_000
_COMMANDS_REMEMBERED = 500


class CheckOutcome(Model):
    kind: Kind
    passed: bool


class Work(Model):
    """What the checks were run for. Only an execution has a `policy_id`."""

    mode: Mode = "coding"
    task_category: Category = "unknown"
    retry_count: int = 0
    policy_id: str | None = None


class CheckReceipt(Model):
    """Its id is its digest. `is_detected` says that Mousecat chose the commands, not the host."""

    signal_id: str
    recorded_at: str
    host: str
    project: str
    checkout_id: str
    subfolder_id: str | None = None
    repository: str
    model_digest: str | None
    model_class: ModelClass
    execution_profile_id: str | None
    work: Work
    passed: bool
    outcomes: list[CheckOutcome]
    is_detected: bool
    duration_ms: int
    tree_digest: str

    def as_signal(self) -> Json:
        deciding = [each for each in self.outcomes if not each.passed] or self.outcomes
        result = "passed" if self.passed else "failed"
        return {
            "signal_id": self.signal_id,
            "scope": {
                "repository": self.repository,
                "model_class": self.model_class,
                "mode": self.work.mode,
                "task_category": self.work.task_category,
            },
            "model_digest": self.model_digest and f"sha256:{self.model_digest}",
            "execution_profile_id": self.execution_profile_id,
            "outcome": result,
            "duration_ms": self.duration_ms,
            "retry_count": self.work.retry_count,
            "verifier_category": deciding[0].kind if deciding else "none",
            "verifier_result": result,
            "tree_digest": self.tree_digest,
        }


class Tally(Model):
    """The receipts of one model in a project, or of one policy. `retries` is a histogram."""

    label: str | None = None
    runs: int = 0
    passed: int = 0
    retries: list[int] = [0] * (MOST_RETRIES_COUNTED + 1)
    total_retries: int = 0

    def counting(self, receipt: CheckReceipt, label: str | None) -> "Tally":
        retries = list(self.retries)
        retries[min(receipt.work.retry_count, MOST_RETRIES_COUNTED)] += 1
        return Tally(
            label=label or self.label,
            runs=self.runs + 1,
            passed=self.passed + receipt.passed,
            retries=retries,
            total_retries=self.total_retries + receipt.work.retry_count,
        )


CHECK_RECEIPTS = Collection(
    "check-receipts",
    CheckReceipt,
    indexes={"checkout": lambda each: (each.checkout_id, each.recorded_at)},
    keeps_history=False,
)
CHECK_TALLIES = Collection("check-tallies", Tally, keeps_history=False)


def receipt_for(
    host: str,
    place: Place,
    setup: Setup | None,
    work: Work,
    verification: Verification,
    tree_digest: str,
) -> CheckReceipt:
    return CheckReceipt(
        signal_id=f"signal-{ordered_uuid()}",
        recorded_at=timestamp(),
        host=host,
        project=place.project,
        checkout_id=place.checkout_id,
        subfolder_id=place.subfolder_id,
        repository=setup.repository if setup else place.project,
        model_digest=setup.model_digest if setup else None,
        model_class=setup.model_class if setup else "unknown",
        execution_profile_id=setup.profile_id if setup else None,
        work=work,
        passed=verification.passed,
        outcomes=[CheckOutcome(kind=each.kind, passed=each.passed) for each in verification.checks],
        # A card shows it for the whole checkout, so to pick a folder of it is to pick the checks.
        is_detected=verification.plan.is_detected and not place.prefix,
        duration_ms=round(sum(each.duration_sec for each in verification.checks) * 1000),
        tree_digest=tree_digest,
    )


class Receipts:
    def __init__(self, store: Store) -> None:
        self._store = store
        # They are never stored, but while the daemon knows them a card can show them.
        self.commands: OrderedDict[str, list[str]] = OrderedDict()

    def get(self, hash: str) -> CheckReceipt | None:
        record = self._store.get(CHECK_RECEIPTS, hash)
        return record.value if record else None

    async def add(
        self,
        receipt: CheckReceipt,
        seen: Verification,
        model: str | None,
        *,
        is_counted: bool = True,
    ) -> str:
        hash = digest(receipt.to_json())
        tally_ids = [f"model/{receipt.project}/{receipt.model_digest or ''}"]
        if receipt.work.policy_id:
            tally_ids.append(f"policy/{receipt.work.policy_id}")

        def plan() -> list[Write]:
            writes = [CHECK_RECEIPTS.create(hash, receipt)]
            for id in tally_ids if is_counted else ():
                current = self._store.get(CHECK_TALLIES, id)
                tally = current.value if current else Tally()
                writes.append(CHECK_TALLIES.put(id, tally.counting(receipt, model), current))
            return writes

        await self._store.transact(plan)
        self.commands[hash] = seen.plan.command_lines
        if len(self.commands) > _COMMANDS_REMEMBERED:
            self.commands.popitem(last=False)
        return hash

    def count_since(self, place: Place, after: str) -> int:
        newest = self._store.index(CHECK_RECEIPTS, "checkout", place.checkout_id, reverse=True)
        times = (self._store.require(CHECK_RECEIPTS, id).value.recorded_at for id, _ in newest)
        recent = takewhile(lambda time: time >= after, islice(times, _MOST_COUNTED_SINCE))
        return sum(1 for _ in recent)

    def by_model(self, project: str) -> Iterator[tuple[str, Tally]]:
        """The digest is empty for the receipts of hosts that pinned no model."""
        for record in self._store.records(CHECK_TALLIES, f"model/{project}/"):
            yield record.id.rpartition("/")[2], record.value

    def of_policy(self, policy_id: str) -> Tally:
        record = self._store.get(CHECK_TALLIES, f"policy/{policy_id}")
        return record.value if record else Tally()
