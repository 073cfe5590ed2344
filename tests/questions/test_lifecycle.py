"""A seeded state machine: whatever the host and the operator do, the daemon follows the model."""

from dataclasses import dataclass

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    Bundle,
    RuleBasedStateMachine,
    invariant,
    rule,
    run_state_machine_as_test,
)

PENDING = {"open", "deferred"}
PRECEDENCE = ("pending", "held", "lost", "answered", "withdrawn")
ITEM_IDS = ["a", "b", "c"]
SOME_ITEMS = st.lists(st.sampled_from(ITEM_IDS), min_size=1, unique=True)


@dataclass
class Expected:
    sensitive: bool
    status: str = "open"
    note: str | None = None
    draft: str | None = None
    corrections: int = 0


def test_the_item_lifecycle(daemon, host):
    class Lifecycle(RuleBasedStateMachine):
        interactions = Bundle("interactions")

        def __init__(self):
            super().__init__()
            self.model = {}
            # Or a later restart would lose what earlier examples left open.
            daemon.restart()
            self.open_before = daemon.counts()["openQuestions"]

        @rule(target=interactions, sensitive=st.sets(st.sampled_from(ITEM_IDS)))
        def ask(self, sensitive):
            items = [{"id": id, "prompt": "?", "sensitive": id in sensitive} for id in ITEM_IDS]
            id = host.ask(items=items)
            self.model[id] = {item_id: Expected(item_id in sensitive) for item_id in ITEM_IDS}
            return id

        @rule(
            id=interactions,
            command=st.sampled_from(["respond", "hold", "defer", "correct"]),
            item_ids=SOME_ITEMS,
            note=st.sampled_from(["yes", "no"]),
        )
        def operate(self, id, command, item_ids, note):
            items = [self.model[id][item_id] for item_id in item_ids]
            allowed_from = {"answered"} if command == "correct" else PENDING
            allowed = all(item.status in allowed_from for item in items)
            responses = [{"itemId": item_id, "notes": note} for item_id in item_ids]
            assert daemon.command(command, id, *responses)["ok"] == allowed
            for item in items if allowed else []:
                item.status = {"hold": "held", "defer": "deferred"}.get(command, "answered")
                item.corrections += command == "correct"
                if command != "defer":
                    item.note, item.draft = note, None

        @rule(id=interactions, item_ids=st.none() | SOME_ITEMS)
        def withdraw(self, id, item_ids):
            items = [self.model[id][item_id] for item_id in item_ids or ITEM_IDS]
            pending = [item for item in items if item.status in PENDING]
            names_a_response = item_ids and any(item.note for item in items)
            allowed = bool(pending) and not names_a_response
            result = host.widget("close", interactionId=id, itemIds=item_ids)
            assert (result["status"] != "unavailable") == allowed
            for item in pending if allowed else []:
                item.status, item.draft = "withdrawn", None if item.sensitive else item.draft

        @rule(id=interactions, position=st.sampled_from(range(len(ITEM_IDS))))
        def draft(self, id, position):
            record = daemon.records(id, "items")[position]
            item = self.model[id][ITEM_IDS[position]]
            saved = daemon.post(
                "/api/drafts",
                key=record["id"],
                revision=record["revision"],
                writer="tab",
                answer={"notes": "draft"},
            )
            is_kept = item.status == "withdrawn" and not item.sensitive
            assert saved["ok"] == (item.status in {*PENDING, "answered"} or is_kept)
            item.draft = "draft" if saved["ok"] else item.draft

        @rule()
        def restart(self):
            daemon.restart()
            for item in (item for each in self.model.values() for item in each.values()):
                if item.sensitive and item.status == "held":
                    item.note = "[sensitive-redacted]"
                elif item.sensitive and item.status != "withdrawn":
                    item.status, item.note, item.draft = "lost", None, None

        @invariant()
        def the_host_sees_exactly_what_the_operator_did(self):
            for id, items in self.model.items():
                result = host.collect(id)
                assert result["status"] == overall_status(items.values())
                assert [
                    (each["itemId"], each["status"], each["notes"], each.get("corrections", 0))
                    for each in result["responses"]
                ] == [
                    (item_id, item.status, item.note, item.corrections)
                    for item_id, item in items.items()
                    if item.note
                ]
                drafted = [draft["id"][-1] for draft in daemon.records(id, "drafts")]
                assert drafted == [item_id for item_id, item in items.items() if item.draft]

        @invariant()
        def the_open_count_is_right(self):
            items = [item for each in self.model.values() for item in each.values()]
            expected = sum(item.status in PENDING for item in items)
            assert daemon.counts()["openQuestions"] - self.open_before == expected

    run_state_machine_as_test(Lifecycle, settings=settings(max_examples=12, stateful_step_count=25))


def overall_status(items):
    statuses = {"pending" if item.status in PENDING else item.status for item in items}
    first = next(each for each in PRECEDENCE if each in statuses)
    return "withdrawn" if first == "lost" else first
