"""Opening a backup, and refusing any that is not whole and ours."""

import os
import shutil
import zlib
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from pydantic_core import from_json

from mousecat.archive.manifest import (
    ATTACHMENT,
    MANIFEST,
    SCHEMA,
    STORE,
    Manifest,
    belongs,
    copy_hashing,
)
from mousecat.archive.progress import Progress
from mousecat.core.database import FORMAT
from mousecat.core.errors import Refusal
from mousecat.core.limits import MIB

# Room for 200,000 attachments.
_MANIFEST_BYTES = 32 * MIB
_ZIP_MAGIC = b"PK\x03\x04"
# The last two are for a member that claims encryption or another feature that ours lack.
_ZIP_FAULTS = (BadZipFile, zlib.error, EOFError, UnicodeError, RuntimeError, NotImplementedError)


def unpack(path: Path, folder: Path, progress: Progress) -> Manifest:
    """Return once every member is in `folder`, synced, and has matched its digest."""
    with path.open("rb") as file:
        if file.read(len(_ZIP_MAGIC)) != _ZIP_MAGIC:
            raise _foreign(path, "it is not a zip file")
        try:
            archive = ZipFile(file)
        except _ZIP_FAULTS:
            raise damaged(
                path, "its list of contents is gone, so it was likely cut short"
            ) from None
        try:
            _check_contents(archive)
            manifest = _read_manifest(path, archive)
            _check_members(path, archive, manifest)
            _extract(path, archive, manifest, folder, progress)
        except _ZIP_FAULTS as error:
            raise damaged(path, str(error) or "a member ends early") from None
    return manifest


def damaged(path: Path, cause: str) -> Refusal:
    return Refusal("backup-damaged", f"{path} is damaged: {cause}. Nothing was changed.")


def _foreign(path: Path, cause: str) -> Refusal:
    return Refusal(
        "not-a-backup",
        f"{path} was not written by `mousecatd backup`: {cause}. Nothing was changed.",
    )


def _newer(path: Path, cause: str) -> Refusal:
    return Refusal(
        "store-format-unknown", f"{path} {cause}. Upgrade Mousecat; nothing was changed."
    )


def _check_contents(archive: ZipFile) -> None:
    """Later, these would fail as though the disk had."""
    for member in archive.infolist():
        if member.header_offset < 0 or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadZipFile("its list of contents makes no sense")


def _read_manifest(path: Path, archive: ZipFile) -> Manifest:
    try:
        with archive.open(MANIFEST) as member:
            fields = from_json(member.read(_MANIFEST_BYTES))
        schema = str(fields["schema"])
    except (LookupError, TypeError, ValueError):
        raise _foreign(path, "it has no manifest of ours") from None
    if not schema.startswith("mousecat.backup/"):
        raise _foreign(path, "it has no manifest of ours")
    if schema != SCHEMA:
        raise _newer(path, f"is a {schema!r}, and this version reads {SCHEMA!r}")
    try:
        manifest = Manifest.model_validate(fields)
    except ValueError:
        raise damaged(path, "its manifest is incomplete") from None
    if manifest.store_format != FORMAT:
        raise _newer(path, f"has format {manifest.store_format}, and this version reads {FORMAT}")
    return manifest


def _check_members(path: Path, archive: ZipFile, manifest: Manifest) -> None:
    """Only these few names are ever written, so none can lead out of the folder."""
    present = set(archive.namelist()) - {MANIFEST}
    for name in sorted(present | set(manifest.digests)):
        if not belongs(name):
            raise _foreign(path, f"it holds {name!r}, a path that no backup has")
    if differing := present ^ {STORE, *manifest.digests} or {STORE} - set(manifest.digests):
        raise damaged(path, f"it and its manifest disagree about {min(differing)}")


def _extract(
    path: Path, archive: ZipFile, manifest: Manifest, folder: Path, progress: Progress
) -> None:
    # No member is read beyond the size that it declares.
    size = sum(archive.getinfo(name).file_size for name in manifest.digests)
    if size > (free := shutil.disk_usage(folder).free):
        message = f"{path} unpacks to {size} bytes, and {free} are free. Nothing was changed."
        raise Refusal("write-failed", message)
    advance = progress("Unpacking the backup", size)
    for name, expected in manifest.digests.items():
        (folder / name).parent.mkdir(mode=0o700, exist_ok=True)
        with archive.open(name) as member, (folder / name).open("xb") as file:
            (folder / name).chmod(0o600)
            found = copy_hashing(member, file, advance)
            file.flush()
            os.fsync(file.fileno())
        image = ATTACHMENT.fullmatch(name)
        if found != expected or (image and found != image[1]):
            raise damaged(path, f"{name} does not match its digest")
