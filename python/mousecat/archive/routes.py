"""The operator's routes."""

from quart import Blueprint

from mousecat.core.home import Home
from mousecat.questions.service import Questions


def archive_routes(home: Home, questions: Questions) -> Blueprint:
    return Blueprint("archive", __name__)
