"""Telling a host's conversations apart, and naming each for the operator."""

import itertools

from mousecat.access.model import ANONYMOUS, Agent
from mousecat.core.actions import Call
from mousecat.core.models import digest
from mousecat.core.records import Collection, Write
from mousecat.core.store import Store

AGENTS = Collection("agents", Agent, indexes={"number": lambda agent: (f"{agent.number:012}",)})

# Neighbours start with different letters, so agents that run together differ at a glance.
_NAMES = (
    *("Alder", "Birch", "Cedar", "Dogwood", "Elm", "Fir", "Ginkgo", "Hawthorn", "Ironwood"),
    *("Juniper", "Kapok", "Larch", "Maple", "Nutmeg", "Oak", "Poplar", "Quince", "Redwood"),
    *("Spruce", "Teak", "Walnut", "Yew", "Aspen", "Beech", "Cypress", "Damson", "Ebony"),
    *("Fig", "Guava", "Hickory", "Jacaranda", "Kauri", "Linden", "Mulberry", "Neem", "Osier"),
    *("Pine", "Sycamore", "Tamarack", "Wattle"),
)


def agent_id(call: Call, conversation: str) -> str:
    return digest([call.host, conversation])[:32]


def conversation_named(name: object) -> str:
    """In a form that the caller can send back as its `sessionId`, on any later connection."""
    return f"s-{digest(name)[:24]}"


class Agents:
    def __init__(self, store: Store) -> None:
        self._store = store
        latest, _ = next(store.index(AGENTS, "number", reverse=True), (None, None))
        first_free = store.require(AGENTS, latest).value.number + 1 if latest else 0
        self._numbers = itertools.count(first_free)

    def find(self, call: Call, conversation: str) -> Agent | None:
        record = self._store.get(AGENTS, agent_id(call, conversation))
        return record.value if record else None

    def last_cwd(self, call: Call, conversation: str) -> str | None:
        agent = self.find(call, conversation)
        return agent.cwd if agent else None

    async def ensure(self, call: Call, conversation: str, cwd: str | None) -> Agent:
        await self._store.transact(lambda: self.enrol(call, conversation, cwd)[1])
        return self._store.require(AGENTS, agent_id(call, conversation)).value

    def enrol(self, call: Call, conversation: str, cwd: str | None) -> tuple[Agent, list[Write]]:
        """The agent, and what to commit along with its work if it is new or has moved."""
        id = agent_id(call, conversation)
        record = self._store.get(AGENTS, id)
        if record and cwd in (None, record.value.cwd):
            return record.value, []
        number = record.value.number if record else next(self._numbers)
        agent = Agent(
            id=id,
            host=call.host,
            verified=call.host != ANONYMOUS,
            client=call.client,
            number=number,
            name=_name(number),
            cwd=cwd,
        )
        return agent, [AGENTS.put(id, agent, record)]


def _name(number: int) -> str:
    lap, place = divmod(number, len(_NAMES))
    return f"{_NAMES[place]} {lap + 1}" if lap else _NAMES[place]
