"""Packing a copy of the store, the images that it names and the config into one file.

No key or token goes in: a backup travels, and a home makes new ones where it finds none.
"""

from pathlib import Path
from stat import S_IFREG
from zipfile import ZIP_DEFLATED, ZipFile

from pydantic_core import to_json

from mousecat import __version__
from mousecat.archive.copying import require_sound_pages
from mousecat.archive.files import new_file
from mousecat.archive.images import digest_of, file_name, named_images
from mousecat.archive.manifest import CONFIG, MANIFEST, SCHEMA, STORE, Manifest, copy_hashing
from mousecat.archive.progress import Progress
from mousecat.archive.rewriting import rewrite
from mousecat.archive.snapshot import Snapshot
from mousecat.core.clock import timestamp
from mousecat.core.database import FORMAT
from mousecat.core.home import Home
from mousecat.core.models import Json

_PRIVATE_FILE = (S_IFREG | 0o600) << 16


def back_up(home: Home, copy: Path, target: Path, progress: Progress, *, force: bool) -> Json:
    """An image is on disk before its record, and no daemon deletes one, so `copy` finds its own.

    One that is lost all the same is reported: the rest is still worth keeping.
    """
    created_at = timestamp()
    progress("Verifying the copy", None)
    require_sound_pages(copy)
    with Snapshot.open(copy) as snapshot:
        records = snapshot.count("heads")
        named = named_images(snapshot, progress)

    images, lost = _intact_images(home, named, progress)
    members = {STORE: rewrite(copy, copy / "rewritten", progress), **images}
    if home.config.is_file():
        members[CONFIG] = home.config
    with (
        new_file(target, force=force) as file,
        ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        manifest = Manifest(
            version=__version__,
            store_format=FORMAT,
            created_at=created_at,
            records=records,
            digests=_pack(archive, members, progress),
        )
        archive.writestr(MANIFEST, to_json({"schema": SCHEMA, **manifest.to_json()}, indent=2))
        for member in archive.infolist():
            member.external_attr = _PRIVATE_FILE
    return {
        "ok": True,
        "file": str(target),
        "bytes": target.stat().st_size,
        "createdAt": created_at,
        "records": records,
        "attachments": len(images),
        "lostAttachments": lost,
    }


def _intact_images(
    home: Home, named: set[str], progress: Progress
) -> tuple[dict[str, Path], list[str]]:
    advance = progress("Verifying attachments", len(named))
    intact, lost = {}, []
    for sha256 in sorted(named):
        path = home.attachments / file_name(sha256)
        if digest_of(path) == sha256:
            intact[f"attachments/{path.name}"] = path
        else:
            lost.append(path.name)
        advance(1)
    return intact, lost


def _pack(archive: ZipFile, members: dict[str, Path], progress: Progress) -> dict[str, str]:
    advance = progress("Writing the backup", sum(path.stat().st_size for path in members.values()))
    digests = {}
    for name, path in members.items():
        with path.open("rb") as source, archive.open(name, "w", force_zip64=True) as member:
            digests[name] = copy_hashing(source, member, advance)
    return digests
