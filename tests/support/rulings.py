"""Making rulings, and asking what is offered for a question."""

from dataclasses import dataclass

STORE = "Which store should hold the firing logs?"
STORES = ["SQLite", "Postgres", "Flat files"]


@dataclass(frozen=True)
class Case:
    id: str
    key: str
    precedents: list

    @property
    def ref(self):
        return f"{self.id}#item-1"

    @property
    def offered(self):
        return [precedent["ref"] for precedent in self.precedents]


class Court:
    """A host that may read precedents, and the operator."""

    def __init__(self, daemon, host):
        self.daemon = daemon
        self.host = host

    def call(self, **arguments):
        place = {} if "cwd" in arguments else {"projectRef": "kiln"}
        result = self.host.call("mousecat_ask", **{**place, **arguments})
        assert "code" not in result, result
        return result

    def ask(self, prompt=STORE, options=STORES, **arguments):
        result = self.call(prompt=prompt, options=options, **arguments)
        key = f"{result['interaction']['id']}/item-1"
        return Case(result["interactionId"], key, result.get("precedents", []))

    def rule(self, answer, prompt=STORE, options=STORES, **arguments):
        """`answer` is an option, a note, or the fields of a response."""
        case = self.ask(prompt, options, **arguments)
        self.daemon.answer(case.id, **answer if isinstance(answer, dict) else {"value": answer})
        return case

    def offer(self, case):
        """What the operator's card shows."""
        return self.daemon.get("/api/precedent", key=case.key)["offer"]

    def supersede(self, older, by=None):
        return self.daemon.post("/api/rulings/supersede", key=older.key, by=by and by.key)

    def restore(self, case):
        return self.daemon.post("/api/rulings/restore", key=case.key)

    def export(self, project="kiln"):
        return self.daemon.post("/api/rulings/export", project=project)["markdown"]
