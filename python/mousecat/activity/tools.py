"""`mousecat_visualize`."""

from mousecat.access.rules import AS_MUCH_AS_HELD
from mousecat.activity.picture import Picture, Wanted
from mousecat.activity.service import Activity
from mousecat.core.actions import Action, Call, Reply, Tool

_DESCRIPTION = (
    "A short, redacted picture of the work: which agents are on what, who waits for whom, "
    "and the latest events, also as a graph."
)


def visualize_tool(activity: Activity) -> Tool:
    async def read(call: Call, request: Wanted) -> Reply:
        return Reply(await Picture(activity, call, request).take())

    action = Action(
        "Agents, asks, queue items and events: every host's for an observer, else your host's.",
        Wanted,
        read,
        {"includeEvents": True, "limit": 10},
        AS_MUCH_AS_HELD,
    )
    return Tool("visualize", "Visualize", _DESCRIPTION, {"read": action}, read_only=True)
