"""The operator's routes."""

from quart import Blueprint

from mousecat.precedents.service import Precedents


def precedent_routes(precedents: Precedents) -> Blueprint:
    return Blueprint("precedent", __name__)
