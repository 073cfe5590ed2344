"""Project folders on disk, and the calls that register them."""

from functools import partial

KILN = {
    "README.md": "# Kiln\n\nFiring schedules for the studio.\n",
    "AGENTS.md": "# Agents\n\nAsk before changing a schedule.\n",
    "CHANGELOG.md": "# Changes\n\n- Cooling alerts\n",
    "docs/glazes.md": "# Glazes\n\nCeladon needs reduction.\n",
    "docs/adr/0001-sqlite.md": "# Use SQLite\n\nOne file is easy to back up.\n",
    "firings.jsonl": '{"firing":1,"cone":6}\n{"firing":2,"cracks":0}\n',
    ".env": "PLAIN=unpublished\n",
}


def folder_with(root, files=KILN):
    root.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return root.resolve()


def surface_at(root, *documents, id="kiln", **fields):
    paths = documents or ["README.md"]
    return {
        "surfaceId": id,
        "projectRef": f"project:{id}",
        "projectKind": "repository",
        "root": str(root),
        "identityMarkers": ["README.md"],
        "governingDocuments": [{"role": f"d{at}", "path": path} for at, path in enumerate(paths)],
        **fields,
    }


def projects_of(host):
    """`projects("list")` calls the tool as that host."""
    return lambda action, **fields: host.call("mousecat_projects", action=action, **fields)


def administration_of(daemon):
    return partial(_administer, daemon)


def _administer(daemon, action, **fields):
    reply = daemon.post("/api/projects", action=action, **fields)
    assert reply["ok"], reply
    return reply


def group_of(id, *members, **fields):
    return {"groupId": id, "label": id.title(), "memberSurfaceIds": members, **fields}
