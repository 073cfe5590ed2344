"""Publish a simulation or game to Mousecat, from plain synchronous code. See `docs/feeds.md`."""

from mousecat.sdk.commands import Command
from mousecat.sdk.feed import Feed

__all__ = ["Command", "Feed"]
