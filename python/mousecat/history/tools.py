from mousecat.core.actions import Tool
from mousecat.history.files.service import Files
from mousecat.history.files.tools import file_actions
from mousecat.history.service import History


def history_tool(history: History, files: Files) -> Tool:
    return Tool("history", "History", "", file_actions(files), core=True)
