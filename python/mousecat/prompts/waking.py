"""An idle agent's hook waits here, until there is an answer to wake it for."""

from dataclasses import dataclass, field

import trio

from mousecat.access.agents import agent_id
from mousecat.core.actions import Call
from mousecat.core.pulse import Pulse
from mousecat.prompts.model import Event
from mousecat.prompts.sessions import Sessions
from mousecat.questions.news import unheard
from mousecat.questions.receipts import agent_owner
from mousecat.questions.records import INTERACTIONS, RESPONDED, Standing, has_pending
from mousecat.questions.service import Questions

# It holds no outside text, because a host may pass it off as the user's own words.
WAKE_MESSAGE = (
    "Mousecat: the operator has responded to a question of yours. To read the answer, call "
    'mousecat_widget with action "list", and with your sessionId if you have used one.'
)

# Lets a batch of answers land, and the agent's own call get there first.
_GATHER_SECONDS = 0.5
# The tool's result and the end of the turn are reported by processes that start in any order.
_LATE_REPORT_SECONDS = 1


@dataclass(frozen=True)
class Waking:
    questions: Questions
    sessions: Sessions
    pulse: Pulse
    # By agent, the latest response that it was woken for. One that ignores it is left in peace.
    _woken_through: dict[str, int] = field(default_factory=dict)

    async def until_answered(self, call: Call, event: Event) -> bool:
        """False as soon as the agent has nothing left to be woken for."""
        await trio.sleep(_LATE_REPORT_SECONDS)
        while True:
            changed = self.pulse.next
            conversations = self.sessions.conversations(call.host, event)
            if any(self._take_news(agent_id(call, each)) for each in conversations):
                return True
            if not any(self._expects_an_answer(call, each) for each in conversations):
                return False
            await changed.wait()
            await trio.sleep(_GATHER_SECONDS)

    def _take_news(self, agent: str) -> bool:
        store = self.questions.store
        news = (Standing(store, each) for each in unheard(self.questions, agent))
        latest = max((standing.latest_change(RESPONDED) for standing in news), default=0)
        if latest <= self._woken_through.get(agent, 0):
            return False
        self._woken_through[agent] = latest
        return True

    def _expects_an_answer(self, call: Call, conversation: str) -> bool:
        store = self.questions.store
        agent = self.questions.agents.find(call, conversation)
        ids = self.questions.receipts.uncollected(agent_owner(agent), None) if agent else ()
        asked = (store.require(INTERACTIONS, id).value for id, _ in ids)
        return any(has_pending(store, each) and not each.captured for each in asked)
