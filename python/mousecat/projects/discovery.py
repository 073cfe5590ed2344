"""Drafts of surfaces, for a host to register. Every call blocks."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from mousecat.core.errors import Refusal
from mousecat.core.models import Json
from mousecat.projects.drafting import Survey, entries_of, survey
from mousecat.projects.names import id_from
from mousecat.projects.remotes import remotes_of

DRAFT_SCHEMA = "mousecat.project-surface.draft/1"


def child_folders(roots: Sequence[Path]) -> list[str]:
    """A root that is not there, as on a drive that is not mounted, has none."""
    children: list[str] = []
    for root in roots:
        with suppress(Refusal):
            _, folders = entries_of(str(root))
            children += [str(root / name) for name in folders if not (root / name).is_symlink()]
    return list(dict.fromkeys(children))


def draft_of(root: str, *, proposes: bool) -> Json:
    """With `proposes`, a folder that does not qualify still gets a surface, as its `proposal`."""
    found = survey(root)
    remotes = [remote.to_json() for remote in remotes_of(root)]
    evidence = {"root": root, "qualified": not found.shortfall, "gitRemotes": remotes}
    if not found.shortfall:
        return {"schema": DRAFT_SCHEMA, "draft": _surface(found), "evidence": evidence}
    unqualified = {"draft": None, "evidence": {**evidence, "reason": found.shortfall}}
    proposal = {"proposal": _surface(found)} if proposes and found.documents else {}
    return {"schema": DRAFT_SCHEMA, **unqualified, **proposal}


def discovered(root: str) -> Json:
    """One folder that cannot be read does not hide the others."""
    try:
        return draft_of(root, proposes=False)
    except Refusal as refusal:
        evidence = {"root": root, "qualified": False, "reason": refusal.code, "gitRemotes": []}
        return {"schema": DRAFT_SCHEMA, "draft": None, "evidence": evidence}


def _surface(found: Survey) -> Json:
    return {
        "schema": "mousecat.project-surface/1",
        "surfaceId": id_from(found.name, "project"),
        "projectRef": f"project:{found.name}",
        "projectKind": found.kind,
        "root": found.root,
        "identityMarkers": found.markers,
        "governingDocuments": [each.model_dump(exclude_defaults=True) for each in found.documents],
        "dataSources": [each.model_dump(exclude_defaults=True) for each in found.sources],
    }
