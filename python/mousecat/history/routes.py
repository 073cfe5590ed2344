"""The operator's routes."""

from quart import Blueprint

from mousecat.history.service import History


def history_routes(history: History) -> Blueprint:
    return Blueprint("history", __name__)
