from typing import Any

from mousecat.core.actions import Action, ActionInput, Call, Reply
from mousecat.history.files.service import Files


async def _unbuilt(call: Call, request: ActionInput) -> Reply:
    raise NotImplementedError


def file_actions(files: Files) -> dict[str, Action[Any]]:
    return {"index": Action("", ActionInput, _unbuilt, {})}
