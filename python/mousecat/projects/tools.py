from mousecat.core.actions import Action, ActionInput, Call, Reply, Tool
from mousecat.projects.service import Projects


async def _unbuilt(call: Call, request: ActionInput) -> Reply:
    raise NotImplementedError


def projects_tool(projects: Projects) -> Tool:
    return Tool("projects", "Projects", "", {"list": Action("", ActionInput, _unbuilt, {})})
