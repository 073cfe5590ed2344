"""How ideas lie in the store, each under its `ideaId`."""

import re

from mousecat.bulletin.model import Idea, Pin, Quarantined, Tally
from mousecat.core.models import digest
from mousecat.core.records import Collection


def shelf_of(project: str) -> str:
    """Stands for a project in keys, which its name may be too long for."""
    return digest(project)[:16]


IDEAS = Collection(
    "ideas",
    Idea,
    indexes={
        "created": lambda idea: (idea.created_at,),
        "project": lambda idea: (shelf_of(idea.project), idea.created_at),
        "linking": lambda idea: (shelf_of(idea.project),) if idea.links else None,
    },
)
PINS = Collection("idea-pins", Pin, keeps_history=False)
TALLIES = Collection("idea-tallies", Tally, keeps_history=False)
QUARANTINE = Collection("idea-quarantine", Quarantined, keeps_history=False)

# The id of the whole bulletin's tally, and how the ids of the projects' tallies start.
WHOLE = "all"
PROJECT_TALLY = "project:"

# What a citation may not hold, or begin or end with.
_UNCITABLE = re.compile(r"[^\w.:/-]|\A[.:/-]|[.:/-]\Z", re.ASCII)


def idea_ref(idea_id: str) -> str:
    """With the id as it was typed. `citation_of` gives the ref to hand out."""
    return f"idea:{idea_id}"


def citation_of(idea_id: str) -> str:
    """A host may choose any id, so what prose could not cite is percent-encoded."""
    return idea_ref(_UNCITABLE.sub(lambda found: f"%{found[0].encode().hex('%').upper()}", idea_id))
