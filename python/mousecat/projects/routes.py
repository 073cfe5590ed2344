"""The operator's routes."""

from quart import Blueprint

from mousecat.projects.service import Projects


def project_routes(projects: Projects) -> Blueprint:
    return Blueprint("project", __name__)
