"""The operator's routes."""

from quart import Blueprint

from mousecat.history.files.service import Files


def file_routes(files: Files) -> Blueprint:
    return Blueprint("file", __name__)
