"""How projects lie in the store, each under its own id."""

from mousecat.core.records import Collection
from mousecat.projects.model import Group, Surface

SURFACES = Collection("surfaces", Surface, keeps_history=False)
GROUPS = Collection("groups", Group, keeps_history=False)
